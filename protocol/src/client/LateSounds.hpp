#pragma once

#include <tickwire/sim/Frame.hpp>
#include <tickwire/sim/World.hpp>

namespace tickwire {

/// Sounds that a predicting viewer learns of so late that its world, which runs ahead, has already
/// forgotten them. It puts them into the frames for a while, and a SoundPicker takes each once.
/// A sound that comes late because this player's input did has been played already, so it gets the
/// tick at which it was guessed.
class LateSounds {
 public:
  explicit LateSounds(const Stage& stage)
      : life_(stage.tickRate / 3), memory_(std::int64_t{4} * stage.tickRate) {}

  /// Whether the confirmed world's last tick made a sound that the predicted frames may lack, as
  /// they had got to `revisedThrough` on a wrong guess.
  static bool mayBeMissed(const World& confirmed, Tick revisedThrough);
  /// Takes all the frame's sounds: without the older ones, a picker would take a new one for one of
  /// those that a rollback has moved. `present` is the predicted tick.
  void keep(const Frame& confirmed, Tick present);
  /// Call each after a tick of that world in which this player's input changed.
  void guess(const World& predicted);
  void settle(const World& confirmed);
  /// The predicted ticks after this are run again.
  void rollBack(Tick confirmed);
  /// Valid until the next call, and for as long as `predicted` is.
  const Frame& addTo(const Frame& predicted);
  const Frame& addTo(Frame&&) = delete;

 private:
  struct Kept {
    DrawItem item;
    Tick made;
    Tick until;
  };

  struct Guess {
    SoundId sound;
    Tick guessed;
    /// The tick in which the server made it, if that was later.
    std::optional<Tick> made{};
  };

  void backdate();

  /// How many ticks a world keeps a sound.
  std::int64_t life_;
  /// Longer than an input can be late.
  std::int64_t memory_;
  std::vector<Kept> kept_;
  std::vector<Guess> guesses_;
  Frame shown_;
};

}  // namespace tickwire
