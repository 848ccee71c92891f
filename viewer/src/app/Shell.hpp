#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "app/Device.hpp"
#include "app/Host.hpp"
#include "app/Screen.hpp"
#include "app/Widgets.hpp"

namespace tickwire::viewer {

/// A stack of screens, of which the top one has the window. It adds what all of them share: the
/// status line, help, figures, sound on and off, full screen, and Escape. It never waits.
///
///     Shell shell{device, host};
///     shell.push(mainMenu(shell, games));
///     while (shell.isRunning()) shell.frame(eventsSinceTheLastFrame());
class Shell {
 public:
  Shell(Device& device, Host& host, bool muted = false);

  Device& device() const { return device_; }
  Host& host() const { return host_; }
  Window& window() { return window_; }
  Captions& captions() const { return captions_; }

  /// A screen may push another. When that one is over, fails or is left by Escape, it resumes.
  void push(std::unique_ptr<Screen> screen);
  bool isRunning() const { return !stack_.empty(); }
  /// Only while it is running.
  Screen& top() const { return *stack_.back(); }
  /// Closes the top screen.
  void goBack();
  /// Closes every screen, once the present event has been handled.
  void quit() { isQuitting_ = true; }

  /// It throws as `frame` does.
  void handle(const Event& event);
  /// Handles the events, and shows a picture unless it would be the same as the last. Throws a
  /// screen's error if there is no screen left to show it; the shell is then of no more use.
  void frame(std::span<const Event> events);
  /// While it is true, call `poll` every few milliseconds between frames. That throws as they do.
  bool needsPolling() const { return isRunning() && top().needsPolling(); }
  void poll();
  /// For a process that must end at once: saves what must be saved, and does not use the device.
  void rescue();

 private:
  enum class Overlay { nothing, help, figures };

  /// The pace of pictures, as means over half a second.
  struct Pace {
    double perSecond = 0;
    Seconds work{};
    int count = 0;
    Seconds worked{};
    Instant since{};

    void add(Instant started, Instant now);
  };

  bool canGoBack() const { return stack_.size() > 1; }
  /// Does some of the top screen's work, and then takes off the stack whatever has ended.
  void attempt(const std::function<void()>& work);
  void closeTop();
  void pop(const std::optional<std::string>& trouble);
  void resumeTop(const std::optional<std::string>& trouble);

  void dispatch(const Event& event, Screen& screen);
  /// False if the key is not one of the window's own.
  bool press(const KeyDown& key, bool isRepeat, Screen& screen);
  void escape(Screen& screen);
  void toggle(Overlay overlay);
  void update(Screen& screen);
  void show(Screen& screen, Instant started);
  void drawOverlay(const Screen& screen);

  Device& device_;
  Host& host_;
  Window window_;
  DrawnCaptions drawnCaptions_{window_};
  Captions& captions_;
  std::vector<std::unique_ptr<Screen>> stack_;
  bool isQuitting_ = false;
  bool muted_;
  Instant advanced_;
  /// Whether something has happened since the last picture, when that was, and what it said.
  bool isStale_ = true;
  Instant drawn_;
  Status status_;
  std::optional<KeyCode> held_;
  Overlay overlay_ = Overlay::nothing;
  int firstLine_ = 0;
  Pace pace_;
};

}  // namespace tickwire::viewer
