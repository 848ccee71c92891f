// A map that the setup does not show to everyone is blank in the Stage. Its tiles are written out
// as patches once it has graphics, and so reach just those who see it. Until then it costs nothing.

#include <algorithm>

#include <fmt/format.h>

#include <tickwire/sim/Components.hpp>
#include <tickwire/sim/Frame.hpp>
#include <tickwire/sim/World.hpp>

namespace tickwire {
namespace {

using MapSet = detail::WithheldMaps::Set;

/// Calls `take(map, SpriteId)` for each sprite with graphics that looks like one of the maps.
template <class Take>
void forEachMapWithGraphics(const World& world, Take take) {
  if (!world.declares<SpriteGraphicsComponent>()) return;
  const detail::SpriteStore& store = world.store();
  const std::span<const Word> shapes = store.columns[detail::SpriteStore::shape];
  const auto isTiles = [](Word word) { return word == static_cast<Word>(Shape::tiles); };
  for (std::size_t row = 0; (row = findWord(shapes, row, isTiles)) < shapes.size(); ++row) {
    const auto map = store.columns.read<std::uint32_t>(row, detail::SpriteStore::frame);
    if (store.matches(row, world.maskOf<SpriteGraphicsComponent>()) &&
        map < world.stage().tileMaps.size()) {
      take(map, store.idAt(row));
    }
  }
}

MapSet mapsWithGraphics(const World& world) {
  MapSet maps;
  forEachMapWithGraphics(world, [&](std::size_t map, SpriteId /*id*/) { maps.set(map); });
  return maps;
}

bool isShownToAll(const World& world, SpriteId id) {
  const auto isKept = [&](SpriteId each) {
    return world.has<SpriteGraphicsComponent>(each) &&
           (world.get<SpriteGraphicsComponent>(each).audience & Audience::everyone) !=
               Audience::everyone;
  };
  return world.has<SpriteGraphicsComponent>(id) && !isKept(id) &&
         !(world.has<AttachedComponent>(id) && isKept(world.get<AttachedComponent>(id).parent));
}

/// Those that everyone is shown, or is given as a collider to predict with.
MapSet publicMaps(const World& world, std::span<const detail::Mask> shared) {
  MapSet maps;
  forEachMapWithGraphics(world, [&](std::size_t map, SpriteId id) {
    if (isShownToAll(world, id)) maps.set(map);
  });
  for (const detail::Mask group : shared) {
    for (const SpriteId id : world.all<TileColliderComponent>()) {
      const std::size_t map = world.get<TileColliderComponent>(id).map;
      if (map < maps.size() && world.store().matches(id.index, group) && isShownToAll(world, id))
        maps.set(map);
    }
  }
  return maps;
}

}  // namespace

void World::withholdMaps(std::span<const detail::Mask> shared) {
  if (tileMaps_.empty()) return;
  const MapSet open = publicMaps(*this, shared);
  Stage sent = *stage_;
  for (std::size_t map = 0; map < sent.tileMaps.size(); ++map) {
    if (open[map]) continue;
    sent.tileMaps[map] = sent.tileMaps[map].blank();
    withheld_.all.set(map);
  }
  if (withheld_.all.none()) return;
  sent.validate();
  withheld_.wholeStage = std::exchange(stage_, std::make_shared<const Stage>(std::move(sent)));
  layWithheldMaps();
}

void World::layWithheldMaps() {
  if (withheld_.laid == withheld_.all) return;
  const MapSet due = mapsWithGraphics(*this) & withheld_.all & ~withheld_.laid;
  for (std::size_t index = 0; index < tileMaps_.size(); ++index) {
    if (!due[index]) continue;
    const TileMap& map = tileMaps_[index];
    for (GridCell cell; cell.row < map.rows(); ++cell.row) {
      for (cell.column = 0; cell.column < map.columns(); ++cell.column) {
        if (!map[cell].isEmpty()) writeTile(index, cell, map[cell]);
      }
    }
  }
  withheld_.laid |= due;
}

void World::requireTilesFor(const Frame& frame) const {
  if (withheld_.all.none()) return;
  const std::span<const Word> shapes = frame.table.columns[Frame::shape];
  const auto isTiles = [](Word word) { return word == static_cast<Word>(Shape::tiles); };
  for (std::size_t row = 0; (row = findWord(shapes, row, isTiles)) < shapes.size(); ++row) {
    const std::size_t map = frame.item(row).look.frame;
    if (!frame.isDrawn(row) || map >= tileMaps_.size() || !withheld_.all[map] ||
        mapsWithGraphics(*this)[map]) {
      continue;
    }
    throw Error(
        fmt::format("tile map {} is drawn, but has no graphics, so no viewer has its tiles: "
                    "give it SpriteGraphicsComponent{{Audience::nobody}}",
                    map));
  }
}

}  // namespace tickwire
