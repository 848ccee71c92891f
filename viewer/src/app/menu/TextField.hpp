#pragma once

#include <string>

#include "picture/Canvas.hpp"
#include "picture/Event.hpp"

namespace tickwire::viewer {

/// One line of text that can be typed and edited.
class TextField {
 public:
  static constexpr std::size_t longest = 1024;

  /// It shows `placeholder` while it is empty, and dots if it is secret.
  explicit TextField(std::string placeholder, bool isSecret = false)
      : placeholder_(std::move(placeholder)), isSecret_(isSecret) {}

  std::string text() const;
  void setText(std::string_view text);
  /// Sets it all selected, so that what is typed or pasted replaces it.
  void offer(std::string_view text);
  void setPlaceholder(std::string placeholder) { placeholder_ = std::move(placeholder); }
  /// It then takes no letter that would make its text longer in UTF-8.
  void limitTo(std::size_t bytes) { mostBytes_ = bytes; }
  /// Leaves out control characters, such as the end of a copied line.
  void insert(std::u32string_view letters);

  /// Only its owner can reach the clipboard.
  static bool asksToPaste(const Event& event);
  void handle(const Event& event);
  /// Leaves the canvas clipped to `box`.
  void draw(Canvas& canvas, RectF box, float height, bool hasFocus) const;

 private:
  void press(const KeyDown& key);
  void moveTo(std::size_t place);
  /// Erases the selection if there is one, and else the letter at `place`.
  void erase(std::size_t place);

  std::string placeholder_;
  bool isSecret_;
  std::size_t mostBytes_ = 4 * longest;
  std::u32string letters_;
  std::size_t cursor_ = 0;
  bool isAllSelected_ = false;
};

}  // namespace tickwire::viewer
