#pragma once

#include <optional>

#include <SFML/System/Vector2.hpp>

namespace tickwire::viewer {

struct WindowOptions {
  static constexpr int smallestSide = 64;
  static constexpr int largestSide = 8192;

  /// By default it suits the desktop.
  std::optional<sf::Vector2i> size{};
  /// The most pictures a second. The monitor's rate is a limit too.
  int fps = 144;
  bool fullScreen = false;
  bool muted = false;
};

}  // namespace tickwire::viewer
