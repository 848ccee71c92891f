#pragma once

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

}  // namespace tickwire
