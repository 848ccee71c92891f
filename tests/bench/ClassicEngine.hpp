#pragma once

#include <functional>
#include <memory>
#include <vector>

#include <tickwire/sim/Sprite.hpp>

/// The usual object-oriented engine, to compare with: a list of shared_ptr sprites, in floats.
namespace tickwire::classic {

struct Entity {
  float x, y, vx, vy, width, height;
};

struct EntityVisitor {
  virtual ~EntityVisitor() = default;
  virtual void visit(Entity& entity) const = 0;
};

struct Gravity final : EntityVisitor {
  explicit Gravity(float acceleration) : pull(acceleration) {}
  void visit(Entity& entity) const override { entity.vy += pull; }
  float pull;
};

struct Move final : EntityVisitor {
  void visit(Entity& entity) const override {
    entity.x += entity.vx;
    entity.y += entity.vy;
  }
};

struct Bounce final : EntityVisitor {
  explicit Bounce(Vec2 world) : width(world.x.toFloat()), height(world.y.toFloat()) {}
  void visit(Entity& entity) const override {
    mirror(entity.x, entity.vx, entity.width / 2, width - entity.width / 2);
    mirror(entity.y, entity.vy, entity.height / 2, height - entity.height / 2);
  }
  static void mirror(float& position, float& velocity, float low, float high) {
    if (position >= low && position <= high) return;
    position = 2 * (position < low ? low : high) - position;
    velocity = -velocity;
  }
  float width, height;
};

struct AllThree final : EntityVisitor {
  AllThree(float acceleration, Vec2 world) : gravity(acceleration), bounce(world) {}
  void visit(Entity& entity) const override {
    gravity.visit(entity);
    Move{}.visit(entity);
    bounce.visit(entity);
  }
  Gravity gravity;
  Bounce bounce;
};

enum class Design {
  /// As Tickwire is used: three visitors, each with a virtual call for each sprite.
  visitors,
  /// The three merged by hand into one virtual call for each sprite.
  oneCall,
};

inline std::function<void()> tickOf(const std::vector<Sprite>& sprites, Design design,
                                    const Box& bounds, Fixed gravity) {
  std::vector<std::shared_ptr<Entity>> entities;
  entities.reserve(sprites.size());
  for (const Sprite& sprite : sprites) {
    entities.push_back(std::make_shared<Entity>(Entity{
        sprite.position.x.toFloat(), sprite.position.y.toFloat(), sprite.velocity.x.toFloat(),
        sprite.velocity.y.toFloat(), sprite.size.x.toFloat(), sprite.size.y.toFloat()}));
  }
  std::vector<std::shared_ptr<EntityVisitor>> visitors{
      std::make_shared<AllThree>(gravity.toFloat(), bounds.size())};
  if (design == Design::visitors) {
    visitors = {std::make_shared<Gravity>(gravity.toFloat()), std::make_shared<Move>(),
                std::make_shared<Bounce>(bounds.size())};
  }
  return [entities, visitors] {
    for (const auto& visitor : visitors) {
      for (const auto& entity : entities) visitor->visit(*entity);
    }
  };
}

}  // namespace tickwire::classic
