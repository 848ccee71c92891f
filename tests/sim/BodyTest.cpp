#include <cmath>

#include <gmock/gmock.h>

#include <tickwire/sim/Game.hpp>

#include "tests/Throws.hpp"

namespace tickwire::bodyCases {
namespace {

using ::testing::ElementsAre;
using Touch = BodyCollisionVisitor::Touch;

struct Loose {};
struct Firm {};

const PolygonColliderComponent rising{{{0, 1}, {1, 0}, {1, 1}}};
const PolygonColliderComponent falling{{{0, 0}, {1, 1}, {0, 1}}};

double real(Fixed value) { return value.toFloat(); }

/// From a line to a square around {0, 0}. It is convex along the line, so cuts close in on it.
double leastGap(Vec2 from, Vec2 to, double reach) {
  const double x = real(from.x), y = real(from.y), dx = real(to.x) - x, dy = real(to.y) - y;
  const auto gapAt = [=](double share) {
    const double across = std::abs(x + dx * share) - reach, down = std::abs(y + dy * share) - reach;
    return across > 0 && down > 0 ? std::hypot(across, down) : std::max(across, down);
  };
  double low = 0, high = 1;
  while (high - low > 1e-4) {
    const double left = 0.51 * low + 0.49 * high, right = 0.49 * low + 0.51 * high;
    if (gapAt(left) > gapAt(right)) {
      low = left;
    } else {
      high = right;
    }
  }
  return gapAt(high);
}

struct Yard {
  explicit Yard(Fixed gravity = 0.5) {
    engine.setOverflows(Overflows::fail);
    engine.addVisitor(GravityVisitor{gravity}, only<Loose>);
    engine.addVisitor(ForceVisitor{});
    engine.addVisitor(BodyCollisionVisitor{only<Loose>, only<Firm>});
  }

  template <class... More>
  SpriteId body(const Sprite& sprite, Fixed mass, const More&... more) {
    return engine.addSprite(sprite, Loose{}, SimplePhysicsComponent{mass}, more...);
  }
  template <class... More>
  SpriteId solid(const Box& box, const More&... more) {
    return engine.addSprite({.position = box.center(), .size = box.size()}, Firm{},
                            SimplePhysicsComponent{}, more...);
  }
  /// Walls with no thickness.
  void enclose(Vec2 size) {
    for (const Vec2 corner : {Vec2{}, size}) {
      solid({{0, corner.y}, {size.x, corner.y}});
      solid({{corner.x, 0}, {corner.x, size.y}});
    }
  }
  SpriteId anyBody(Random& random, Vec2 place, Fixed side, Fixed bounce) {
    const SpriteId id = body({.position = place, .size = {side, side}}, random.oneIn(2) ? 1 : 100,
                             MaterialComponent{bounce});
    world.declare<CircleColliderComponent>();
    if (random.oneIn(2)) world.set(id, CircleColliderComponent{});
    return id;
  }
  void run(int ticks) {
    for (; ticks > 0; --ticks) engine.step();
  }
  Sprite operator[](SpriteId id) const { return world.sprite(id); }

  /// Of any two squares or circles, at any moment since they were at these places.
  double worstOverlap(const std::vector<Vec2>& before) const {
    double worst = 0;
    const std::vector<SpriteId> all = world.all<Loose>();
    const std::vector<Vec2> now = places();
    for (std::size_t i = 0; i < all.size(); ++i) {
      for (std::size_t j = 0; j < i; ++j) {
        double flat = 0, round = 0;
        for (const SpriteId id : {all[i], all[j]})
          (world.has<CircleColliderComponent>(id) ? round : flat) +=
              real(world.sprite(id).size.x) / 2;
        worst = std::max(worst, round - leastGap(before[i] - before[j], now[i] - now[j], flat));
      }
    }
    return worst;
  }
  std::vector<Vec2> places() const {
    std::vector<Vec2> all;
    for (const SpriteId id : world.all<Loose>()) all.push_back(world.sprite(id).position);
    return all;
  }

