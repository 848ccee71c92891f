#pragma once

#include "board/Turns.hpp"
#include "quoridor/Board.hpp"

namespace tickwire::games {

struct Quoridor {
  struct Side {
    SpriteId pawn{};
    SpriteId wallCount{};
    TICKWIRE_FIELDS(pawn, wallCount)
  };

  Turns turns{};
  Board board{};
  PerSeat<Side, 2> sides{};
  /// Shows the mover what a click would do.
  SpriteId preview{};
  TICKWIRE_FIELDS(turns, board, sides, preview)
};

}  // namespace tickwire::games
