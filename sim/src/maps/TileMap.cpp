#include <tickwire/sim/TileMap.hpp>

#include <algorithm>

#include <fmt/format.h>

#include <tickwire/sim/Error.hpp>

namespace tickwire {
namespace {

constexpr std::size_t simpleKinds = 256;

std::vector<TileTraits> solidFrom(std::size_t firstSolid) {
  std::vector<TileTraits> kinds(simpleKinds);
  for (std::size_t kind = firstSolid; kind < kinds.size(); ++kind) kinds[kind].solid = true;
  return kinds;
}

std::vector<MapTile> unflipped(const std::vector<std::uint8_t>& kinds) {
  std::vector<MapTile> tiles(kinds.size());
  std::ranges::transform(kinds, tiles.begin(), [](std::uint8_t kind) { return MapTile{kind}; });
  return tiles;
}

/// Whether every corner lies within the tile, and none to the left of an edge.
bool isConvexOutline(std::span<const Vec2> corners) {
  const auto isWithin = [](Vec2 at) { return at.x >= 0 && at.x <= 1 && at.y >= 0 && at.y <= 1; };
  if (!std::ranges::all_of(corners, isWithin)) return false;
  Wide area{};
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const Vec2 edge = corners[(i + 1) % corners.size()] - corners[i];
    if (edge == Vec2{}) return false;
    for (const Vec2 corner : corners) {
      const Wide side = dot({-edge.y, edge.x}, corner - corners[i]);
      if (side < Wide{}) return false;
      area = area + side;
    }
  }
  return area > Wide{};
}

void requireSoundTraits(const TileTraits& traits, std::size_t kind) {
  requireAtMost(traits.outline.size(), TileTraits::maxCorners, "corners of a tile's outline");
  requireAtMost(traits.animation.size(), TileTraits::maxFrames, "frames of a tile's animation");
  if (!traits.outline.empty() && !isConvexOutline(traits.outline)) {
    throw Error(fmt::format(
        "the outline of tile {} must be convex, clockwise, and within {{0, 0}} to {{1, 1}}", kind));
  }
  for (const auto& [cell, milliseconds] : traits.animation) {
    if (milliseconds == 0) throw Error(fmt::format("a frame of tile {} lasts no time", kind));
  }
}

}  // namespace

const TileTraits TileMap::emptyTraits{};

TileMap::TileMap(int columns, const std::vector<std::uint8_t>& tiles, std::uint8_t firstSolid)
    : TileMap(fromTiles(columns, unflipped(tiles), solidFrom(firstSolid))) {}

TileMap TileMap::fromTiles(int columns, std::span<const MapTile> tiles,
                           std::vector<TileTraits> kinds) {
  const auto count = std::ssize(tiles);
  if (columns < 1 || columns > maxSide || count == 0 || count % columns != 0 ||
      count / columns > maxSide) {
    throw Error(fmt::format(
        "{} tiles in {} columns make no map: it needs whole rows, and 1 to {} tiles a side", count,
        columns, maxSide));
  }
  requireAtMost(kinds.size(), maxKinds, "kinds of tile");
  TileMap map;
  map.columns_ = columns;
  map.rows_ = static_cast<int>(count / columns);
  for (std::size_t kind = 0; kind < kinds.size(); ++kind) {
    requireSoundTraits(kinds[kind], kind);
    if (kinds[kind].oneWay || !kinds[kind].outline.empty()) map.isPlain_ = false;
  }
  map.kinds_ = std::move(kinds);
  const auto firstSolid = static_cast<std::size_t>(map.firstSolid());
  map.isSimple_ = firstSolid < simpleKinds && map.kinds_ == solidFrom(firstSolid);
  std::vector<std::uint16_t> bits;
  bits.reserve(tiles.size());
  for (const MapTile tile : tiles) {
    map.admit(tile);
    bits.push_back(tile.bits());
  }
  map.shared_ = std::move(bits);
  return map;
}

