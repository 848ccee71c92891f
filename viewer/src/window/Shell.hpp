#pragma once

#include <optional>

#include "window/Screen.hpp"
#include "window/Window.hpp"

namespace tickwire::viewer {

/// Runs screens in the one window, and adds what all of them share: the status line, help,
/// figures, sound on and off, full screen, and Escape.
///
///     Shell shell{options};
///     LocalScreen screen{shell.window(), std::move(match), 1};
///     shell.run(screen);
class Shell {
 public:
  explicit Shell(const WindowOptions& options) : options_(options) {}

  const WindowOptions& options() const { return options_; }
  /// The first call opens it, with room for so many bars. Throws if there is no display.
  Window& window(int rows = 1);

  /// Until the screen is over, the window is closed, or a signal asks it to end. Then closes the
  /// screen. A screen may run another from its `handle`; Escape then leads back.
  void run(Screen& screen);
  /// One turn of `run`, without events or waiting.
  void show(Screen& screen, Seconds elapsed);

  /// Whether a screen is running, to which a new one would lead back.
  bool isRunning() const { return visit_ != nullptr; }
  void quit() { quitting_ = true; }
  bool isQuitting() const;

 private:
  class Visit;
  enum class Overlay { nothing, help, figures };

  /// The pace of pictures, as means over half a second.
  struct Pace {
    double perSecond = 0;
    Seconds work{};
    int count = 0;
    Seconds worked{};
    Clock::time_point since = Clock::now();

    void add(Clock::time_point started);
  };

  void dispatch(const sf::Event& event, Screen& screen);
  /// False if the key is not one of the window's own.
  bool press(const sf::Event::KeyEvent& key, bool isRepeat, Screen& screen);
  void escape(Screen& screen);
  void toggle(Overlay overlay);
  bool canGoBack() const;
  void drawOverlay(const Screen& screen);

  WindowOptions options_;
  std::optional<Window> window_;
  Visit* visit_ = nullptr;
  bool quitting_ = false;
  std::optional<sf::Keyboard::Key> held_;
  Overlay overlay_ = Overlay::nothing;
  int firstLine_ = 0;
  Pace pace_;
};

}  // namespace tickwire::viewer
