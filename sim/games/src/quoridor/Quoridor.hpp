#pragma once

#include <tickwire/kit/Kit.hpp>

#include "Board.hpp"

namespace tickwire::games {

struct Quoridor {
  struct Side {
    SpriteId pawn{};
    SpriteId wallCount{};
    TICKWIRE_FIELDS(pawn, wallCount)
  };

  kit::Turns turns{};
  Board board{};
  PerSeat<Side, 2> sides{};
  /// Shows the mover what a click would do.
  SpriteId preview{};
  TICKWIRE_FIELDS(turns, board, sides, preview)
};

}  // namespace tickwire::games
