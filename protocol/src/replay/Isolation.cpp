#include "replay/Isolation.hpp"

#include <cerrno>
#include <csignal>
#include <cstring>

#include <fmt/core.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <tickwire/sim/Error.hpp>

namespace tickwire::replay {
namespace {

/// A loop is stopped by its CPU time, which a busy machine does not stretch; a wait, much later.
constexpr rlim_t cpuSeconds = 5;
constexpr unsigned wallSeconds = 60;
/// Tells a child that got through from one in which the game called exit().
constexpr int survived = 86;

[[noreturn]] void runChild(const std::function<void()>& action) {
  const rlimit noCore{0, 0};
  const rlimit cpu{cpuSeconds, cpuSeconds + 1};
  setrlimit(RLIMIT_CORE, &noCore);
  setrlimit(RLIMIT_CPU, &cpu);
  alarm(wallSeconds);
  try {
    action();
  } catch (const std::exception&) {
    _exit(survived);
  } catch (...) {
    std::abort();
  }
  _exit(survived);
}

}  // namespace

std::optional<std::string> crashOf(const std::function<void()>& action) {
  // Or a child that calls exit() would print what is buffered a second time.
  std::fflush(nullptr);
  const pid_t child = fork();
  if (child == 0) runChild(action);
  int status = 0;
  while (child < 0 || waitpid(child, &status, 0) < 0) {
    if (child > 0 && errno == EINTR) continue;
    throw Error(fmt::format("cannot try the tick in a child process: {}", std::strerror(errno)));
  }
  if (WIFEXITED(status)) {
    if (WEXITSTATUS(status) == survived) return {};
    return fmt::format("the game ends the process with status {}", WEXITSTATUS(status));
  }
  if (WTERMSIG(status) == SIGXCPU || WTERMSIG(status) == SIGALRM) return "the game hangs";
  return fmt::format("the game crashes: {}", strsignal(WTERMSIG(status)));
}

}  // namespace tickwire::replay
