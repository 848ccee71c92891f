// A World's tiles. Its state holds only the patches in which they differ from the first ones.

#include <algorithm>
#include <bit>

#include <fmt/format.h>

#include <tickwire/sim/Components.hpp>
#include <tickwire/sim/World.hpp>

namespace tickwire {

using detail::TilePatch;

namespace {

static_assert(Stage::maxAssets <= 256 && TileMap::maxSide / TilePatch::side <= 256);

MapTile tileOfPatch(std::uint16_t change) {
  return MapTile::fromBits(static_cast<std::uint16_t>(change - 1));
}

}  // namespace

bool TilePatch::suits(const TileMap& map) const {
  for (std::size_t i = 0; i < tiles.size(); ++i) {
    if (tiles[i] == 0) continue;
    if (!map.contains(cellOf(i)) || tileOfPatch(tiles[i]).kind >= std::ssize(map.kinds())) {
      return false;
    }
  }
  return true;
}

void TilePatch::applyTo(TileMap& map, const TileMap& original) const {
  const std::span<const std::uint16_t> first = original.tiles();
  std::span<const std::uint16_t> now = map.tiles();
  for (std::size_t i = 0; i < tiles.size(); ++i) {
    const GridCell cell = cellOf(i);
    if (!map.contains(cell)) continue;
    const int index = cell.row * map.columns() + cell.column;
    const auto at = static_cast<std::size_t>(index);
    const auto bits = static_cast<std::uint16_t>(tiles[i] == 0 ? first[at] : tiles[i] - 1);
    if (now[at] == bits) continue;
    map.set(cell, MapTile::fromBits(bits));
    now = map.tiles();
  }
}

std::size_t World::mapOf(SpriteId id) const {
  const Look look = sprite(id).look;
  const bool collides = has<TileColliderComponent>(id);
  const std::size_t map = collides ? get<TileColliderComponent>(id).map : look.frame;
  if ((collides || look.shape == Shape::tiles) && map < stage_->tileMaps.size()) return map;
  throw Error(fmt::format("sprite {} is no tile map: use the id that addTileMap gave", id.index));
}

Grid World::gridOf(SpriteId map) const {
  const Sprite whole = sprite(map);
  const TileMap& cells = tiles(map);
  const Vec2 cell{whole.size.x / cells.columns(), whole.size.y / cells.rows()};
  if (cell.x != cell.y || cell.x <= 0) {
    throw Error(fmt::format("the tiles of sprite {} are {} by {}, and a Grid has square cells",
                            map.index, toString(cell.x), toString(cell.y)));
  }
  return {whole.box().min + half(cell), cell.x};
}

void World::setTile(SpriteId map, GridCell cell, MapTile tile) {
  const std::size_t index = mapOf(map);
  tiles(index).requireKnown(tile);
  if (tiles(index)[cell].bits() == tile.bits()) return;
  if (const Look look = sprite(map).look; look.shape == Shape::tiles && !tile.isEmpty()) {
    stage_->requireAssetsOf(
        {.texture = look.texture, .frame = static_cast<std::uint32_t>(tile.kind)});
  }
  writeTile(index, cell, tile);
}

const TileMap& World::firstTiles(std::size_t map) const {
  return (withheld_.wholeStage ? withheld_.wholeStage : stage_)->tileMaps[map];
}

void World::writeTile(std::size_t map, GridCell cell, MapTile tile) {
  constexpr int side = TilePatch::side;
  const detail::PatchPlace place{static_cast<std::uint8_t>(map),
                                 static_cast<std::uint8_t>(cell.row / side),
                                 static_cast<std::uint8_t>(cell.column / side)};
  auto found = patches_.find(place);
  if (found == patches_.end()) {
    // It is never made active, so no visitor sees it.
    const SpriteId id = sprites_.insert({});
    set(id, TilePatch{place});
    found = patches_.emplace(place, id).first;
  }
  auto& patch = get<TilePatch>(found->second);
  // Viewers put the patch on the Stage's tiles, which may be blank.
  const bool isOriginal = firstTiles(map)[cell].bits() == tile.bits() &&
                          stage_->tileMaps[map][cell].bits() == tile.bits();
  const int within = cell.row % side * side + cell.column % side;
  patch.tiles[static_cast<std::size_t>(within)] =
      static_cast<std::uint16_t>(isOriginal ? 0 : tile.bits() + 1);
  applyPatch(patch);
  if (patch.tiles == TilePatch::Tiles{}) remove(patches_.extract(found).mapped());
}

void World::resetTiles(SpriteId map) {
  const auto index = static_cast<std::uint8_t>(mapOf(map));
  auto each = patches_.lower_bound({index});
  for (; each != patches_.end() && each->first.map == index; each = patches_.erase(each)) {
    applyPatch(get<TilePatch>(each->second) = {each->first});
    remove(each->second);
  }
  withheld_.laid.reset(index);
}

void World::applyPatch(const TilePatch& patch) {
  patch.applyTo(tileMaps_[patch.place.map], firstTiles(patch.place.map));
}

void World::validatePatches(const Table& table) const {
  if (!declares<TilePatch>()) return;
  const auto bit = static_cast<std::uint32_t>(components<TilePatch>().bit);
  const auto order = static_cast<std::size_t>(std::countr_zero(bit) - detail::SpriteStore::ownBits);
  const Columns& part = table.parts[Table::firstComponent + order];
  const std::vector<TileMap>& maps = stage_->tileMaps;
  for (std::size_t row = 0; row < part.rows(); ++row) {
    const auto patch = part.read<TilePatch>(row, 1);
    if (patch.place.map >= maps.size() || !patch.suits(maps[patch.place.map])) {
      throw Error("the state is damaged: it changes a tile that its maps do not have");
    }
  }
}

void World::restorePatches() {
  if (!declares<TilePatch>()) return;
  withheld_.laid.reset();
  // A rollback leaves most patches as they were, so only those that are gone are undone.
  for (auto& [place, id] : patches_) id = {};
  for (const SpriteId id : all<TilePatch>()) {
    sprites_.changeMask(id.index, 0, detail::SpriteStore::active);
    const auto& patch = get<TilePatch>(id);
    if (patch.tiles == TilePatch::Tiles{}) continue;
    if (SpriteId& holder = patches_[patch.place]; holder == SpriteId{}) {
      holder = id;
      applyPatch(patch);
    }
  }
  for (auto each = patches_.begin(); each != patches_.end();) {
    const bool isGone = each->second == SpriteId{};
    if (isGone) applyPatch({each->first});
    each = isGone ? patches_.erase(each) : std::next(each);
  }
}

}  // namespace tickwire
