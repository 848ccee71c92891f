#pragma once

#include <array>
#include <optional>

#include <tickwire/sim/Components.hpp>
#include <tickwire/sim/World.hpp>

// What belongs to a seat, in a game whose viewers predict their own sprites.
namespace tickwire::detail {

/// A sprite that this seat's controls spawned.
struct SpawnedBy {
  Seat seat{};
  TICKWIRE_FIELDS(seat)
};

/// For each seat and sound, the last SoundOrigin::serial. They count apart, so that a wrong guess
/// about one sound does not rename the others.
struct SoundSerials {
  std::array<std::array<std::uint8_t, Stage::maxAssets>, maxSeats> last{};
  TICKWIRE_FIELDS(last)
};

/// A seat owns what has its PlayerInputComponent, what its controls spawned unless that is
/// attached elsewhere, and what is attached to either. Music is never owned.
class Owners {
 public:
  explicit Owners(const World& world);

  bool areKept() const { return spawned_ != 0; }
  std::optional<Seat> of(std::size_t row) const;
  /// The same, but only if the sprite or its parent was spawned by controls.
  std::optional<Seat> ofSpawn(std::size_t row) const;
  /// Of the echo in this row of the world's frame.
  SoundOrigin ofEcho(std::size_t row) const;

 private:
  /// The row that decides: its parent's, unless it has none or takes input itself.
  std::size_t rootOf(std::size_t row) const;

  const World& world_;
  Mask spawned_;
  Mask controlled_;
  Mask attached_;
  Mask music_;
};

}  // namespace tickwire::detail