  GameEngine engine;
  World& world = engine.world();
};

constexpr std::uint64_t seeds = 16;

TEST(Bodies, NothingTunnelsAtAHundredUnitsATick) {
  for (std::uint64_t seed = 0; seed < seeds; ++seed) {
    Random random{Seed{seed}};
    Yard yard{random.oneIn(2) ? 0 : 1};
    yard.enclose({200, 160});
    yard.solid({{120, 80}, {200, 160}}, rising);
    for (int i = 0; i < 5; ++i) {
      const Fixed side = random.between(2, 32);
      yard.anyBody(random, {20 + 40 * i, 30}, side, random.between(0, 1));
    }
    for (int tick = 0; tick < 40; ++tick) {
      const std::vector<SpriteId> all = yard.world.all<Loose>();
      const SpriteId kicked = all[random.below(all.size())];
      yard.world.edit(kicked)->velocity = direction(random.between(0, 360)) * 100;
      const std::vector<Vec2> before = yard.places();
      yard.run(1);
      ASSERT_LT(yard.worstOverlap(before), 1.1) << "seed " << seed << ", tick " << tick;
      for (const SpriteId id : all) {
        const Box box = yard[id].box();
        const double out =
            real(max(max(-box.min.x, -box.min.y), max(box.max.x - 200, box.max.y - 160)));
        ASSERT_LT(out, 0.3) << "seed " << seed << ", tick " << tick;
        ASSERT_LT(yard[id].position.x + yard[id].position.y, 280) << "seed " << seed;
      }
    }
  }
}

TEST(Bodies, NothingSinksAtAMassRatioOfAHundred) {
  for (std::uint64_t seed = 0; seed < seeds; ++seed) {
    Random random{Seed{seed}};
    Yard yard;
    yard.enclose({16, 1000});
    std::vector<SpriteId> stack(2 + random.below(4U));
    for (std::size_t i = 0; i < stack.size(); ++i)
      stack[i] = yard.anyBody(random, {8, 992 - 30 * i}, 16, 0);
    yard.world.get<SimplePhysicsComponent>(stack.front()).mass = 1;
    yard.world.get<SimplePhysicsComponent>(stack.back()).mass = 100;
    yard.world.edit(stack.back())->velocity.y = random.between(0, 100);
    for (int tick = 0; tick < 150; ++tick) {
      yard.run(1);
      Fixed floor = 1000;
      for (const SpriteId id : stack) {
        const double sunk = real(yard[id].box().max.y - floor);
        ASSERT_LT(sunk, 0.51) << "seed " << seed << ", tick " << tick;
        ASSERT_TRUE(tick < 149 || sunk > -0.1) << "it floats: seed " << seed;
        floor = yard[id].box().min.y;
      }
    }
    EXPECT_LT(abs(yard[stack.back()].velocity.y), Fixed{0.2}) << "seed " << seed;
  }
}

TEST(Bodies, APileComesToRestAndARestoredOneRepeatsEveryBit) {
  Random random{Seed{3}};
  Yard yard;
  yard.enclose({90, 300});
  for (int i = 0; i < 24; ++i)
    yard.body(
        {.position = {12 + i % 4 * 20 + random.between(0, 4), 280 - i / 4 * 20}, .size = {16, 16}},
        1, CircleColliderComponent{}, MaterialComponent{0.4});
  yard.run(30);
  const Table saved = yard.world.save();
  yard.run(30);
  const Hash later = yard.world.hash();
  yard.world.restore(saved);
  yard.run(30);
  EXPECT_EQ(yard.world.hash(), later);
  yard.run(140);
  for (const SpriteId id : yard.world.all<Loose>())
    EXPECT_LT(length(yard[id].velocity), Fixed{0.01});
  EXPECT_LT(yard.worstOverlap(yard.places()), 0.2);
}

TEST(Bodies, ShareMomentumByTheirMassesAndBounce) {
  const auto collide = [](Fixed bounce) {
    Yard yard{0};
    const SpriteId heavy =
        yard.body({.velocity = {8, 0}, .size = {10, 10}}, 3, MaterialComponent{bounce});
    const SpriteId light =
        yard.body({.position = {15, 0}, .size = {10, 10}}, 1, CircleColliderComponent{});
    yard.run(1);
    EXPECT_THAT(BodyCollisionVisitor::getTouches(yard.world),
                ElementsAre(Touch{heavy, light, {-1, 0}, 8, true}));
    return Vec2{yard[heavy].velocity.x, yard[light].velocity.x};
  };
  EXPECT_EQ(collide(0), (Vec2{6, 6}));
  EXPECT_EQ(collide(0.5), (Vec2{5, 9}));
  EXPECT_EQ(collide(1), (Vec2{4, 12}));
}

TEST(Bodies, ACrowdOfPerfectlyBouncyBallsGainsNoEnergy) {
  Random random{Seed{4}};
  Yard yard{0};
  yard.enclose({120, 120});
  for (int i = 0; i < 36; ++i) {
    yard.body({.position = {10 + i % 6 * 20, 10 + i / 6 * 20},
               .velocity = direction(random.between(0, 360)) * 2},
              1, CircleColliderComponent{8}, MaterialComponent{1, 0});
  }
  yard.run(200);
  Wide energy;
  for (const SpriteId id : yard.world.all<Loose>())
    energy = energy + squaredLength(yard[id].velocity);
  EXPECT_LE(energy, Wide{36 * 4});
  EXPECT_GT(energy, Wide{36});
}

TEST(Bodies, AFastBallThatPassesCloseToACornerKeepsItsCourse) {
  Yard yard{0};
  yard.solid({{50, -40}, {90, 42}});
  const SpriteId ball = yard.body({.velocity = {100, 100}}, 1, CircleColliderComponent{5});
  yard.run(1);
  EXPECT_EQ(yard[ball].position, (Vec2{100, 100}));
}

TEST(Bodies, FrictionSlowsASlideEvenlyAndSeamsCatchNothing) {
  for (const bool isRound : {false, true}) {
    Yard yard;
    for (int i = 0; i < 40; ++i) yard.solid({{i * 7, 0}, {i * 7 + 7, 7}});
    const SpriteId id = yard.body({.position = {5, -5}, .velocity = {10, 0}, .size = {10, 10}}, 1,
                                  MaterialComponent{.friction = 0.5});
    if (isRound) yard.world.set(id, CircleColliderComponent{});
    for (int tick = 1; tick < 45; ++tick) {
      yard.run(1);
      ASSERT_EQ(yard[id].velocity, (Vec2{max(10 - Fixed{tick} / 4, 0), 0})) << tick;
      ASSERT_EQ(yard[id].position.y, -5) << tick;
    }
  }
}

TEST(Bodies, APlatformAtAHundredUnitsATickPushesARowAheadOfIt) {
  Yard yard{0};
  const SpriteId ram = yard.solid({{0, 0}, {1, 20}});
  yard.world.edit(ram)->velocity.x = 100;
  std::vector<SpriteId> row;
  row.reserve(3);
  for (int i = 0; i < 3; ++i)
    row.push_back(yard.body({.position = {20 + 25 * i, 10}, .size = {10, 10}}, 1 + 99 * (i % 2)));
  yard.run(1);
  for (std::size_t i = 0; i < row.size(); ++i)
    EXPECT_NEAR(real(yard[row[i]].position.x), 106.0 + 10.0 * static_cast<double>(i), 0.7);
}

TEST(Bodies, ACrushedBodyStaysOutOfTheFloorAndIsReported) {
  Yard yard;
  yard.solid({{-50, 0}, {50, 1}});
  const SpriteId press = yard.solid({{-50, -30}, {50, -12}});
  yard.world.edit(press)->velocity.y = 3;
  const SpriteId crate = yard.body({.position = {0, -5}, .size = {10, 10}}, 1);
  yard.run(1);
  EXPECT_THAT(BodyCollisionVisitor::getCrushes(yard.world),
              ElementsAre(BodyCollisionVisitor::Crush{crate, press, {0, 1}}));
  EXPECT_EQ(yard[crate].position, (Vec2{0, -5}));
}

TEST(Bodies, OneThatIsBuriedComesOutByTheShortestWayWithNoSpeed) {
  Yard yard{0};
  constexpr std::array<std::string_view, 4> rows{"########", "########", "########", "########"};
  const TextureId sheet =
      yard.engine.addTexture(Texture::fromPixels("t", 1, std::array{Color::white}));
  yard.engine.addTileMap(TileMap::fromText(rows, "", "#"), sheet, 10, Firm{});
  const SpriteId ball = yard.body({.position = {41, 14}}, 1, CircleColliderComponent{4});
  yard.run(12);
  EXPECT_EQ(yard[ball].position, (Vec2{41, -4}));
  EXPECT_EQ(yard[ball].velocity, Vec2{});
}

TEST(Bodies, NameABadMassMaterialOrOrder) {
  const auto step = [](Fixed mass, Fixed bounce) {
    Yard yard;
    yard.body({.size = {4, 4}}, mass, MaterialComponent{bounce});
    yard.run(1);
  };
  EXPECT_THAT([&] { step(0, 0); },
              throwsAbout("sprite 0 is a body, so it needs a mass above zero"));
  EXPECT_THAT([&] { step(1, 2); }, throwsAbout("needs a bounce from 0 to 1"));
  GameEngine engine;
  engine.addVisitor(BodyCollisionVisitor{only<Loose>, only<Firm>});
  EXPECT_THAT([&] { engine.step(); }, throwsAbout("a BodyCollisionVisitor corrects steps"));
}

class Walker : public ::testing::Test, protected Yard {
 protected:
  void standAt(Vec2 feet) {
    hero = body({.position = feet - Vec2{0, 10}, .size = {12, 20}}, 1, WalkerComponent{});
    run(2);
  }
  WalkerComponent& walker() { return world.get<WalkerComponent>(hero); }
  Vec2 feet() const { return world.sprite(hero).position + Vec2{0, 10}; }
  void walk(Fixed speed) {
    world.edit(hero)->velocity.x = speed;
    run(1);
  }

