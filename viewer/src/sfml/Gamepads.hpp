#pragma once

#include <array>
#include <vector>

#include "picture/Event.hpp"

namespace tickwire::viewer {

/// A joystick as Linux numbers it.
struct RawPad {
  unsigned vendor = 0;
  std::uint32_t buttons = 0;
  /// From -1 to 1, in SFML's order: X, Y, Z, R, U, V and the hat's two. A trigger rests at -1.
  std::array<float, 8> axes{};
};

/// By the layout of Sony's pads if it is one of those, and else by that of an Xbox pad.
PadState padStateOf(const RawPad& raw);

/// Reads the gamepads, which SFML updates as a window's events are taken.
class Gamepads {
 public:
  /// Adds an event for each that has changed. Without the focus, they hold nothing.
  void poll(bool hasFocus, std::vector<Event>& events);

 private:
  std::array<PadState, PadState::mostPads> last_;
};

}  // namespace tickwire::viewer
