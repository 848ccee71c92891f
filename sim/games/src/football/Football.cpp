#include "Football.hpp"

#include <fmt/format.h>

#include <tickwire/kit/Kit.hpp>

#include "FootballArt.hpp"

namespace tickwire::games {
namespace {

using namespace kit;
using Phase = Football::Phase;

constexpr Option<int> goalsToWin{"goals", "Goals that win a game", 5, 1, 99};

constexpr int second = 60;
constexpr int patience = 12 * second;
constexpr Fixed runSpeed = 2.4;
constexpr Fixed jumpSpeed = 6.9;
constexpr Fixed kickSpeed = 6.2;
constexpr Fixed topBallSpeed = 9;
constexpr std::array teamNames{"Blue", "Orange"};

struct Ball {};
struct Solid {};

/// The ball or a player, and where it is at the kick-off.
struct OnPitch {
  Vec2 spot{};
  TICKWIRE_FIELDS(spot)
};
struct Goal {
  std::uint32_t team = 0;
  TICKWIRE_FIELDS(team)
};
/// It swings about its middle.
struct Platform {
  Vec2 middle{};
  Vec2 swing{};
  int period = 1;
  int age = 0;
  TICKWIRE_FIELDS(middle, swing, period, age)
};

struct Swing : SpriteVisitor<Swing> {
  void visit(Sprite& sprite, Platform& platform) const {
    platform.age = (platform.age + 1) % platform.period;
    const Fixed angle = Fixed{platform.age} / platform.period * 360;
    sprite.velocity = platform.middle + platform.swing * sin(angle) - sprite.position;
  }
};

/// Only its look spins.
struct Roll : SpriteVisitor<Roll> {
  void visit(Sprite& ball) const {
    ball.velocity *= 0.996;
    if (length(ball.velocity) > topBallSpeed)
      ball.velocity = normalized(ball.velocity) * topBallSpeed;
    ball.angle = normalizeAngle(ball.angle + ball.velocity.x * 7);
  }
};

void steer(Sprite& sprite, Footballer& player, WalkerComponent& walker, World& world,
           const Input& input) {
  const Vec2 stick = input.sticks.left;
  if (abs(stick.x) > 0.2) player.facing = sign(stick.x);
  if (world.state<Football>().phase == Phase::kickOff) return;
  sprite.velocity.x =
      lerp(sprite.velocity.x, stick.x * runSpeed, walker.isGrounded() ? Fixed{0.3} : Fixed{0.12});
  walker.dropsThrough = stick.y > 0.6;

  player.grace = walker.isGrounded() ? 5 : std::max(player.grace - 1, 0);
  player.wish = input.wasPressed(Key::Up) ? 6 : std::max(player.wish - 1, 0);
  if (player.wish > 0 && player.grace > 0) {
    player.wish = player.grace = 0;
    sprite.velocity.y = -jumpSpeed;
    world.emit(Sound{.id = world.sound("jump"), .place = sprite.position, .volume = 0.3});
  }
  // A short press makes a low jump.
  if (sprite.velocity.y < 0 && !input.isDown(Key::Up)) sprite.velocity.y *= 0.9;

  player.kick = std::max(player.kick - 1, 0);
  if (player.kick > 0 || !input.wasPressed(Key::Enter)) return;
  player.kick = Footballer::kickTicks;
  player.hasStruck = false;
}

SpriteId addPlayer(GameEngine& engine, Seat seat, Vec2 feet) {
  World& world = engine.world();
  const Vec2 spot = feet - Vec2{0, 12};
  const TextureId strip = world.texture(teamNames.at(Football::teamOf(seat)));
  const SpriteId player = engine.addSprite(
      {.position = spot, .size = {20, 24}, .look = {.texture = strip}, .layer = 10}, drawn,
      SimplePhysicsComponent{6}, BoxColliderComponent{{10, 22}, {0, 1}}, WalkerComponent{},
      Footballer{Football::forward(seat)}, OnPitch{spot}, AIInputComponent{seat});
  Sprite name = label({}, {60, 7}, seatColors[Seat{seat.index % 2}], world.nameText(seat));
  name.layer = 12;
  engine.addSprite(name, drawn, AttachedComponent{player, {0, -18}});
  return player;
}

void addPitch(GameEngine& engine, Football& game) {
  World& world = engine.world();
  const TiledMap level = addTiledMap(engine, "pitch.tmx", Solid{});
  engine.setWorldSize(level.bounds.size());

  engine.addSprite({.position = level.bounds.center(),
                    .size = level.bounds.size(),
                    .look = {.texture = world.texture("stadium")},
                    .layer = -1},
                   drawn);
  for (const TiledObject& wall : level.objectsOf("wall")) engine.addSprite(wall.sprite, Solid{});
  for (const TiledObject& goal : level.objectsOf("goal"))
    engine.addSprite(goal.sprite, Goal{goal.properties.get<bool>("left") ? 0U : 1U});
  for (const TiledObject& each : level.objectsOf("platform")) {
    const TiledProperties& given = each.properties;
    const int seconds = given.get<int>("seconds");
    require(seconds > 0, "each platform of the map takes some seconds");
    Sprite sprite = each.sprite;
    sprite.look = {.texture = world.texture("platform")};
    engine.addSprite(sprite, drawn, moving, Solid{}, OneWayComponent{},
                     Platform{sprite.position,
                              {given.get<Fixed>("across", 0), given.get<Fixed>("down", 0)},
                              seconds * second});
  }
  for (const Seat seat : world.seats()) {
    const Vec2 feet = level.object(fmt::format("seat {}", seat.index)).sprite.position;
    game.players[seat] = addPlayer(engine, seat, feet);
  }
  const Vec2 spot = level.object("ball").sprite.position;
  game.ball = engine.addSprite(
      {.position = spot, .size = {12, 12}, .look = {.texture = world.texture("ball")}, .layer = 11},
      drawn, moving, CircleColliderComponent{}, MaterialComponent{.bounce = 0.7, .friction = 0.06},
      OnPitch{spot}, Ball{});
}

void setup(GameEngine& engine) {
  auto& game = engine.world().state<Football>();
  engine.setTargetFPS(second);
  engine.setBackground(backdrop);
  addFootballArt(engine);
  addPitch(engine, game);
  const auto addLabel = [&](Fixed y, Fixed height, Color color) {
    Sprite text = label({engine.world().bounds().center().x, y}, {440, height}, color);
    text.layer = 20;
    return engine.addSprite(text, drawn);
  };
  game.score = addLabel(18, 20, Color::white);
  game.headline = addLabel(56, 28, rgb(0xffe066));
  game.hint = addLabel(262, 9, Color::white);

  engine.addControl(steer);
  engine.addVisitor(Swing{});
  engine.addVisitor(GravityVisitor{0.3}, only<Footballer>);
  engine.addVisitor(GravityVisitor{0.13}, only<Ball>);
  engine.addVisitor(Roll{}, only<Ball>);
  engine.addVisitor(ForceVisitor{});
  engine.addVisitor(BodyCollisionVisitor{only<OnPitch>, only<Solid>});
  engine.addVisitor(SimpleDrawingVisitor{});
}

void enter(World& world, Football& game, Phase phase, int ticks, std::string_view headline = {}) {
  game.phase = phase;
  game.pause = ticks;
  world.setText(game.headline, headline);
  world.setText(game.score, fmt::format("{} : {}", game.goals[0], game.goals[1]));
  world.setText(game.hint, phase == Phase::kickOff
                               ? "Run with the arrows. Up jumps, Down drops, Space kicks"
                               : "");
}

void returnToSpot(World& world, SpriteId id) {
  SpriteEdit sprite = world.edit(id);
  sprite->jumpTo(world.get<OnPitch>(id).spot);
  sprite->velocity = {};
}

void dropBall(World& world, Football& game) {
  returnToSpot(world, game.ball);
  world.edit(game.ball)->velocity = {world.random().between(-0.5, 0.5), -2};
  world.emit(Sound{.id = world.sound("whistle"), .volume = 0.4});
  enter(world, game, Phase::playing, patience);
}

void kickOff(World& world, Football& game) {
  if (std::ranges::max(game.goals) == world.option(goalsToWin)) game.goals = {};
  for (const SpriteId id : world.all<OnPitch>()) returnToSpot(world, id);
  for (const Seat seat : world.seats())
    world.set(game.players[seat], Footballer{Football::forward(seat)});
  enter(world, game, Phase::kickOff, 3 * second / 2, "Ready");
}

/// The ball goes mostly ahead and up, and partly straight away from the player.
void strike(World& world, Football& game, SpriteId id) {
  auto& player = world.get<Footballer>(id);
  if (player.kick < Footballer::kickTicks / 2 || player.hasStruck) return;
  const Sprite sprite = world.sprite(id);
  const Vec2 foot = sprite.position + Vec2{6 * player.facing, 2};
  if (!SpriteQuery{world, only<Ball>}.nearest(foot, Football::kickReach)) return;
  SpriteEdit ball = world.edit(game.ball);
  const Vec2 aim =
      lerp(Vec2{player.facing, -0.8}, normalized(ball->position - sprite.position), 0.3);
  ball->velocity = normalized(aim) * kickSpeed + Vec2{half(sprite.velocity.x), 0};
  player.hasStruck = true;
  if (game.phase == Phase::playing) game.pause = patience;
  world.emit(Sound{world.sound("kick"), foot});
}

void play(World& world, Football& game) {
  const auto goal = SpriteQuery{world, only<Goal>}.at(world.sprite(game.ball).position);
  if (!goal) return;
  const Seat scorer = opponentOf({world.get<Goal>(*goal).team});
  const int goals = ++game.goals.at(scorer.index);
  world.emit(Sound{world.sound("cheer")});
  if (goals < world.option(goalsToWin))
    return enter(world, game, Phase::cheering, 2 * second, "GOAL!");
  const std::string summary = fmt::format("{} wins {}-{}", teamNames.at(scorer.index), goals,
                                          game.goals.at(opponentOf(scorer).index));
  world.emit(Result{scorer, summary});
  enter(world, game, Phase::cheering, 5 * second, summary);
}

void step(World& world) {
  auto& game = world.state<Football>();
  for (const auto& [seat, occupant, name] : world.events<SeatChange>()) {
    if (occupant == Occupant::nobody || occupant == Occupant::away) {
      world.set(game.players[seat], AIInputComponent{seat});
    } else {
      world.set(game.players[seat], PlayerInputComponent{seat});
    }
  }
  for (const SpriteId player : game.players.seat) strike(world, game, player);
  showFootball(world);
  const bool isTime = --game.pause <= 0;
  switch (game.phase) {
    case Phase::waiting:
      returnToSpot(world, game.ball);
      if (world.playerCount() > 0) return kickOff(world, game);
      return enter(world, game, Phase::waiting, 0, "FOOTBALL");
    case Phase::kickOff:
      return isTime ? dropBall(world, game) : returnToSpot(world, game.ball);
    case Phase::playing:
      return isTime ? dropBall(world, game) : play(world, game);
    case Phase::cheering:
      if (isTime) kickOff(world, game);
  }
}

void invariants(const World& world) {
  const auto& game = world.state<Football>();
  for (const int goals : game.goals)
    require(goals >= 0 && goals <= world.option(goalsToWin), "scores stop at the target");
  require(game.pause >= 0, "no pause is overdue");
  for (const SpriteId id : world.all<Platform>()) {
    const auto& platform = world.get<Platform>(id);
    require(platform.age >= 0 && platform.age < platform.period, "platforms keep their period");
  }
  for (const SpriteId id : world.all<OnPitch>()) {
    require(world.bounds().contains(world.sprite(id).position), "all stay in the stadium");
    require(length(world.sprite(id).velocity) < 40, "nothing is flung away");
  }
}

}  // namespace

Game makeFootball() {
  return {.name = "football",
          .summary = "Two a side, with slopes and platforms; bots fill the teams",
          .leastSeats = 2,
          .mostSeats = Football::seats,
          .options = {goalsToWin},
          .controls = {.bindings = {{Key::Up, "Jump", Key::W, Key::PadA},
                                    {Key::Enter, "Kick", Key::Space, Key::PadX}},
                       .sticks = {.left = "Run, and drop"}},
          .predictable = true,
          .setup = setup,
          .step = step,
          .invariants = invariants,
          .bot = footballBot};
}

}  // namespace tickwire::games
