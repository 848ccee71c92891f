#include "Tanks.hpp"

#include <algorithm>

#include <fmt/format.h>

#include <tickwire/games/Games.hpp>
#include <tickwire/kit/Kit.hpp>

#include "TanksArt.hpp"
#include "TanksLookout.hpp"
#include "TanksMap.hpp"

namespace tickwire::games {
namespace {

using namespace kit;

constexpr Option<int> points{"points", "Kills that win a round", 10, 1, 99};

constexpr int second = 60;
constexpr Fixed tileSize = 48;
constexpr Vec2 barSize{36, 4};
constexpr PerSeat<std::string_view, 8> colorNames{
    {"blue", "orange", "green", "pink", "violet", "yellow", "teal", "white"}};
constexpr SpriteGraphicsComponent unseen{Audience::nobody};

struct Solid {};
/// Shown only to those who have it in sight.
struct Fogged {};
struct Start {};
struct Bullet {
  Seat owner{};
  TICKWIRE_FIELDS(owner)
};

/// An event. Who else hears a shot is a secret, so the step works that out.
struct Shot {
  Seat shooter{};
  Vec2 place{};
};

/// A visitor and not part of the step, so that a player sees their own bullet end in time.
struct EndBullets : Visitor {
  bool isPredicted() const override { return true; }
  void visitBatch(World& world, const Batch& /*batch*/) const override {
    for (const Hit& hit : RayCastCollisionVisitor::getHits(world, only<Bullet>, only<Solid>))
      world.remove(hit.mover);
  }
};

void play(World& world, std::string_view sound, Vec2 place, Audience among = Audience::everyone) {
  world.emit(Sound{world.sound(sound), place, TanksLookout{world}.witnessesOf(place) & among});
}

void explode(World& world, Vec2 place, Fixed size, std::uint32_t ticksEach) {
  world.spawn(
      {.position = place,
       .size = {size, size},
       .look = {.texture = world.texture("blast")},
       .layer = Tanks::blastLayer},
      unseen, Fogged{},
      AnimationComponent{.count = Tanks::blastCells, .ticksEach = ticksEach, .loops = false});
}

void drive(Sprite& hull, const Input& input) {
  const Vec2 wish{input.axis(Key::A, Key::D), input.axis(Key::W, Key::S)};
  const bool drives = wish != Vec2{};
  hull.velocity += ((drives ? direction(angleOf(wish)) * 3.2 : Vec2{}) - hull.velocity) / 4;
  if (!drives) return;
  hull.angle = turnToward(hull.angle, angleOf(wish), 12);
  hull.look.frame = (hull.look.frame + 1) % 3;
}

void shoot(const Sprite& hull, Tank& tank, const Input& input, World& world) {
  const Fixed aim = angleOf(input.pointer - hull.position);
  world.edit(tank.turret)->angle = aim;
  if (tank.rapidFire > 0) --tank.rapidFire;
  if (tank.reload > 0) --tank.reload;
  if (tank.reload > 0 || !input.isDown(Key::MouseLeft)) return;
  tank.reload = tank.rapidFire > 0 ? 10 : 26;
  world.spawn({.position = hull.position + direction(aim) * 34,
               .velocity = direction(aim) * Tanks::bulletSpeed,
               .size = {7, 7},
               .look = {Shape::ellipse, Tanks::colors[tank.seat]},
               .layer = Tanks::blastLayer},
              SpriteGraphicsComponent{audienceOf(tank.seat)}, moving, Fogged{}, Bullet{tank.seat});
  world.emit(Sound{world.sound("shot"), hull.position, audienceOf(tank.seat)});
  world.emit(Shot{tank.seat, hull.position});
}

void addLandmarks(World& world) {
  std::uint32_t pickups = 0;
  for (std::size_t row = 0; row < tanksMap.size(); ++row) {
    for (std::size_t column = 0; column < tanksMap[row].size(); ++column) {
      const Vec2 place = (Vec2{column, row} + Vec2{0.5, 0.5}) * tileSize;
      if (tanksMap[row][column] == 'S') world.spawn({.position = place}, Start{});
      if (tanksMap[row][column] != 'P') continue;
      const std::uint32_t kind = pickups++ % 2;
      world.spawn({.position = place,
                   .size = {28, 28},
                   .look = {.texture = world.texture("pickups"), .frame = kind},
                   .layer = Tanks::pickupLayer},
                  unseen, Fogged{}, Pickup{Pickup::Kind{kind}});
    }
  }
}

void setup(GameEngine& engine) {
  World& world = engine.world();
  auto& tanks = world.state<Tanks>();
  engine.setWorldSize(Tanks::screen);
  engine.setBackground(backdrop);
  engine.setScene(LayeredScene{Tanks::layerCount});
  addTanksArt(engine);
  world.declare<AttachedComponent>();

  tanks.map = engine.addTileMap(TileMap::fromText(tanksMap, ".SP", "#"), world.texture("tiles"),
                                tileSize, drawn, Walls{}, Solid{});
  addLandmarks(world);
  addTanksScoreboard(world, tanks);
  const Sprite map = world.sprite(tanks.map);
  engine.addSprite({.position = map.position},
                   CameraComponent{Audience::spectators, Tanks::screen.y / map.size.y});
  for (const Seat seat : world.seats()) {
    tanks.players[seat].camera =
        engine.addSprite({.position = map.position}, CameraComponent{audienceOf(seat)});
  }
  engine.addSprite({.position = half(Tanks::screen),
                    .size = {Tanks::screen.x, Tanks::screen.x},
                    .look = {.texture = world.texture("fog"), .space = Space::screen},
                    .layer = Tanks::fogLayer},
                   SpriteGraphicsComponent{~Audience::spectators});

  engine.predictOwnSprites();
  engine.share(only<Solid>);
  engine.keepPast(only<Tank>, second * 2 / 5);
  engine.addControl(drive);
  engine.addControl(shoot);
  engine.addVisitor(RayCastCollisionVisitor{only<Bullet>, only<Solid>}.asOwnerSaw());
  engine.addVisitor(EndBullets{});
  engine.addVisitor(ForceVisitor{});
  engine.addVisitor(SolidCollisionVisitor{only<Tank>, only<Solid>, Response::slide});
  engine.addVisitor(BoundingBoxCollisionVisitor{only<Pickup>, only<Tank>});
  engine.addVisitor(AnimationVisitor{});
  engine.addVisitor(SimpleDrawingVisitor{});
}

/// Asked at each use, as a state from elsewhere can lose its last one in play.
std::vector<SpriteId> startsOf(const World& world) {
  std::vector<SpriteId> starts = world.all<Start>();
  require(!starts.empty(), "tanks have somewhere to start");
  return starts;
}

/// The start that is furthest from any tank.
Vec2 safestStart(const World& world, const Tanks& tanks) {
  const auto room = [&](SpriteId start) {
    Wide least = squared(worldLimit);
    for (const Tanks::Player& other : tanks.players.seat) {
      if (!world.contains(other.tank)) continue;
      least = std::min(
          least, squaredLength(world.sprite(other.tank).position - world.sprite(start).position));
    }
    return least;
  };
  return world.sprite(std::ranges::max(startsOf(world), {}, room)).position;
}

void spawnTank(World& world, Tanks& tanks, Seat seat) {
  const Color color = Tanks::colors[seat];
  const SpriteId hull = world.spawn({.position = safestStart(world, tanks),
                                     .size = {36, 36},
                                     .look = {.color = color, .texture = world.texture("hull")},
                                     .layer = Tanks::hullLayer},
                                    SpriteGraphicsComponent{audienceOf(seat)}, moving, Fogged{},
                                    Solid{}, PlayerInputComponent{seat});
  const auto attach = [&](Vec2 offset, Vec2 size, const Look& look) {
    return world.spawn({.size = size, .look = look, .layer = Tanks::turretLayer},
                       SpriteGraphicsComponent{}, AttachedComponent{hull, offset});
  };
  attach({0, -42}, {120, 13}, {Shape::text, color, {}, world.nameText(seat)});
  world.set(hull,
            Tank{.seat = seat,
                 .turret = attach(
                     {}, {44, 44},
                     {.color = color, .texture = world.texture("turret"), .pivot = {0, 0.25}}),
                 .healthBar = attach({-half(barSize.x), -30}, barSize,
                                     {.color = color, .pivot = alignLeft})});
  tanks.players[seat].tank = hull;
  world.set(tanks.players[seat].camera, AttachedComponent{hull});
}

void setHealth(World& world, Tank& tank, int health) {
  tank.health = health;
  world.edit(tank.healthBar)->size.x = barSize.x * health / Tanks::fullHealth;
}

/// The camera stays where the tank was.
void destroyTank(World& world, Tanks::Player& player, int respawnIn) {
  player.respawnIn = respawnIn;
  if (!world.contains(player.tank)) return;
  explode(world, world.sprite(player.tank).position, 120, 4);
  play(world, "blast", world.sprite(player.tank).position);
  world.unset<AttachedComponent>(player.camera);
  world.remove(std::exchange(player.tank, {}));
}

void creditKill(World& world, Tanks& tanks, Seat seat) {
  if (tanks.interval > 0 || world.occupant(seat) == Occupant::nobody) return;
  if (++tanks.players[seat].score < world.option(points)) return;
  const std::string summary = fmt::format("{:.32} ({}) wins", world.name(seat), colorNames[seat]);
  world.setText(tanks.banner, summary);
  world.edit(tanks.banner)->look.color = Tanks::colors[seat];
  world.emit(Result{seat, summary});
  tanks.interval = 4 * second;
}

void landBullet(World& world, Tanks& tanks, const Hit& hit) {
  explode(world, hit.point, 26, 1);
  if (!world.has<Tank>(hit.target)) return;
  auto& tank = world.get<Tank>(hit.target);
  const Seat shooter = world.get<Bullet>(hit.mover).owner;
  if (tank.health == 0 || tank.seat == shooter) return;
  setHealth(world, tank, tank.health - 1);
  if (tank.health > 0) return play(world, "hit", hit.point);
  destroyTank(world, tanks.players[tank.seat], 2 * second);
  creditKill(world, tanks, shooter);
}

void collect(World& world, const Collision& touch) {
  auto& pickup = world.get<Pickup>(touch.first);
  auto& tank = world.get<Tank>(touch.second);
  if (pickup.absence > 0 || tank.health == 0) return;
  if (pickup.kind == Pickup::Kind::repair) setHealth(world, tank, Tanks::fullHealth);
  if (pickup.kind == Pickup::Kind::rapidFire) tank.rapidFire = 8 * second;
  pickup.absence = 15 * second;
  play(world, "pickup", world.sprite(touch.first).position);
}

/// It runs last, so that nothing is shown for a tick to someone who has lost sight of it.
void castFog(World& world) {
  const TanksLookout lookout{world};
  for (const SpriteId id : world.all<Fogged>()) {
    const bool absent = world.has<Pickup>(id) && world.get<Pickup>(id).absence > 0;
    world.get<SpriteGraphicsComponent>(id).audience =
        absent ? Audience::nobody : lookout.witnessesOf(world.sprite(id).position);
  }
}

void step(World& world) {
  auto& tanks = world.state<Tanks>();
  for (const auto& [shooter, place] : world.events<Shot>())
    play(world, "shot", place, ~audienceOf(shooter));
  for (const Hit& hit : RayCastCollisionVisitor::getHits(world, only<Bullet>, only<Solid>))
    landBullet(world, tanks, hit);
  for (const Collision& touch : BoundingBoxCollisionVisitor::getCollisions(world))
    collect(world, touch);
  for (const SpriteId id : world.all<Pickup>()) {
    if (int& absence = world.get<Pickup>(id).absence; absence > 0) --absence;
  }

  const bool newRound = tanks.interval == 1;
  if (tanks.interval > 0) --tanks.interval;
  if (newRound) world.setText(tanks.banner, "");
  for (const Seat seat : world.seats()) {
    Tanks::Player& player = tanks.players[seat];
    if (newRound || world.occupant(seat) == Occupant::nobody) {
      destroyTank(world, player, newRound ? second : 0);
      player.score = 0;
    } else if (!world.contains(player.tank) && --player.respawnIn <= 0) {
      spawnTank(world, tanks, seat);
    }
  }
  showTanksScores(world, tanks);
  castFog(world);
}

void invariants(const World& world) {
  startsOf(world);
  for (const Tanks::Player& player : world.state<Tanks>().players.seat) {
    require(player.score >= 0 && player.score <= world.option(points), "scores stop at the target");
    require(player.respawnIn >= -1, "a tank is back when its time is up");
  }
  for (const SpriteId id : world.all<Tank>()) {
    const auto& tank = world.get<Tank>(id);
    require(world.state<Tanks>().players[tank.seat].tank == id, "each tank has a player");
    require(tank.health > 0 && tank.health <= Tanks::fullHealth, "a living tank has health");
    require(!RayCastCollisionVisitor::castBox(world, world.sprite(id).box(), {}, only<Solid>, id),
            "no tank is inside a wall or another");
    require(intersect(world.get<SpriteGraphicsComponent>(id).audience, audienceOf(tank.seat)),
            "a player sees their own tank");
  }
  require(world.spriteCount() < 400, "bullets and blasts go away");
}

}  // namespace

Game tanks() {
  return {.name = "tanks",
          .summary = "Drive, aim with the mouse and fire, in a maze under fog",
          .leastSeats = 4,
          .mostSeats = 8,
          .options = {points, tanksSpectators},
          .controls = {.bindings = {{Key::W, "Up", Key::Up},
                                    {Key::A, "Left", Key::Left},
                                    {Key::S, "Down", Key::Down},
                                    {Key::D, "Right", Key::Right},
                                    {Key::MouseLeft, "Fire", Key::Space}},
                       .pointer = true},
          .setup = setup,
          .step = step,
          .invariants = invariants,
          .bot = tanksBot};
}

}  // namespace tickwire::games
