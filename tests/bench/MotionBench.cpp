// Gravity, move and bounce, done several ways on the same scene.

#include <benchmark/benchmark.h>

#include <tickwire/sim/Game.hpp>

#include "ClassicEngine.hpp"
#include "PerItem.hpp"

namespace tickwire {
namespace {

constexpr Box bounds{{0, 0}, {800, 600}};
constexpr Fixed gravity = 0.05;

std::vector<Sprite> scene(const benchmark::State& state) {
  Random random{Seed{1}};
  std::vector<Sprite> sprites(static_cast<std::size_t>(state.range(0)));
  for (Sprite& sprite : sprites) {
    sprite = {.position = random.within(bounds),
              .velocity = direction(random.between(0, 360)) * 4,
              .size = {4, 4}};
  }
  return sprites;
}

void motionOfSharedPointers(benchmark::State& state, classic::Design design) {
  const auto tick = classic::tickOf(scene(state), design, bounds, gravity);
  timePerItem(state, tick);
}

struct EveryOther {};

/// What a game's author would write.
struct OwnMotion : SpriteVisitor<OwnMotion> {
  void visit(Sprite& sprite) const {
    sprite.velocity.y += gravity;
    sprite.position += sprite.velocity;
    const Box box = sprite.box();
    if (box.min.x < bounds.min.x) sprite.velocity.x = abs(sprite.velocity.x);
    if (box.max.x > bounds.max.x) sprite.velocity.x = -abs(sprite.velocity.x);
    if (box.min.y < bounds.min.y) sprite.velocity.y = abs(sprite.velocity.y);
    if (box.max.y > bounds.max.y) sprite.velocity.y = -abs(sprite.velocity.y);
  }
};

void timeEngine(benchmark::State& state, GameEngine& engine) {
  for (const Sprite& sprite : scene(state)) {
    const SpriteId id = engine.addSprite(sprite, SimplePhysicsComponent{});
    if (id.index % 2 == 0) engine.world().set(id, EveryOther{});
  }
  timePerItem(state, [&] { engine.step(); });
}

void motionOfStockVisitors(benchmark::State& state) {
  GameEngine engine;
  engine.addVisitor(GravityVisitor{gravity});
  engine.addVisitor(ForceVisitor{});
  engine.addVisitor(BounceBoundsVisitor{bounds});
  timeEngine(state, engine);
}

void motionOfOwnVisitor(benchmark::State& state, Group group) {
  GameEngine engine;
  engine.addVisitor(OwnMotion{}, group);
  timeEngine(state, engine);
}

void sizes(benchmark::internal::Benchmark* benchmark) {
  benchmark->Arg(10)->Arg(1000)->Arg(100'000)->Arg(1'000'000);
}

BENCHMARK_CAPTURE(motionOfSharedPointers, visitors, classic::Design::visitors)->Apply(sizes);
BENCHMARK_CAPTURE(motionOfSharedPointers, oneCall, classic::Design::oneCall)->Apply(sizes);
BENCHMARK(motionOfStockVisitors)->Apply(sizes);
BENCHMARK_CAPTURE(motionOfOwnVisitor, all, everySprite)->Apply(sizes);
BENCHMARK_CAPTURE(motionOfOwnVisitor, group, only<EveryOther>)->Apply(sizes);

}  // namespace
}  // namespace tickwire
