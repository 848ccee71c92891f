#include "Board.hpp"

#include <algorithm>
#include <bit>
#include <bitset>

namespace tickwire::games {
namespace {

constexpr int corners = Board::side - 1;

/// A bit for each cell, row by row.
using Cells = std::bitset<std::size_t{Board::side} * Board::side>;

std::size_t indexOf(Cell cell) {
  return static_cast<std::size_t>(cell.row) * Board::side + static_cast<std::size_t>(cell.column);
}

std::uint64_t wallBit(Cell corner) {
  return Board::contains(corner, corners) ? 1ULL << (corner.row * corners + corner.column) : 0;
}

Cells rowOf(int row) { return Cells{(1U << Board::side) - 1} << indexOf({0, row}); }

/// The cell above and to the left of each wall's middle.
Cells cellsAt(std::uint64_t walls) {
  Cells cells;
  for (; walls != 0; walls &= walls - 1) {
    const int bit = std::countr_zero(walls);
    cells.set(indexOf({bit % corners, bit / corners}));
  }
  return cells;
}

}  // namespace

std::optional<Move> Move::at(Vec2 point) {
  constexpr Fixed reach = 0.34;
  const auto [column, row] = GridCell::around(point);
  const Cell cell{column, row};
  if (!Board::contains(cell)) return {};
  const Vec2 offset{abs(point.x - cell.column), abs(point.y - cell.row)};
  if (offset.x < reach && offset.y < reach) return Move{Kind::pawn, cell};
  return Move{
      offset.y > offset.x ? Kind::horizontalWall : Kind::verticalWall,
      {std::clamp(point.x.floor(), 0, corners - 1), std::clamp(point.y.floor(), 0, corners - 1)}};
}

Vec2 Move::point() const {
  const Vec2 middle{cell.column, cell.row};
  if (kind == Kind::pawn) return middle;
  return middle + (kind == Kind::horizontalWall ? Vec2{0.25, 0.5} : Vec2{0.5, 0.25});
}

bool Board::canStep(Cell from, Cell step) const {
  const Cell to = from + step;
  const Cell corner{std::min(from.column, to.column), std::min(from.row, to.row)};
  const std::uint64_t inTheWay =
      step.row != 0 ? horizontalWalls & (wallBit(corner) | wallBit(corner + Cell{-1, 0}))
                    : verticalWalls & (wallBit(corner) | wallBit(corner + Cell{0, -1}));
  return contains(to) && inTheWay == 0;
}

std::optional<int> Board::distance(Seat seat) const {
  // A flood over all cells at once, since the bot asks this thousands of times a move.
  static const Cells lastColumn = [] {
    Cells cells;
    for (int row = 0; row < side; ++row) cells.set(indexOf({side - 1, row}));
    return cells;
  }();
  const Cells above = cellsAt(horizontalWalls);
  const Cells leftOf = cellsAt(verticalWalls);
  const Cells openBelow = ~(above | above << 1);
  const Cells openRight = ~(leftOf | leftOf << side | lastColumn);
  const Cells goal = rowOf(goalRow(seat));

  Cells reached = Cells{}.set(indexOf(pawns[seat]));
  for (int steps = 0;; ++steps) {
    if ((reached & goal).any()) return steps;
    const Cells next = reached | (reached & openBelow) << side | (reached >> side & openBelow) |
                       (reached & openRight) << 1 | (reached >> 1 & openRight);
    if (next == reached) return {};
    reached = next;
  }
}

std::vector<Move> Board::pawnMoves(Seat seat) const {
  std::vector<Move> found;
  const auto tryStep = [&](Cell from, Cell step) {
    if (canStep(from, step)) found.push_back({Move::Kind::pawn, from + step});
    return canStep(from, step);
  };
  const Cell own = pawns[seat];
  const Cell other = pawns[opponentOf(seat)];
  for (const Cell step : {Cell{0, -1}, Cell{0, 1}, Cell{-1, 0}, Cell{1, 0}}) {
    if (own + step != other) {
      tryStep(own, step);
    } else if (canStep(own, step) && !tryStep(other, step)) {
      // A wall or the edge is behind the other pawn, so the jump may go to either side of it.
      tryStep(other, {step.row, step.column});
      tryStep(other, {-step.row, -step.column});
    }
  }
  return found;
}

bool Board::hasRoomFor(Move wall) const {
  const Cell at = wall.cell;
  if (!contains(at, corners) || ((horizontalWalls | verticalWalls) & wallBit(at)) != 0)
    return false;
  if (wall.kind == Move::Kind::horizontalWall) {
    return (horizontalWalls & (wallBit(at + Cell{-1, 0}) | wallBit(at + Cell{1, 0}))) == 0;
  }
  return (verticalWalls & (wallBit(at + Cell{0, -1}) | wallBit(at + Cell{0, 1}))) == 0;
}

bool Board::allows(Seat seat, Move move) const {
  if (move.kind == Move::Kind::pawn) return std::ranges::count(pawnMoves(seat), move) != 0;
  if (wallsLeft[seat] <= 0 || !hasRoomFor(move)) return false;
  const Board next = after(seat, move);
  return next.distance(seat) && next.distance(opponentOf(seat));
}

std::vector<Move> Board::moves(Seat seat) const {
  std::vector<Move> found = pawnMoves(seat);
  for (int corner = 0; corner < corners * corners; ++corner) {
    for (const auto kind : {Move::Kind::horizontalWall, Move::Kind::verticalWall}) {
      const Move wall{kind, {corner % corners, corner / corners}};
      if (allows(seat, wall)) found.push_back(wall);
    }
  }
  return found;
}

Board Board::after(Seat seat, Move move) const {
  Board next = *this;
  if (move.kind == Move::Kind::pawn) {
    next.pawns[seat] = move.cell;
  } else {
    (move.kind == Move::Kind::horizontalWall ? next.horizontalWalls : next.verticalWalls) |=
        wallBit(move.cell);
    --next.wallsLeft[seat];
  }
  return next;
}

}  // namespace tickwire::games
