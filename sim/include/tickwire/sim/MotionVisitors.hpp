#pragma once

#include <tickwire/sim/Components.hpp>
#include <tickwire/sim/SpriteVisitor.hpp>

// Each acts on the sprites that have a SimplePhysicsComponent. The usual order is:
//
//     engine.addVisitor(GravityVisitor{0.1});
//     engine.addVisitor(ForceVisitor{});
//     engine.addVisitor(BounceBoundsVisitor{engine.world().bounds()});
//
// Added so, one after the other and for the same group, they run as a single pass.
namespace tickwire {

/// Moves each sprite by its velocity.
class ForceVisitor : public SpriteVisitor<ForceVisitor, SimplePhysicsComponent> {
 public:
  /// Pushes for one tick: the velocity changes by `magnitude / mass` toward `degrees`.
  static void applyForce(World& world, SpriteId id, Fixed magnitude, Fixed degrees);
  /// The same, for a sprite that is being visited or controlled.
  static void applyForce(Sprite& sprite, SimplePhysicsComponent physics, Fixed magnitude,
                         Fixed degrees);

  bool isPredicted() const override { return true; }
  TICKWIRE_INLINE void visit(Sprite& sprite) const { sprite.position += sprite.velocity; }
};

/// Speeds each sprite downward, by `acceleration` units a tick in each tick.
class GravityVisitor : public SpriteVisitor<GravityVisitor, SimplePhysicsComponent> {
 public:
  explicit GravityVisitor(Fixed acceleration) : acceleration_(acceleration) {}

  bool isPredicted() const override { return true; }
  TICKWIRE_INLINE void visit(Sprite& sprite) const { sprite.velocity.y += acceleration_; }

 private:
  Fixed acceleration_;
};

/// Keeps each sprite's box within the bounds, by mirroring what went beyond an edge. A sprite
/// that is too large for them stays in their middle.
class BounceBoundsVisitor : public SpriteVisitor<BounceBoundsVisitor, SimplePhysicsComponent> {
 public:
  /// Throws if the bounds are empty or beyond the world limit.
  explicit BounceBoundsVisitor(const Box& bounds);

  /// Where the center of a sprite of this size may be. It is reversed for one that does not fit.
  TICKWIRE_INLINE Box room(Vec2 size) const {
    return {bounds_.min + Box::reachOf(size), bounds_.max - Box::reachOf(size)};
  }

  bool isPredicted() const override { return true; }
  TICKWIRE_INLINE void visit(Sprite& sprite) const {
    const Box inside = room(sprite.size);
    bounce(sprite.position.x, sprite.velocity.x, min(inside.min.x, center_.x),
           max(inside.max.x, center_.x));
    bounce(sprite.position.y, sprite.velocity.y, min(inside.min.y, center_.y),
           max(inside.max.y, center_.y));
  }

 private:
  TICKWIRE_INLINE static void bounce(Fixed& position, Fixed& velocity, Fixed low, Fixed high) {
    const Fixed nearest = clamp(position, low, high);
    const Fixed excess = position - nearest;
    // All ones if the sprite is inside, or heads inward. In bits, this is half the work of `if`s.
    const Word keep = (excess == 0 ? ~Word{} : 0) | ((excess.raw() ^ velocity.raw()) >> 31);
    velocity = Fixed::fromRaw(keep) - Fixed::fromRaw(velocity.raw() ^ keep);
    position = clamp(nearest - excess, low, high);
  }

  Box bounds_;
  Vec2 center_ = bounds_.center();
};

/// Brings a sprite whose center left the bounds back in at the opposite edge, as a jump.
class WrapBoundsVisitor : public SpriteVisitor<WrapBoundsVisitor, SimplePhysicsComponent> {
 public:
  /// Throws if the bounds are empty or beyond the world limit.
  explicit WrapBoundsVisitor(const Box& bounds);

  bool isPredicted() const override { return true; }
  TICKWIRE_INLINE void visit(Sprite& sprite) const {
    const Vec2 shift{shiftOf(sprite.position.x, bounds_.min.x, bounds_.max.x),
                     shiftOf(sprite.position.y, bounds_.min.y, bounds_.max.y)};
    sprite.position += shift;
    sprite.jumps += (shift.x.raw() | shift.y.raw()) != 0 ? 1U : 0U;
  }

 private:
  TICKWIRE_INLINE static Fixed shiftOf(Fixed position, Fixed low, Fixed high) {
    Fixed shift = 0;
    if (position < low) shift = high - low;
    if (position >= high) shift = low - high;
    return shift;
  }

  Box bounds_;
};

// Compiled once, optimised, whatever flags a game is built with.
extern template class SpriteVisitor<ForceVisitor, SimplePhysicsComponent>;
extern template class SpriteVisitor<GravityVisitor, SimplePhysicsComponent>;
extern template class SpriteVisitor<BounceBoundsVisitor, SimplePhysicsComponent>;
extern template class SpriteVisitor<WrapBoundsVisitor, SimplePhysicsComponent>;

}  // namespace tickwire
