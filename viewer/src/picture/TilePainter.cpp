#include "picture/TilePainter.hpp"

#include <algorithm>
#include <cmath>

namespace tickwire::viewer {
namespace {

/// A row or a column of tiles, in pixels.
struct Band {
  int index;
  float middle;
  float length;
};

/// Those that are on the screen. Their edges lie on whole pixels, so that no seam shows.
std::vector<Band> bandsOf(float start, float length, int count, float screenStart,
                          float screenLength) {
  const auto edge = [&](int index) {
    return std::round(start + length * static_cast<float>(index) / static_cast<float>(count));
  };
  std::vector<Band> bands;
  for (int index = 0; index < count && edge(index) < screenStart + screenLength; ++index) {
    const float from = edge(index);
    const float to = edge(index + 1);
    if (to > from && to > screenStart) bands.push_back({index, (from + to) / 2, to - from});
  }
  return bands;
}

/// A figure is flipped and then turned, and swapping x and y is a vertical flip and a quarter turn.
void turnDiagonally(Figure& figure) {
  constexpr std::array flips{Flip::vertical, Flip::none, Flip::both, Flip::horizontal};
  figure.flip = flips.at(static_cast<std::size_t>(figure.flip));
  figure.angle = 90;
  std::swap(figure.size.x, figure.size.y);
}

}  // namespace

std::uint64_t TilePainter::millisecondsAt(Tick tick) const {
  return static_cast<std::uint64_t>(tick.count) * 1000 / static_cast<std::uint64_t>(tickRate_);
}

void TilePainter::follow(const Frame& frame) {
  tiles_.follow(frame);
  milliseconds_ = millisecondsAt(frame.table.tick);
  holdsFor_.reset();
}

// An earlier tick wraps around, and so seems far off.
bool TilePainter::holdsAt(Tick tick) const {
  return !holdsFor_ || millisecondsAt(tick) - milliseconds_ < *holdsFor_;
}

std::uint32_t TilePainter::cellShown(MapTile tile, const TileTraits& traits) {
  std::uint64_t round = 0;
  for (const TileTraits::Frame& frame : traits.animation) round += frame.milliseconds;
  std::uint64_t elapsed = round != 0 ? milliseconds_ % round : 0;
  for (const TileTraits::Frame& frame : traits.animation) {
    if (elapsed < frame.milliseconds) {
      holdsFor_ = std::min(holdsFor_.value_or(round), frame.milliseconds - elapsed);
      return frame.cell;
    }
    elapsed -= frame.milliseconds;
  }
  return static_cast<std::uint32_t>(tile.kind);
}

void TilePainter::draw(Canvas& canvas, const DrawItem& item, const Image* sheet,
                       const Viewport& box) {
  if (item.look.frame >= tiles_.maps().size() || item.size.x <= 0 || item.size.y <= 0) return;
  const TileMap& map = tiles_.maps()[item.look.frame];
  const Vec2f corner = box.toScreen(Box::around(item.position, item.size).min);
  const Vec2f size = box.toScreenSize(item.size);
  const RectF screen{box.pixels()};
  const auto columns = bandsOf(corner.x, size.x, map.columns(), screen.left, screen.width);
  for (const Band& row : bandsOf(corner.y, size.y, map.rows(), screen.top, screen.height)) {
    for (const Band& column : columns) {
      const MapTile tile = map[{column.index, row.index}];
      const TileTraits& traits = map.traitsAt({column.index, row.index});
      if (sheet == nullptr ? !traits.solid : tile.isEmpty()) continue;
      Figure figure{.center = {column.middle, row.middle},
                    .size = {column.length, row.length},
                    .color = item.look.color,
                    .texture = sheet,
                    .cell = cellShown(tile, traits),
                    .flip = tile.flip};
      if (tile.diagonal) turnDiagonally(figure);
      canvas.draw(figure);
    }
  }
}

}  // namespace tickwire::viewer
