#include "EightsTable.hpp"

#include <tickwire/kit/Theme.hpp>

#include "EightsArt.hpp"

namespace tickwire::games::crazy {
namespace {

using kit::drawn;
using kit::label;

constexpr Vec2 screen{1000, 750};
constexpr Vec2 feltSize{740, 750};
constexpr Vec2 middle = half(feltSize);
constexpr Vec2 stockPlace = middle + Vec2{-108, 0};
constexpr Vec2 suitPlace = middle + Vec2{108, 0};
constexpr Color chalk = rgb(0xf2f5ee);
constexpr Color gold = rgb(0xffd76a);
constexpr int timerLength = 120;

/// The lowest layer of each; a card lies one above the card before it.
enum Layer : std::int32_t { stockLayer = 1, handLayer = 60, pileLayer = 120 };

/// Where a seat's cards and name lie.
struct Spot {
  Vec2 hand;
  /// The way in which the cards fan out, and how far at most.
  Vec2 along;
  Fixed span;
  Vec2 name;
};
constexpr PerSeat<Spot, seatCount> spots{
    {Spot{{370, 674}, {1, 0}, 600, {370, 580}}, Spot{{370, 76}, {1, 0}, 600, {370, 158}},
     Spot{{74, 398}, {0, 1}, 290, {74, 160}}, Spot{{666, 398}, {0, 1}, 290, {666, 160}}}};

constexpr std::string_view rules =
    "Be the first with no cards.\n"
    "Match the middle card's suit or rank.\n"
    "An eight is wild, and names a suit.\n"
    "Or draw a card, and pass.";
/// Large enough for a phone.
constexpr Fixed textHeight = 23;

void addPanel(World& world, CardTable& table) {
  constexpr Fixed left = feltSize.x + 18;
  constexpr Fixed width = screen.x - left - 16;
  const auto addText = [&](Fixed y, Fixed height, Fixed lineHeight, Color color,
                           Fixed pivot = -0.5) {
    Sprite text = label({left, y}, {width, height}, color);
    text.look.pivot = {-0.5, pivot};
    return world.spawn(text, drawn, TextStyleComponent{lineHeight});
  };
  world.setText(addText(22, 40, 28, gold), "Crazy Eights");
  world.setText(addText(72, 300, textHeight, chalk), rules);
  world.spawn({.position = {half(feltSize.x + screen.x), 564},
               .size = {screen.x - feltSize.x - 16, 356},
               .look = {.color = kit::panel}},
              drawn);
  world.setText(addText(396, 28, textHeight, kit::dim), "Chat");
  table.chat = addText(732, 300, textHeight, chalk, 0.5);
}

Blank addBlank(World& world, TextureId cards) {
  Sprite card{
      .position = stockPlace, .size = cardSize, .look = {.texture = cards, .frame = backCell}};
  Blank blank;
  blank.back = world.spawn(card, drawn);
  blank.face = world.spawn(card, drawn);
  blank.rank = world.spawn(label({}, {30, 27}, Color::black), drawn,
                           AttachedComponent{blank.face, rankOffset});
  return blank;
}

void showTo(World& world, SpriteId id, Audience audience) {
  world.get<SpriteGraphicsComponent>(id).audience = audience;
}

void showCard(World& world, Card card, Vec2 place, std::int32_t layer, Audience knowers) {
  constexpr std::array ranks{"A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"};
  const Blank blank = world.state<CardTable>().blanks.at(card.blank);
  const Vec2 from = world.sprite(blank.back).position;
  const Vec2 position = squaredLength(place - from) < Wide{1, 1} ? place : lerp(from, place, 0.3);
  for (const SpriteId side : {blank.back, blank.face}) {
    auto sprite = world.edit(side);
    sprite->position = position;
    sprite->layer = layer;
  }
  showTo(world, blank.back, ~knowers);
  showTo(world, blank.face, knowers);
  world.set(blank.face, PressableComponent{Audience::nobody});
  world.setText(blank.rank, ranks.at(card.rank - 1U));
  auto face = world.edit(blank.face);
  face->look.frame = static_cast<std::uint32_t>(card.suit);
  face->look.color = card.isWild() ? rgb(0xffeeb0) : Color::white;
  auto rank = world.edit(blank.rank);
  rank->look.color = inkOf(card.suit);
  rank->layer = layer;
}

void showHand(World& world, const Eights& game, Seat seat) {
  const Spot& spot = spots[seat];
  const int gaps = static_cast<int>(game.hands[seat].size()) - 1;
  const Fixed step = min(76, spot.span / std::max(gaps, 1));
  Vec2 place = spot.hand - spot.along * half(step * gaps);
  std::int32_t layer = handLayer;
  for (const Card card : game.hands[seat]) {
    showCard(world, card, place, layer++, game.winner ? Audience::everyone : audienceOf(seat));
    place += spot.along * step;
    if (!game.isPlaying() || game.mover != seat || !game.suit) continue;
    const SpriteId face = world.state<CardTable>().faceOf(card);
    world.set(face, PressableComponent{audienceOf(seat), game.allows(card)});
    if (!game.allows(card)) world.edit(face)->look.color = rgb(0xa9b4b0);
  }
}

void showCards(World& world, const Eights& game) {
  std::int32_t layer = stockLayer;
  for (const Card card : game.stock) {
    const Fixed depth = Fixed{static_cast<int>(game.stock.size()) - layer} / 8;
    showCard(world, card, stockPlace + Vec2{depth, depth}, layer++, Audience::nobody);
  }
  layer = pileLayer;
  for (const Card card : game.pile) {
    const Vec2 askew{card.blank * 5 % 13 - 6, card.blank * 3 % 11 - 5};
    showCard(world, card, middle + askew, layer++, Audience::everyone);
  }
  for (const Seat seat : world.seats()) showHand(world, game, seat);
}

void showPlayers(World& world, const Eights& game, const CardTable& table) {
  for (const Seat seat : world.seats()) {
    const bool isTaken = world.occupant(seat) != Occupant::nobody;
    const std::string stars = game.wins[seat] == 0 ? "" : " ★" + std::to_string(game.wins[seat]);
    world.setText(table.names[seat], isTaken ? std::string{world.name(seat)} + stars : "Free seat");
    world.edit(table.names[seat])->look.color = !isTaken ? rgb(0xffffff, 50)
                                                : !game.pile.empty() && seat == game.mover ? gold
                                                                                           : chalk;
  }
  const int allowed = world.option(turnSeconds) * tickRate;
  showTo(world, table.timer, game.isPlaying() ? Audience::everyone : Audience::nobody);
  auto timer = world.edit(table.timer);
  const Vec2 place = spots[game.mover].name + Vec2{0, 20};
  if (timer->position != place) timer->jumpTo(place);
  timer->size.x = Fixed{std::max(allowed - game.age, 0)} / allowed * timerLength;
  timer->look.color = 4 * game.age > 3 * allowed ? rgb(0xff6b5e) : gold;
}

std::string statusOf(const World& world, const Eights& game) {
  const std::string mover{world.name(game.mover)};
  if (game.winner) return "Winner: " + mover;
  if (!game.isPlaying())
    return world.playerCount() < 2 ? "Waiting for another player" : "Shuffling";
  return mover + (game.suit ? " to play" : " to choose a suit");
}

std::string_view hintOf(const Eights& game) {
  if (!game.suit) return "Click a suit";
  for (const Card card : game.hands[game.mover]) {
    if (game.allows(card)) return "Your turn: click a bright card";
  }
  return game.stock.empty() ? "Nothing to draw: click its place to pass"
                            : "No match: click the stock to draw";
}

void showChoices(World& world, const Eights& game, const CardTable& table) {
  const Audience mover = game.isPlaying() ? audienceOf(game.mover) : Audience::nobody;
  for (const SpriteId button : table.suitButtons)
    showTo(world, button, game.suit ? Audience::nobody : mover);
  world.set(table.stock, PressableComponent{game.suit ? mover : Audience::nobody, true});
  world.edit(table.stock)->look.color = rgb(0xffffff, game.stock.empty() ? 60 : 255);
  showTo(world, table.suit, game.isPlaying() && game.suit ? Audience::everyone : Audience::nobody);
  world.edit(table.suit)->look.frame = static_cast<std::uint32_t>(game.suit.value_or(Suit{}));
  showTo(world, table.hint, mover);
  world.setText(table.hint, game.isPlaying() ? hintOf(game) : "");
}

}  // namespace

void addTable(GameEngine& engine) {
  engine.setWorldSize(screen);
  engine.setBackground(kit::backdrop);
  World& world = engine.world();
  auto& table = world.state<CardTable>();
  world.spawn({.position = middle, .size = feltSize, .look = {.texture = world.texture("felt")}},
              drawn);
  addPanel(world, table);

  const TextureId cards = world.texture("cards");
  for (Blank& blank : table.blanks) blank = addBlank(world, cards);
  table.stock = world.spawn({.position = stockPlace,
                             .size = cardSize,
                             .look = {.texture = cards, .frame = backCell},
                             .layer = handLayer - 1},
                            drawn);
  Sprite chip{.position = suitPlace, .size = {64, 64}, .look = {.texture = world.texture("chips")}};
  table.suit = world.spawn(chip, drawn);
  chip.position = middle + Vec2{-114, -120};
  for (SpriteId& button : table.suitButtons) {
    button = world.spawn(chip, drawn, PressableComponent{.lifts = true});
    chip.position.x += 76;
    ++chip.look.frame;
  }

  for (const Seat seat : world.seats())
    table.names[seat] = world.spawn(label(spots[seat].name, {136, 21}, chalk), drawn);
  table.timer = world.spawn({.size = {timerLength, 5}}, drawn);
  table.status = world.spawn(label(middle + Vec2{0, 102}, {440, 24}, chalk), drawn);
  table.hint = world.spawn(label(middle + Vec2{0, 136}, {440, 19}, gold), drawn);
  engine.addVisitor(SimpleDrawingVisitor{});
}

void showTable(World& world, const Eights& game) {
  const auto& table = world.state<CardTable>();
  showCards(world, game);
  showPlayers(world, game, table);
  showChoices(world, game, table);
  world.setText(table.status, statusOf(world, game));
  std::string chat;
  for (const ChatLine& line : game.chat) chat.append(chat.empty() ? "" : "\n").append(line);
  world.setText(table.chat, chat);
}

}  // namespace tickwire::games::crazy
