#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <tickwire/sim/Frame.hpp>

namespace tickwire::detail {

/// Names a sound that a seat's controls made, so that its viewer knows one that it has predicted.
struct SoundOrigin {
  Seat seat{};
  /// Counts how often they made this sound, from 1 to 255 and round again. Any other has 0.
  std::uint32_t serial = 0;
  TICKWIRE_FIELDS(seat, serial)
};

struct KeptSound {
  /// None, in a free slot.
  SoundId sound{};
  /// The low bits of the tick that made it.
  std::uint32_t tick = 0;
  /// The screen, for a sound that has no place.
  Space space = Space::screen;
  Vec2 place{};
  Audience audience = Audience::nobody;
  Fixed volume = 1;
  Fixed pitch = 1;
  SoundOrigin origin{};
  TICKWIRE_FIELDS(sound, tick, space, place, audience, volume, pitch, origin)
};

/// In a frame, echoes follow this many rows of sprites with a gap, so that they seldom move.
constexpr std::uint32_t firstEchoRow(std::uint32_t rows) { return (rows + 7) / 8 * 8; }
DrawItem itemOf(const KeptSound& echo, std::uint32_t row);

/// A world's recent sounds. They are state, so that they return in a rollback, but no rule reads
/// them. Each keeps its slot, and so costs a snapshot nothing after the first.
class Echoes {
 public:
  std::span<const KeptSound> slots() const { return slots_; }

  /// Forgets those that were made over `life` ticks before `now`.
  void age(std::uint32_t now, std::uint32_t life);
  void add(const KeptSound& sound);

  void save(Columns& part) const;
  void restore(const Columns& part);

 private:
  std::vector<KeptSound> slots_;
  /// No slot before this is free.
  std::size_t searched_ = 0;
};

}  // namespace tickwire::detail
