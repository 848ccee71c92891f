// A card game, with drawing of its own that gives a secret away or does not.

#include <algorithm>
#include <csignal>

#include "PlantedGames.hpp"

namespace tickwire::planted {
namespace {

struct HeldCard {
  Seat owner{};
  int rank = 1;
  TICKWIRE_FIELDS(owner, rank)
};

struct Deal {
  int drawn = 0;
  /// The newest card of seat 0.
  SpriteId newest{};
  TICKWIRE_FIELDS(drawn, newest)
};

void deal(World& world, Seat seat) {
  const int rank = 1 + world.random().below(13);
  const SpriteId card =
      world.spawn({.position = {40 * rank, 300}, .size = {30, 40}}, HeldCard{seat, rank},
                  SpriteGraphicsComponent{audienceOf(seat)});
  world.setText(card, std::to_string(rank));
  if (seat == Seat{0}) world.state<Deal>().newest = card;
}

/// Up draws a card, and Down throws the seat's oldest away, though never its last.
void playCards(World& world) {
  for (const Seat seat : world.seats()) {
    std::vector<SpriteId> hand = world.all<HeldCard>();
    std::erase_if(hand, [&](SpriteId id) { return world.get<HeldCard>(id).owner != seat; });
    if (world.input(seat).wasPressed(Key::Up) && hand.size() < 5) {
      deal(world, seat);
      ++world.state<Deal>().drawn;
      world.emit(Sound{.id = world.sound("draw"), .audience = audienceOf(seat)});
    } else if (world.input(seat).wasPressed(Key::Down) && hand.size() > 1) {
      world.remove(hand[hand[0] == world.state<Deal>().newest ? 1 : 0]);
    }
  }
}

using Caption = std::function<std::string(const World&)>;

/// Shows everyone a line of text.
class Banner : public DrawingVisitor {
 public:
  explicit Banner(Caption caption) : caption_(std::move(caption)) {}

  void draw(const World& world, const Batch& /*batch*/, Frame& frame) const override {
    const auto row = static_cast<std::uint32_t>(frame.rows());
    const TextId handle{row + 1};
    frame.table.texts[handle] = caption_(world);
    frame.put({.id = {row, 1}, .size = {0, 20}, .look = {.shape = Shape::text, .text = handle}});
  }

 private:
  Caption caption_;
};

Game showing(const std::string& name, const auto& what) {
  const Caption caption = [what](const World& world) { return std::to_string(what(world)); };
  return cardGame(name, caption);
}

SpriteId newestOf(const World& world) { return world.state<Deal>().newest; }

std::string newestText(const World& world) {
  return std::string{world.text(world.sprite(newestOf(world)).look.text)};
}

std::size_t soundsOf(const World& world) {
  return static_cast<std::size_t>(std::ranges::count_if(
      world.echoes().slots(), [](const auto& slot) { return slot.sound != SoundId::none; }));
}

/// Only seat 0 sees its maze.
Game maze() {
  Game game = cardGame("discreet-map");
  game.setup = [setup = game.setup](GameEngine& engine) {
    setup(engine);
    std::vector<std::uint8_t> tiles(64);
    for (std::uint8_t& tile : tiles) tile = engine.world().random().oneIn(2) ? 1 : 0;
    engine.addTileMap({8, tiles, 1}, TextureId::none, 10, SpriteGraphicsComponent{audienceOf({0})});
  };
  return game;
}

/// The score, and a twinkle by forks, are no secrets. Nor is what the invariants fix.
Game discreet() {
  Game game = cardGame("discreet", [](const World& world) {
    const int rank = world.get<HeldCard>(newestOf(world)).rank;
    if (world.sprite(newestOf(world)).position.x != 40 * rank) throw Error("a card is astray");
    return std::to_string(world.state<Deal>().drawn) +
           (world.random().fork(0).oneIn(20) ? "*" : "") +
           std::to_string(world.random().steadyFork(0).below(9)) +
           std::to_string(world.get<HeldCard>(newestOf(world)).owner.index);
  });
  game.invariants = [](const World& world) {
    require(world.get<HeldCard>(newestOf(world)).owner == Seat{0}, "the newest is seat 0's");
  };
  return game;
}

int crashOnStrangeCard(const World& world) {
  const SpriteId card = newestOf(world);
  if (newestText(world) != std::to_string(world.get<HeldCard>(card).rank)) std::raise(SIGSEGV);
  return 0;
}

/// Each seat has a runner, whose viewer predicts it.
Game predicting(const std::string& name, void (*run)(Sprite&, const Input&, const World&)) {
  Game game = cardGame(name);
  game.setup = [run, setup = game.setup](GameEngine& engine) {
    setup(engine);
    for (const Seat seat : engine.world().seats()) {
      engine.addSprite({.size = {9, 9}}, PlayerInputComponent{seat}, SpriteGraphicsComponent{});
    }
    engine.addControl([run](Sprite& sprite, const Input& input, const World& world) {
      run(sprite, input, world);
    });
    engine.predictOwnSprites();
    engine.keepPast(only<PlayerInputComponent>, 20);
  };
  return game;
}

void runByStruct(Sprite& sprite, const Input& input, const World& world) {
  if (input.isDown(Key::Down)) sprite.position.y = world.state<Deal>().drawn;
}

void stumbleOnLag(Sprite& /*sprite*/, const Input& input, const World& /*world*/) {
  if (input.lag >= 13) throw Error("the runner stumbles");
}

}  // namespace

Game cardGame(const std::string& name, const Caption& caption) {
  return {.name = name,
          .leastSeats = 2,
          .mostSeats = 2,
          .controls = {.bindings = {{Key::Up}, {Key::Down}}},
          .sounds = {Clip{"draw", 8000, {1, -1}}},
          .setup =
              [caption](GameEngine& engine) {
                engine.world().state<Deal>();
                for (const Seat seat : engine.world().seats()) deal(engine.world(), seat);
                engine.addVisitor(SimpleDrawingVisitor{});
                if (caption) engine.addVisitor(Banner{caption});
              },
          .step = playCards};
}

std::vector<Game> secretGames() {
  return {
      showing("leaked-id", [](const World& world) { return newestOf(world).index; }),
      showing("leaked-count", [](const World& world) { return world.all<HeldCard>().size(); }),
      cardGame("leaked-text", newestText),
      showing("leaked-sound", soundsOf),
      showing("leaked-chance", [](const World& world) { return Random{world.random()}.below(13); }),
      showing("leaked-input", [](const World& world) { return world.input({0}).isDown(Key::Up); }),
      showing("leaked-field",
              [](const World& world) { return world.get<HeldCard>(newestOf(world)).rank > 6; }),
      maze(),
      discreet(),
      showing("brittle-drawing", crashOnStrangeCard),
      predicting("unpredictable", runByStruct),
      predicting("laggard", stumbleOnLag)};
}

}  // namespace tickwire::planted
