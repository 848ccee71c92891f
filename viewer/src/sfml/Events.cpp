#include "sfml/Events.hpp"

#include "sfml/Versions.hpp"

namespace tickwire::viewer {
namespace {

KeyCode codeOf(sf::Keyboard::Key key) {
  using Sf = sf::Keyboard::Key;
  if (key >= Sf::A && key <= Sf::Z) return sameInRun(key, Sf::A, KeyCode::A);
  if (key >= Sf::Num0 && key <= Sf::Num9) return sameInRun(key, Sf::Num0, KeyCode::Num0);
  if (key >= Sf::Numpad0 && key <= Sf::Numpad9)
    return sameInRun(key, Sf::Numpad0, KeyCode::Numpad0);
  if (key >= Sf::F1 && key <= Sf::F4) return sameInRun(key, Sf::F1, KeyCode::F1);
  // clang-format off
  switch (key) {
    case Sf::Up: return KeyCode::Up;
    case Sf::Down: return KeyCode::Down;
    case Sf::Left: return KeyCode::Left;
    case Sf::Right: return KeyCode::Right;
    case Sf::Space: return KeyCode::Space;
    case Sf::Enter: return KeyCode::Enter;
    case Sf::Tab: return KeyCode::Tab;
    case Sf::Backspace: return KeyCode::Backspace;
    case Sf::LShift: return KeyCode::LShift;
    case Sf::RShift: return KeyCode::RShift;
    case Sf::LControl: return KeyCode::LControl;
    case Sf::RControl: return KeyCode::RControl;
    case Sf::Escape: return KeyCode::Escape;
    case Sf::Home: return KeyCode::Home;
    case Sf::End: return KeyCode::End;
    case Sf::PageUp: return KeyCode::PageUp;
    case Sf::PageDown: return KeyCode::PageDown;
    case Sf::Insert: return KeyCode::Insert;
    case Sf::Delete: return KeyCode::Delete;
    case Sf::F11: return KeyCode::F11;
    default: return KeyCode::Other;
  }
  // clang-format on
}

KeyDown keyDownOf(const auto& key) {
  const KeyCode code = codeOf(key.code);
  return {code, key.alt, key.control, key.shift, code <= KeyCode::Z ? code : KeyCode::Other};
}

MouseButton buttonOf(sf::Mouse::Button button) {
  if (button == sf::Mouse::Button::Left) return MouseButton::left;
  if (button == sf::Mouse::Button::Right) return MouseButton::right;
  return button == sf::Mouse::Button::Middle ? MouseButton::middle : MouseButton::other;
}

}  // namespace

#if SFML_VERSION_MAJOR >= 3

Event fromSfml(const sf::Event& event) {
  using Sf = sf::Event;
  if (const auto* key = event.getIf<Sf::KeyPressed>()) return keyDownOf(*key);
  if (const auto* key = event.getIf<Sf::KeyReleased>()) return KeyUp{codeOf(key->code)};
  if (const auto* text = event.getIf<Sf::TextEntered>()) return Typed{text->unicode};
  if (const auto* mouse = event.getIf<Sf::MouseButtonPressed>()) {
    return MouseDown{fromSfml(mouse->position), buttonOf(mouse->button)};
  }
  if (const auto* mouse = event.getIf<Sf::MouseButtonReleased>())
    return MouseUp{buttonOf(mouse->button)};
  if (const auto* move = event.getIf<Sf::MouseMoved>()) return MouseMoved{fromSfml(move->position)};
  if (const auto* wheel = event.getIf<Sf::MouseWheelScrolled>()) {
    return WheelTurned{wheel->wheel == sf::Mouse::Wheel::Vertical ? wheel->delta : 0};
  }
  if (event.is<Sf::MouseLeft>()) return MouseGone{};
  if (event.is<Sf::FocusLost>()) return FocusLost{};
  if (event.is<Sf::Closed>()) return QuitAsked{};
  return WindowChanged{};
}

#else

Event fromSfml(const sf::Event& event) {
  using Sf = sf::Event;
  const Sf::MouseButtonEvent& mouse = event.mouseButton;
  const Sf::MouseWheelScrollEvent& wheel = event.mouseWheelScroll;
  // clang-format off
  switch (event.type) {
    case Sf::KeyPressed: return keyDownOf(event.key);
    case Sf::KeyReleased: return KeyUp{codeOf(event.key.code)};
    case Sf::TextEntered: return Typed{event.text.unicode};
    case Sf::MouseButtonPressed: return MouseDown{{mouse.x, mouse.y}, buttonOf(mouse.button)};
    case Sf::MouseButtonReleased: return MouseUp{buttonOf(mouse.button)};
    case Sf::MouseMoved: return MouseMoved{{event.mouseMove.x, event.mouseMove.y}};
    case Sf::MouseWheelScrolled:
      return WheelTurned{wheel.wheel == sf::Mouse::VerticalWheel ? wheel.delta : 0};
    case Sf::MouseLeft: return MouseGone{};
    case Sf::LostFocus: return FocusLost{};
    case Sf::Closed: return QuitAsked{};
    default: return WindowChanged{};
  }
  // clang-format on
}

#endif

}  // namespace tickwire::viewer
