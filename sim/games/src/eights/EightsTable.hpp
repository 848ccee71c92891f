#pragma once

#include "Eights.hpp"

namespace tickwire::games::crazy {

/// The sprites of one card. Each viewer is sent its face or its back, and never both.
struct Blank {
  SpriteId back{};
  SpriteId face{};
  SpriteId rank{};
  TICKWIRE_FIELDS(back, face, rank)
};

struct CardTable {
  std::array<Blank, deckSize> blanks{};
  /// Lies on the stock, to be pressed.
  SpriteId stock{};
  std::array<SpriteId, suits.size()> suitButtons{};
  SpriteId suit{};
  PerSeat<SpriteId, seatCount> names{};
  SpriteId timer{};
  SpriteId status{};
  /// Only the mover sees it.
  SpriteId hint{};
  SpriteId chat{};
  TICKWIRE_FIELDS(blanks, stock, suitButtons, suit, names, timer, status, hint, chat)

  SpriteId faceOf(Card card) const { return blanks.at(card.blank).face; }
};

void addTable(GameEngine& engine);

/// Moves each card a step toward its place, and decides who sees and may press what.
void showTable(World& world, const Eights& game);

}  // namespace tickwire::games::crazy
