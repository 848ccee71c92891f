#pragma once

#include <iosfwd>

#include <tickwire/sim/Error.hpp>
#include <tickwire/sim/Fields.hpp>
#include <tickwire/sim/Fixed.hpp>

namespace tickwire {

/// Worlds lie within this distance of the origin, so that any difference of two places fits Fixed.
inline constexpr int worldLimit = 16'000;

/// A point or a step. y grows downward.
struct Vec2 {
  Fixed x{};
  Fixed y{};
  TICKWIRE_FIELDS(x, y)

  friend constexpr bool operator==(Vec2, Vec2) = default;
  TICKWIRE_INLINE friend constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
  TICKWIRE_INLINE friend constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
  TICKWIRE_INLINE friend constexpr Vec2 operator-(Vec2 a) { return {-a.x, -a.y}; }
  TICKWIRE_INLINE friend constexpr Vec2 operator*(Vec2 a, Fixed b) { return {a.x * b, a.y * b}; }
  TICKWIRE_INLINE friend constexpr Vec2 operator/(Vec2 a, Fixed b) { return {a.x / b, a.y / b}; }
  TICKWIRE_INLINE constexpr Vec2& operator+=(Vec2 other) { return *this = *this + other; }
  TICKWIRE_INLINE constexpr Vec2& operator-=(Vec2 other) { return *this = *this - other; }
  TICKWIRE_INLINE constexpr Vec2& operator*=(Fixed factor) { return *this = *this * factor; }
};

constexpr Fixed half(Fixed value) { return Fixed::fromRaw(value.raw() / 2); }
constexpr Vec2 half(Vec2 v) { return {half(v.x), half(v.y)}; }
constexpr Wide dot(Vec2 a, Vec2 b) { return Wide{a.x, b.x} + Wide{a.y, b.y}; }
constexpr Wide squaredLength(Vec2 v) { return dot(v, v); }
inline Fixed length(Vec2 v) { return sqrt(squaredLength(v)); }

/// The unit step at an angle. Angles are degrees: 0 is up, and they grow clockwise.
inline Vec2 direction(Fixed degrees) { return {sin(degrees), -cos(degrees)}; }
/// The angle of a step, within [0, 360); zero for no step.
Fixed angleOf(Vec2 v);

namespace detail {
Vec2 unitOf(Vec2 v);
Vec2 mirrorOf(Vec2 v, Vec2 normal);
Fixed blendOf(Fixed from, Fixed to, Fixed share);
}  // namespace detail

// These are templates so that a game's own functions of the same names win over them.

/// The unit step the same way, however long or short the step is; zero for no step.
template <class = void>
Vec2 normalized(Vec2 v) {
  return detail::unitOf(v);
}
/// The step as it bounces off a surface. The normal may have any length, and zero changes nothing.
template <class = void>
Vec2 reflect(Vec2 v, Vec2 normal) {
  return detail::mirrorOf(v, normal);
}
/// Exactly `from` at a share of 0 and `to` at 1, and on along the same line beyond those.
template <class = void>
Fixed lerp(Fixed from, Fixed to, Fixed share) {
  return detail::blendOf(from, to, share);
}
template <class = void>
Vec2 lerp(Vec2 from, Vec2 to, Fixed share) {
  return {detail::blendOf(from.x, to.x, share), detail::blendOf(from.y, to.y, share)};
}

std::ostream& operator<<(std::ostream& out, Vec2 v);

/// An upright rectangle. It includes `min` and excludes `max`, so boxes that only touch are apart.
struct Box {
  Vec2 min{};
  Vec2 max{};
  TICKWIRE_FIELDS(min, max)

  /// How far a box of this size reaches from its center.
  static constexpr Vec2 reachOf(Vec2 size) {
    const auto reach = [](Fixed side) {
      const std::int64_t raw = side.raw();
      const auto magnitude = static_cast<std::uint32_t>(raw < 0 ? -raw : raw);
      return Fixed::fromRaw(static_cast<std::int32_t>(magnitude / 2));
    };
    return {reach(size.x), reach(size.y)};
  }
  /// It reaches equally far each way, so a size whose last bit is set loses that bit. A negative
  /// size counts as its magnitude.
  TICKWIRE_INLINE static constexpr Box around(Vec2 center, Vec2 size) {
    return {center - reachOf(size), center + reachOf(size)};
  }
  TICKWIRE_INLINE constexpr Vec2 size() const { return max - min; }
  constexpr Vec2 center() const {
    const auto middle = [](Fixed low, Fixed high) {
      return Fixed::fromRaw(static_cast<std::int32_t>((std::int64_t{low.raw()} + high.raw()) / 2));
    };
    return {middle(min.x, max.x), middle(min.y, max.y)};
  }
  constexpr bool contains(Vec2 point) const {
    return min.x <= point.x && point.x < max.x && min.y <= point.y && point.y < max.y;
  }
  constexpr bool overlaps(const Box& other) const {
    return min.x < other.max.x && other.min.x < max.x && min.y < other.max.y && other.min.y < max.y;
  }
  friend constexpr bool operator==(const Box&, const Box&) = default;
};

/// A cell of a Grid or a tile map, or a step between two.
struct GridCell {
  int column = 0;
  int row = 0;
  TICKWIRE_FIELDS(column, row)

  /// That of a point in grid units, such as a click. A cell includes its left and top borders.
  static constexpr GridCell around(Vec2 gridPoint) {
    const auto nearest = [](Fixed value) {
      return static_cast<int>((std::int64_t{value.raw()} + Fixed::rawOne / 2) >>
                              Fixed::fractionBits);
    };
    return {nearest(gridPoint.x), nearest(gridPoint.y)};
  }

  friend constexpr bool operator==(GridCell, GridCell) = default;
  friend constexpr GridCell operator+(GridCell a, GridCell b) {
    return {a.column + b.column, a.row + b.row};
  }
  friend constexpr GridCell operator-(GridCell a) { return {-a.column, -a.row}; }
  friend constexpr GridCell operator-(GridCell a, GridCell b) { return a + -b; }
};

/// The steps up, right, down and left.
inline constexpr std::array<GridCell, 4> gridSides{{{0, -1}, {1, 0}, {0, 1}, {-1, 0}}};

/// Square cells laid over the world. In grid units, the middle of cell (c, r) is the point {c, r}.
struct Grid {
  /// The middle of cell (0, 0), in world units.
  Vec2 origin{};
  Fixed cellSize = 1;

  TICKWIRE_INLINE constexpr Vec2 toWorld(Vec2 gridPoint) const {
    return origin + gridPoint * cellSize;
  }
  TICKWIRE_INLINE constexpr Vec2 toGrid(Vec2 worldPoint) const {
    return (worldPoint - origin) / cellSize;
  }
  /// A cell includes its left and top borders.
  constexpr GridCell cellOf(Vec2 worldPoint) const {
    const auto along = [size = std::int64_t{cellSize.raw()}](Fixed place, Fixed middle) {
      const std::int64_t past = std::int64_t{place.raw()} - middle.raw() + size / 2;
      return static_cast<int>((past < 0 ? past - size + 1 : past) / size);
    };
    if (cellSize <= 0) throw Error("a Grid needs a cell size above zero");
    return {along(worldPoint.x, origin.x), along(worldPoint.y, origin.y)};
  }
  constexpr Vec2 centerOf(GridCell cell) const { return toWorld({cell.column, cell.row}); }
  friend constexpr bool operator==(const Grid&, const Grid&) = default;
};

}  // namespace tickwire
