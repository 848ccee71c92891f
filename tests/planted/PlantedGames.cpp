#include "PlantedGames.hpp"

#include <chrono>
#include <csignal>
#include <cstdlib>
#include <ctime>
#include <map>
#include <thread>

namespace tickwire::planted {
namespace {

constexpr Option<int> delay{"delay", "Ticks before the lock works", 0, 0, 1'000'000};

struct Vault {
  /// How many keys of the combination seat 0 has pressed in a row.
  std::uint32_t progress = 0;
  int openings = 0;
  std::uint32_t tally = 0;
  Vec2 lastClick{};
  Vec2 pointer{};
  int heat = 0;
  TICKWIRE_FIELDS(progress, openings, tally, lastClick, pointer)
};

/// A sprite that a seat moves.
struct Walker {
  int steps = 0;
  TICKWIRE_FIELDS(steps)
};

void walk(Sprite& sprite, Walker& walker, const Input& input) {
  sprite.position.x += input.axis(Key::Left, Key::Right);
  walker.steps += input.axis(Key::Left, Key::Right) != 0 ? 1 : 0;
}

void setup(GameEngine& engine) {
  engine.world().state<Vault>();
  for (const Seat seat : engine.world().seats()) {
    engine.addSprite(
        {.size = {8, 8}, .look = {.shape = Shape::text, .text = engine.world().nameText(seat)}},
        Walker{}, PlayerInputComponent{seat}, SpriteGraphicsComponent{});
  }
  engine.addControl(walk);
  engine.addVisitor(SimpleDrawingVisitor{});
}

void step(World& world) {
  auto& vault = world.state<Vault>();
  const Input& input = world.input({0});
  for (const Vec2 click : input.clicks) vault.lastClick = click;
  vault.pointer = input.pointer;
  if (!input.pressed.any() || world.tick().count < world.option(delay)) return;
  vault.progress = input.wasPressed(combination.at(vault.progress)) ? vault.progress + 1 : 0;
  if (vault.progress < combination.size()) return;
  vault.progress = 0;
  ++vault.openings;
  world.emit(Result{Seat{0}, "Open"});
}

Game sound(const std::string& name, const std::function<void(World&, Vault&)>& extra = {}) {
  return {.name = name,
          .leastSeats = 2,
          .mostSeats = 2,
          .options = {delay},
          .controls = {.bindings = {{Key::Up}, {Key::Down}, {Key::Left}, {Key::Right, {}, Key::D}},
                       .clicks = true,
                       .pointer = true},
          .setup = setup,
          .step =
              [extra](World& world) {
                step(world);
                if (extra) extra(world, world.state<Vault>());
              },
          .bot = [](const World&, Seat) { return Input::holding(Key::Right); }};
}

Game onOpening(const std::string& name, void (*misbehave)()) {
  return sound(name, [misbehave](World& /*world*/, const Vault& vault) {
    if (vault.openings > 0) misbehave();
  });
}

/// Misbehaves from tick 90 on in a room where "Poison" has the first seat.
Game onPoison(const std::string& name, void (*misbehave)()) {
  return sound(name, [misbehave](World& world, const Vault& /*vault*/) {
    if (world.tick() >= Tick{90} && world.name({0}) == "Poison") misbehave();
  });
}

template <class V>
Game withVisitor(const std::string& name) {
  Game game = sound(name);
  game.setup = [](GameEngine& engine) {
    setup(engine);
    engine.addVisitor(V{});
  };
  return game;
}

struct StaticCounter : SpriteVisitor<StaticCounter> {
  void visit(Sprite& sprite) const {
    static int visits = 0;
    if (++visits % 501 == 0) sprite.angle += 1;
  }
};

struct MutableMember : SpriteVisitor<MutableMember> {
  mutable int visits = 0;
  void visit(Sprite& sprite) const {
    if (++visits == 100) sprite.angle += 1;
  }
};

void readClock(World& world, Vault& vault) {
  if (!world.input({0}).wasPressed(Key::Down)) return;
  using namespace std::chrono;
  const auto now = duration_cast<microseconds>(steady_clock::now().time_since_epoch());
  vault.tally = static_cast<std::uint32_t>(now.count());
}

void readCoarseClock(World& world, Vault& vault) {
  if (world.tick() == Tick{1}) vault.tally = static_cast<std::uint32_t>(std::time(nullptr));
}

/// Running a tick twice leaves this static as running it once does.
void rememberInAStatic(World& world, Vault& vault) {
  static bool wasClicked = false;
  wasClicked = wasClicked || !world.input({0}).clicks.empty();
  vault.tally = wasClicked ? 1 : 0;
}

void useUnlistedField(World& world, Vault& vault) {
  if (world.input({0}).wasPressed(Key::Up) && ++vault.heat == 20) ++vault.tally;
}

void iterateByAddress(World& world, Vault& vault) {
  std::map<std::unique_ptr<SpriteId>, Fixed> places;
  for (const SpriteId id : world.all<Walker>()) {
    places.emplace(std::make_unique<SpriteId>(id), world.sprite(id).position.x);
  }
  vault.tally = places.begin()->first->index;
}

Game rareRule() {
  Game game = sound("rare-rule");
  game.invariants = [](const World& world) {
    require(world.state<Vault>().openings == 0, "the vault stays shut");
  };
  return game;
}

Game leaver() {
  Game game = sound("leaver");
  game.invariants = [](const World& world) {
    require(world.occupant({1}) != Occupant::away, "nobody drops");
  };
  return game;
}

Game crashingBot() {
  Game game = sound("bot-abort");
  game.bot = [](const World& world, Seat) -> Input {
    if (world.state<Vault>().progress == 3) std::abort();
    return {};
  };
  return game;
}

Game crashingSetup() {
  Game game = sound("setup-abort");
  game.setup = [](GameEngine&) { std::abort(); };
  return game;
}

/// Refuses every delay but its default.
Game picky() {
  Game game = sound("picky");
  game.setup = [](GameEngine& engine) {
    if (engine.world().option(delay) != 0) throw Error("no delay, please");
    setup(engine);
  };
  return game;
}

/// Makes its slip once a walker has taken ten steps.
Game slipping(const std::string& name, void (*slip)(World&, SpriteId walker)) {
  return sound(name, [slip](World& world, const Vault& /*vault*/) {
    for (const SpriteId id : world.all<Walker>()) {
      if (world.get<Walker>(id).steps >= 10) slip(world, id);
    }
  });
}

void editTwice(World& world, SpriteId id) {
  SpriteEdit sprite = world.edit(id);
  sprite->velocity.x += 1;
  world.edit(id)->velocity.x += 2;
}

void keepReference(World& world, SpriteId id) {
  Vec2& velocity = world.edit(id)->velocity;
  velocity.x += 1;
}

void readUnboundKey(World& world, SpriteId /*id*/) {
  world.state<Vault>().tally += world.input({0}).isDown(Key::E) ? 1U : 0U;
}

void squareDistance(World& world, SpriteId id) {
  const Fixed far = world.get<Walker>(id).steps * 20;
  world.state<Vault>().tally += far * far < 100 ? 1U : 0U;
}

void scaleTimer(World& world, SpriteId id) {
  const Fixed timer = world.get<Walker>(id).steps * 9;
  world.edit(id)->size.x = timer * 400 / 900;
}

void shareAmongNone(World& world, SpriteId id) {
  world.edit(id)->size.x = Fixed{100} / (world.get<Walker>(id).steps - 10);
}

void drawBackward(World& world, SpriteId id) {
  world.edit(id)->size.x = world.random().between(10, 5);
}

struct Boost : SpriteVisitor<Boost> {
  void visit(Sprite& sprite) const { sprite.size *= 2; }
};

void hideText(World& world, SpriteId id) { world.edit(id)->look.shape = Shape::box; }

void crownNobody(World& world, SpriteId /*id*/) { world.emit(Result{Seat{2}, "Third"}); }

struct Alarm {};

struct Guard : SpriteVisitor<Guard, Walker> {
  void visit(Sprite& sprite, const World& world) const {
    if (!world.events<Alarm>().empty()) sprite.angle += 1;
  }
};

Game lateEvent() {
  Game game = slipping("late-event", [](World& world, SpriteId) { world.emit(Alarm{}); });
  game.setup = withVisitor<Guard>({}).setup;
  return game;
}

Game earlyEvent() {
  Game game = sound("setup-event");
  game.setup = [](GameEngine& engine) {
    setup(engine);
    engine.world().emit(Alarm{});
  };
  return game;
}

Game undeclaredClicks() {
  Game game = sound("undeclared-clicks");
  game.controls.clicks = false;
  return game;
}

Game openSecret() {
  Game game = slipping("open-secret", [](World& world, SpriteId id) {
    world.set(id, SpriteGraphicsComponent{audienceOf({0})});
  });
  game.predictable = true;
  return game;
}

void dawdle() { std::this_thread::sleep_for(std::chrono::milliseconds{50}); }

void spin() {
  for (volatile bool forever = true; forever;) continue;
}

/// Stands for a change of rules between two runs of the program.
void worsen() {
  const char* how = std::getenv("WORSEN");
  if (how != nullptr) std::string_view{how} == "spin" ? spin() : std::abort();
}

}  // namespace

std::vector<Game> games() {
  std::vector<Game> all{
      sound("sound"),
      picky(),
      withVisitor<StaticCounter>("static-counter"),
      withVisitor<MutableMember>("mutable-member"),
      sound("wall-clock", readClock),
      sound("coarse-clock", readCoarseClock),
      sound("static-flag", rememberInAStatic),
      sound("unlisted-field", useUnlistedField),
      sound("pointer-order", iterateByAddress),
      slipping("two-edits", editTwice),
      slipping("kept-reference", keepReference),
      slipping("unbound-key", readUnboundKey),
      slipping("unshown-text", hideText),
      slipping("absent-winner", crownNobody),
      slipping("big-product", squareDistance),
      slipping("big-factor", scaleTimer),
      slipping("zero-divisor", shareAmongNone),
      slipping("reversed-range", drawBackward),
      withVisitor<Boost>("big-vector"),
      lateEvent(),
      earlyEvent(),
      undeclaredClicks(),
      openSecret(),
      rareRule(),
      leaver(),
      onOpening("throw", [] { throw std::out_of_range("slot 7 is out of range"); }),
      onOpening("segfault", [] { std::raise(SIGSEGV); }),
      onOpening("abort", [] { std::abort(); }),
      onOpening("exit", [] { std::_Exit(0); }),
      onOpening("spin", spin),
      onOpening("sleep", [] { std::this_thread::sleep_for(std::chrono::minutes{5}); }),
      onOpening("worsening", worsen),
      onPoison("poison-crash", [] { std::raise(SIGSEGV); }),
      onPoison("poison-hang", spin),
      onPoison("poison-slow", dawdle),
      crashingBot(),
      crashingSetup()};
  for (Game& game : secretGames()) all.push_back(std::move(game));
  return all;
}

}  // namespace tickwire::planted
