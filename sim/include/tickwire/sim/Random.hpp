#pragma once

#include <cstdint>

#include <tickwire/sim/Geometry.hpp>
#include <tickwire/sim/Ids.hpp>

namespace tickwire {

/// SplitMix64: one word of state, and the same numbers everywhere. Not for secrets.
///
/// C++ leaves the order of a call's arguments open, so draw once a statement, or inside braces:
///
///     const Vec2 place{random.between(0, 800), random.between(0, 600)};
class Random {
  std::uint64_t state_ = 0;

 public:
  constexpr Random() = default;
  constexpr explicit Random(Seed seed) : state_(static_cast<std::uint64_t>(seed)) {}

  constexpr std::uint64_t next() {
    std::uint64_t bits = state_ += 0x9e3779b97f4a7c15;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31);
  }

  /// From 0 to `count - 1`; zero if `count` is.
  template <std::integral Count>
  constexpr Count below(Count count) {
    return static_cast<Count>((next() >> 32) * static_cast<std::uint32_t>(count) >> 32);
  }
  constexpr bool oneIn(int count) { return below(count) == 0; }
  /// From `low` up to, but not including, `high`.
  constexpr Fixed between(Fixed low, Fixed high) {
    return low + Fixed::fromRaw(below((high - low).raw()));
  }
  constexpr Vec2 within(const Box& box) {
    return {between(box.min.x, box.max.x), between(box.min.y, box.max.y)};
  }

  /// A separate generator, for code that may not change the world, such as a bot.
  constexpr Random fork(std::integral auto salt) const {
    return Random{Seed{state_ ^ Random{static_cast<Seed>(salt)}.next()}};
  }

  TICKWIRE_FIELDS(state_)
};

}  // namespace tickwire