TileMap TileMap::fromText(std::span<const std::string_view> rows, std::string_view open,
                          std::string_view solid, std::string_view empty) {
  const std::string legend = fmt::format("{}{}{}", open, solid, empty);
  requireAtMost(legend.size(), simpleKinds - 1, "kinds of tile");
  if (std::ranges::any_of(legend, [](char byte) { return (byte & 0x80) != 0; })) {
    throw Error(
        fmt::format("the map's letters {:?} are not all ASCII: a tile is one byte", legend));
  }
  const std::size_t firstEmpty = open.size() + solid.size();
  const auto roleOf = [&](std::size_t place) {
    return std::string_view{place < open.size() ? "open" : place < firstEmpty ? "solid" : "empty"};
  };
  std::vector<MapTile> tiles;
  for (std::size_t row = 0; row < rows.size(); ++row) {
    if (rows[row].size() != rows[0].size()) {
      throw Error(fmt::format("row {} of the map has {} tiles, but row 0 has {}", row,
                              rows[row].size(), rows[0].size()));
    }
    for (const char letter : rows[row]) {
      const std::size_t place = legend.find(letter);
      if (place == std::string::npos) {
        throw Error(
            fmt::format("row {} of the map has {:?}, which is none of {:?}", row, letter, legend));
      }
      if (const std::size_t last = legend.rfind(letter); roleOf(last) != roleOf(place)) {
        throw Error(fmt::format("the map's letter {:?} is both {} and {}", letter, roleOf(place),
                                roleOf(last)));
      }
      tiles.push_back(place < firstEmpty ? MapTile{static_cast<int>(place)} : MapTile{});
    }
  }
  return fromTiles(rows.empty() ? 0 : static_cast<int>(rows[0].size()), tiles,
                   solidFrom(open.size()));
}

void TileMap::requireKnown(MapTile tile) const {
  if (tile.kind >= MapTile::none && tile.kind < std::ssize(kinds())) return;
  throw Error(fmt::format("there is no tile {}: the map has {} kinds, counted from 0", tile.kind,
                          kinds().size()));
}

void TileMap::admit(MapTile tile) {
  requireKnown(tile);
  if (tile.bits() >= simpleKinds) isSimple_ = false;
  if (tile.isEmpty()) return;
  highestCell_ = std::max(highestCell_, static_cast<std::uint32_t>(tile.kind));
  for (const TileTraits::Frame& frame : kinds()[static_cast<std::size_t>(tile.kind)].animation) {
    highestCell_ = std::max<std::uint32_t>(highestCell_, frame.cell);
  }
}

void TileMap::set(GridCell cell, MapTile tile) {
  const std::size_t index = indexOf(cell);
  admit(tile);
  if (tiles()[index] == tile.bits()) return;
  if (own_.empty()) own_.assign(shared_.get().begin(), shared_.get().end());
  own_[index] = tile.bits();
}

TileMap TileMap::blank() const {
  TileMap map = *this;
  map.shared_ = std::vector(tiles().size(), MapTile{}.bits());
  map.own_.clear();
  map.admit({});
  return map;
}

std::vector<Vec2> TileMap::outlineAt(GridCell cell) const {
  const MapTile tile = (*this)[cell];
  std::vector<Vec2> corners = traitsAt(cell).outline;
  const bool flipsX = tile.flip == Flip::horizontal || tile.flip == Flip::both;
  const bool flipsY = tile.flip == Flip::vertical || tile.flip == Flip::both;
  for (Vec2& corner : corners) {
    if (tile.diagonal) std::swap(corner.x, corner.y);
    if (flipsX) corner.x = Fixed{1} - corner.x;
    if (flipsY) corner.y = Fixed{1} - corner.y;
  }
  if ((flipsX != flipsY) != tile.diagonal) std::ranges::reverse(corners);
  return corners;
}

std::vector<GridCell> TileMap::cellsOf(int kind) const {
  std::vector<GridCell> cells;
  for (int row = 0; row < rows_; ++row) {
    for (int column = 0; column < columns_; ++column) {
      if (at(column, row) == kind) cells.push_back({column, row});
    }
  }
  return cells;
}

int TileMap::firstSolid() const {
  return static_cast<int>(std::ranges::find(kinds(), true, &TileTraits::solid) - kinds().begin());
}

std::size_t TileMap::bytes() const {
  if (isSimple_) return tiles().size();
  constexpr std::size_t bytesOfKind = 48;
  std::size_t sum = tiles().size_bytes();
  for (const TileTraits& kind : kinds()) {
    sum +=
        bytesOfKind + std::span{kind.outline}.size_bytes() + std::span{kind.animation}.size_bytes();
  }
  return sum;
}

bool TileMap::operator==(const TileMap& other) const {
  return columns_ == other.columns_ && kinds_ == other.kinds_ &&
         std::ranges::equal(tiles(), other.tiles());
}

void TileMap::throwOutside(GridCell cell) const {
  throw Error(fmt::format("column {}, row {} is outside a map of {} by {} tiles", cell.column,
                          cell.row, columns_, rows_));
}

}  // namespace tickwire
