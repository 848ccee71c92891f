#pragma once

#include <tickwire/sim/World.hpp>

namespace tickwire {
namespace detail {

/// Where a sprite was at the end of its last ticks. A ring, so that a tick changes one entry.
struct PastBoxes {
  struct Entry {
    Vec2 position{};
    Vec2 size{};
    TICKWIRE_FIELDS(position, size)
  };
  static constexpr std::uint32_t length = maxLagTicks + 1;

  std::array<Entry, length> ring{};
  /// How many ticks it has since the sprite last jumped, and the sprite's count of jumps then.
  std::uint32_t ticks = 0;
  std::uint32_t jumps = 0;
  TICKWIRE_FIELDS(ring, ticks, jumps)

  Entry& at(Tick tick) { return ring[static_cast<std::uint32_t>(tick.count) % length]; }
};

}  // namespace detail

/// Ends a tick: adds to the past of the sprites in `group`, and drops that of any that left it.
void notePast(World& world, detail::Mask group);

}  // namespace tickwire
