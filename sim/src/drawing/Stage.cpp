#include <tickwire/sim/Stage.hpp>

#include <fmt/format.h>

#include <tickwire/sim/Error.hpp>

namespace tickwire {

void Stage::validate() const {
  if (size.x < 1 || size.y < 1 || size.x > worldLimit || size.y > worldLimit) {
    throw Error(fmt::format("a world of {} by {} does not fit Fixed: each side must be 1 to {}",
                            toString(size.x), toString(size.y), worldLimit));
  }
  if (tickRate < 1 || tickRate > maxTickRate) {
    throw Error(
        fmt::format("a tick rate of {} is out of range: use 1 to {}", tickRate, maxTickRate));
  }
  if (controls.units.cellSize <= 0) throw Error("the controls' grid needs a cell size above zero");
  requireAtMost(seats, maxSeats, "seats");
  requireAtMost(controls.bindings.size(), keyCount, "key bindings");
  requireAtMost(textures.size(), maxAssets, "textures");
  requireAtMost(sounds.size(), maxAssets, "sounds");
  requireAtMost(tileMaps.size(), maxAssets, "tile maps");
  std::size_t bytes = 0;
  std::size_t pixels = 0;
  for (const Texture& texture : textures) {
    bytes += texture.png().size();
    pixels += std::size_t{texture.width()} * texture.height();
  }
  for (const Clip& clip : sounds) bytes += clip.samples().size_bytes();
  for (const TileMap& map : tileMaps) bytes += map.tiles().size();
  requireAtMost(bytes, maxAssetBytes, "bytes of textures, sounds and tiles");
  requireAtMost(pixels, maxTexturePixels, "pixels of textures");
}

}  // namespace tickwire
