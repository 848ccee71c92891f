#pragma once

#include <vector>

#include <tickwire/sim/Frame.hpp>
#include <tickwire/sim/Stage.hpp>
#include <tickwire/sim/detail/TilePatch.hpp>

namespace tickwire {

/// A stage's tile maps as a frame shows them, for a renderer. Any frame is safe.
///
///     tiles.follow(frame);
///     if (item.look.shape == Shape::tiles) paint(item, tiles.maps()[item.look.frame]);
class ShownTiles {
 public:
  explicit ShownTiles(const Stage& stage) : originals_(stage.tileMaps), maps_(stage.tileMaps) {}

  void follow(const Frame& frame);
  std::span<const TileMap> maps() const { return maps_; }

 private:
  std::vector<TileMap> originals_;
  std::vector<TileMap> maps_;
  std::vector<detail::PatchPlace> patched_;
};

}  // namespace tickwire
