#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstdlib>

#include <tickwire/sim/Geometry.hpp>

namespace tickwire {

/// In Fixed's least steps.
using Distance = std::int64_t;

/// A step whose parts may have 33 bits, as that between any two places has.
struct Way {
  Distance x = 0;
  Distance y = 0;

  static Way of(Vec2 v) { return {v.x.raw(), v.y.raw()}; }
  Vec2 toVec2() const { return {Fixed::saturate(x), Fixed::saturate(y)}; }

  friend bool operator==(Way, Way) = default;
  friend Way operator+(Way a, Way b) { return {a.x + b.x, a.y + b.y}; }
  friend Way operator-(Way a, Way b) { return {a.x - b.x, a.y - b.y}; }
  friend Way operator-(Way a) { return {-a.x, -a.y}; }
};

/// A unit step in Q4.28: fine enough to hold its line across a whole world, while its product with
/// a Way still fits 64 bits.
struct Heading {
  static constexpr int bits = 28;
  static constexpr std::int32_t one = 1 << bits;

  std::int32_t x = 0;
  std::int32_t y = 0;

  /// Zero for no step.
  static Heading of(Way way) {
    auto high = static_cast<std::uint64_t>(std::max(std::abs(way.x), std::abs(way.y)));
    auto low = static_cast<std::uint64_t>(std::min(std::abs(way.x), std::abs(way.y)));
    if (high == 0) return {};
    // Scaled to 30 bits, a short step is as exact as a long one.
    const int spare = std::countl_zero(high);
    high = high << spare >> 34;
    low = low << spare >> 34;
    // The guess is within 2%, and each step of Newton's squares the error.
    const std::uint64_t square = high * high + low * low;
    std::uint64_t length = std::max(high + low * 5 / 32, (high * 108 + low * 71) / 128);
    length = (length + square / length) / 2;
    length = (length + square / length) / 2;
    const auto major = static_cast<std::int32_t>((high << bits) / length);
    const auto minor = static_cast<std::int32_t>((low << bits) / length);
    const bool isWide = std::abs(way.x) >= std::abs(way.y);
    return {(isWide ? major : minor) * (way.x < 0 ? -1 : 1),
            (isWide ? minor : major) * (way.y < 0 ? -1 : 1)};
  }

  /// Drops the extra bits of a product. It rounds to the nearest, and halves away from zero.
  static Distance narrow(std::int64_t product) {
    return (product + one / 2 + (product >> 63)) >> bits;
  }
  /// How far a step goes this way.
  Distance dot(Way way) const { return narrow(x * way.x + y * way.y); }
  Way times(Distance length) const { return {narrow(x * length), narrow(y * length)}; }
  /// A quarter turn clockwise.
  Heading turned() const { return {-y, x}; }
  Vec2 toVec2() const { return times(Fixed::rawOne).toVec2(); }

  friend bool operator==(Heading, Heading) = default;
  friend Heading operator-(Heading a) { return {-a.x, -a.y}; }
};

}  // namespace tickwire
