#pragma once

#include <array>
#include <vector>

#include <tickwire/sim/Game.hpp>

namespace tickwire::scenes {

/// A thousand balls in a box, as any engine can be given them.
struct BallBox {
  struct Ball {};
  struct Wall {};

  static constexpr int count = 1000;
  static constexpr int radius = 8;
  static constexpr Vec2 size{800, 600};

  /// They fall, and lie about 23 deep. The gravity is Box2D's usual 10 m/s², for balls of 1 m.
  static BallBox pile() { return {Fixed{160} / 3600, {.bounce = 0.2, .friction = 0.3}}; }
  static BallBox gas() { return {0, {.bounce = 1, .friction = 0}}; }

  static std::array<Box, 4> walls() {
    return {{{{-20, -20}, {size.x + 20, 0}},
             {{-20, size.y}, size + Vec2{20, 20}},
             {{-20, 0}, {0, size.y}},
             {{size.x, 0}, {size.x + 20, size.y}}}};
  }
  static std::vector<Sprite> balls() {
    Random random{Seed{1}};
    std::vector<Sprite> all;
    all.reserve(count);
    for (int i = 0; i < count; ++i) {
      all.push_back({.position = {10 + i % 40 * 20, 590 - i / 40 * 22},
                     .velocity = random.within({{-2, -2}, {2, 2}}),
                     .size = {2 * radius, 2 * radius}});
    }
    return all;
  }

  GameEngine engine() const {
    GameEngine made;
    for (const Box& wall : walls())
      made.addSprite({.position = wall.center(), .size = wall.size()}, Wall{});
    for (const Sprite& ball : balls())
      made.addSprite(ball, Ball{}, SimplePhysicsComponent{}, CircleColliderComponent{}, material);
    made.addVisitor(GravityVisitor{gravity});
    made.addVisitor(ForceVisitor{});
    made.addVisitor(BodyCollisionVisitor{only<Ball>, only<Wall>});
    return made;
  }

  Fixed gravity;
  MaterialComponent material;
};

}  // namespace tickwire::scenes
