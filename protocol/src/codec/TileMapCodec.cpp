#include "codec/TileMapCodec.hpp"

#include <tickwire/sim/Error.hpp>

namespace tickwire {
namespace {

auto writeTileKind(flatbuffers::FlatBufferBuilder& builder, const TileTraits& kind) {
  std::vector<std::int32_t> outline;
  for (const Vec2 corner : kind.outline) {
    outline.insert(outline.end(), {corner.x.raw(), corner.y.raw()});
  }
  std::vector<std::uint16_t> frames;
  for (const auto& [cell, time] : kind.animation) frames.insert(frames.end(), {cell, time});
  return fb::CreateTileKindDirect(builder, kind.solid, kind.oneWay,
                                  outline.empty() ? nullptr : &outline,
                                  frames.empty() ? nullptr : &frames);
}

/// The verifier has checked the alignment of a list's length, which is that of these numbers too.
template <class Number, class Take>
void forEachStoredPair(const flatbuffers::Vector<Number>* list, std::size_t most, Take take) {
  if (list == nullptr) return;
  requireAtMost(list->size() / 2, most, "corners or frames of a tile");
  for (flatbuffers::uoffset_t i = 0; i + 1 < list->size(); i += 2) {
    take(list->Get(i), list->Get(i + 1));
  }
}

TileTraits readTileKind(const fb::TileKind& stored) {
  TileTraits kind{stored.solid(), stored.one_way()};
  forEachStoredPair(stored.outline(), TileTraits::maxCorners, [&](std::int32_t x, std::int32_t y) {
    kind.outline.push_back({Fixed::fromRaw(x), Fixed::fromRaw(y)});
  });
  forEachStoredPair(
      stored.animation(), TileTraits::maxFrames,
      [&](std::uint16_t cell, std::uint16_t time) { kind.animation.push_back({cell, time}); });
  return kind;
}

}  // namespace

flatbuffers::Offset<fb::TileMap> writeTileMap(flatbuffers::FlatBufferBuilder& builder,
                                              const TileMap& map) {
  std::vector<std::uint8_t> low, high;
  for (const std::uint16_t bits : map.tiles()) {
    low.push_back(static_cast<std::uint8_t>(bits));
    high.push_back(static_cast<std::uint8_t>(bits >> 8));
  }
  if (map.isSimple()) {
    return fb::CreateTileMapDirect(builder, map.columns(), &low,
                                   static_cast<std::uint8_t>(map.firstSolid()));
  }
  std::vector<flatbuffers::Offset<fb::TileKind>> kinds;
  for (const TileTraits& kind : map.kinds()) kinds.push_back(writeTileKind(builder, kind));
  return fb::CreateTileMapDirect(builder, map.columns(), &low, 0, &high, &kinds);
}

TileMap readTileMap(const fb::TileMap& stored) {
  const auto &low = *stored.tiles(), *high = stored.high_bytes();
  requireAtMost(low.size(), std::size_t{TileMap::maxSide} * TileMap::maxSide, "tiles in a map");
  if (stored.kinds() == nullptr) {
    return {stored.columns(), {low.begin(), low.end()}, stored.first_solid()};
  }
  if (high == nullptr || high->size() != low.size()) throw Error("a map's tiles are cut short");
  requireAtMost(stored.kinds()->size(), TileMap::maxKinds, "kinds of tile");
  std::vector<TileTraits> kinds;
  for (const fb::TileKind* kind : *stored.kinds()) kinds.push_back(readTileKind(*kind));
  std::vector<MapTile> tiles;
  tiles.reserve(low.size());
  for (flatbuffers::uoffset_t i = 0; i < low.size(); ++i) {
    tiles.push_back(MapTile::fromBits(static_cast<std::uint16_t>(low[i] | (*high)[i] << 8)));
  }
  return TileMap::fromTiles(stored.columns(), tiles, std::move(kinds));
}

}  // namespace tickwire
