#include <tickwire/sim/TilePaths.hpp>

#include <fmt/format.h>

namespace tickwire {
namespace {

template <class Number>
int senseOf(Number value) {
  return (value > 0 ? 1 : 0) - (value < 0 ? 1 : 0);
}

/// The middle of which cell to make for, from a cell's `lean` side or with none from its middle.
/// `step` is along one axis.
std::optional<GridCell> nextStop(const TileMap& map, GridCell cell, GridCell lean, GridCell step) {
  if (lean == -step) return cell;
  if (lean == GridCell{} || lean == step) {
    return map.isOpen(cell + step) ? std::optional{cell + step} : std::nullopt;
  }
  // It stands across the way, so it goes to whichever of its two cells has the opening.
  if (map.isOpen(cell + step)) return cell;
  if (map.isOpen(cell + lean) && map.isOpen(cell + lean + step)) return cell + lean;
  return {};
}

std::optional<GridCell> nextStop(const TileMap& map, GridCell cell, Vec2 offset,
                                 const TileWalkerComponent& walker) {
  const GridCell across{senseOf(walker.heading.column), 0}, down{0, senseOf(walker.heading.row)};
  if (across == down) return {};
  if (offset.x != 0 && offset.y != 0) return cell;
  const GridCell lean{senseOf(offset.x), senseOf(offset.y)};
  // Between two cells it keeps to its line, and in the middle of one it turns.
  const bool isAcrossFirst = lean == GridCell{} ? walker.facing.column == 0 : lean.column != 0;
  for (const GridCell step : {isAcrossFirst ? across : down, isAcrossFirst ? down : across}) {
    if (step == GridCell{}) continue;
    if (const auto stop = nextStop(map, cell, lean, step)) return stop;
  }
  return {};
}

}  // namespace

void TileWalkVisitor::visit(Sprite& sprite, TileWalkerComponent& walker, World& world) const {
  if (walker.speed < 0) {
    throw Error(fmt::format("a walker's speed is {}: it must be 0 or more, so turn its heading",
                            toString(walker.speed)));
  }
  const TileMap& map = world.tiles(walker.map);
  const Grid grid = world.gridOf(walker.map);
  const Vec2 start = sprite.position;
  for (Fixed left = walker.speed; left > 0;) {
    const GridCell cell = grid.cellOf(sprite.position);
    const auto stop = nextStop(map, cell, sprite.position - grid.centerOf(cell), walker);
    if (!stop) break;
    const Vec2 way = grid.centerOf(*stop) - sprite.position;
    // One that was put off both lines takes the shorter way to one first.
    const bool isAcross = way.y == 0 || (way.x != 0 && abs(way.x) < abs(way.y));
    walker.facing = isAcross ? GridCell{senseOf(way.x), 0} : GridCell{0, senseOf(way.y)};
    const Fixed stride = min(left, abs(isAcross ? way.x : way.y));
    sprite.position += Vec2{walker.facing.column, walker.facing.row} * stride;
    left -= stride;
  }
  sprite.velocity = sprite.position - start;
}

}  // namespace tickwire
