// Solids that move, solids that touch, colliders, and mistakes in the use of collision visitors.

#include <gmock/gmock.h>

#include <tickwire/sim/Game.hpp>

#include "tests/Throws.hpp"

namespace tickwire::solidCases {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;
using ::testing::SizeIs;
using Crush = SolidCollisionVisitor::Crush;
using Overlaps = BoundingBoxCollisionVisitor;
using Rays = RayCastCollisionVisitor;

struct Mover {};
struct Solid {};
struct Other {};

class Collisions : public ::testing::Test {
 protected:
  Collisions() { engine.setOverflows(Overflows::fail); }

  SpriteId addMover(const Sprite& sprite) {
    return engine.addSprite(sprite, Mover{}, SimplePhysicsComponent{});
  }
  SpriteId addSolid(const Sprite& sprite) {
    return engine.addSprite(sprite, Solid{}, SimplePhysicsComponent{});
  }
  SpriteId addCrate(Vec2 place) {
    const SpriteId id = addMover({.position = place, .size = {10, 10}});
    world.set(id, Solid{});
    return id;
  }
  /// Of size 10.
  SpriteId addTiles(const std::vector<std::string_view>& rows) {
    return engine.addTileMap(TileMap::fromText(rows, ".", "#"), {}, 10, Solid{});
  }
  void addSliding(Fixed gravity = 0) {
    engine.addVisitor(GravityVisitor{gravity}, only<Mover>);
    engine.addVisitor(ForceVisitor{});
    engine.addVisitor(sliding);
  }
  void run(int ticks) {
    for (; ticks > 0; --ticks) engine.step();
  }
  Vec2 placeOf(SpriteId id) const { return world.sprite(id).position; }

