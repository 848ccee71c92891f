#pragma once

#include <optional>
#include <string>

#include <SFML/Graphics/RenderWindow.hpp>
#include <SFML/Window/Event.hpp>

#include "drawing/Canvas.hpp"
#include "window/Display.hpp"
#include "window/WindowOptions.hpp"

namespace tickwire::viewer {

/// The program's window: a scene above a few rows of bars.
class Window {
 public:
  /// The scene's size, and a bar's height, at a zoom of 1.
  static constexpr int sceneWidth = 800;
  static constexpr int sceneHeight = 600;
  static constexpr int rowHeight = 28;

  /// Throws if there is no display.
  Window(const WindowOptions& options, int rows);

  sf::RenderTarget& target() { return window_; }
  Canvas& canvas() { return canvas_; }

  void setRows(int rows) { rows_ = rows; }
  /// How much larger than usual bars and panels are, so that they suit a large window.
  float zoom() const;
  /// The pixels of a bar. Row 0 is the lowest.
  sf::IntRect row(int index) const;
  sf::IntRect scene() const;

  std::optional<sf::Event> nextEvent();
  /// Shows what has been drawn.
  void present(const std::string& title);
  void setFullScreen(FullScreen wish) { display_.setFullScreen(window_.getSystemHandle(), wish); }

 private:
  Display display_;
  sf::RenderWindow window_;
  Canvas canvas_;
  int rows_;
  std::string title_;
};

}  // namespace tickwire::viewer
