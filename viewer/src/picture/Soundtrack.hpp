#pragma once

#include <optional>
#include <vector>

#include <tickwire/sim/Frame.hpp>
#include <tickwire/sim/Stage.hpp>

namespace tickwire::viewer {

/// Within the limits of a Sound.
struct Voicing {
  float volume = 1;
  float pitch = 1;

  static Voicing of(Fixed volume, Fixed pitch) {
    return {clamp(volume, 0, 1).toFloat(), clamp(pitch, 0.25, 4).toFloat()};
  }
  bool operator==(const Voicing&) const = default;
};

/// A sound to start now.
struct Cue {
  /// Among the stage's sounds.
  std::size_t clip = 0;
  /// From -0.5, at the screen's left edge or beyond it, to 0.5.
  float side = 0;
  Voicing voicing{};
};

/// Tells which sounds to play for the frames that are shown. Any frame is safe.
class Soundtrack {
 public:
  explicit Soundtrack(const Stage& stage) : screen_{{}, stage.size}, clips_(stage.sounds.size()) {}

  std::vector<Cue> cuesOf(const Frame& frame);
  /// Forgets what has been played. Sounds from before this tick are past, though frames repeat
  /// them.
  void jumpTo(Tick tick);

 private:
  Box screen_;
  std::size_t clips_;
  SoundPicker picker_;
  std::optional<Tick> start_;
};

}  // namespace tickwire::viewer
