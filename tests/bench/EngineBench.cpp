// A Match, through the calls that bots, rooms and replays make.

#include <benchmark/benchmark.h>
#include <malloc.h>

#include <tickwire/games/Games.hpp>
#include <tickwire/sim/Match.hpp>

#include "PerItem.hpp"
#include "Scenes.hpp"
#include "tests/protocol/snapshot/SparseWorld.hpp"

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

/// As a server has them: each is stepped and drawn in turn, long after it left the cache.
void pongRooms(benchmark::State& state) {
  const Game game = games::pong();
  const std::size_t before = mallinfo2().uordblks;
  std::vector<std::unique_ptr<Match>> matches;
  for (std::int64_t room = 0; room < state.range(0); ++room) {
    matches.emplace_back(std::make_unique<Match>(game, static_cast<Seed>(room)))->fillWithBots();
    while (matches.back()->tick() < Tick{300}) matches.back()->step();
    matches.back()->draw();
  }
  state.counters["bytes"] =
      static_cast<double>(mallinfo2().uordblks - before) / static_cast<double>(matches.size());
  timePerItem(state, [&] {
    for (const auto& match : matches) {
      match->step();
      match->draw();
    }
  });
}

void tanks(benchmark::State& state, Work work) {
  Match match{games::tanks()};
  match.fillWithBots(8);
  timeMatch(state, std::move(match), work);
}

void culling(benchmark::State& state) {
  timeMatch(state, Match{test::sparseWorld(static_cast<int>(state.range(0)))}, draw);
}

struct Hero {};

/// Boxes, of which only the first, a hero, has physics.
GameEngine field(const benchmark::State& state) {
  GameEngine engine{{}, {.seats = 1}};
  for (const Sprite& box :
       scenes::boxes(static_cast<std::size_t>(state.range(0)), scenes::Layout::uniform)) {
    engine.addSprite(box, SpriteGraphicsComponent{});
  }
  World& world = engine.world();
  world.set(world.all<>().front(), Hero{});
  world.set(world.all<>().front(), SimplePhysicsComponent{});
  world.set(world.all<>().front(), PlayerInputComponent{});
  return engine;
}

/// A tick of a field, with the visitors that `setup` adds.
void fieldStep(benchmark::State& state, void (*setup)(GameEngine&)) {
  GameEngine engine = field(state);
  engine.addControl([](Sprite& hero, const World& world, const Input& /*input*/) {
    hero.velocity = direction(world.tick().count % 360);
  });
  setup(engine);
  timePerItem(state, [&] { engine.step(); });
}

void flat(GameEngine& engine) { engine.addVisitor(ForceVisitor{}); }
void layered(GameEngine& engine) {
  flat(engine);
  engine.setScene(LayeredScene{3});
}
void watching(GameEngine& engine) {
  flat(engine);
  engine.addVisitor(BoundingBoxCollisionVisitor{only<Hero>});
}
void sliding(GameEngine& engine) {
  flat(engine);
  engine.addVisitor(SolidCollisionVisitor{only<Hero>, everySprite, Response::slide});
}
void sweepingAll(GameEngine& engine) {
  engine.addVisitor(RayCastCollisionVisitor{everySprite});
  flat(engine);
}

void castRay(benchmark::State& state) {
  GameEngine engine = field(state);
  World& world = engine.world();
  timePerItem(state, [&] {
    const Vec2 way = direction(world.random().between(0, 360)) * 2000;
    benchmark::DoNotOptimize(RayCastCollisionVisitor::castRay(world, {}, way));
  });
}

/// A tick in which all agents move, and each asks once. There is one to every 60 by 60 units.
template <class Ask>
void askForEach(benchmark::State& state, Ask ask) {
  GameEngine engine;
  World& world = engine.world();
  const Fixed side = sqrt(Fixed{state.range(0)}) * 60;
  const Box area{{}, {side, side}};
  for (auto left = state.range(0); left > 0; --left) {
    const Vec2 place = world.random().within(area);
    const Vec2 velocity = direction(world.random().between(0, 360));
    world.spawn({.position = place, .velocity = velocity, .size = {12, 12}},
                SimplePhysicsComponent{});
    world.spawn({.position = world.random().within(area), .size = {16, 16}}, Watched{});
  }
  engine.addVisitor(ForceVisitor{});
  engine.addVisitor(WrapBoundsVisitor{area});
  const std::vector<SpriteId> agents = world.all<SimplePhysicsComponent>();
  timePerItem(state, [&] {
    engine.step();
    for (const SpriteId id : agents) benchmark::DoNotOptimize(ask(world, id));
  });
}

