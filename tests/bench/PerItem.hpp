#pragma once

#include <ctime>

#include <benchmark/benchmark.h>

namespace tickwire {

/// Times `work`, and also reports the time divided by the benchmark's argument.
template <class Work>
void timePerItem(benchmark::State& state, const Work& work) {
  for ([[maybe_unused]] auto iteration : state) {
    work();
    benchmark::ClobberMemory();
  }
  state.counters["each"] = {
      static_cast<double>(state.range(0)),
      benchmark::Counter::kIsIterationInvariantRate | benchmark::Counter::kInvert};
}

/// In nanoseconds of this thread's CPU time, less what reading the clock takes.
template <class Work>
double timed(Work work) {
  const auto now = [] {
    timespec time{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return static_cast<double>(time.tv_sec) * 1e9 + static_cast<double>(time.tv_nsec);
  };
  now();
  const double before = now();
  const double start = now();
  work();
  return now() - start - (start - before);
}

/// A counter that is the mean over the iterations.
inline void report(benchmark::State& state, const char* name, double total) {
  state.counters[name] = {total, benchmark::Counter::kAvgIterations};
}

}  // namespace tickwire
