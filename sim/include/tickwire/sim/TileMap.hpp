#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include <tickwire/sim/Sprite.hpp>
#include <tickwire/sim/detail/SharedData.hpp>

namespace tickwire {

/// What lies in one cell of a map. `MapTile{}` is the empty tile, which is open and not drawn.
struct MapTile {
  static constexpr int none = -1;

  /// It is drawn as that cell of the map's sheet.
  int kind = none;
  Flip flip = Flip::none;
  /// Swaps x and y, before the flip. With a horizontal flip, that is a quarter turn clockwise.
  bool diagonal = false;
  TICKWIRE_FIELDS(kind, flip, diagonal)

  constexpr bool isEmpty() const { return kind == none; }

  /// As TileMap::tiles holds it. That of a tile with no flips is its kind.
  constexpr std::uint16_t bits() const {
    if (isEmpty()) return kindBits;
    const auto flips = (static_cast<unsigned>(flip) & 3U) | (diagonal ? 4U : 0U);
    return static_cast<std::uint16_t>(static_cast<unsigned>(kind) | flips << flipShift);
  }
  static constexpr MapTile fromBits(std::uint16_t bits) {
    if ((bits & kindBits) == kindBits) return {};
    const unsigned flips = unsigned{bits} >> flipShift;
    return {bits & kindBits, Flip{flips & 3U}, (flips & 4U) != 0};
  }

  friend constexpr bool operator==(MapTile, MapTile) = default;

 private:
  static constexpr int flipShift = 13;
  static constexpr std::uint16_t kindBits = (1U << flipShift) - 1;
};

/// What all tiles of one kind have in common.
struct TileTraits {
  static constexpr std::size_t maxCorners = 8;
  static constexpr std::size_t maxFrames = 64;

  struct Frame {
    std::uint16_t cell = 0;
    std::uint16_t milliseconds = 0;
    bool operator==(const Frame&) const = default;
  };

  bool solid = false;
  /// It is solid only for what comes from above.
  bool oneWay = false;
  /// The part that is solid, if not all: the corners of a convex shape, clockwise on the screen,
  /// from {0, 0} to {1, 1}.
  std::vector<Vec2> outline{};
  /// Cells that viewers show in turn, in place of its own. The state does not change for it.
  std::vector<Frame> animation{};

  bool operator==(const TileTraits&) const = default;
};

/// A rectangle of tiles. It is valid once made, since its constructor throws otherwise.
///
///     constexpr std::array<std::string_view, 3> rows{"####", "#..#", "####"};
///     const SpriteId map =
///         engine.addTileMap(TileMap::fromText(rows, ".", "#"), sheet, 32,
///         SpriteGraphicsComponent{});
///     world.setTile(map, {3, 1}, MapTile{0});
class TileMap {
 public:
  static constexpr int maxSide = 1024;
  static constexpr std::size_t maxKinds = 1024;

  /// Row by row. There are 256 kinds, and those from `firstSolid` up are solid.
  TileMap(int columns, const std::vector<std::uint8_t>& tiles, std::uint8_t firstSolid);
  /// Row by row, with the traits of each kind.
  static TileMap fromTiles(int columns, std::span<const MapTile> tiles,
                           std::vector<TileTraits> kinds);
  /// Tiles are numbered by their letter's place in `open` and then `solid`. The letters of `empty`
  /// are the empty tile. Letters are ASCII.
  static TileMap fromText(std::span<const std::string_view> rows, std::string_view open,
                          std::string_view solid, std::string_view empty = {});

  int columns() const { return columns_; }
  int rows() const { return rows_; }
  bool contains(GridCell cell) const {
    return cell.column >= 0 && cell.column < columns_ && cell.row >= 0 && cell.row < rows_;
  }

  // Each of these throws unless the cell is on the map.

  MapTile operator[](GridCell cell) const { return MapTile::fromBits(tiles()[indexOf(cell)]); }
  /// The kind, or MapTile::none.
  int at(int column, int row) const { return (*this)[{column, row}].kind; }
  const TileTraits& traitsAt(GridCell cell) const {
    const MapTile tile = (*this)[cell];
    return tile.isEmpty() ? emptyTraits : kinds()[static_cast<std::size_t>(tile.kind)];
  }
  bool isSolid(int column, int row) const { return traitsAt({column, row}).solid; }
  /// The outline of its kind, flipped as the tile is, and still clockwise.
  std::vector<Vec2> outlineAt(GridCell cell) const;
  /// For a map that is not yet added, or a copy. In a match, call World::setTile.
  void set(GridCell cell, MapTile tile);
  /// Of the same size and kinds, with every tile empty.
  TileMap blank() const;

  /// On the map, and not solid.
  bool isOpen(GridCell cell) const { return contains(cell) && !traitsAt(cell).solid; }
  /// Row by row.
  std::vector<GridCell> cellsOf(int kind) const;

  /// The bits of each, row by row.
  std::span<const std::uint16_t> tiles() const { return own_.empty() ? shared_.get() : own_; }
  std::span<const TileTraits> kinds() const { return kinds_.get(); }
  /// The lowest kind that is solid, or the number of kinds.
  int firstSolid() const;
  /// Whether no kind has an outline or is one-way.
  bool isPlain() const { return isPlain_; }
  /// No tile shows a later cell of the sheet.
  std::uint32_t highestCell() const { return highestCell_; }
  /// Whether the first constructor could have made it, so that a tile takes one byte.
  bool isSimple() const { return isSimple_; }
  /// What it counts for in Stage::maxAssetBytes.
  std::size_t bytes() const;
  /// Throws unless the tile is empty or of one of the map's kinds.
  void requireKnown(MapTile tile) const;

  bool operator==(const TileMap& other) const;

 private:
  TileMap() = default;
  std::size_t indexOf(GridCell cell) const {
    if (!contains(cell)) throwOutside(cell);
    const int index = cell.row * columns_ + cell.column;
    return static_cast<std::size_t>(index);
  }
  void admit(MapTile tile);
  [[noreturn]] void throwOutside(GridCell cell) const;

  static const TileTraits emptyTraits;

  int columns_ = 0;
  int rows_ = 0;
  std::uint32_t highestCell_ = 0;
  bool isPlain_ = true;
  bool isSimple_ = true;
  detail::SharedData<TileTraits> kinds_;
  /// Copies share the tiles, until one is changed.
  detail::SharedData<std::uint16_t> shared_;
  std::vector<std::uint16_t> own_;
};

}  // namespace tickwire
