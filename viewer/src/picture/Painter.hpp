#pragma once

#include <deque>
#include <optional>
#include <vector>

#include <tickwire/sim/Frame.hpp>
#include <tickwire/sim/Stage.hpp>

#include "picture/Canvas.hpp"
#include "picture/Pointing.hpp"
#include "picture/TextBlock.hpp"
#include "picture/TilePainter.hpp"
#include "picture/Viewport.hpp"

namespace tickwire::viewer {

/// Turns a match's frames into figures and text. Any frame is safe, wherever it came from.
class Painter {
 public:
  /// The rectangle that an item covers, in pixels, before it is turned about its center.
  struct Extent {
    Vec2f center;
    Vec2f size;
  };

  /// Throws if the driver refuses a texture.
  Painter(Canvas& canvas, const Stage& stage);

  /// The pixels to fit the world into: the whole canvas unless set.
  void setArea(RectI area) { area_ = area; }
  /// Through the camera of the frame that was drawn last, if it had one.
  Viewport viewport(Space space = Space::world) const;

  /// Covers the viewport and touches nothing outside it.
  void draw(const Frame& frame, const Pointing& pointing = {});
  /// Whether the last frame would be drawn the same at another tick. Animated tiles go by that.
  bool holdsAt(Tick tick) const { return tiles_.holdsAt(tick); }
  /// The frontmost item that `draw` puts on a pixel, or within `slack` pixels of it.
  std::optional<DrawItem> itemAt(const Frame& frame, Vec2i pixel, float slack = 0);
  /// That of a text depends on its letters.
  Extent extentOf(const Frame& frame, const DrawItem& item);

 private:
  TextBlock textOf(const Frame& frame, const DrawItem& item, const Viewport& box);
  const Image* imageOf(const DrawItem& item) const;

  Canvas& canvas_;
  Vec2 worldSize_;
  Color background_;
  std::deque<Image> textures_;
  std::vector<Face> faces_;
  TilePainter tiles_;
  std::optional<Box> camera_;
  std::optional<RectI> area_;
};

}  // namespace tickwire::viewer
