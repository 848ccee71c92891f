#pragma once

#include "picture/Canvas.hpp"

namespace tickwire::viewer {

/// How the window is laid out: a scene above a few rows of bars.
class Window {
 public:
  /// The scene's size, and a bar's height, at a zoom of 1.
  static constexpr int sceneWidth = 800;
  static constexpr int sceneHeight = 600;
  static constexpr int rowHeight = 28;

  /// At a zoom of 1, with so many bars.
  static constexpr Vec2i usualSize(int rows) {
    return {sceneWidth, sceneHeight + rows * rowHeight};
  }

  Window(Surface& surface, bool hasBars) : canvas_(surface), barHeight_(hasBars ? rowHeight : 0) {}

  Canvas& canvas() { return canvas_; }

  void setRows(int rows) { rows_ = rows; }
  /// How much larger than usual bars and panels are, so that they suit a large window.
  float zoom() const;
  /// The pixels of a bar. Row 0 is the lowest.
  RectI row(int index) const;
  RectI scene() const;

 private:
  Canvas canvas_;
  float barHeight_;
  int rows_ = 1;
};

}  // namespace tickwire::viewer
