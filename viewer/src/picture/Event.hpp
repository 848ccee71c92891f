#pragma once

#include <cstdint>
#include <variant>

#include <tickwire/sim/Input.hpp>

#include "picture/Pixels.hpp"

namespace tickwire::viewer {

/// A key of the keyboard. Several can stand for one of a game's, and some for none. Letters and
/// digits are places: W is the key that has a W on a US keyboard, whatever the layout.
// clang-format off
enum class KeyCode : std::uint8_t {
  A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T, U, V, W, X, Y, Z,
  Num0, Num1, Num2, Num3, Num4, Num5, Num6, Num7, Num8, Num9,
  Numpad0, Numpad1, Numpad2, Numpad3, Numpad4, Numpad5, Numpad6, Numpad7, Numpad8, Numpad9,
  Up, Down, Left, Right, Space, Enter, Tab, Backspace, LShift, RShift, LControl, RControl,
  Escape, Home, End, PageUp, PageDown, Insert, Delete, F1, F2, F3, F4, F11, Other,
};
// clang-format on

/// Of two sets of keys that have a run in the same order, such as A to Z: the one that is as far
/// from `to` as `key` is from `from`.
template <class To, class From>
constexpr To sameInRun(From key, From from, To to) {
  return static_cast<To>(static_cast<int>(to) + static_cast<int>(key) - static_cast<int>(from));
}

enum class MouseButton : std::uint8_t { left, right, middle, other };

/// It comes again and again while the key is held.
struct KeyDown {
  KeyCode code = KeyCode::Other;
  bool alt = false;
  bool control = false;
  bool shift = false;
  /// The Latin letter that the layout gives it, if any.
  KeyCode letter = KeyCode::Other;

  /// Such as Ctrl+V. As in other programs, it goes by the letter, or with none by the place.
  bool isShortcut(KeyCode wanted) const {
    return control && (letter != KeyCode::Other ? letter : code) == wanted;
  }
};
struct KeyUp {
  KeyCode code = KeyCode::Other;
};
struct Typed {
  char32_t letter = 0;
};
struct MouseDown {
  Vec2i pixel{};
  MouseButton button = MouseButton::left;
};
struct MouseUp {
  MouseButton button = MouseButton::left;
};
struct MouseMoved {
  Vec2i pixel{};
};
struct MouseGone {};
struct WheelTurned {
  /// Positive toward the top of a list.
  float notches = 0;
};
/// A button on a touch screen, which stands for one of the game's keys.
struct Pushed {
  Key key{};
  bool isDown = false;
};
/// A thumb points in a direction, and at no place.
struct Aimed {
  /// Of length 1.
  Vec2f direction{};
};
/// A thumb holds one of the game's sticks.
struct Tilted {
  PadStick stick{};
  Vec2f way{};
};
/// All that is held on a gamepad, whenever that changes. One that is unplugged holds nothing.
struct PadState {
  static constexpr std::size_t mostPads = 4;

  /// Among those that are plugged in.
  std::size_t pad = 0;
  Keys buttons{};
  /// As the hardware gives them, with its drift.
  PerStick<Vec2f> sticks{};
  bool operator==(const PadState&) const = default;
};
/// A whole line, from a field of the device's own.
struct Said {
  TypedLine line{};
};
struct FocusLost {};
struct QuitAsked {};
/// Anything else that calls for a new picture, such as another size.
struct WindowChanged {};

using Event =
    std::variant<WindowChanged, KeyDown, KeyUp, Typed, MouseDown, MouseUp, MouseMoved, MouseGone,
                 WheelTurned, Pushed, Aimed, Tilted, PadState, Said, FocusLost, QuitAsked>;

template <class... Kinds>
constexpr bool isAny(const Event& event) {
  return (std::holds_alternative<Kinds>(event) || ...);
}

}  // namespace tickwire::viewer
