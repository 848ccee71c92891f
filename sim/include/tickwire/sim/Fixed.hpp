#pragma once

#include <algorithm>
#include <compare>
#include <concepts>
#include <cstdint>
#include <iosfwd>
#include <limits>
#include <optional>
#include <string>
#include <string_view>

namespace tickwire {

/// A Q16.16 number that gives the same bits on every compiler and CPU.
///
///     Fixed speed = 4.5;         // a floating literal is converted while compiling, never later
///     Fixed far = speed * 100;
///
/// Sums and products wrap. Products round down. Quotients round toward zero and saturate, also
/// when the divisor is zero.
class Fixed {
 public:
  static constexpr int fractionBits = 16;
  static constexpr std::int32_t rawOne = 1 << fractionBits;

  constexpr Fixed() = default;
  template <std::integral Whole>
  constexpr Fixed(Whole whole) : raw_(wrap(static_cast<std::uint32_t>(whole) << fractionBits)) {}
  template <std::floating_point Literal>
  consteval Fixed(Literal literal)
      : raw_(static_cast<std::int32_t>(literal * rawOne + (literal < 0 ? -0.5 : 0.5))) {}

  static constexpr Fixed fromRaw(std::int32_t raw) {
    Fixed result;
    result.raw_ = raw;
    return result;
  }
  static constexpr Fixed lowest() { return fromRaw(std::numeric_limits<std::int32_t>::min()); }
  static constexpr Fixed highest() { return fromRaw(std::numeric_limits<std::int32_t>::max()); }

  /// The nearest value to a decimal such as "-1.25"; nothing if it is not one or is out of range.
  static std::optional<Fixed> parse(std::string_view text);

  constexpr std::int32_t raw() const { return raw_; }
  constexpr int floor() const { return raw_ >> fractionBits; }
  constexpr int round() const { return floor() + ((raw_ >> (fractionBits - 1)) & 1); }
  /// For display only: a float must never flow back into the state.
  constexpr float toFloat() const { return static_cast<float>(raw_) / rawOne; }

  // Spelled out, because g++ does not vectorise comparisons that go through <=>.
  friend constexpr bool operator==(Fixed a, Fixed b) { return a.raw_ == b.raw_; }
  friend constexpr bool operator<(Fixed a, Fixed b) { return a.raw_ < b.raw_; }
  friend constexpr bool operator>(Fixed a, Fixed b) { return a.raw_ > b.raw_; }
  friend constexpr bool operator<=(Fixed a, Fixed b) { return a.raw_ <= b.raw_; }
  friend constexpr bool operator>=(Fixed a, Fixed b) { return a.raw_ >= b.raw_; }

  friend constexpr Fixed operator+(Fixed a, Fixed b) { return fromRaw(wrap(a.bits() + b.bits())); }
  friend constexpr Fixed operator-(Fixed a, Fixed b) { return fromRaw(wrap(a.bits() - b.bits())); }
  friend constexpr Fixed operator-(Fixed a) { return Fixed{} - a; }
  friend constexpr Fixed operator*(Fixed a, Fixed b) {
    return fromRaw(static_cast<std::int32_t>((std::int64_t{a.raw_} * b.raw_) >> fractionBits));
  }
  friend constexpr Fixed operator/(Fixed a, Fixed b) {
    if (b.raw_ == 0) return a.raw_ < 0 ? lowest() : highest();
    return saturate(std::int64_t{a.raw_} * rawOne / b.raw_);
  }
  // Whole factors stay in 32 bits, which is several times faster in a vector.
  template <std::integral Whole>
  friend constexpr Fixed operator*(Fixed a, Whole b) {
    return fromRaw(wrap(a.bits() * static_cast<std::uint32_t>(b)));
  }
  template <std::integral Whole>
  friend constexpr Fixed operator*(Whole a, Fixed b) {
    return b * a;
  }
  template <std::same_as<int> Whole>
  friend constexpr Fixed operator/(Fixed a, Whole b) {
    return b == 0 || b == -1 ? a / Fixed{b} : fromRaw(a.raw_ / b);
  }

