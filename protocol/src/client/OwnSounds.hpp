#pragma once

#include <vector>

#include <tickwire/sim/Frame.hpp>

namespace tickwire {

/// Plays each sound of a seat's own controls once, as soon as prediction or a frame has it.
class OwnSounds {
 public:
  explicit OwnSounds(int tickRate) : echoLife_(static_cast<std::uint32_t>(tickRate / 3)) {}

  /// `echo` is as in a frame. `shown` is the tick of the frame that is on the screen.
  void hear(std::uint32_t serial, const DrawItem& echo, Tick shown);
  /// Appends the echoes of those that are playing, as if that frame's ticks had made them.
  void addTo(Frame& frame);

 private:
  struct Heard {
    std::uint32_t serial;
    /// The low bits of the latest tick that was thought to make it.
    std::uint32_t made;
    DrawItem echo;
  };

  std::uint32_t echoLife_;
  /// Oldest first.
  std::vector<Heard> heard_;
};

}  // namespace tickwire
