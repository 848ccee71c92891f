#pragma once

#include <bit>
#include <concepts>
#include <cstdint>
#include <iterator>

#include <tickwire/sim/Geometry.hpp>
#include <tickwire/sim/Ids.hpp>
#include <tickwire/sim/detail/SipHash.hpp>

namespace tickwire {

/// Gives the same numbers everywhere. Each is the SipHash of a counter, keyed by the seed, so draws
/// and forks reveal neither the seed nor one another.
///
/// C++ leaves the order of a call's arguments open, so draw once a statement, or inside braces:
///
///     const Vec2 place{random.between(0, 800), random.between(0, 600)};
class Random {
  /// The key. Recordings know it by this name.
  std::uint64_t state_ = 0;
  std::uint64_t drawn_ = 0;
  /// Only forks depend on it, so that a tick without a draw changes no later one.
  std::uint32_t tick_ = 0;

 public:
  constexpr Random() = default;
  constexpr explicit Random(Seed seed) : state_(static_cast<std::uint64_t>(seed)) {}

  // Seven bytes are the most that one block of the hash holds.
  constexpr std::uint64_t next() { return hash().finish(drawn_++, 7); }

  /// From 0 to `count - 1`, each as likely. Throws unless `count` is above zero.
  template <std::integral Count>
  constexpr Count below(Count count) {
    if (count <= 0) throwNoChoice(static_cast<std::int64_t>(count));
    return static_cast<Count>(choose(static_cast<std::uint64_t>(count)));
  }
  constexpr bool oneIn(std::integral auto count) { return below(count) == 0; }
  /// From `low` up to, but not including, `high`; or `low`, if they are equal. Throws if they are
  /// in the wrong order.
  constexpr Fixed between(Fixed low, Fixed high) { return place(next(), low, high); }
  constexpr Vec2 within(const Box& box) {
    const std::uint64_t bits = next();
    return {place(bits, box.min.x, box.max.x), place(bits >> 32, box.min.y, box.max.y)};
  }

  /// Puts a list, an array or a vector in any order, each as likely. std::shuffle differs from
  /// library to library, and this does not.
  constexpr void shuffle(auto&& values) {
    const auto first = std::ranges::begin(values);
    for (auto left = std::ranges::end(values) - first; left > 1; --left) {
      std::ranges::iter_swap(first + (left - 1), first + below(left));
    }
  }

  /// A separate generator, for code that may not change the world, such as a bot. It is another
  /// for each salt, in each tick, and after each draw.
  [[nodiscard]] constexpr Random fork(std::integral auto salt) const {
    return Random{Seed{hash().add(static_cast<std::uint64_t>(salt)).add(drawn_).finish(tick_, 4)}};
  }
  /// A separate generator that stays the same for a salt all through a match: for a guess that a
  /// bot keeps to.
  [[nodiscard]] constexpr Random steadyFork(std::integral auto salt) const {
    return Random{Seed{hash().add(static_cast<std::uint64_t>(salt)).finish()}};
  }

  TICKWIRE_FIELDS(state_, drawn_, tick_)

 private:
  friend class GameEngine;
  constexpr void beginTick(Tick tick) { tick_ = static_cast<std::uint32_t>(tick.count); }

  /// Draws and the two kinds of fork hash messages of different lengths, so they never meet.
  constexpr detail::SipHash hash() const { return {state_, 0}; }

  /// Goes by the count's value and not its type, as a size_t is narrower on some CPUs.
  constexpr std::uint64_t choose(std::uint64_t count) {
    if (count >> 32 == 0) return scale(next(), static_cast<std::uint32_t>(count));
    for (const int spareBits = std::countl_zero(count);;) {
      if (const std::uint64_t choice = next() >> spareBits; choice < count) return choice;
    }
  }

  /// Spreads the low 32 bits over `count` values. It draws again for the few patterns that would
  /// favour some, as in Lemire's method.
  constexpr std::uint32_t scale(std::uint64_t bits, std::uint32_t count) {
    for (;; bits = next()) {
      const std::uint64_t product = (bits & 0xffffffff) * count;
      const auto fraction = static_cast<std::uint32_t>(product);
      if (fraction >= count || fraction >= -count % count) {
        return static_cast<std::uint32_t>(product >> 32);
      }
    }
  }

  constexpr Fixed place(std::uint64_t bits, Fixed low, Fixed high) {
    if (low > high) throwReversed(low, high);
    // The width may pass the range of Fixed, but not 32 bits.
    const auto width = static_cast<std::uint32_t>(wrappingSubtract(high, low).raw());
    return wrappingAdd(low, Fixed::fromRaw(static_cast<std::int32_t>(scale(bits, width))));
  }

  [[noreturn]] static void throwNoChoice(std::int64_t count);
  [[noreturn]] static void throwReversed(Fixed low, Fixed high);
};

}  // namespace tickwire
