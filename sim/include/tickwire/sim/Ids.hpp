#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>

#include <tickwire/sim/Fields.hpp>

namespace tickwire {

/// How many steps a world has taken. The inputs "of tick N" are those that take it from N-1 to N.
struct Tick {
  std::int64_t count = 0;
  TICKWIRE_FIELDS(count)

  friend constexpr auto operator<=>(Tick, Tick) = default;
  friend constexpr Tick operator+(Tick tick, std::int64_t ticks) { return {tick.count + ticks}; }
  friend constexpr Tick operator-(Tick tick, std::int64_t ticks) { return {tick.count - ticks}; }
  friend constexpr std::int64_t operator-(Tick a, Tick b) { return a.count - b.count; }
  constexpr Tick& operator++() { return *this = *this + 1; }
};

enum class Seed : std::uint64_t {};

inline constexpr std::size_t maxSeats = 16;

/// A player's place in a match, counted from 0.
struct Seat {
  std::uint32_t index = 0;
  TICKWIRE_FIELDS(index)

  friend constexpr auto operator<=>(Seat, Seat) = default;
};

/// Names one sprite for its whole life. An index is used again, but with a new generation, so the
/// id of a removed sprite never finds another. The default id names no sprite.
struct SpriteId {
  std::uint32_t index = 0;
  std::uint32_t generation = 0;
  TICKWIRE_FIELDS(index, generation)

  friend constexpr auto operator<=>(SpriteId, SpriteId) = default;
};

/// Texture number N is Stage::textures[N - 1].
enum class TextureId : std::uint32_t { none };
/// Sound number N is Stage::sounds[N - 1].
enum class SoundId : std::uint32_t { none };
enum class TextId : std::uint32_t { none };

}  // namespace tickwire
