#pragma once

#include <tickwire/sim/Frame.hpp>

#include "picture/Canvas.hpp"
#include "picture/Viewport.hpp"

namespace tickwire::viewer {

/// An item's text, laid out in lines for the screen.
class TextBlock {
 public:
  /// The canvas and the text must outlive it.
  TextBlock(Canvas& canvas, std::string_view text, const DrawItem& item, Face face,
            const Viewport& viewport);

  /// In pixels. That of a text that wraps is its sprite's.
  Vec2f size() const { return size_; }
  void draw(Vec2f center) const;

 private:
  void fitInto(std::string_view text, Vec2f box);
  float heightOf(std::size_t lines) const;

  Canvas& canvas_;
  Label label_;
  /// From -0.5 to 0.5: the sides that the lines keep to.
  Vec2f side_;
  Vec2f size_;
  /// Empty if it is just `line_`, as most are.
  std::vector<std::string_view> lines_;
  std::string_view line_;
};

}  // namespace tickwire::viewer
