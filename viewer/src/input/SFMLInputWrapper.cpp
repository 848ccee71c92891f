#include <tickwire/viewer/SFMLInputWrapper.hpp>

namespace tickwire {
namespace {

using Sf = sf::Keyboard;

std::optional<Key> keyOf(Sf::Key code) {
  const auto inRun = [&](Sf::Key start, Key first) {
    return static_cast<Key>(static_cast<int>(first) + (code - start));
  };
  if (code >= Sf::A && code <= Sf::Z) return inRun(Sf::A, Key::A);
  if (code >= Sf::Num0 && code <= Sf::Num9) return inRun(Sf::Num0, Key::Num0);
  if (code >= Sf::Numpad0 && code <= Sf::Numpad9) return inRun(Sf::Numpad0, Key::Num0);
  // clang-format off
  switch (code) {
    case Sf::Up: return Key::Up;
    case Sf::Down: return Key::Down;
    case Sf::Left: return Key::Left;
    case Sf::Right: return Key::Right;
    case Sf::Space: return Key::Space;
    case Sf::Enter: return Key::Enter;
    case Sf::Tab: return Key::Tab;
    case Sf::Backspace: return Key::Backspace;
    case Sf::LShift: case Sf::RShift: return Key::Shift;
    case Sf::LControl: case Sf::RControl: return Key::Control;
    default: return {};
  }
  // clang-format on
}

std::optional<Key> keyOf(sf::Mouse::Button button) {
  if (button == sf::Mouse::Left) return Key::MouseLeft;
  if (button == sf::Mouse::Right) return Key::MouseRight;
  if (button == sf::Mouse::Middle) return Key::MouseMiddle;
  return {};
}

Fixed toSixteenths(Fixed value) {
  constexpr std::int64_t step = Fixed::rawOne / 16;
  return Fixed::saturate((value.raw() + step / 2) & ~(step - 1));
}

Keys keysOf(const Binding& binding, Keyboard part) {
  Keys keys;
  if (part != Keyboard::secondHalf) keys.set(binding.alternate.value_or(binding.key));
  if (part != Keyboard::firstHalf) keys.set(binding.key);
  return keys;
}

}  // namespace

void SFMLInputWrapper::handle(const sf::Event& event, const Letterbox& letterbox) {
  switch (event.type) {
    case sf::Event::KeyPressed:
      down_.insert(event.key.code);
      return updateKeys();
    case sf::Event::KeyReleased:
      down_.erase(event.key.code);
      return updateKeys();
    case sf::Event::LostFocus:
      down_.clear();
      buttons_ = {};
      return updateKeys();
    case sf::Event::MouseMoved:
      mouse_ = {event.mouseMove.x, event.mouseMove.y};
      return follow(letterbox);
    case sf::Event::MouseButtonPressed: {
      const sf::Vector2i pixel{event.mouseButton.x, event.mouseButton.y};
      const std::optional<Key> button = keyOf(event.mouseButton.button);
      if (!button || !letterbox.pixels().contains(pixel)) return;
      mouse_ = pixel;
      follow(letterbox);
      if (button == Key::MouseLeft) queue_.click(toUnits(letterbox.toWorld(pixel)));
      buttons_.set(*button);
      return updateKeys();
    }
    case sf::Event::MouseButtonReleased:
      if (const auto button = keyOf(event.mouseButton.button)) buttons_.set(*button, false);
      return updateKeys();
    default:
      return;
  }
}

void SFMLInputWrapper::follow(const Letterbox& letterbox) {
  if (mouse_) queue_.point(toUnits(letterbox.toWorld(*mouse_)));
}

// Several keys can stand for one of the game's, which stays down until the last of them is up.
void SFMLInputWrapper::updateKeys() {
  Keys down = buttons_;
  for (const Sf::Key code : down_) {
    if (const auto key = keyOf(code)) down.set(*key);
  }
  Keys held;
  for (const Binding& binding : controls_.bindings) {
    if ((keysOf(binding, part_) & down).any()) held.set(binding.key);
  }
  for (const Binding& binding : controls_.bindings) {
    if (held.has(binding.key)) {
      queue_.press(binding.key);
    } else {
      queue_.release(binding.key);
    }
  }
}

Vec2 SFMLInputWrapper::toUnits(Vec2 worldPoint) const {
  const Vec2 point = controls_.units.toGrid(worldPoint);
  return {toSixteenths(point.x), toSixteenths(point.y)};
}

}  // namespace tickwire
