// Crazy Eights. The rules move cards between lists, and EightsTable.cpp shows where they are.

#include "Eights.hpp"

#include <algorithm>
#include <bitset>

#include <tickwire/games/Games.hpp>
#include <tickwire/kit/Seats.hpp>

#include "EightsArt.hpp"
#include "EightsTable.hpp"

namespace tickwire::games {
namespace crazy {
namespace {

constexpr Option<int> handSize{"cards", "How many cards each is dealt", 7, 1, 12};
constexpr int gatherTicks = tickRate;
constexpr int applauseTicks = 4 * tickRate;
constexpr int warningTicks = 3 * tickRate;

void sound(World& world, std::string_view name, Audience audience = Audience::everyone) {
  world.emit(Sound{.id = world.sound(name), .audience = audience, .volume = 0.5});
}

void shuffleStock(World& world, Eights& game) {
  const Cards before = game.stock;
  world.random().shuffle(game.stock);
  for (std::size_t i = 0; i < before.size(); ++i) game.stock[i].blank = before[i].blank;
}

void returnToStock(Eights& game, Cards& cards) {
  while (!cards.empty()) game.stock.push_back(cards.pop_back());
}

/// Once the stock runs out, all but the top of the pile make a new one.
void restock(World& world, Eights& game) {
  if (!game.stock.empty() || game.pile.size() < 2) return;
  const Card top = game.pile.pop_back();
  returnToStock(game, game.pile);
  game.pile = {top};
  shuffleStock(world, game);
}

void draw(World& world, Eights& game, Seat seat) {
  if (!game.stock.empty()) game.hands[seat].push_back(game.stock.pop_back());
  restock(world, game);
}

/// Takes all cards back, for a new deal.
void gather(World& world, Eights& game) {
  returnToStock(game, game.pile);
  for (Cards& hand : game.hands.seat) returnToStock(game, hand);
  shuffleStock(world, game);
  game.winner.reset();
  game.age = 0;
}

void endTurn(World& world, Eights& game) {
  // Seat 1 faces seat 0, so that two players sit opposite.
  constexpr PerSeat<Seat, seatCount> clockwise{{Seat{2}, Seat{3}, Seat{1}, Seat{0}}};
  for (std::size_t tries = 0; tries < seatCount; ++tries) {
    game.mover = clockwise[game.mover];
    if (!game.hands[game.mover].empty()) break;
  }
  game.suit = game.suit.value_or(game.pile.back().suit);
  game.age = 0;
  sound(world, "turn", audienceOf(game.mover));
}

/// Whoever has left gives their cards back, and whoever has none is dealt in: in the middle of a
/// game, with no fewer than anyone holds.
void dealInAndOut(World& world, Eights& game) {
  auto share = static_cast<std::size_t>(world.option(handSize));
  for (const Cards& hand : game.hands.seat) share = std::max(share, hand.size());
  for (const Seat seat : world.seats()) {
    Cards& hand = game.hands[seat];
    if (world.occupant(seat) == Occupant::nobody) {
      if (hand.empty()) continue;
      returnToStock(game, hand);
      shuffleStock(world, game);
    } else if (hand.empty() && game.stock.size() + game.pile.size() > share) {
      while (hand.size() < share) draw(world, game, seat);
      sound(world, "draw");
    }
  }
}

void deal(World& world, Eights& game) {
  dealInAndOut(world, game);
  game.pile = {game.stock.pop_back()};
  game.suit.reset();
  endTurn(world, game);
}

void play(World& world, Eights& game, const Card* held) {
  const Card card = *held;
  Cards& hand = game.hands[game.mover];
  hand.erase(held);
  game.pile.push_back(card);
  game.suit = card.suit;
  game.age = 0;
  restock(world, game);
  sound(world, "play");
  if (hand.empty()) {
    game.winner = game.mover;
    ++game.wins[game.mover];
    world.emit(Result{game.mover, "Winner: " + std::string{world.name(game.mover)}});
    sound(world, "win");
  } else if (card.isWild()) {
    game.suit.reset();
  } else {
    endTurn(world, game);
  }
}

void drawAndPass(World& world, Eights& game) {
  draw(world, game, game.mover);
  sound(world, "draw");
  endTurn(world, game);
}

/// False if pressing that sprite is no move.
bool press(World& world, Eights& game, SpriteId pressed) {
  const auto& table = world.state<CardTable>();
  if (!game.suit) {
    const auto button = std::ranges::find(table.suitButtons, pressed);
    if (button == table.suitButtons.end()) return false;
    game.suit = static_cast<Suit>(button - table.suitButtons.begin());
    endTurn(world, game);
    return true;
  }
  if (pressed == table.stock) {
    drawAndPass(world, game);
    return true;
  }
  const Cards& hand = game.hands[game.mover];
  const Card* card =
      std::ranges::find(hand, pressed, [&](Card each) { return table.faceOf(each); });
  if (card == hand.end() || !game.allows(*card)) return false;
  play(world, game, card);
  return true;
}

void takeTurn(World& world, Eights& game) {
  if (game.hands[game.mover].empty()) return endTurn(world, game);
  for (const SpriteId pressed : pressedBy(world, game.mover)) {
    if (press(world, game, pressed)) return;
    sound(world, "no", audienceOf(game.mover));
  }
  const int left = world.option(turnSeconds) * tickRate - game.age;
  if (left <= 0) return game.suit ? drawAndPass(world, game) : endTurn(world, game);
  if (left <= warningTicks && left % tickRate == 0) sound(world, "hurry", audienceOf(game.mover));
}

void hearChat(World& world, Eights& game) {
  for (const Seat seat : world.seats()) {
    const std::string_view said = world.input(seat).line.text();
    if (said.empty()) continue;
    if (game.chat.full()) game.chat.erase(game.chat.begin());
    ChatLine line = BoundedString<30>::cut(world.name(seat));
    line += ": ";
    line += said;
    game.chat.push_back(line);
    sound(world, "chat", ~audienceOf(seat));
  }
}

void setup(GameEngine& engine) {
  engine.setTargetFPS(tickRate);
  World& world = engine.world();
  auto& game = world.state<Eights>();
  for (const Suit suit : suits) {
    for (std::uint8_t rank = 1; rank <= highestRank; ++rank) {
      game.stock.push_back({rank, suit, static_cast<std::uint8_t>(game.stock.size())});
    }
  }
  shuffleStock(world, game);
  addArt(engine);
  addTable(engine);
  showTable(world, game);
}

void step(World& world) {
  auto& game = world.state<Eights>();
  for (const SeatChange& change : world.events<SeatChange>()) {
    if (kit::displacesBot(change, game.isBot[change.seat]) || change.occupant == Occupant::nobody) {
      game.wins[change.seat] = 0;
    }
  }
  hearChat(world, game);
  ++game.age;
  if (game.winner) {
    if (game.age >= applauseTicks) gather(world, game);
  } else if (world.playerCount() < 2) {
    if (game.isPlaying()) gather(world, game);
    game.age = 0;
  } else if (game.isPlaying()) {
    dealInAndOut(world, game);
    takeTurn(world, game);
  } else if (game.age >= gatherTicks) {
    deal(world, game);
  }
  showTable(world, game);
}

void invariants(const World& world) {
  const auto& game = world.state<Eights>();
  std::bitset<deckSize> faces;
  std::bitset<deckSize> blanks;
  std::size_t count = 0;
  const auto note = [&](const Cards& cards) {
    for (const auto [rank, suit, blank] : cards) {
      require(rank >= 1 && rank <= highestRank && suit <= Suit::diamonds && blank < deckSize,
              "each card is of the deck");
      faces.set(static_cast<std::size_t>(suit) * highestRank + rank - 1);
      blanks.set(blank);
      ++count;
    }
  };
  note(game.stock);
  note(game.pile);
  for (const Cards& hand : game.hands.seat) note(hand);
  require(count == deckSize && faces.all() && blanks.all(), "each card is in one place");
  require(!game.pile.empty() || game.stock.full(), "no card is held before the deal");
  require(!game.stock.empty() || game.pile.size() == 1, "the pile refills the stock");
  require(game.mover.index < seatCount && game.winner.value_or(game.mover) == game.mover,
          "a player is to move, or has won");
  require(game.suit <= Suit::diamonds, "the suit to follow is one of the four");
  require(
      game.age >= 0 && game.age <= std::max(applauseTicks, world.option(turnSeconds) * tickRate),
      "no turn outlasts the timer");
}

}  // namespace
}  // namespace crazy

Game eights() {
  return {.name = "eights",
          .summary = "Crazy Eights: be the first to play all your cards",
          .leastSeats = 2,
          .mostSeats = crazy::seatCount,
          .options = {crazy::handSize, crazy::turnSeconds},
          .controls = {.clicks = true, .line = LineControl{.mostBytes = 80}},
          .setup = crazy::setup,
          .step = crazy::step,
          .invariants = crazy::invariants,
          .bot = crazy::bot};
}

}  // namespace tickwire::games
