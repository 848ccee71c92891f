#pragma once

#include <optional>
#include <vector>

#include <tickwire/sim/Game.hpp>

// The rules of Quoridor for two, apart from sprites and turns.
namespace tickwire::games {

struct Cell {
  int column = 0;
  int row = 0;
  TICKWIRE_FIELDS(column, row)

  friend constexpr Cell operator+(Cell a, Cell b) { return {a.column + b.column, a.row + b.row}; }
  friend constexpr bool operator==(Cell, Cell) = default;
};

struct Move {
  enum class Kind { pawn, horizontalWall, verticalWall };

  Kind kind = Kind::pawn;
  /// Where the pawn goes; or the cell at whose lower right corner the wall has its middle.
  Cell cell{};

  /// What a click at this point, in grid units, means: a cell, or the groove beside it.
  static std::optional<Move> at(Vec2 point);
  /// A point that means this move.
  Vec2 point() const;

  friend constexpr bool operator==(Move, Move) = default;
};

struct Board {
  static constexpr int side = 9;
  static constexpr int wallsEach = 10;

  /// Seat 0 starts at the bottom and heads up.
  PerSeat<Cell, 2> pawns{{Cell{4, 8}, Cell{4, 0}}};
  PerSeat<int, 2> wallsLeft{{wallsEach, wallsEach}};
  /// A bit for each of the 8 by 8 places that a wall's middle can have.
  std::uint64_t horizontalWalls = 0;
  std::uint64_t verticalWalls = 0;
  TICKWIRE_FIELDS(pawns, wallsLeft, horizontalWalls, verticalWalls)

  static constexpr bool contains(Cell cell, int size = side) {
    return cell.column >= 0 && cell.column < size && cell.row >= 0 && cell.row < size;
  }
  static constexpr int goalRow(Seat seat) { return seat.index == 0 ? 0 : side - 1; }
  bool hasWon(Seat seat) const { return pawns[seat].row == goalRow(seat); }

  /// The fewest steps to the goal row, ignoring the other pawn; nothing if walls shut it in.
  std::optional<int> distance(Seat seat) const;
  std::vector<Move> pawnMoves(Seat seat) const;
  /// Pawn moves first.
  std::vector<Move> moves(Seat seat) const;
  bool allows(Seat seat, Move move) const;
  /// The move must be allowed.
  Board after(Seat seat, Move move) const;

 private:
  bool canStep(Cell from, Cell step) const;
  bool hasRoomFor(Move wall) const;
};

/// A good move, by looking at each reply to each move. `random` breaks ties.
Move chooseMove(const Board& board, Seat seat, Random random);

}  // namespace tickwire::games