  const SolidCollisionVisitor sliding{only<Mover>, only<Solid>, Response::slide};
  GameEngine engine;
  World& world = engine.world();
};

TEST_F(Collisions, ALiftCarriesAStackInEveryDirection) {
  const SpriteId rider = addMover({.position = {0, -22}, .size = {4, 4}});
  const SpriteId upper = addCrate({0, -15}), lower = addCrate({0, -5}), beside = addCrate({10, -5});
  const SpriteId lift = addSolid({.position = {0, 5}, .size = {100, 10}});
  addSliding(0.5);
  for (const Vec2 velocity : {Vec2{0, -1}, {3, 0}, {0, 7}, {-9, -5}, {-2.5, 30}}) {
    world.edit(lift)->velocity = velocity;
    run(5);
    EXPECT_EQ(placeOf(rider) - placeOf(lift), (Vec2{0, -27}));
    EXPECT_EQ(placeOf(upper) - placeOf(lift), (Vec2{0, -20}));
    EXPECT_EQ(placeOf(lower) - placeOf(lift), (Vec2{0, -10}));
    EXPECT_EQ(placeOf(beside) - placeOf(lift), (Vec2{10, -10}));
    EXPECT_THAT(Rays::getHits(world), SizeIs(4));
    EXPECT_THAT(SolidCollisionVisitor::getCrushes(world), IsEmpty());
  }
}

TEST_F(Collisions, AWallStopsARiderAndItsPlatformGoesOn) {
  const SpriteId rider = addCrate({0, -5});
  addSolid({.position = {0, 5}, .velocity = {2, 0}, .size = {100, 10}});
  addSolid({.position = {20, -10}, .size = {10, 10}});
  addSliding(0.5);
  run(10);
  EXPECT_EQ(placeOf(rider), (Vec2{10, -5}));
  EXPECT_THAT(SolidCollisionVisitor::getCrushes(world), IsEmpty());
}

TEST_F(Collisions, AMovingWallPushesARowAndThenCrushesItAgainstAStillOne) {
  const SpriteId last = addCrate({30, 0}), first = addCrate({12, 0});
  const SpriteId press = addSolid({.velocity = {5, 0}, .size = {10, 50}});
  addSolid({.position = {46, 0}, .size = {2, 50}});
  addSliding();
  run(4);
  EXPECT_THAT(Rays::getHits(world), ElementsAre(Hit{last, first, 0, {40, 0}, {1, 0}},
                                                Hit{first, press, 0, {30, 0}, {1, 0}}));
  EXPECT_THAT(SolidCollisionVisitor::getCrushes(world), IsEmpty());
  run(1);
  EXPECT_THAT(SolidCollisionVisitor::getCrushes(world, only<Mover>, only<Solid>),
              ElementsAre(Crush{last, first, {1, 0}}, Crush{first, press, {1, 0}}));
  run(20);
  EXPECT_EQ(placeOf(last), (Vec2{40, 0}));
}

TEST_F(Collisions, APressThatStopsOverAMoverDoesNotLetItThroughTheFloor) {
  addTiles({"..........", "##########"});
  const SpriteId mover = addMover({.position = {50, 9}, .size = {2, 2}});
  const SpriteId press = addSolid({.position = {50, -32}, .velocity = {0, 2}, .size = {80, 80}});
  addSliding(0.5);
  run(1);
  EXPECT_THAT(SolidCollisionVisitor::getCrushes(world), ElementsAre(Crush{mover, press, {0, 1}}));
  world.edit(press)->velocity = {};
  run(20);
  EXPECT_EQ(placeOf(mover), (Vec2{50, 9}));
}

TEST_F(Collisions, AFastSolidOnASlantMissesNothingOnItsWay) {
  const SpriteId inWay = addMover({.position = {50, 50}, .size = {2, 2}});
  const SpriteId aside = addMover({.position = {90, 0}, .size = {2, 2}});
  addSolid({.velocity = {100, 100}, .size = {6, 6}});
  addSliding();
  run(1);
  EXPECT_NE(placeOf(inWay), (Vec2{50, 50}));
  EXPECT_EQ(placeOf(aside), (Vec2{90, 0}));
}

TEST_F(Collisions, AMoverThatIsASolidShovesOnlyThoseThatAreNot) {
  const SpriteId loose = addMover({.position = {6, 4}, .size = {2, 2}});
  const SpriteId driver = addCrate({0, 0}), parked = addCrate({12, -7});
  addSolid({.position = {0, 99}, .velocity = {1, 0}});
  world.edit(driver)->velocity.x = 5;
  addSliding();
  run(2);
  EXPECT_EQ(placeOf(driver), (Vec2{2, 0}));
  EXPECT_EQ(placeOf(parked), (Vec2{12, -7}));
  EXPECT_EQ(placeOf(loose), (Vec2{8, 4}));
}

TEST_F(Collisions, ALiftThatBouncesInBoundsKeepsItsRider) {
  const SpriteId rider = addCrate({50, 40});
  const SpriteId lift = addSolid({.position = {50, 50}, .velocity = {0, -7}, .size = {40, 10}});
  world.set(lift, Other{});
  engine.addVisitor(GravityVisitor{0.5}, only<Mover>);
  engine.addVisitor(ForceVisitor{});
  engine.addVisitor(BounceBoundsVisitor{{{0, 0}, {100, 100}}}, only<Other>);
  engine.addVisitor(sliding);
  for (int tick = 0; tick < 40; ++tick) {
    run(1);
    ASSERT_EQ(placeOf(lift) - placeOf(rider), (Vec2{0, 10})) << tick;
  }
}

TEST_F(Collisions, AMoverThatJumpsOrIsNotMovedMeetsNothing) {
  const SpriteId wrapped = addMover({.position = {99, 50}, .velocity = {4, 0}, .size = {2, 2}});
  const SpriteId asleep = addMover({.position = {57, 50}, .velocity = {20, 0}, .size = {2, 2}});
  addSolid({.position = {50, 50}, .size = {10, 10}});
  addSolid({.position = {-1, 50}, .size = {2, 10}});
  world.set(wrapped, Other{});
  engine.addVisitor(ForceVisitor{}, only<Other>);
  engine.addVisitor(WrapBoundsVisitor{{{0, 0}, {100, 100}}}, only<Other>);
  engine.addVisitor(sliding);
  run(1);
  EXPECT_EQ(placeOf(wrapped), (Vec2{3, 50}));
  EXPECT_EQ(placeOf(asleep), (Vec2{57, 50}));
  EXPECT_THAT(Rays::getHits(world), IsEmpty());
}

TEST_F(Collisions, AMoverMayTakeTwoStepsInATick) {
  const SpriteId mover = addMover({.velocity = {4, 1}, .size = {2, 2}});
  addSolid({.position = {8, 0}, .size = {2, 50}});
  addSliding();
  addSliding();
  run(1);
  EXPECT_EQ(placeOf(mover), (Vec2{6, 2}));
}

TEST_F(Collisions, ARayStopsAtASeamAndBetweenCornersButNotAlongAFace) {
  const SpriteId map = addTiles({".#..", ".#..", "..#."});
  EXPECT_EQ(Rays::castRay(world, {0, 10}, {40, 0}), (Hit{{}, map, 0.25, {10, 10}, {-1, 0}}));
  EXPECT_EQ(Rays::castRay(world, {15, 25}, {10, -10}).value().point, (Vec2{20, 20}));
  EXPECT_EQ(Rays::castRay(world, {20, 20}, {10, -10}).value().time, 0);
  EXPECT_FALSE(Rays::castRay(world, {10, -5}, {0, 40}));
  EXPECT_FALSE(Rays::castRay(world, {10, 10}, {-5, 0}));
  EXPECT_FALSE(Rays::castRay(world, {5, 15}, {10, 10}));
}

TEST_F(Collisions, AWallWithNoWidthStopsEvenACastWithNone) {
  addSolid({.position = {10, 0}, .size = {0, 10}});
  EXPECT_EQ(Rays::castRay(world, {}, {20, 4}).value().point, (Vec2{10, 2}));
  EXPECT_EQ(Rays::castBox(world, {{0, 4}, {0, 8}}, {20, 0}).value().point, (Vec2{10, 6}));
  EXPECT_FALSE(Rays::castRay(world, {}, {20, 10}));
}

TEST_F(Collisions, ASizelessMoverStopsAtASeamACornerAndAWallWithNoWidth) {
  addTiles({".#..", ".#..", "..#."});
  addSolid({.position = {100, 0}, .size = {0, 10}});
  const SpriteId atSeam = addMover({.position = {0, 10}, .velocity = {5, 0}});
  const SpriteId atCorner = addMover({.position = {15, 25}, .velocity = {5, -5}});
  const SpriteId atWall = addMover({.position = {90, 0}, .velocity = {5, 0}});
  addSliding();
  run(5);
  constexpr Fixed hair = Fixed::fromRaw(1);
  EXPECT_EQ(placeOf(atSeam), (Vec2{10 - hair, 10}));
  EXPECT_EQ(placeOf(atCorner), (Vec2{20 - hair, 20 + hair}));
  EXPECT_EQ(placeOf(atWall), (Vec2{100 - hair, 0}));
}

TEST_F(Collisions, ASunkMoverWalksOverSeamsUpToTheNextWall) {
  addTiles({".....#", "######", "######"});
  const SpriteId box = addMover({.position = {5, 8}, .velocity = {2, 0}, .size = {6, 6}});
  const SpriteId buried = addMover({.position = {5, 14}, .velocity = {2, 0}, .size = {2, 2}});
  addSliding(0.5);
  run(30);
  EXPECT_EQ(placeOf(box), (Vec2{47, 8}));
  EXPECT_EQ(placeOf(buried), (Vec2{49, 14}));
}

TEST_F(Collisions, TheWayOutOfTilesLeadsIntoNoOtherTile) {
  const SpriteId map = addTiles({"...#", "####", "####"});
  const SpriteId onSeam = addMover({.position = {10, 13}, .size = {2, 2}});
  const SpriteId point = addMover({.position = {20, 12}});
  const SpriteId inCorner = addMover({.position = {29, 8}, .size = {6, 6}});
  addMover({.position = {10, 10}});
  engine.addVisitor(Overlaps{only<Mover>, only<Solid>});
  run(1);
  EXPECT_THAT(Overlaps::getCollisions(world),
              ElementsAre(Collision{onSeam, map, {0, -1}, 4}, Collision{point, map, {0, -1}, 2},
                          Collision{inCorner, map, {-1, 0}, 2}));
  EXPECT_EQ(Rays::castRay(world, {9, 13}, {5, 0}, only<Solid>).value().normal, (Vec2{0, -1}));
}

TEST_F(Collisions, TwoTileMapsOverlapOnlyWhereBothAreSolid) {
  const SpriteId first = addTiles({"#.", ".#"}), second = addTiles({".#", "#."});
  engine.addVisitor(Overlaps{only<Solid>});
  run(1);
  EXPECT_THAT(Overlaps::getCollisions(world), IsEmpty());
  world.edit(second)->position.x += 1;
  run(1);
  EXPECT_THAT(Overlaps::getCollisions(world), ElementsAre(Collision{first, second, {1, 0}, 1}));
}

TEST_F(Collisions, TheLookDecidesNothing) {
  const SpriteId map = addTiles({"..", "##"});
  const SpriteId box = addSolid({.position = {50, 5}, .size = {10, 10}, .look = {Shape::tiles}});
  world.edit(map)->look = {Shape::box};
  EXPECT_EQ(Rays::castRay(world, {-5, 2}, {99, 0}).value().target, box);
}

TEST_F(Collisions, EveryVisitorAndCastHonoursABoxCollider) {
  const SpriteId mover = addMover({.velocity = {64, 0}, .size = {500, 500}});
  const SpriteId wall = addSolid({.position = {0, 900}});
  const SpriteId zone = engine.addSprite({.position = {900, 0}}, Other{});
  world.set(mover, BoxColliderComponent{{4, 4}, {3, 0}});
  world.set(wall, BoxColliderComponent{{2, 20}, {22, -900}});
  world.set(zone, BoxColliderComponent{{2, 2}, {-880, 2}});
  engine.addVisitor(Rays{only<Mover>, only<Solid>});
  addSliding();
  engine.addVisitor(Overlaps{only<Mover>, only<Other>});
  run(1);
  const Hit hit{mover, wall, 0.25, {16, 0}, {-1, 0}};
  EXPECT_THAT(Rays::getHits(world), ElementsAre(hit, hit));
  EXPECT_THAT(Overlaps::getCollisions(world), ElementsAre(Collision{mover, zone, {0, -1}, 1}));
  EXPECT_EQ(colliderOf(world, mover), (Box{{17, -2}, {21, 2}}));
  EXPECT_EQ(Rays::castRay(world, {}, {99, 0}, only<Solid>).value().point, (Vec2{21, 0}));
}

TEST_F(Collisions, ANegativeSizeCollidesAsItIsDrawn) {
  const SpriteId mover = addMover({.position = {100, 0}, .size = {-20, 20}});
  const SpriteId solid = addSolid({.position = {112, 0}, .size = {10, -10}});
  world.edit(addTiles({"#"}))->size.x = -10;
  engine.addVisitor(Overlaps{only<Mover>, only<Solid>});
  run(1);
  EXPECT_THAT(Overlaps::getCollisions(world), ElementsAre(Collision{mover, solid, {-1, 0}, 3}));
  EXPECT_EQ(Rays::castBox(world, {{1, 6}, {-1, 4}}, {200, -5}).value().point.x, 89);
}

TEST_F(Collisions, CollidersOfAnySizeAndPlaceLeaveStillSolidsWhereTheyAre) {
  const std::array extremes{Fixed::lowest(), Fixed{-3}, Fixed{}, Fixed::fromRaw(1),
                            Fixed::highest()};
  Random random{Seed{1}};
  const auto extreme = [&] { return extremes[random.below(extremes.size())]; };
  const auto anywhere = [&] { return Vec2{extreme(), extreme()}; };
  const SpriteId map = addTiles({"#.#", ".##"});
  for (int i = 0; i < 30; ++i) i % 2 == 0 ? addCrate({}) : addSolid({});
  engine.addVisitor(Rays{only<Mover>, only<Solid>});
  addSliding();
  engine.addVisitor(Overlaps{everySprite});
  for (int tick = 0; tick < 20; ++tick) {
    const Sprite tiles{.position = anywhere(), .size = anywhere()};
    *world.edit(map) = tiles;
    for (const SpriteId id : world.all<SimplePhysicsComponent>()) {
      *world.edit(id) = {.velocity = random.oneIn(2) ? Vec2{} : Vec2{extreme(), 0}};
      world.set(id, BoxColliderComponent{anywhere(), anywhere()});
    }
    run(1);
    Rays::castBox(world, {anywhere(), anywhere()}, anywhere());
    EXPECT_EQ(world.sprite(map), tiles);
  }
}

TEST_F(Collisions, EachVisitorsResultsCanBeHadApart) {
  const SpriteId hero = addMover({.velocity = {8, 0}, .size = {2, 2}});
  const SpriteId wall = addSolid({.position = {6, 0}, .size = {2, 2}});
  const SpriteId coin = engine.addSprite({.position = {4, 0}, .size = {2, 4}}, Other{});
  engine.addVisitor(Rays{only<Mover>, only<Other>});
  addSliding();
  engine.addVisitor(Overlaps{only<Mover>, only<Solid>});
  engine.addVisitor(Overlaps{only<Mover>, only<Other>});
  run(1);
  EXPECT_THAT(Overlaps::getCollisions(world, only<Mover>, only<Solid>), IsEmpty());
  EXPECT_THAT(Overlaps::getCollisions(world, only<Mover>, only<Other>),
              ElementsAre(Collision{hero, coin, {-1, 0}, 2}));
  EXPECT_THAT(Rays::getHits(world, only<Mover>, only<Other>),
              ElementsAre(Hit{hero, coin, 0.25, {2, 0}, {-1, 0}}));
  EXPECT_THAT(SolidCollisionVisitor::getHits(world, only<Mover>, only<Solid>),
              ElementsAre(Hit{hero, wall, 0.5, {4, 0}, {-1, 0}}));
  EXPECT_THAT([&] { Rays::getHits(world, only<Mover>, only<Solid>); },
              throwsAbout("no RayCastCollisionVisitor with these two groups"));
}

TEST_F(Collisions, AskingForTheResultsOfNoVisitorIsAnError) {
  engine.addVisitor(Overlaps{everySprite, everySprite, [](World&, const Collision&) {}});
  run(1);
  EXPECT_THAT([&] { Overlaps::getCollisions(world); },
              throwsAbout("no BoundingBoxCollisionVisitor"));
  EXPECT_THAT([&] { Rays::getHits(world); }, throwsAbout("no RayCastCollisionVisitor"));
  EXPECT_THAT([&] { SolidCollisionVisitor::getCrushes(world); },
              throwsAbout("no SolidCollisionVisitor"));
  world.restore(world.save());
  EXPECT_THAT(Overlaps::getCollisions(world), IsEmpty());
}

TEST_F(Collisions, VisitorsInTheWrongOrderAreRefused) {
  GameEngine late = engine;
  engine.addVisitor(sliding);
  engine.addVisitor(ForceVisitor{});
  EXPECT_THAT([&] { run(1); }, throwsAbout("add it after the ForceVisitor"));
  late.addVisitor(ForceVisitor{});
  late.addVisitor(Rays{});
  EXPECT_THAT([&] { late.step(); }, throwsAbout("add it before the ForceVisitor"));
}

TEST_F(Collisions, AMoverOfTwoSolidVisitorsIsRefused) {
  addMover({});
  addSliding();
  engine.addVisitor(SolidCollisionVisitor{only<Mover>, only<Other>, Response::stop});
  EXPECT_THAT([&] { run(1); }, throwsAbout("sprite 0 is a mover of two SolidCollisionVisitors"));
}

TEST_F(Collisions, ASolidThatIsNoWholeBoxIsRefusedBeforeAnyMoverComesNear) {
  world.set(addMover({.position = {-900, 0}, .size = {4, 4}}), CircleColliderComponent{});
  const SpriteId wall = addSolid({.size = {10, 10}});
  addSliding();
  const auto steppingWith = [&](auto change) {
    return [=, this] {
      GameEngine changed = engine;
      change(changed);
      changed.step();
    };
  };
  const auto expectRefused = [&](auto component) {
    EXPECT_THAT(steppingWith([&](GameEngine& each) { each.world().set(wall, component); }),
                throwsAbout("sprite 1 is one-way, round or sloped"));
  };
  expectRefused(OneWayComponent{});
  expectRefused(CircleColliderComponent{});
  expectRefused(PolygonColliderComponent::through(std::vector<Vec2>{{0, 1}, {1, 0}, {1, 1}}));
  const TileMap ledge = TileMap::fromTiles(1, std::array{MapTile{0}}, {{true, true}});
  EXPECT_THAT(steppingWith([&](GameEngine& each) { each.addTileMap(ledge, {}, 10, Solid{}); }),
              throwsAbout("sprite 2 has a kind of tile that is one-way"));
  engine.addTileMap(ledge, {}, 10);
  EXPECT_NO_THROW(run(1));
}

TEST_F(Collisions, AMissingTileMapAndOneThatIsAMoverAreNamed) {
  const SpriteId map = addTiles({"#"});
  engine.addVisitor(Rays{everySprite});
  world.set(map, TileColliderComponent{7});
  EXPECT_THAT([&] { Rays::castRay(world, {}, {5, 5}); }, throwsAbout("names tile map 7"));
  world.edit(map)->velocity.x = 1;
  EXPECT_THAT([&] { run(1); }, throwsAbout("sprite 0 is a tile map"));
}

}  // namespace
}  // namespace tickwire::solidCases
