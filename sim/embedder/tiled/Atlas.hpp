#pragma once

#include "embedder/tiled/Tileset.hpp"
#include "maps/StoredMap.hpp"

namespace tickwire::embedder {

/// Packs the tiles that a map uses into sheets, whatever their tilesets, margins and spacing.
class Atlas {
 public:
  /// The next cell of the sheet that all layers of tiles share.
  Look addForLayers(const Cutout& tile);
  /// A cell of the sheet for its size, or the game's own texture if it is all of one.
  Look lookOf(const Cutout& cutout);

  /// What the looks count, from 1.
  std::vector<StoredMap::Picture> pictures(std::string_view mapName) const;

 private:
  struct Page {
    std::string name;
    std::vector<Cutout> cells{};
    bool isTexture = false;
  };

  Look add(const std::string& name, const Cutout& cutout, bool isTexture);

  std::vector<Page> pages_;
  std::map<Cutout, Look> looks_;
};

}  // namespace tickwire::embedder
