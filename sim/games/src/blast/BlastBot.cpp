#include <algorithm>

#include "Blast.hpp"

namespace tickwire::games {
namespace {

/// In how many ticks each cell will be deadly.
class Forecast {
 public:
  static constexpr int never = 9999;

  Forecast(const World& world, Seat seat) : maze_(world.tiles(world.state<Blast>().maze)) {
    ticks_.fill(never);
    const auto cellOf = [&](SpriteId id) { return Blast::grid.cellOf(world.sprite(id).position); };
    for (const SpriteId id : world.all<Flame>()) warn(cellOf(id), 0);
    // Twice, for a bomb that another sets off.
    for (int pass = 0; pass < 2; ++pass) {
      for (const SpriteId id : world.all<Bomb>()) {
        const auto& bomb = world.get<Bomb>(id);
        // Like a person, it takes a moment to notice another's.
        if (bomb.owner != seat && bomb.fuse > Blast::fuseTicks - Blast::second / 2) continue;
        addBomb(cellOf(id), bomb.reach, std::min(bomb.fuse, at(cellOf(id))));
      }
    }
    const auto& blast = world.state<Blast>();
    int due = blast.clock;
    for (const GridCell cell : Blast::falls()) {
      if (blast.phase == Blast::Phase::fight && due < 2 * Blast::second) warn(cell, due);
      due += Blast::fallTicks;
    }
  }

  int at(GridCell cell) const { return ticks_.at(indexOf(cell)); }
  bool isSafe(GridCell cell) const { return at(cell) == never; }

  void addBomb(GridCell cell, int reach, int fuse) {
    warn(cell, fuse);
    for (const GridCell side : gridSides) {
      for (const GridCell each : Blast::arm(maze_, cell, side, reach)) warn(each, fuse);
    }
  }

  std::optional<TilePath> escape(GridCell from, std::optional<int> limit = {}) const {
    const auto cost = [&](GridCell cell) {
      if (!maze_.isOpen(cell) || at(cell) < 12) return 0;
      return at(cell) < Blast::second ? 4 : 1;
    };
    return findPath(maze_, from, [&](GridCell cell) { return isSafe(cell); },
                    {.cost = cost, .limit = limit});
  }

 private:
  static std::size_t indexOf(GridCell cell) {
    const int index = cell.row * Blast::columns + cell.column;
    return static_cast<std::size_t>(index);
  }
  void warn(GridCell cell, int ticks) { ticks_.at(indexOf(cell)) = std::min(at(cell), ticks); }

  const TileMap& maze_;
  std::array<int, std::size_t{Blast::columns} * Blast::rows> ticks_{};
};

Input walking(Vec2 way) {
  if (abs(way.x) > abs(way.y)) return Input::holding(way.x < 0 ? Key::Left : Key::Right);
  return Input::holding(way.y < 0 ? Key::Up : Key::Down);
}

}  // namespace

Input blastBot(const World& world, Seat seat) {
  const auto& blast = world.state<Blast>();
  const SpriteId self = blast.players[seat].bomber;
  if (blast.phase != Blast::Phase::fight || !world.contains(self)) return {};
  const TileMap& maze = world.tiles(blast.maze);
  const auto& bomber = world.get<Bomber>(self);
  const Vec2 place = world.sprite(self).position;
  const GridCell here = Blast::grid.cellOf(place);
  const Forecast forecast{world, seat};

  const auto follow = [&](const std::optional<TilePath>& path) {
    if (path && !path->empty()) {
      return walking(Blast::grid.centerOf(path->front()) - Blast::grid.centerOf(here));
    }
    const Vec2 toMiddle = Blast::grid.centerOf(here) - place;
    return length(toMiddle) > 5 ? walking(toMiddle) : Input{};
  };
  if (!forecast.isSafe(here)) return follow(forecast.escape(here));

  const TilePathRules safely{
      .cost = [&](GridCell cell) { return int{maze.isOpen(cell) && forecast.isSafe(cell)}; }};
  const auto hasGift = [&](GridCell cell) { return !world.tiles(blast.gifts)[cell].isEmpty(); };
  if (const auto path = findPath(maze, here, hasGift, {.cost = safely.cost, .limit = 5}))
    return follow(path);

  std::vector<GridCell> rivals;
  for (const SpriteId id : world.all<Bomber>()) {
    if (id != self) rivals.push_back(Blast::grid.cellOf(world.sprite(id).position));
  }
  const auto isTarget = [&](GridCell cell) {
    return (maze[cell].kind == Blast::crate && forecast.isSafe(cell)) ||
           std::ranges::count(rivals, cell) != 0;
  };
  const auto isWorthABomb = [&](GridCell cell) {
    const auto hits = [&](GridCell side) {
      return std::ranges::any_of(Blast::arm(maze, cell, side, 2), isTarget);
    };
    if (!isTarget(cell) && std::ranges::none_of(gridSides, hits)) return false;
    Forecast after = forecast;
    after.addBomb(cell, bomber.reach, Blast::fuseTicks);
    return after.escape(cell, 5).has_value();
  };
  const auto path = findPath(maze, here, isWorthABomb, safely);
  Input input = follow(path);
  const bool isThere = path && path->empty() && input == Input{};
  if (isThere && hasBombLeft(world, bomber) && world.random().fork(seat.index).oneIn(10)) {
    input = Input::tapping(Key::Space);
  }
  return input;
}

}  // namespace tickwire::games
