#pragma once

#include <optional>
#include <span>

#include <tickwire/sim/Shapes.hpp>

#include "collision/Measures.hpp"

// Convex shapes of any kind, and the lines that part them. Plain boxes have exact sweeps of their
// own, in NarrowPhase.
namespace tickwire {

/// A box, the circle that fills it, or a polygon within it.
struct Figure {
  Box box;
  bool isRound = false;
  bool isOneWay = false;
  /// Of a polygon, clockwise.
  BoundedList<Vec2, PolygonColliderComponent::mostCorners> corners{};

  /// The outline is in shares of the frame.
  static Figure polygon(const Box& frame, std::span<const Vec2> outline);
  /// Euclid's distance is measured from it, where that from a box is along an axis or an edge.
  static Figure point(Vec2 place) { return {{place, place}, true}; }

  bool isBox() const { return !isRound && corners.empty(); }
  Way center() const { return Way::of(box.center()); }
  Distance radius() const { return extentOf(box, &Vec2::x) / 2; }

  /// How far it reaches that way, from the origin.
  Distance reach(Heading heading) const;
};

/// A line between a mover and a target. The normal points to the mover.
struct Parting {
  Heading normal;
  /// Negative if they overlap.
  Distance gap = 0;
};

inline constexpr Heading upward{0, -Heading::one};

inline Distance gapAlong(Heading normal, const Figure& mover, const Figure& target) {
  return -mover.reach(-normal) - target.reach(normal);
}

/// Of two circles, given the step from the target's center to the mover's.
inline Parting partCircles(Way between, Distance radii) {
  const Heading normal = between == Way{} ? upward : Heading::of(between);
  return {normal, normal.dot(between) - radii};
}

/// The line with the widest gap, once the mover has been shifted.
Parting partingOf(const Figure& mover, const Figure& target, Way shift = {});

/// A mover's way past a target.
struct Passage {
  static constexpr Distance wholeWay = Distance{1} << 29;

  /// Where they meet, the surface. Otherwise a line that the whole way stays behind. The gap is
  /// that at the start.
  Parting parting;
  /// The share of wholeWay after which they meet, if they do.
  std::optional<Distance> time;
};

/// They meet when they are about to overlap by more than `skin`. A mover that is deeper than that
/// meets the target at once.
Passage passageOf(const Figure& mover, Way way, const Figure& target, Distance skin);

/// False for a one-way target that the mover, which it is parted from like this, is not above.
bool holdsBack(const Figure& target, const Figure& mover, const Parting& parting, Distance skin);

}  // namespace tickwire
