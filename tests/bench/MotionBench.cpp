// Gravity, move and bounce, done four ways on the same scene.

#include <memory>

#include <benchmark/benchmark.h>

#include <tickwire/sim/Game.hpp>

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

/// The usual object-oriented design, in floats.
struct Entity {
  virtual ~Entity() = default;
  virtual void update() = 0;
};

struct FallingEntity : Entity {
  explicit FallingEntity(const Sprite& sprite)
      : x(sprite.position.x.toFloat()),
        y(sprite.position.y.toFloat()),
        vx(sprite.velocity.x.toFloat()),
        vy(sprite.velocity.y.toFloat()),
        radius(half(sprite.size.x).toFloat()) {}

  void update() override {
    vy += gravity.toFloat();
    advance(x, vx, bounds.max.x.toFloat() - radius);
    advance(y, vy, bounds.max.y.toFloat() - radius);
  }
  void advance(float& position, float& velocity, float high) const {
    position += velocity;
    if (position >= radius && position <= high) return;
    position = 2 * (position < radius ? radius : high) - position;
    velocity = -velocity;
  }

  float x, y, vx, vy, radius;
};

void motionOfSharedPointers(benchmark::State& state) {
  std::vector<std::shared_ptr<Entity>> entities;
  for (const Sprite& sprite : scene(state))
    entities.push_back(std::make_shared<FallingEntity>(sprite));
  timePerItem(state, [&] {
    for (const auto& entity : entities) entity->update();
  });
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

BENCHMARK(motionOfSharedPointers)->Apply(sizes);
BENCHMARK(motionOfStockVisitors)->Apply(sizes);
BENCHMARK_CAPTURE(motionOfOwnVisitor, all, everySprite)->Apply(sizes);
BENCHMARK_CAPTURE(motionOfOwnVisitor, group, only<EveryOther>)->Apply(sizes);

}  // namespace
}  // namespace tickwire
