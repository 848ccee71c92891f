#include "Blast.hpp"

namespace tickwire::games {
namespace {

SpriteId addTiles(GameEngine& engine, MapTile (*tileAt)(GridCell)) {
  std::vector<MapTile> tiles;
  for (int row = 0; row < Blast::rows; ++row) {
    for (int column = 0; column < Blast::columns; ++column) tiles.push_back(tileAt({column, row}));
  }
  std::vector<TileTraits> kinds(Blast::wall);
  kinds.resize(Blast::shadow + 1, {.solid = true});
  const SpriteId map = engine.addTileMap(TileMap::fromTiles(Blast::columns, tiles, kinds),
                                         engine.world().texture("tiles"), Blast::grid.cellSize,
                                         SpriteGraphicsComponent{});
  engine.world().edit(map)->position = Blast::middle;
  return map;
}

}  // namespace

void addBlastMaze(GameEngine& engine) {
  auto& blast = engine.world().state<Blast>();
  addTiles(engine, [](GridCell at) {
    return MapTile{(at.column + at.row) % 2 == 0 ? Blast::grass : Blast::clover};
  });
  blast.gifts = addTiles(engine, [](GridCell /*at*/) { return MapTile{}; });
  blast.maze = addTiles(engine, [](GridCell at) {
    const bool isEdge = at.column % (Blast::columns - 1) == 0 || at.row % (Blast::rows - 1) == 0;
    return isEdge || (at.column % 2 == 0 && at.row % 2 == 0) ? MapTile{Blast::wall} : MapTile{};
  });
}

std::vector<GridCell> Blast::arm(const TileMap& tiles, GridCell from, GridCell side, int reach) {
  std::vector<GridCell> cells;
  for (GridCell at = from + side; reach > 0 && tiles[at].kind != wall; at = at + side, --reach) {
    cells.push_back(at);
    if (!tiles.isOpen(at)) break;
  }
  return cells;
}

std::span<const GridCell> Blast::falls() {
  static const std::vector<GridCell> spiral = [] {
    std::vector<GridCell> cells;
    GridCell at{0, 1};
    std::array lengths{columns - 2, rows - 3};
    for (std::size_t turn = 0; lengths.at(turn % 2) > 0; --lengths.at(turn++ % 2)) {
      for (int i = 0; i < lengths.at(turn % 2); ++i) {
        at = at + gridSides.at((turn + 1) % 4);
        if (at.column % 2 + at.row % 2 != 0) cells.push_back(at);
      }
    }
    return cells;
  }();
  return spiral;
}

}  // namespace tickwire::games
