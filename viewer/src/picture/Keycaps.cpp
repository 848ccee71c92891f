#include "picture/Keycaps.hpp"

#include <array>

#include "picture/Text.hpp"

namespace tickwire::viewer {

std::string Keycaps::of(Key key) const {
  const auto after = [&](Key first) {
    return static_cast<std::size_t>(key) - static_cast<std::size_t>(first);
  };
  constexpr std::array arrows{"↑", "↓", "←", "→"};
  constexpr std::array buttons{"Click", "Right click", "Middle click"};
  if (key <= Key::Right) return arrows.at(after(Key::Up));
  if (key >= Key::PadA) return "Pad " + std::string{nameOf(key).substr(3)};
  if (isOnPad(key)) return "Pad " + std::string{arrows.at(after(Key::PadUp))};
  if (key >= Key::MouseLeft) return buttons.at(after(Key::MouseLeft));
  if (key >= Key::A) return toUtf8(letters.substr(after(Key::A), 1));
  return std::string{nameOf(key)};
}

}  // namespace tickwire::viewer