  constexpr Fixed& operator+=(Fixed other) { return *this = *this + other; }
  constexpr Fixed& operator-=(Fixed other) { return *this = *this - other; }
  constexpr Fixed& operator*=(Fixed other) { return *this = *this * other; }
  constexpr Fixed& operator/=(Fixed other) { return *this = *this / other; }

  static constexpr Fixed saturate(std::int64_t raw) {
    if (raw < lowest().raw_) return lowest();
    return raw > highest().raw_ ? highest() : fromRaw(static_cast<std::int32_t>(raw));
  }

 private:
  static constexpr std::int32_t wrap(std::uint32_t bits) { return static_cast<std::int32_t>(bits); }
  constexpr std::uint32_t bits() const { return static_cast<std::uint32_t>(raw_); }

  std::int32_t raw_ = 0;
};

/// The exact Q32.32 product of two Fixed, for dot products and squared lengths. Sums wrap.
class Wide {
 public:
  constexpr Wide() = default;
  constexpr explicit Wide(Fixed value) : Wide(value, 1) {}
  constexpr Wide(Fixed a, Fixed b) : raw_(std::int64_t{a.raw()} * b.raw()) {}

  constexpr std::int64_t raw() const { return raw_; }

  friend constexpr auto operator<=>(Wide, Wide) = default;
  friend constexpr Wide operator+(Wide a, Wide b) { return fromBits(a.bits() + b.bits()); }
  friend constexpr Wide operator-(Wide a, Wide b) { return fromBits(a.bits() - b.bits()); }

 private:
  static constexpr Wide fromBits(std::uint64_t bits) {
    Wide result;
    result.raw_ = static_cast<std::int64_t>(bits);
    return result;
  }
  constexpr std::uint64_t bits() const { return static_cast<std::uint64_t>(raw_); }

  std::int64_t raw_ = 0;
};

// By value, unlike the standard ones, so that literals convert and loops vectorise.
constexpr Fixed min(Fixed a, Fixed b) { return Fixed::fromRaw(std::min(a.raw(), b.raw())); }
constexpr Fixed max(Fixed a, Fixed b) { return Fixed::fromRaw(std::max(a.raw(), b.raw())); }
constexpr Fixed abs(Fixed value) { return max(value, -value); }
constexpr Fixed clamp(Fixed value, Fixed low, Fixed high) { return min(max(value, low), high); }
constexpr int sign(Fixed value) { return (value > 0 ? 1 : 0) - (value < 0 ? 1 : 0); }
constexpr Wide squared(Fixed value) { return {value, value}; }

/// Rounds down; zero for a negative value.
Fixed sqrt(Wide value);
inline Fixed sqrt(Fixed value) { return sqrt(Wide{value}); }

Fixed sin(Fixed degrees);
Fixed cos(Fixed degrees);
/// The same angle within [0, 360).
constexpr Fixed normalizeAngle(Fixed degrees) {
  constexpr std::int32_t turn = Fixed{360}.raw();
  return Fixed::fromRaw((degrees.raw() % turn + turn) % turn);
}

/// From one angle to another by the short way: from -180 up to 180.
constexpr Fixed angleBetween(Fixed from, Fixed to) {
  return normalizeAngle(normalizeAngle(to) - normalizeAngle(from) + 180) - 180;
}
/// The angle after turning the short way toward `to`, by at most `step`.
constexpr Fixed turnToward(Fixed from, Fixed to, Fixed step) {
  return normalizeAngle(normalizeAngle(from) + clamp(angleBetween(from, to), -step, step));
}

/// The shortest decimal that parses back to the same value.
std::string toString(Fixed value);
std::ostream& operator<<(std::ostream& out, Fixed value);

}  // namespace tickwire
