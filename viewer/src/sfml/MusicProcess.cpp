#include "sfml/MusicProcess.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstddef>
#include <fstream>
#include <vector>

#include <fcntl.h>
#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "audio/MusicReader.hpp"

namespace tickwire::viewer {
namespace {

#if defined(__x86_64__)
constexpr std::optional<std::uint32_t> ownArchitecture = AUDIT_ARCH_X86_64;
#elif defined(__aarch64__)
constexpr std::optional<std::uint32_t> ownArchitecture = AUDIT_ARCH_AARCH64;
#else
constexpr std::optional<std::uint32_t> ownArchitecture;
#endif

/// Lets this process grow by no more than a decoder needs, and leave no core: it is a copy of the
/// viewer, with its keys and password.
bool limitMemory() {
  constexpr rlim_t growth = rlim_t{128} << 20;
  rlim_t pages = 0;
  if (!(std::ifstream{"/proc/self/statm"} >> pages)) return false;
  rlimit space{};
  getrlimit(RLIMIT_AS, &space);
  space.rlim_cur = std::min(space.rlim_cur, pages * static_cast<rlim_t>(getpagesize()) + growth);
  return setrlimit(RLIMIT_AS, &space) == 0 && prctl(PR_SET_DUMPABLE, 0) == 0;
}

/// Leaves this process one descriptor, and the calls to write, to manage memory and to end.
bool confineTo(int output) {
  if (dup2(output, STDOUT_FILENO) < 0) return false;
  close(STDIN_FILENO);
  closefrom(STDERR_FILENO);
  const auto load = [](std::size_t offset) {
    return sock_filter{BPF_LD | BPF_W | BPF_ABS, 0, 0, static_cast<std::uint32_t>(offset)};
  };
  constexpr sock_filter refuse{BPF_RET | BPF_K, 0, 0, SECCOMP_RET_ERRNO | EPERM};
  std::vector<sock_filter> filter;
  if (ownArchitecture) {
    filter = {load(offsetof(seccomp_data, arch)),
              {BPF_JMP | BPF_JEQ | BPF_K, 1, 0, *ownArchitecture},
              refuse};
  }
  filter.push_back(load(offsetof(seccomp_data, nr)));
#ifdef SYS_mmap2
  constexpr long mapping = SYS_mmap2;
#else
  constexpr long mapping = SYS_mmap;
#endif
  for (const long call :
       std::initializer_list<long>{SYS_write, SYS_brk, mapping, SYS_munmap, SYS_exit_group}) {
    filter.push_back({BPF_JMP | BPF_JEQ | BPF_K, 0, 1, static_cast<std::uint32_t>(call)});
    filter.push_back({BPF_RET | BPF_K, 0, 0, SECCOMP_RET_ALLOW});
  }
  filter.push_back(refuse);
  const sock_fprog program{static_cast<unsigned short>(filter.size()), filter.data()};
  return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
         prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program) == 0;
}

/// Until nobody listens. Each write is so small that a pipe takes it whole.
void pourMusic(const MusicTrack& track, double seconds) {
  const auto pour = [](const auto& value) {
    return write(STDOUT_FILENO, &value, sizeof value) == ssize_t{sizeof value};
  };
  MusicReader reader{track};
  reader.seek(seconds);
  std::array<std::int16_t, 2048> samples{};
  for (bool isHeard = pour(MusicProcess::Format{reader.rate(), reader.channels()}); isHeard;) {
    reader.read(samples);
    isHeard = pour(samples);
  }
}

}  // namespace

MusicProcess::MusicProcess(const MusicTrack& track, double seconds) {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) return;
  child_ = fork();
  if (child_ == 0) {
    try {
      if (prctl(PR_SET_PDEATHSIG, SIGKILL) == 0 && limitMemory() && confineTo(ends[1]))
        pourMusic(track, seconds);
    } catch (const std::exception&) {
      _exit(1);
    }
    _exit(0);
  }
  close(ends[1]);
  pipe_ = ends[0];
}

MusicProcess::~MusicProcess() {
  end();
  while (child_ > 0 && waitpid(child_, nullptr, 0) < 0 && errno == EINTR) continue;
  if (pipe_ >= 0) close(pipe_);
}

void MusicProcess::end() const {
  if (child_ > 0) kill(child_, SIGKILL);
}

std::optional<MusicProcess::Format> MusicProcess::takeFormat() {
  pollfd wish{pipe_, POLLIN, 0};
  if (hasFormat_ || poll(&wish, 1, 0) <= 0) return {};
  hasFormat_ = true;
  Format format;
  const bool isSound = ::read(pipe_, &format, sizeof format) == ssize_t{sizeof format} &&
                       (format.channels == 1 || format.channels == 2) &&
                       format.rate >= Clip::leastRate && format.rate <= Clip::mostRate;
  return isSound ? std::optional{format} : std::nullopt;
}

bool MusicProcess::read(std::span<std::int16_t> samples) const {
  for (std::span bytes = std::as_writable_bytes(samples); !bytes.empty();) {
    const ssize_t got = ::read(pipe_, bytes.data(), bytes.size());
    if (got == 0 || (got < 0 && errno != EINTR)) return false;
    if (got > 0) bytes = bytes.subspan(static_cast<std::size_t>(got));
  }
  return true;
}

}  // namespace tickwire::viewer
