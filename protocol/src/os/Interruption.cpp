#include "os/Interruption.hpp"

#include <atomic>
#include <csignal>
#include <ctime>
#include <initializer_list>

#include <semaphore.h>

namespace tickwire {
namespace {

std::atomic<int> lastSignal = 0;

/// Counts the signals that nobody has waited for. A handler, on any thread, may post to it.
sem_t& arrivals() {
  static sem_t semaphore;
  [[maybe_unused]] static const int once = sem_init(&semaphore, 0, 0);
  return semaphore;
}

void noteSignal(int number) {
  lastSignal = number;
  sem_post(&arrivals());
}

}  // namespace

void catchInterruptions(OnRepeat onRepeat) {
  arrivals();
  struct sigaction action{};
  action.sa_handler = noteSignal;
  action.sa_flags =
      SA_RESTART | (onRepeat == OnRepeat::endProcess ? static_cast<int>(SA_RESETHAND) : 0);
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction before{};
    sigaction(number, nullptr, &before);
    // Under nohup, a closed terminal must not end it.
    if (number != SIGHUP || before.sa_handler != SIG_IGN) sigaction(number, &action, nullptr);
  }
}

std::optional<int> interruption(std::chrono::nanoseconds patience) {
  using namespace std::chrono;
  if (patience > nanoseconds{}) {
    const nanoseconds end = steady_clock::now().time_since_epoch() + patience;
    const timespec deadline{floor<seconds>(end).count(), (end % 1s).count()};
    sem_clockwait(&arrivals(), CLOCK_MONOTONIC, &deadline);
  }
  const int number = lastSignal;
  return number != 0 ? std::optional{number} : std::nullopt;
}

}  // namespace tickwire
