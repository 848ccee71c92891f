#include <tickwire/protocol/Interruption.hpp>

#include <csignal>
#include <initializer_list>

namespace tickwire {
namespace {

volatile std::sig_atomic_t interrupted = 0;

void interrupt(int number) {
  interrupted = 1;
  std::signal(number, SIG_DFL);
}

}  // namespace

void catchInterruptions() {
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
    // Under nohup, a closed terminal must not end it.
    if (std::signal(number, interrupt) == SIG_IGN && number == SIGHUP) std::signal(number, SIG_IGN);
  }
}

bool isInterrupted() { return interrupted != 0; }

}  // namespace tickwire