  SpriteId hero;
};

TEST_F(Walker, CrossesAHillOfTilesAtItsOwnSpeedAndNeverLeavesTheGround) {
  const auto outlineOf = [](const PolygonColliderComponent& slope) {
    return std::vector<Vec2>{slope.corners.begin(), slope.corners.end()};
  };
  std::vector<MapTile> tiles;
  for (const char letter : std::string_view{"...12...101.."
                                            "..1002.10002."
                                            "0000000000000"})
    tiles.push_back(letter == '.' ? MapTile{} : MapTile{letter - '0'});
  tiles[10] = {1, Flip::horizontal};
  const TextureId sheet = engine.addTexture(Texture::fromPixels("t", 3, std::array<Color, 3>{}));
  engine.setSheet(sheet, {3, 1});
  engine.addTileMap(
      TileMap::fromTiles(
          13, tiles, {{true}, {true, false, outlineOf(rising)}, {true, false, outlineOf(falling)}}),
      sheet, 16, Firm{});
  standAt({8, 32});
  for (const Fixed speed : {Fixed{1.3}, Fixed{-4}, Fixed{7}, Fixed{-2}}) {
    while (speed > 0 ? feet().x < 198 : feet().x > 12) {
      const Fixed before = feet().x;
      walk(speed);
      ASSERT_NEAR(real(feet().x - before), real(speed), 0.001) << feet();
      ASSERT_TRUE(walker().isGrounded()) << feet();
    }
    EXPECT_NEAR(real(feet().y), 32, 0.001);
  }
}

TEST(Walkers, KeepToAnyHillsAtAnySpeed) {
  for (std::uint64_t seed = 0; seed < seeds; ++seed) {
    Random random{Seed{seed}};
    Yard yard;
    Vec2 last{-400, 0};
    while (last.x < 400) {
      const int width = 2 + random.below(40);
      const Vec2 next = last + Vec2{width, random.below(2 * width + 1) - width};
      const std::array<Vec2, 4> corners{last, next, {next.x, 500}, {last.x, 500}};
      yard.solid({{last.x, min(last.y, next.y)}, corners[2]},
                 PolygonColliderComponent::through(corners));
      last = next;
    }
    const SpriteId hero = yard.body({.position = {0, -450}, .velocity = {0, 100}, .size = {12, 20}},
                                    1, WalkerComponent{});
    yard.world.declare<CircleColliderComponent>();
    if (seed % 2 == 0) yard.world.set(hero, CircleColliderComponent{});
    yard.run(10);
    for (int tick = 0; tick < 40; ++tick) {
      const Fixed x = yard[hero].position.x, speed = random.between(-9, 9);
      yard.world.edit(hero)->velocity.x = speed;
      yard.run(1);
      ASSERT_TRUE(yard.world.get<WalkerComponent>(hero).isGrounded())
          << "seed " << seed << ", tick " << tick;
      ASSERT_NEAR(real(yard[hero].position.x), real(x + speed), 0.01)
          << "seed " << seed << ", tick " << tick;
    }
  }
}

TEST_F(Walker, StandsStillOnASlopeAndCannotClimbOneThatIsTooSteep) {
  solid({{0, 50}, {100, 100}}, rising);
  solid({{100, -50}, {150, 50}}, rising);
  standAt({40, 60});
  run(30);
  EXPECT_EQ(feet().x, 40);
  EXPECT_NEAR(real(feet().y), 77, 0.001);
  EXPECT_EQ(walker().groundNormal, normalized({-1, -2}));
  for (int tick = 0; tick < 40; ++tick) walk(4);
  EXPECT_NEAR(real(feet().x), 94, 0.2);
  EXPECT_TRUE(walker().isGrounded());
}

TEST_F(Walker, ThatBouncesStillStandsOnASlope) {
  world.declare<MaterialComponent>();
  solid({{0, 50}, {100, 100}}, rising);
  standAt({40, 60});
  world.set(hero, MaterialComponent{.bounce = 0.1});
  // Its landing throws it a little way down.
  for (int tick = 0; tick < 30; ++tick) walk(0);
  const Vec2 before = feet();
  run(30);
  EXPECT_EQ(feet().x, before.x);
  EXPECT_TRUE(walker().isGrounded());
}

TEST_F(Walker, JumpsUpThroughAOneWayPlatformStandsOnItAndDropsWhenAsked) {
  const SpriteId floor = solid({{-50, 0}, {50, 9}});
  const SpriteId shelf = solid({{-50, -40}, {50, -36}}, OneWayComponent{});
  standAt({});
  world.edit(hero)->velocity.y = -8;
  run(1);
  EXPECT_FALSE(walker().isGrounded());
  run(40);
  EXPECT_EQ(walker().ground, shelf);
  EXPECT_EQ(feet(), (Vec2{0, -40}));
  walker().dropsThrough = true;
  run(2);
  walker().dropsThrough = false;
  run(20);
  EXPECT_EQ(walker().ground, floor);
}

TEST_F(Walker, RidesAPlatformEveryWayAndFallsOffItsEnd) {
  const SpriteId lift = solid({{-20, 0}, {20, 4}}, OneWayComponent{});
  standAt({});
  for (const Vec2 velocity : {Vec2{3, -9}, Vec2{-5, 12}, Vec2{0, -30}, Vec2{}}) {
    world.edit(lift)->velocity = velocity;
    for (int tick = 0; tick < 3; ++tick) {
      run(1);
      ASSERT_EQ(feet(), (world.sprite(lift).position - Vec2{0, 2}));
      ASSERT_EQ(world.sprite(hero).velocity, Vec2{});
      ASSERT_EQ(walker().ground, lift);
    }
  }
  for (int tick = 0; tick < 8; ++tick) walk(4);
  EXPECT_FALSE(walker().isGrounded());
}

TEST_F(Walker, StandsOnACrateAndPushesAnother) {
  solid({{-100, 0}, {200, 9}});
  const SpriteId under = body({.position = {0, -8}, .size = {16, 16}}, 1);
  const SpriteId ahead = body({.position = {60, -8}, .size = {16, 16}}, 1);
  standAt({0, -16});
  EXPECT_EQ(walker().ground, under);
  for (int tick = 0; tick < 50; ++tick) walk(2);
  EXPECT_EQ(world.sprite(under).position.x, 0);
  EXPECT_GT(world.sprite(ahead).position.x, 90);
  EXPECT_NEAR(real(world.sprite(ahead).position.x - feet().x), 14, 0.5);
}

}  // namespace
}  // namespace tickwire::bodyCases
