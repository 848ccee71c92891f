#include <tickwire/sim/Geometry.hpp>

#include "numbers/Heading.hpp"

namespace tickwire::detail {
namespace {

/// The sum of a raw value and a change of any size, with the overflow that a sum has.
Fixed plus(Fixed value, Distance change) {
  const Fixed sum = Fixed::saturate(value.raw() + change);
  noteIf(sum.raw() != value.raw() + change, Operation::sum, value.raw(),
         Fixed::saturate(change).raw());
  return sum;
}

}  // namespace

Vec2 unitOf(Vec2 v) { return Heading::of(Way::of(v)).toVec2(); }

Vec2 mirrorOf(Vec2 v, Vec2 normal) {
  const Heading out = Heading::of(Way::of(normal));
  const Way change = out.times(-2 * out.dot(Way::of(v)));
  return {plus(v.x, change.x), plus(v.y, change.y)};
}

Fixed blendOf(Fixed from, Fixed to, Fixed share) {
  return plus(from, (Distance{to.raw()} - from.raw()) * share.raw() / Fixed::rawOne);
}

}  // namespace tickwire::detail
