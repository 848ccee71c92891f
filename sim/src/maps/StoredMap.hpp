#pragma once

#include <optional>

#include <tickwire/sim/Tiled.hpp>

namespace tickwire {

/// A Tiled map as the embedder leaves it. The same release reads it, so its bytes have no version.
struct StoredMap {
  struct Picture {
    std::string name{};
    /// Empty, for the game's own texture of that name.
    std::string png{};
    std::uint32_t columns = 1;
    std::uint32_t rows = 1;
  };
  /// What a TiledLayer becomes.
  struct Layer {
    Sprite sprite{};
    int columns = 0;
    std::vector<std::uint16_t> tiles{};
    /// Whatever their kinds say.
    bool allOpen = false;
    bool allSolid = false;
    bool allOneWay = false;
  };

  /// The texture of each look counts `pictures`, from 1. Objects are in the order of painting.
  TiledMap map{};
  std::vector<Picture> pictures{};
  std::vector<TileTraits> kinds{};
  std::vector<Layer> layers{};

  TileMap tilesOf(const Layer& layer) const;

  std::string toBytes() const;
  static StoredMap fromBytes(std::string_view bytes);
};

}  // namespace tickwire
