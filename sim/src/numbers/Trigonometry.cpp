#include <cstdlib>
#include <ostream>

#include <tickwire/sim/Geometry.hpp>

namespace tickwire {
namespace {

// The series run in Q2.30, so that only the last rounding shows in the result.
constexpr int seriesBits = 30;
constexpr std::int64_t one = std::int64_t{1} << seriesBits;
constexpr std::int64_t pi = 3'373'259'426;
constexpr std::int64_t halfTurn = Fixed{180}.raw();

constexpr std::int64_t times(std::int64_t a, std::int64_t b) { return a * b >> seriesBits; }

/// For 0 to 90 degrees.
Fixed quarterSine(Fixed degrees) {
  const std::int64_t x = degrees.raw() * pi / halfTurn;
  const std::int64_t square = times(x, x);
  std::int64_t sum = one;
  for (const int divisor : {11 * 10, 9 * 8, 7 * 6, 5 * 4, 3 * 2}) {
    sum = one - times(sum, square) / divisor;
  }
  constexpr int extraBits = seriesBits - Fixed::fractionBits;
  return Fixed::saturate((times(sum, x) + (1 << (extraBits - 1))) >> extraBits);
}

/// The angle whose tangent is `opposite / adjacent`, which is at most 1.
Fixed octantAngle(std::int64_t opposite, std::int64_t adjacent) {
  // Measured from 45 degrees when that is nearer, to keep the series short.
  const bool upper = opposite * 12 > adjacent * 5;
  const std::int64_t x =
      upper ? (adjacent - opposite) * one / (adjacent + opposite) : opposite * one / adjacent;
  const std::int64_t square = times(x, x);
  std::int64_t sum = 0;
  for (int odd = 17; odd > 0; odd -= 2) sum = one / odd - times(sum, square);
  const Fixed angle = Fixed::saturate((times(sum, x) * halfTurn + pi / 2) / pi);
  return upper ? 45 - angle : angle;
}

}  // namespace

Fixed sin(Fixed degrees) {
  const Fixed angle = normalizeAngle(degrees);
  const Fixed withinHalf = angle < 180 ? angle : angle - 180;
  const Fixed magnitude = quarterSine(min(withinHalf, 180 - withinHalf));
  return angle < 180 ? magnitude : -magnitude;
}

Fixed cos(Fixed degrees) { return sin(normalizeAngle(degrees) + 90); }

Fixed angleOf(Vec2 v) {
  if (v == Vec2{}) return 0;
  const std::int64_t across = std::abs(std::int64_t{v.x.raw()});
  const std::int64_t along = std::abs(std::int64_t{v.y.raw()});
  Fixed angle = across <= along ? octantAngle(across, along) : 90 - octantAngle(along, across);
  if (v.y > 0) angle = 180 - angle;
  return normalizeAngle(v.x < 0 ? -angle : angle);
}

std::ostream& operator<<(std::ostream& out, Vec2 v) {
  return out << '{' << v.x << ", " << v.y << '}';
}

}  // namespace tickwire
