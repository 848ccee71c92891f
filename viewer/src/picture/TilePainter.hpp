#pragma once

#include <optional>

#include <tickwire/sim/ShownTiles.hpp>

#include "picture/Canvas.hpp"
#include "picture/Viewport.hpp"

namespace tickwire::viewer {

/// Paints tile maps, with the changes that a frame holds.
class TilePainter {
 public:
  explicit TilePainter(const Stage& stage) : tiles_(stage), tickRate_(stage.tickRate) {}

  /// Call it before drawing a frame's items.
  void follow(const Frame& frame);
  /// Without a sheet, it fills the solid part of the map.
  void draw(Canvas& canvas, const DrawItem& item, const Image* sheet, const Viewport& box);
  /// Whether the tiles that were drawn since `follow` show the same cells at this tick.
  bool holdsAt(Tick tick) const;

 private:
  std::uint64_t millisecondsAt(Tick tick) const;
  std::uint32_t cellShown(MapTile tile, const TileTraits& traits);

  ShownTiles tiles_;
  int tickRate_;
  std::uint64_t milliseconds_ = 0;
  /// The milliseconds until the first of those tiles changes.
  std::optional<std::uint64_t> holdsFor_;
};

}  // namespace tickwire::viewer
