#include "picture/InputMapper.hpp"

#include <cmath>

namespace tickwire::viewer {
namespace {

std::optional<Key> keyOf(KeyCode code) {
  if (code <= KeyCode::Z) return sameInRun(code, KeyCode::A, Key::A);
  if (code <= KeyCode::Num9) return sameInRun(code, KeyCode::Num0, Key::Num0);
  if (code <= KeyCode::Numpad9) return sameInRun(code, KeyCode::Numpad0, Key::Num0);
  // clang-format off
  switch (code) {
    case KeyCode::Up: return Key::Up;
    case KeyCode::Down: return Key::Down;
    case KeyCode::Left: return Key::Left;
    case KeyCode::Right: return Key::Right;
    case KeyCode::Space: return Key::Space;
    case KeyCode::Enter: return Key::Enter;
    case KeyCode::Tab: return Key::Tab;
    case KeyCode::Backspace: return Key::Backspace;
    case KeyCode::LShift: case KeyCode::RShift: return Key::Shift;
    case KeyCode::LControl: case KeyCode::RControl: return Key::Control;
    default: return {};
  }
  // clang-format on
}

std::optional<Key> keyOf(MouseButton button) {
  if (button == MouseButton::left) return Key::MouseLeft;
  if (button == MouseButton::right) return Key::MouseRight;
  if (button == MouseButton::middle) return Key::MouseMiddle;
  return {};
}

Fixed toSixteenths(Fixed value) {
  constexpr std::int64_t step = Fixed::rawOne / 16;
  return Fixed::saturate((value.raw() + step / 2) & ~(step - 1));
}

Keys keysOf(const Binding& binding, OwnKeys own) {
  Keys keys;
  if (own != OwnKeys::main) keys.set(binding.alternate.value_or(binding.key));
  if (own != OwnKeys::alternate) keys.set(binding.key);
  return keys;
}

}  // namespace

void InputMapper::handle(const Event& event, const Viewport& viewport) {
  if (const auto* move = std::get_if<MouseMoved>(&event)) {
    mouse_ = move->pixel;
    return follow(viewport);
  }
  if (const auto* thumb = std::get_if<Aimed>(&event)) return aim(thumb->direction, viewport);
  if (const auto* button = std::get_if<Pushed>(&event)) buttons_.set(button->key, button->isDown);
  if (const auto* key = std::get_if<KeyDown>(&event)) down_.insert(key->code);
  if (const auto* key = std::get_if<KeyUp>(&event)) down_.erase(key->code);
  if (const auto* mouse = std::get_if<MouseDown>(&event)) click(*mouse, viewport);
  if (const auto* mouse = std::get_if<MouseUp>(&event)) {
    if (const auto button = keyOf(mouse->button)) buttons_.set(*button, false);
  }
  if (isAny<FocusLost>(event)) {
    down_.clear();
    buttons_ = {};
  }
  updateKeys();
}

void InputMapper::click(const MouseDown& mouse, const Viewport& viewport) {
  const std::optional<Key> button = keyOf(mouse.button);
  if (!button || !viewport.pixels().contains(mouse.pixel)) return;
  mouse_ = mouse.pixel;
  follow(viewport);
  if (button == Key::MouseLeft) queue_.click(toUnits(viewport.toWorld(mouse.pixel)));
  buttons_.set(*button);
}

// So far off that the direction is nearly the same from anywhere on the screen.
void InputMapper::aim(Vec2f direction, const Viewport& viewport) {
  constexpr float reach = worldLimit / 2.F * Fixed::rawOne;
  const auto along = [](float share) { return Fixed::saturate(std::llround(share * reach)); };
  const Vec2 middle = viewport.toWorld(viewport.pixels().middle());
  mouse_.reset();
  queue_.point(toUnits(middle + Vec2{along(direction.x), along(direction.y)}));
}

void InputMapper::follow(const Viewport& viewport) {
  if (mouse_) queue_.point(toUnits(viewport.toWorld(*mouse_)));
}

// Several keys can stand for one of the game's, which stays down until the last of them is up.
void InputMapper::updateKeys() {
  Keys down = buttons_;
  for (const KeyCode code : down_) {
    if (const auto key = keyOf(code)) down.set(*key);
  }
  Keys held;
  for (const Binding& binding : controls_.bindings) {
    if ((keysOf(binding, own_) & down).any()) held.set(binding.key);
  }
  for (const Binding& binding : controls_.bindings) {
    if (held.has(binding.key)) {
      queue_.press(binding.key);
    } else {
      queue_.release(binding.key);
    }
  }
}

Vec2 InputMapper::toUnits(Vec2 worldPoint) const {
  const Vec2 point = controls_.units.toGrid(worldPoint);
  return {toSixteenths(point.x), toSixteenths(point.y)};
}

}  // namespace tickwire::viewer
