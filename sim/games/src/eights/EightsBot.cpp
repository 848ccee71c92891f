#include <algorithm>

#include "Eights.hpp"
#include "EightsTable.hpp"

namespace tickwire::games::crazy {
namespace {

/// Long enough for people to follow, and for its cards to come to rest.
constexpr int thinkingTicks = tickRate;

int countOf(Suit suit, const Cards& hand) {
  return static_cast<int>(
      std::ranges::count_if(hand, [&](Card card) { return card.suit == suit && !card.isWild(); }));
}

/// It keeps to its longest suit, and saves its eights for when nothing else will do.
SpriteId choose(const Eights& game, const CardTable& table, const Cards& hand) {
  if (!game.suit) {
    const Suit longest =
        std::ranges::max(suits, {}, [&](Suit suit) { return countOf(suit, hand); });
    return table.suitButtons.at(static_cast<std::size_t>(longest));
  }
  if (hand.empty()) return table.stock;
  const Card best = std::ranges::max(hand, {}, [&](Card card) {
    if (!game.allows(card)) return -1;
    return card.isWild() ? 0 : countOf(card.suit, hand);
  });
  return game.allows(best) ? table.faceOf(best) : table.stock;
}

}  // namespace

/// It looks at no hand but its own.
Input bot(const World& world, Seat seat) {
  const auto& game = world.state<Eights>();
  const Cards& hand = game.hands[seat];
  if (game.winner && game.winner != seat && game.age == thinkingTicks && game.isBot[seat]) {
    return Input::saying(hand.size() == 1 ? "So close!" : "Well played.");
  }
  if (!game.isPlaying() || game.mover != seat || hand.empty() || game.age < thinkingTicks)
    return {};
  // The next card of a hand covers all but this corner.
  const Box box = world.sprite(choose(game, world.state<CardTable>(), hand)).box();
  return Input::clicking(box.min + Vec2{2, 2});
}

}  // namespace tickwire::games::crazy
