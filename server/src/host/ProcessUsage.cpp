#include "host/ProcessUsage.hpp"

#include <ctime>
#include <filesystem>
#include <fstream>

#include <sys/resource.h>
#include <unistd.h>

namespace tickwire {

std::uint64_t openDescriptors() {
  std::error_code unlisted;
  return static_cast<std::uint64_t>(
      std::distance(std::filesystem::directory_iterator{"/proc/self/fd", unlisted}, {}));
}

std::uint64_t descriptorLimit() {
  rlimit limit{};
  getrlimit(RLIMIT_NOFILE, &limit);
  return limit.rlim_cur;
}

std::uint64_t raiseDescriptorLimit() {
  rlimit limit{};
  getrlimit(RLIMIT_NOFILE, &limit);
  limit.rlim_cur = limit.rlim_max;
  setrlimit(RLIMIT_NOFILE, &limit);
  return descriptorLimit();
}

std::uint64_t residentBytes() {
  std::uint64_t mappedPages = 0;
  std::uint64_t residentPages = 0;
  std::ifstream{"/proc/self/statm"} >> mappedPages >> residentPages;
  return residentPages * static_cast<std::uint64_t>(sysconf(_SC_PAGESIZE));
}

double cpuSeconds() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

}  // namespace tickwire
