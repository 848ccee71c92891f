#pragma once

#include "picture/Image.hpp"

namespace tickwire::viewer {

/// A box, an ellipse or a ring, in pixels.
struct Figure {
  Shape shape = Shape::box;
  Vec2f center{};
  Vec2f size{};
  float angle = 0;
  Color color = Color::white;
  const Image* texture = nullptr;
  /// Of the texture's sheet. Past the last, it counts from the first again.
  std::uint32_t cell = 0;
  Flip flip = Flip::none;
};

/// Each figure is one quad whose smooth outline the surface's shader cuts, which costs a software
/// renderer far less than multisampling or a fan of triangles.
///
/// A vertex's `source` is its place in the figure, whose edges are at -1 and 1. Added to x is 8 for
/// an ellipse or 16 for a ring, and 24 for a sharp texture; and to y 8 times the cell.
Quad quadOf(const Figure& figure);

constexpr std::uint8_t alphaOf(Color color) { return static_cast<std::uint8_t>(color); }
constexpr Color withAlpha(Color color, std::uint8_t alpha) {
  return rgb(static_cast<std::uint32_t>(color) >> 8, alpha);
}

}  // namespace tickwire::viewer
