// Gravity, move and bounce, done several ways on the same scene; and all overlapping pairs.

#include <benchmark/benchmark.h>

#include "ClassicEngine.hpp"
#include "PerItem.hpp"
#include "Scenes.hpp"

namespace tickwire {
namespace {

using scenes::Layout;
using scenes::Motion;

std::size_t countOf(const benchmark::State& state) {
  return static_cast<std::size_t>(state.range(0));
}

void motionOfSharedPointers(benchmark::State& state, classic::Design design) {
  timePerItem(state, classic::tickOf(scenes::falling(countOf(state)), design, scenes::bounds,
                                     scenes::gravity));
}

void motion(benchmark::State& state, Motion how) {
  GameEngine engine = scenes::engineOf(scenes::falling(countOf(state)), how);
  timePerItem(state, [&] { engine.step(); });
}

void pairs(benchmark::State& state, Layout layout) {
  scenes::PairCounter counter{scenes::boxes(countOf(state), layout)};
  state.counters["pairs"] = static_cast<double>(counter.tick());
  timePerItem(state, [&] { counter.tick(); });
}

void sizes(benchmark::internal::Benchmark* benchmark) {
  benchmark->Arg(10)->Arg(1000)->Arg(100'000)->Arg(1'000'000);
}

BENCHMARK_CAPTURE(motionOfSharedPointers, visitors, classic::Design::visitors)->Apply(sizes);
BENCHMARK_CAPTURE(motionOfSharedPointers, oneCall, classic::Design::oneCall)->Apply(sizes);
BENCHMARK_CAPTURE(motion, stock, Motion::stock)->Apply(sizes);
BENCHMARK_CAPTURE(motion, own, Motion::own)->Apply(sizes);
BENCHMARK_CAPTURE(motion, ownInGroup, Motion::ownInGroup)->Apply(sizes);
BENCHMARK_CAPTURE(pairs, uniform, Layout::uniform)->Apply(sizes);
BENCHMARK_CAPTURE(pairs, clustered, Layout::clustered)->Apply(sizes);
BENCHMARK_CAPTURE(pairs, mostlyStill, Layout::mostlyStill)->Apply(sizes);
BENCHMARK_CAPTURE(pairs, fewHuge, Layout::fewHuge)->Apply(sizes);
BENCHMARK_CAPTURE(pairs, oneSpot, Layout::oneSpot)->Apply(sizes);
BENCHMARK_CAPTURE(pairs, points, Layout::points)->Apply(sizes);

}  // namespace
}  // namespace tickwire
