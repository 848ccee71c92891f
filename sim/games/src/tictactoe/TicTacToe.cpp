#include <algorithm>
#include <bit>

#include <tickwire/games/Games.hpp>
#include <tickwire/kit/Kit.hpp>

namespace tickwire::games {
namespace {

using namespace kit;

constexpr Grid grid{.origin = {140, 220}, .cellSize = 160};
constexpr int cellCount = 9;

/// A bit for each cell, row by row.
using Cells = std::uint32_t;
constexpr Cells allCells = 0777;
constexpr std::array<Cells, 8> lines{0007, 0070, 0700, 0111, 0222, 0444, 0421, 0124};

struct TicTacToe {
  Turns turns{};
  PerSeat<Cells, 2> marks{};
  TICKWIRE_FIELDS(turns, marks)

  Cells taken() const { return marks[Seat{0}] | marks[Seat{1}]; }
};

/// The cells of the lines that these marks complete.
Cells completed(Cells marks) {
  Cells cells = 0;
  for (const Cells line : lines) cells |= (marks & line) == line ? line : 0;
  return cells;
}

Cells bitOf(int cell) { return 1U << cell; }
Vec2 middleOf(int cell) { return {cell % 3, cell / 3}; }

std::optional<int> cellAt(Vec2 point) {
  if (!Box::around({1, 1}, {3, 3}).contains(point)) return {};
  const auto [column, row] = GridCell::around(point);
  return row * 3 + column;
}

void setup(GameEngine& engine) {
  World& world = engine.world();
  engine.setWorldSize({600, 700});
  engine.setBackground(backdrop);
  engine.setTargetFPS(Turns::tickRate);
  world.declare<Piece>();

  for (int cell = 0; cell < cellCount; ++cell) {
    engine.addSprite({.position = middleOf(cell), .size = {0.94, 0.94}, .look = {.color = panel}},
                     drawn);
  }
  for (const Seat seat : world.seats()) {
    const Vec2 place{Fixed{0.25} + Fixed{1.5} * seat.index, 2.72};
    engine.addSprite(label(place, {1.4, 0.16}, seatColors[seat], world.nameText(seat)), drawn);
  }
  world.state<TicTacToe>().turns.status =
      engine.addSprite(label({1, -0.9}, {3.4, 0.22}, dim), drawn);
  engine.addVisitor(GridDrawingVisitor{grid});
}

void spawnMark(World& world, Seat seat, int cell) {
  const auto stroke = [&](Shape shape, Vec2 size, Fixed angle) {
    world.spawn({.position = middleOf(cell),
                 .size = size,
                 .angle = angle,
                 .look = {shape, seatColors[seat]}},
                drawn, Piece{});
  };
  if (seat == Seat{1}) return stroke(Shape::ring, {0.64, 0.64}, 0);
  stroke(Shape::box, {0.08, 0.76}, 45);
  stroke(Shape::box, {0.08, 0.76}, 135);
}

void highlight(World& world, Cells cells) {
  for (int cell = 0; cell < cellCount; ++cell) {
    if ((cells & bitOf(cell)) == 0) continue;
    world.spawn(
        {.position = middleOf(cell), .size = {0.94, 0.94}, .look = {.color = rgb(0xffffff, 40)}},
        drawn, Piece{});
  }
}

void play(World& world, TicTacToe& game, int cell) {
  const Seat mover = game.turns.mover;
  game.marks[mover] |= bitOf(cell);
  spawnMark(world, mover, cell);
  if (const Cells line = completed(game.marks[mover]); line != 0) {
    highlight(world, line);
    game.turns.finish(world, mover);
  } else if (game.taken() == allCells) {
    game.turns.finish(world, {});
  } else {
    game.turns.pass(world);
  }
}

void step(World& world) {
  auto& game = world.state<TicTacToe>();
  if (game.turns.advance(world)) {
    game.marks = {};
    return removePieces(world);
  }
  if (!game.turns.awaits(world, game.turns.mover)) return;
  for (const Vec2 click : world.input(game.turns.mover).clicks) {
    const std::optional<int> cell = cellAt(click);
    if (cell && (game.taken() & bitOf(*cell)) == 0) return play(world, game, *cell);
  }
}

/// For whoever is to move, with best play: above zero a win, and the sooner the higher.
/// Exact between `atLeast` and `atMost`.
int value(Cells own, Cells other, int atLeast, int atMost) {
  const Cells free = allCells & ~(own | other);
  if (completed(other) != 0) return -1 - std::popcount(free);
  if (free == 0) return 0;
  for (int cell = 0; cell < cellCount && atLeast < atMost; ++cell) {
    if ((free & bitOf(cell)) == 0) continue;
    atLeast = std::max(atLeast, -value(other, own | bitOf(cell), -atMost, -atLeast));
  }
  return atLeast;
}

Input bot(const World& world, Seat seat) {
  const auto& game = world.state<TicTacToe>();
  return game.turns.botInput(world, seat, [&] {
    constexpr int beyond = cellCount + 2;
    // Of equally good cells it takes the first, so where it starts gives variety.
    const int start = world.random().fork(seat.index).below(cellCount);
    int best = -beyond;
    int choice = 0;
    for (int tried = 0; tried < cellCount; ++tried) {
      const int cell = (start + tried) % cellCount;
      if ((game.taken() & bitOf(cell)) != 0) continue;
      const int outcome =
          -value(game.marks[opponentOf(seat)], game.marks[seat] | bitOf(cell), -beyond, -best);
      if (outcome > best) std::tie(best, choice) = std::pair{outcome, cell};
    }
    return middleOf(choice);
  });
}

void invariants(const World& world) {
  const auto& game = world.state<TicTacToe>();
  const auto [crosses, rings] = game.marks.seat;
  require(game.turns.mover.index < 2 && game.turns.opener.index < 2, "a player is to move");
  require((crosses & rings) == 0 && game.taken() <= allCells, "each mark has a cell of its own");
  require(std::abs(std::popcount(crosses) - std::popcount(rings)) <= 1, "turns alternate");
  require(game.turns.phase != Turns::Phase::playing || (completed(crosses) | completed(rings)) == 0,
          "a line ends the game");
}

}  // namespace

Game tictactoe() {
  return {.name = "tictactoe",
          .summary = "Three in a row; click a cell",
          .leastSeats = 2,
          .mostSeats = 2,
          .controls = {.clicks = true, .units = grid},
          .predictable = true,
          .setup = setup,
          .step = step,
          .invariants = invariants,
          .bot = bot};
}

}  // namespace tickwire::games
