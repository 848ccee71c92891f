#pragma once

#include <array>
#include <vector>

#include <tickwire/sim/CollisionVisitors.hpp>

namespace tickwire {

/// What a body or a solid is made of. Where two meet, the greater bounce and the lesser friction
/// count. A sprite without one leaves both to the other.
struct MaterialComponent {
  /// The share of the speed toward each other that two part with, from 0 to 1.
  Fixed bounce{};
  /// The most that slows a slide, as a share of what presses the two together.
  Fixed friction = 0.3;
  TICKWIRE_FIELDS(bounce, friction)
};

/// Makes a body a character that runs and jumps. It keeps to slopes without sliding, goes with
/// what it stands on, and has no friction, so its speed is the game's to set:
///
///     void run(Sprite& hero, WalkerComponent& walker, const Input& input) {
///       hero.velocity.x = 4 * input.axis(Key::Left, Key::Right);
///       if (walker.isGrounded() && input.wasPressed(Key::Up)) hero.velocity.y = -10;
///       walker.dropsThrough = input.isDown(Key::Down);
///     }
struct WalkerComponent {
  /// In degrees, from 0 to 80. Anything steeper is a wall.
  Fixed steepest = 50;
  /// While it is set, nothing that is one-way holds the walker.
  bool dropsThrough = false;

  // The visitor sets these.

  /// What it stands on, or no sprite.
  SpriteId ground{};
  Vec2 groundNormal{};
  /// How far the ground went in the last tick.
  Vec2 groundStep{};
  TICKWIRE_FIELDS(steepest, dropsThrough, ground, groundNormal, groundStep)

  bool isGrounded() const { return ground != SpriteId{}; }
};

/// Makes bodies, which need a SimplePhysicsComponent, push each other by their masses, and keeps
/// them out of solids. Add it after the ForceVisitor: it takes the steps since then again.
///
///     engine.addVisitor(GravityVisitor{0.4}, only<Ball>);
///     engine.addVisitor(ForceVisitor{});
///     engine.addVisitor(BodyCollisionVisitor{only<Ball>, only<Wall>});
///
/// Both may have any collider, but a tile map is never a body. Nothing spins, and nothing stops a
/// solid that moves.
class BodyCollisionVisitor : public Visitor {
 public:
  /// Of a body or a solid, along each axis. A body with more velocity goes this far.
  static constexpr int longestStep = 1000;

  /// Two that pressed on each other in this tick.
  struct Touch {
    SpriteId body{};
    /// A solid, or a body with a higher index.
    SpriteId other{};
    /// Points from `other` to `body`.
    Vec2 normal{};
    /// How fast they were closing.
    Fixed speed{};
    /// They did not press in the tick before. Solids whose faces are in line count as one.
    bool isNew = false;
    bool operator==(const Touch&) const = default;
  };
  using Crush = SolidCollisionVisitor::Crush;

  BodyCollisionVisitor(Group bodies, Group solids) : bodies_(bodies), solids_(solids) {}

  /// Those of all these visitors, or of the one that was made with these groups.
  static std::vector<Touch> getTouches(const World& world);
  static std::vector<Touch> getTouches(const World& world, Group bodies, Group solids);
  /// One for each body that a moving solid left no room.
  static std::vector<Crush> getCrushes(const World& world);
  static std::vector<Crush> getCrushes(const World& world, Group bodies, Group solids);

  Group movers() const { return bodies_; }
  detail::Mask prepare(World& world) const override;
  bool isPredicted() const override { return true; }
  void visitBatch(World& world, const Batch& batch) const override;

 private:
  Group bodies_;
  Group solids_;
};

namespace detail {

/// How hard a body pressed on others in the last tick. The next starts from there, which is what
/// brings a pile to rest, and so it is state. The visitor gives each body one.
struct BodyPressures {
  struct Pressure {
    /// A key with this bit is of a solid. Any other is a body's index plus 1.
    static constexpr std::uint32_t onSolid = 1U << 31;

    /// What it pressed on. Zero if the place is free.
    std::uint32_t key = 0;
    Fixed push{};
    Fixed grip{};
    TICKWIRE_FIELDS(key, push, grip)
  };
  std::array<Pressure, 4> on{};
  TICKWIRE_FIELDS(on)
};

}  // namespace detail
}  // namespace tickwire
