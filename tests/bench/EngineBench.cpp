// A Match, through the calls that bots, rooms and replays make.

#include <benchmark/benchmark.h>

#include <tickwire/games/Games.hpp>
#include <tickwire/sim/Match.hpp>

#include "PerItem.hpp"

namespace tickwire {
namespace {

using Work = void (*)(Match&, Table&);

void step(Match& match, Table& /*state*/) { match.step(); }
void draw(Match& match, Table& /*state*/) { match.draw(); }
void save(Match& match, Table& state) { match.world().save(state); }
void restore(Match& match, Table& state) { match.restore(state); }
void hash(Match& /*match*/, Table& state) { benchmark::DoNotOptimize(hashOf(state)); }
void clone(Match& match, Table& /*state*/) { benchmark::DoNotOptimize(Match{match}); }

void timeMatch(benchmark::State& state, Match match, Work work) {
  match.fillWithBots();
  match.step();
  Table saved = match.world().save();
  timePerItem(state, [&] { work(match, saved); });
}

void pong(benchmark::State& state, Work work) { timeMatch(state, Match{games::pong()}, work); }

void swarm(benchmark::State& state, Work work, const char* setting) {
  timeMatch(state,
            Match{games::swarm(), {}, {"sprites=" + std::to_string(state.range(0)), setting}},
            work);
}

BENCHMARK_CAPTURE(pong, step, step)->Arg(1);
BENCHMARK_CAPTURE(pong, draw, draw)->Arg(1);
BENCHMARK_CAPTURE(pong, save, save)->Arg(1);
BENCHMARK_CAPTURE(pong, restore, restore)->Arg(1);
BENCHMARK_CAPTURE(pong, hash, hash)->Arg(1);
BENCHMARK_CAPTURE(pong, clone, clone)->Arg(1);
BENCHMARK_CAPTURE(swarm, steer, step, "motion=steer")->Arg(100'000);
BENCHMARK_CAPTURE(swarm, wrap, step, "edges=wrap")->Arg(100'000);
BENCHMARK_CAPTURE(swarm, churn, step, "churn=1000")->Arg(100'000);
BENCHMARK_CAPTURE(swarm, collide, step, "collide=true")->Arg(1000)->Arg(100'000);
BENCHMARK_CAPTURE(swarm, draw, draw, "motion=bounce")->Arg(100'000);
BENCHMARK_CAPTURE(swarm, save, save, "motion=bounce")->Arg(100'000);
BENCHMARK_CAPTURE(swarm, restore, restore, "motion=bounce")->Arg(100'000);
BENCHMARK_CAPTURE(swarm, hash, hash, "motion=bounce")->Arg(100'000);
BENCHMARK_CAPTURE(swarm, clone, clone, "motion=bounce")->Arg(100'000);

}  // namespace
}  // namespace tickwire
