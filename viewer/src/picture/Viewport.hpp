#pragma once

#include <optional>

#include <tickwire/sim/Geometry.hpp>

#include "picture/Pixels.hpp"

namespace tickwire::viewer {

/// The letterbox: a world as large as fits an area, in its middle, and never stretched.
class Viewport {
 public:
  Viewport(Vec2 worldSize, RectI area);

  /// The same pixels, showing the part of the world that a camera takes in.
  Viewport through(const Box& camera) const;
  /// The one that through() was called on, if it was.
  std::optional<Viewport> withoutCamera() const;

  /// Those that the world covers.
  RectI pixels() const { return pixels_; }
  /// Pixels to a world unit.
  float scale() const { return scale_; }

  Vec2f toScreen(Vec2 point) const {
    return Vec2f{pixels_.corner()} + toScreenSize(point) - toScreenSize(corner_);
  }
  Vec2f toScreenSize(Vec2 size) const { return Vec2f{size.x.toFloat(), size.y.toFloat()} * scale_; }
  /// The middle of the nearest pixel that the world covers.
  Vec2 toWorld(Vec2i pixel) const;

 private:
  float scale_;
  RectI pixels_;
  /// What lies at the top left.
  Vec2 corner_;
  std::optional<float> scaleWithoutCamera_;
};

}  // namespace tickwire::viewer
