#pragma once

#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <set>

#include "picture/Event.hpp"
#include "picture/Keycaps.hpp"

namespace tickwire::viewer {

/// Tells where a window's letter and digit keys lie, and what is printed on them.
///
/// SFML 2.5 gives only a key's Latin letter, and nothing for a Russian one, and no SFML names the
/// keys as the layout changes. So this hears the window's keys too, by a connection of its own.
class KeyPlaces {
 public:
  /// With no window, which is 0, or no XKB, it leaves events as they are.
  explicit KeyPlaces(unsigned long window);

  unsigned long window() const { return window_; }
  /// Give it each of the window's events, in order.
  Event place(const Event& event);
  const Keycaps& caps();

 private:
  struct Stroke {
    unsigned key = 0;
    /// Its code is Other unless the key is in a letter's or a digit's place.
    KeyDown press;
    bool isPress = false;
  };

  /// Takes in what the server has sent.
  void listen();
  void readLayout();
  /// Takes the stroke for which SFML reported that code. Gives none if SFML cannot be wrong.
  std::optional<Event> nextStroke(KeyCode reported);

  unsigned long window_;
  std::shared_ptr<void> connection_;
  /// By the server's numbers.
  std::map<unsigned, KeyCode> places_;
  Keycaps caps_;
  /// Those that SFML has yet to report.
  std::deque<Stroke> strokes_;
  std::set<unsigned> down_;
  /// The key that would repeat.
  KeyCode held_ = KeyCode::Other;
};

}  // namespace tickwire::viewer
