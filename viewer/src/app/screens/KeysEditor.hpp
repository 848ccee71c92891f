#pragma once

#include <utility>

#include "app/Words.hpp"
#include "picture/Keycaps.hpp"
#include "picture/Keymap.hpp"

namespace tickwire::viewer {

/// Lets a player change a Keymap, in a panel.
class KeysEditor {
 public:
  /// Returns whether the keys have changed.
  bool handle(const Event& event, Keymap& keys);
  bool isWaiting() const { return isWaiting_; }
  /// Stops waiting for a key. False if it was not.
  bool cancel() { return std::exchange(isWaiting_, false); }

  Panel panel(const Keymap& keys, const Keycaps& caps) const;
  /// Where the panel should start, to show the chosen line also in a small window.
  int firstLine() const { return static_cast<int>(row_) - 4; }
  std::vector<std::string> hints() const;

 private:
  bool press(KeyCode code, Keymap& keys);

  /// The row after the last is that which resets all.
  std::size_t row_ = 0;
  Keymap::Column column_ = Keymap::main;
  bool isWaiting_ = false;
};

}  // namespace tickwire::viewer
