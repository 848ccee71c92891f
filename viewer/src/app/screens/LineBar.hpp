#pragma once

#include "app/Shell.hpp"
#include "app/menu/TextField.hpp"

namespace tickwire::viewer {

/// The field in which a player types a line for the game, in a bar above the status line.
class LineBar {
 public:
  LineBar(Shell& shell, const LineControl& control);

  /// While it is, the keyboard is the field's.
  bool isOpen() const { return isOpen_; }
  void open() { isOpen_ = isFresh_ = !shell_.device().askForLine(); }
  /// What was typed stays for later. False if it was closed.
  bool close() { return std::exchange(isOpen_, false); }

  /// Gives the line, when that is sent.
  std::optional<TypedLine> handle(const Event& event);
  /// `cap` names the key that opens it.
  void draw(std::string_view cap);

 private:
  Shell& shell_;
  std::string action_;
  TextField field_;
  bool isOpen_ = false;
  /// The key that opened it may have a letter, which is still to come.
  bool isFresh_ = false;
};

}  // namespace tickwire::viewer
