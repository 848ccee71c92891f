#include "host/CrashBlame.hpp"

#include <string_view>
#include <tuple>

#include <poll.h>
#include <unistd.h>

#include "rooms/Turn.hpp"

namespace tickwire {
namespace {

constexpr std::size_t stackBytes = std::size_t{64} << 10;

void blame(int signal) {
  if (const Turn* turn = currentTurn) {
    if (turn->journal) turn->journal->strike();
    for (const std::string_view text : {std::string_view{"room \""}, std::string_view{turn->room},
                                        std::string_view{"\": crashed the server\n"}}) {
      // A full pipe must not keep the process from dying.
      pollfd log{STDERR_FILENO, POLLOUT, 0};
      if (poll(&log, 1, 0) == 1) std::ignore = write(STDERR_FILENO, text.data(), text.size());
    }
  }
  std::raise(signal);
}

}  // namespace

CrashBlame::CrashBlame() : stack_(stackBytes) {
  const stack_t stack{.ss_sp = stack_.data(), .ss_flags = 0, .ss_size = stack_.size()};
  sigaltstack(&stack, &earlierStack_);
  struct sigaction action{};
  action.sa_handler = blame;
  action.sa_flags = static_cast<int>(SA_ONSTACK | SA_RESETHAND);
  for (const int signal : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT}) {
    sigaction(signal, &action, nullptr);
  }
}

CrashBlame::~CrashBlame() { sigaltstack(&earlierStack_, nullptr); }

}  // namespace tickwire
