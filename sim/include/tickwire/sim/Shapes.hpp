#pragma once

#include <span>

#include <tickwire/sim/Bounded.hpp>
#include <tickwire/sim/Components.hpp>

// Colliders other than boxes and tiles. Like those, they stay upright whatever the sprite's angle.
namespace tickwire {

struct CircleColliderComponent {
  using Slot = ColliderSlot;
  /// Zero for the largest circle that fits the sprite's box.
  Fixed radius{};
  /// From the sprite's position to the circle's center.
  Vec2 offset{};
  TICKWIRE_FIELDS(radius, offset)
};

/// The sprite collides as a convex polygon that stretches with its box, such as a slope:
///
///     PolygonColliderComponent{{{0, 1}, {1, 0}, {1, 1}}}  // it rises to the right
struct PolygonColliderComponent {
  using Slot = ColliderSlot;
  static constexpr std::size_t mostCorners = 8;

  /// Three or more, clockwise, from {0, 0} at the box's top left to {1, 1} at its bottom right.
  BoundedList<Vec2, mostCorners> corners{};
  TICKWIRE_FIELDS(corners)

  /// For a sprite whose box just holds these points, which may go round either way. Throws unless
  /// they make such a polygon.
  static PolygonColliderComponent through(std::span<const Vec2> points);
};

/// A solid or a target with this stops only what comes from above.
struct OneWayComponent {};

}  // namespace tickwire
