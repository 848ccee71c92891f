#pragma once

#include <array>

#include "numbers/Heading.hpp"

// Geometry that never overflows, whatever a state holds: distances have 64 bits, and places stop at
// the ends of Fixed.
namespace tickwire {

using Axis = Fixed Vec2::*;
inline constexpr std::array<Axis, 2> bothAxes{&Vec2::x, &Vec2::y};
inline Axis across(Axis axis) { return axis == &Vec2::x ? &Vec2::y : &Vec2::x; }

inline Distance fromTo(Fixed from, Fixed to) { return Distance{to.raw()} - from.raw(); }
inline Distance magnitudeOf(Fixed value) { return std::max(fromTo(0, value), fromTo(value, 0)); }
inline Distance extentOf(const Box& box, Axis axis) { return fromTo(box.min.*axis, box.max.*axis); }

inline Fixed moved(Fixed place, Distance way) { return Fixed::saturate(place.raw() + way); }
inline Vec2 moved(Vec2 place, Vec2 way) {
  return {moved(place.x, way.x.raw()), moved(place.y, way.y.raw())};
}
inline Box moved(const Box& box, Vec2 way) { return {moved(box.min, way), moved(box.max, way)}; }

inline Vec2 wayBetween(Vec2 from, Vec2 to) {
  return {Fixed::saturate(fromTo(from.x, to.x)), Fixed::saturate(fromTo(from.y, to.y))};
}
inline Vec2 along(Axis axis, Distance way) {
  Vec2 step;
  step.*axis = Fixed::saturate(way);
  return step;
}
inline Vec2 unitAlong(Axis axis, Distance sense) {
  return along(axis, sense < 0 ? -Fixed::rawOne : Fixed::rawOne);
}

inline Box grown(const Box& box, Distance x, Distance y) {
  return {{moved(box.min.x, -x), moved(box.min.y, -y)}, {moved(box.max.x, x), moved(box.max.y, y)}};
}

inline Box joined(const Box& a, const Box& b) {
  return {{min(a.min.x, b.min.x), min(a.min.y, b.min.y)},
          {max(a.max.x, b.max.x), max(a.max.y, b.max.y)}};
}

/// From the nearest point of a box to a place; zero within it.
inline Way wayOutOf(const Box& box, Vec2 place) {
  return {fromTo(max(box.min.x, min(place.x, box.max.x)), place.x),
          fromTo(max(box.min.y, min(place.y, box.max.y)), place.y)};
}

inline bool encloses(const Box& outer, const Box& inner) { return joined(outer, inner) == outer; }

inline bool overlapAlong(Axis axis, const Box& a, const Box& b) {
  return a.min.*axis < b.max.*axis && b.min.*axis < a.max.*axis;
}

inline bool hasArea(const Box& box) { return box.min.x < box.max.x && box.min.y < box.max.y; }

/// A box with no width or height gets a hair on both sides, so that it fits into no seam.
inline Box thickened(const Box& box) {
  return grown(box, box.min.x == box.max.x ? 1 : 0, box.min.y == box.max.y ? 1 : 0);
}

}  // namespace tickwire
