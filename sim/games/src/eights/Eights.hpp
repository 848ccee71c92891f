#pragma once

#include <tickwire/sim/Game.hpp>

namespace tickwire::games::crazy {

inline constexpr int tickRate = 30;
inline constexpr std::size_t seatCount = 4;
inline constexpr std::size_t deckSize = 52;
inline constexpr int highestRank = 13;
inline constexpr int wildRank = 8;
inline constexpr Option<int> turnSeconds{"seconds", "How long a turn may take", 20, 3, 600};

enum class Suit : std::uint8_t { spades, hearts, clubs, diamonds };
inline constexpr std::array suits{Suit::spades, Suit::hearts, Suit::clubs, Suit::diamonds};

struct Card {
  /// An ace is 1, and a king 13.
  std::uint8_t rank = 1;
  Suit suit{};
  /// Which of the table's cards shows it. Viewers can follow that as it moves, so a shuffle
  /// changes it.
  std::uint8_t blank = 0;
  TICKWIRE_FIELDS(rank, suit, blank)

  bool isWild() const { return rank == wildRank; }
};

/// The last is on top.
using Cards = BoundedList<Card, deckSize>;
using ChatLine = BoundedString<112>;

struct Eights {
  Cards stock{};
  /// Empty until the cards are dealt.
  Cards pile{};
  PerSeat<Cards, seatCount> hands{};
  /// The suit to follow. None while the mover, having played an eight, chooses it.
  std::optional<Suit> suit{};
  /// So that seat 0 opens.
  Seat mover{3};
  /// Ticks since the turn, or the pause, began.
  int age = 0;
  std::optional<Seat> winner{};
  PerSeat<std::uint32_t, seatCount> wins{};
  PerSeat<bool, seatCount> isBot{};
  BoundedList<ChatLine, 8> chat{};
  TICKWIRE_FIELDS(stock, pile, hands, suit, mover, age, winner, wins, isBot, chat)

  bool isPlaying() const { return !pile.empty() && !winner; }
  bool allows(Card card) const {
    return suit && (card.isWild() || card.suit == suit || card.rank == pile.back().rank);
  }
};

Input bot(const World& world, Seat seat);

}  // namespace tickwire::games::crazy
