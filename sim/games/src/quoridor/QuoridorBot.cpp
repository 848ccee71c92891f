#include <algorithm>

#include "Board.hpp"

namespace tickwire::games {
namespace {

constexpr int win = 100'000;

/// The lead in the race. A wall in hand has worth, so it is spent only to gain more than
/// a step would; and of equal leads, the one nearer the goal is better, so that games end.
int standing(const Board& board, Seat seat) {
  const Seat other = opponentOf(seat);
  const int own = board.distance(seat).value_or(0);
  if (own == 0) return win;
  return 100 * board.distance(other).value_or(0) - 110 * own +
         60 * (board.wallsLeft[seat] - board.wallsLeft[other]) -
         (board.hasWon(other) ? win / 2 : 0);
}

/// The standing after the best reply; or any that is below `toBeat`.
int afterReply(const Board& board, Seat seat, int toBeat) {
  if (board.hasWon(seat)) return win;
  const Seat other = opponentOf(seat);
  int worst = win;
  const auto consider = [&](const std::vector<Move>& replies) {
    for (const Move reply : replies) {
      if (worst < toBeat) return;
      worst = std::min(worst, standing(board.after(other, reply), seat));
    }
  };
  // Most moves fail on a pawn's reply alone, which saves finding the legal walls.
  consider(board.pawnMoves(other));
  if (worst >= toBeat) consider(board.moves(other));
  return worst;
}

}  // namespace

Move chooseMove(const Board& board, Seat seat, Random random) {
  Move choice;
  int best = -win;
  int ties = 0;
  for (const Move move : board.moves(seat)) {
    const int outcome = afterReply(board.after(seat, move), seat, best);
    if (outcome > best) std::tie(best, ties) = std::pair{outcome, 0};
    if (outcome == best && random.oneIn(++ties)) choice = move;
  }
  return choice;
}

}  // namespace tickwire::games
