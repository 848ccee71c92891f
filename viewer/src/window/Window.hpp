#pragma once

#include <SFML/Graphics/RenderWindow.hpp>

#include "drawing/Canvas.hpp"
#include "window/Display.hpp"
#include "window/Screen.hpp"
#include "window/WindowOptions.hpp"

namespace tickwire::viewer {

/// The program's window: a scene above a few rows of bars. It runs one Screen at a time.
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

  /// How much larger than usual bars and panels are, so that they suit a large window.
  float zoom() const;
  /// The pixels of a bar. Row 0 is the lowest.
  sf::IntRect row(int index) const;
  sf::IntRect scene() const;

  /// Until the screen is over, the window is closed, or a signal asks it to end. Then closes it.
  void run(Screen& screen);

 private:
  /// False if the window was closed.
  bool dispatchEvents(Screen& screen);

  Display display_;
  sf::RenderWindow window_;
  Canvas canvas_;
  int rows_;
  Clock::duration period_;
};

}  // namespace tickwire::viewer
