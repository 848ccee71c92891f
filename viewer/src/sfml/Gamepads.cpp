#include "sfml/Gamepads.hpp"

#include <span>
#include <utility>

#include <SFML/Window/Joystick.hpp>

namespace tickwire::viewer {
namespace {

constexpr unsigned sony = 0x054c;
/// Some mice and tablets pass for joysticks, with a few buttons and axes that are never at rest.
constexpr unsigned leastButtons = 8;

RawPad readJoystick(unsigned joystick) {
  RawPad raw{sf::Joystick::getIdentification(joystick).vendorId};
  for (unsigned button = 0; button < 32; ++button) {
    if (sf::Joystick::isButtonPressed(joystick, button)) raw.buttons |= 1U << button;
  }
  for (std::size_t axis = 0; axis < raw.axes.size(); ++axis) {
    raw.axes[axis] =
        sf::Joystick::getAxisPosition(joystick, static_cast<sf::Joystick::Axis>(axis)) / 100;
  }
  return raw;
}

}  // namespace

PadState padStateOf(const RawPad& raw) {
  using enum Key;
  static constexpr std::array xbox{PadA, PadB, PadX, PadY, PadLB, PadRB, PadBack, PadStart};
  static constexpr std::array playStation{PadA,  PadB,  PadY,  PadX,    PadLB,
                                          PadRB, PadLT, PadRT, PadBack, PadStart};
  const auto [x, y, leftTrigger, rightTrigger, u, v, hatX, hatY] = raw.axes;
  PadState state{.sticks = {{x, y}, {u, v}}};
  std::uint32_t buttons = raw.buttons;
  for (const Key key : raw.vendor == sony ? std::span<const Key>{playStation} : xbox) {
    state.buttons.set(key, (std::exchange(buttons, buttons >> 1) & 1) != 0);
  }
  for (const auto& [key, tilt] : {std::pair{PadLT, leftTrigger},
                                  {PadRT, rightTrigger},
                                  {PadLeft, -hatX},
                                  {PadRight, hatX},
                                  {PadUp, -hatY},
                                  {PadDown, hatY}}) {
    if (tilt > 0.1F) state.buttons.set(key);
  }
  return state;
}

void Gamepads::poll(bool hasFocus, std::vector<Event>& events) {
  std::array<PadState, PadState::mostPads> now;
  std::size_t count = 0;
  for (unsigned each = 0; hasFocus && each < sf::Joystick::Count && count < now.size(); ++each) {
    if (sf::Joystick::isConnected(each) && sf::Joystick::getButtonCount(each) >= leastButtons) {
      now[count++] = padStateOf(readJoystick(each));
    }
  }
  for (std::size_t pad = 0; pad < now.size(); ++pad) {
    now[pad].pad = last_[pad].pad = pad;
    if (now[pad] != last_[pad]) events.emplace_back(now[pad]);
  }
  last_ = now;
}

}  // namespace tickwire::viewer