void queryRay(benchmark::State& state) {
  askForEach(state, [](const World& world, SpriteId id) {
    const Sprite agent = world.sprite(id);
    return SpriteQuery{world, only<Watched>}.castRay(agent.position, agent.velocity * 200);
  });
}

void queryRadius(benchmark::State& state) {
  askForEach(state, [](const World& world, SpriteId id) {
    return SpriteQuery{world, only<SimplePhysicsComponent>}.within(world.sprite(id).position, 94);
  });
}

void queryNearestAndMove(benchmark::State& state) {
  askForEach(state, [](World& world, SpriteId id) {
    SpriteEdit agent = world.edit(id);
    agent->position += agent->velocity;
    return SpriteQuery{world, only<SimplePhysicsComponent>}.except(id).nearest(agent->position);
  });
}

void spawnAndRemove(benchmark::State& state) {
  GameEngine engine = field(state);
  World& world = engine.world();
  timePerItem(state, [&] {
    for (const SpriteId id : world.all<>()) world.remove(id);
    for (auto left = state.range(0); left > 0; --left)
      world.spawn({}, SpriteGraphicsComponent{}, SimplePhysicsComponent{});
  });
}

void setAndDrawText(benchmark::State& state) {
  GameEngine engine = field(state);
  engine.addVisitor(SimpleDrawingVisitor{});
  World& world = engine.world();
  timePerItem(state, [&] {
    for (const SpriteId id : world.all<>()) world.setText(id, "A label");
    engine.update();
  });
}

void sizes(benchmark::internal::Benchmark* benchmark) {
  benchmark->Arg(1000)->Arg(100'000)->Arg(1'000'000);
}

BENCHMARK_CAPTURE(pong, step, step)->Arg(1);
BENCHMARK_CAPTURE(pong, draw, draw)->Arg(1);
BENCHMARK_CAPTURE(pong, save, save)->Arg(1);
BENCHMARK_CAPTURE(pong, restore, restore)->Arg(1);
BENCHMARK_CAPTURE(pong, hash, hash)->Arg(1);
BENCHMARK_CAPTURE(pong, clone, clone)->Arg(1);
BENCHMARK(pongRooms)->Arg(1000);
BENCHMARK_CAPTURE(tanks, step, step)->Arg(1);
BENCHMARK_CAPTURE(tanks, draw, draw)->Arg(1);
BENCHMARK_CAPTURE(swarm, steer, step, "motion=steer")->Apply(sizes);
BENCHMARK_CAPTURE(swarm, wrap, step, "edges=wrap")->Apply(sizes);
BENCHMARK_CAPTURE(swarm, churn, step, "churn=1000")->Apply(sizes);
BENCHMARK_CAPTURE(swarm, collide, step, "collide=true")->Apply(sizes);
BENCHMARK_CAPTURE(swarm, draw, draw, "motion=bounce")->Apply(sizes);
BENCHMARK_CAPTURE(swarm, save, save, "motion=bounce")->Apply(sizes);
BENCHMARK_CAPTURE(swarm, restore, restore, "motion=bounce")->Apply(sizes);
BENCHMARK_CAPTURE(swarm, hash, hash, "motion=bounce")->Apply(sizes);
BENCHMARK_CAPTURE(swarm, clone, clone, "motion=bounce")->Apply(sizes);
BENCHMARK_CAPTURE(fieldStep, flat, flat)->Apply(sizes);
BENCHMARK_CAPTURE(fieldStep, layered, layered)->Apply(sizes);
BENCHMARK_CAPTURE(fieldStep, watching, watching)->Apply(sizes);
BENCHMARK_CAPTURE(fieldStep, sliding, sliding)->Apply(sizes);
BENCHMARK_CAPTURE(fieldStep, sweepingAll, sweepingAll)->Apply(sizes);
BENCHMARK(culling)->Arg(2000)->Arg(100'000);
BENCHMARK(castRay)->Apply(sizes);
BENCHMARK(queryRay)->Arg(2000)->Arg(20'000);
BENCHMARK(queryRadius)->Arg(2000)->Arg(20'000);
BENCHMARK(queryNearestAndMove)->Arg(2000)->Arg(20'000);
BENCHMARK(spawnAndRemove)->Apply(sizes);
BENCHMARK(setAndDrawText)->Apply(sizes);

}  // namespace
}  // namespace tickwire
