#include <gmock/gmock.h>

#include <tickwire/sim/Game.hpp>

#include "tests/Throws.hpp"

namespace tickwire::queries {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

struct Prey {};

/// Enough queries that the next is answered from the tree.
void warm(const SpriteQuery& query) {
  for (int i = 0; i < 12; ++i) query.at({});
}

Wide squareTo(const World& world, SpriteId id, Vec2 point) {
  const Box box = colliderOf(world, id);
  return squaredLength(
      point - Vec2{clamp(point.x, box.min.x, box.max.x), clamp(point.y, box.min.y, box.max.y)});
}

/// On a coarse grid, so that ties and touches are common.
Vec2 coarse(Random& random, int cells) {
  return {random.below(cells) * 4, random.below(cells) * 4};
}

SpriteId spawnPrey(World& world, Random& random) {
  const Vec2 place = coarse(random, 60);
  return world.spawn({.position = place, .size = coarse(random, random.oneIn(20) ? 40 : 5)},
                     Prey{});
}

/// One change, by any of the ways that a game has.
void disturb(GameEngine& engine, Random& random, const Table& saved) {
  World& world = engine.world();
  const std::vector<SpriteId> all = world.all<>();
  const SpriteId id = all[random.below(all.size())];
  const Vec2 value = coarse(random, 60);
  const int kind = random.below(100);
  if (kind < 30) world.edit(id)->position = value;
  if (kind / 10 == 3) world.edit(id)->size = value / 8;
  if (kind / 10 == 4) world.remove(id);
  if (kind / 10 == 5) world.unset<Prey>(id);
  if (kind / 10 == 6) world.set(id, BoxColliderComponent{{8, 8}, value / 4});
  if (kind / 10 == 7 || kind / 10 == 8) spawnPrey(world, random);
  if (kind / 8 == 11) world.set(id, SimplePhysicsComponent{});
  if (kind == 98) engine.step();
  if (kind == 99) world.restore(saved);
}

TEST(Query, AgreesWithASearchOfEverySpriteWhateverChanges) {
  Random random{Seed{1}};
  GameEngine engine;
  World& world = engine.world();
  world.declare<BoxColliderComponent>();
  engine.addVisitor(GravityVisitor{4});
  engine.addVisitor(ForceVisitor{});
  for (int i = 0; i < 50; ++i) spawnPrey(world, random);
  const Table saved = world.save();
  const SpriteQuery query{world, only<Prey>};
  for (int round = 0; round < 1000; ++round) {
    disturb(engine, random, saved);
    const Vec2 point = coarse(random, 60);
    const Fixed radius = random.below(10) * 4;
    const Box box{point, point + coarse(random, 10) + Vec2{4, 4}};
    std::vector<SpriteId> inCircle, inBox;
    std::optional<SpriteId> nearest;
    for (const SpriteId id : world.all<Prey>()) {
      if (squareTo(world, id, point) < squared(radius)) inCircle.push_back(id);
      if (colliderOf(world, id).overlaps(box)) inBox.push_back(id);
      if (!nearest || squareTo(world, id, point) < squareTo(world, *nearest, point)) nearest = id;
    }
    ASSERT_EQ(query.within(point, radius), inCircle) << round;
    ASSERT_EQ(query.within(box), inBox) << round;
    ASSERT_EQ(query.nearest(point), nearest) << round;
  }
}

TEST(Query, AnswersTheSameFromItsTreeAsACopyOfTheWorldDoesWithNone) {
  Random random{Seed{2}};
  GameEngine engine;
  World& world = engine.world();
  for (int i = 0; i < 150; ++i) {
    const SpriteId id = spawnPrey(world, random);
    if (i % 5 == 0) world.set(id, CircleColliderComponent{});
    if (i % 5 == 1) world.set(id, PolygonColliderComponent{{{0, 1}, {1, 0}, {1, 1}}});
    if (i % 7 == 0) world.set(id, OneWayComponent{});
  }
  const SpriteQuery query{world};
  warm(query);
  for (int round = 0; round < 500; ++round) {
    // A copy has no tree yet, and so scans.
    const World copy = world;  // NOLINT(performance-unnecessary-copy-initialization)
    const Vec2 from = coarse(random, 60), way = coarse(random, 40) - Vec2{80, 80};
    const Box box{from, from + coarse(random, 2)};
    ASSERT_EQ(query.castBox(box, way), SpriteQuery{copy}.castBox(box, way)) << round;
    ASSERT_EQ(query.nearest(from), SpriteQuery{copy}.nearest(from)) << round;
  }
}

TEST(Query, SeesAWriteThroughAKeptReferenceToACollider) {
  GameEngine engine;
  const SpriteId id = engine.addSprite({}, CircleColliderComponent{5});
  auto& circle = engine.world().get<CircleColliderComponent>(id);
  const SpriteQuery query{engine.world()};
  warm(query);
  EXPECT_EQ(query.at({20, 0}), std::nullopt);
  circle.radius = 30;
  EXPECT_EQ(query.at({20, 0}), id);
}

TEST(Query, GoesByTheShapeOfCirclesAndPolygons) {
  GameEngine engine;
  const SpriteId ball = engine.addSprite({.size = {20, 20}}, CircleColliderComponent{});
  const std::array<Vec2, 3> corners{{{80, 20}, {120, 20}, {120, -20}}};
  const SpriteId slope = engine.addSprite({.position = {100, 0}, .size = {40, 40}},
                                          PolygonColliderComponent::through(corners));
  const SpriteQuery query{engine.world()};
  EXPECT_EQ(query.at({7, 7}), ball);
  EXPECT_EQ(query.at({8, 8}), std::nullopt);
  EXPECT_EQ(query.at({101, 0}), slope);
  EXPECT_EQ(query.at({99, 0}), std::nullopt);
  EXPECT_THAT(query.within({30, 40}, 40), IsEmpty());
  EXPECT_THAT(query.within({30, 40}, 40.01), ElementsAre(ball));
  EXPECT_THAT(query.within(Box{{8, 8}, {90, 9}}), IsEmpty());
  EXPECT_EQ(query.nearest({52, -20}), ball);
  EXPECT_EQ(query.except(ball).nearest({}), slope);
  EXPECT_EQ(query.except(ball).nearest({}, 82), std::nullopt);

  const Hit onBall = query.castRay({-6, -50}, {0, 100}).value();
  EXPECT_LT(length(onBall.point - Vec2{-6, -8}), Fixed{0.001});
  EXPECT_LT(length(onBall.normal - Vec2{-0.6, -0.8}), Fixed{0.001});
  const Hit onSlope = query.castRay({110, -50}, {0, 100}).value();
  EXPECT_LT(length(onSlope.point - Vec2{110, -10}), Fixed{0.001});
  EXPECT_EQ(onSlope.normal, normalized({-1, -1}));
  EXPECT_EQ(query.castRay(onSlope.point, {0, -50}), std::nullopt);
}

TEST(Query, ARayStopsAtTheSeamOfTwoSlopes) {
  GameEngine engine;
  const PolygonColliderComponent rising{{{0, 1}, {1, 0}, {1, 1}}};
  engine.addSprite({.position = {10, 30}, .size = {20, 20}}, rising);
  engine.addSprite({.position = {30, 10}, .size = {20, 20}}, rising);
  const Hit hit = SpriteQuery{engine.world()}.castRay({20, 0}, {0, 100}).value();
  EXPECT_LT(abs(hit.point.y - 20), Fixed{0.001});
  EXPECT_EQ(hit.normal, normalized({-1, -1}));
}

TEST(Query, ARayMeetsAOneWayTargetOnlyFromAbove) {
  GameEngine engine;
  engine.addSprite({.size = {20, 4}}, OneWayComponent{});
  const SpriteQuery query{engine.world()};
  EXPECT_TRUE(query.castRay({0, -9}, {0, 20}));
  EXPECT_FALSE(query.castRay({0, 9}, {0, -20}));
  EXPECT_FALSE(query.castRay({-20, 0}, {40, 0}));
  EXPECT_FALSE(query.castRay({0, 0}, {0, 20}));
}

TEST(Query, AClickFindsTheTopmostSpriteThatTheSeatSees) {
  GameEngine engine;
  const auto card = [&](int layer, Audience audience) {
    return engine.addSprite({.size = {9, 9}, .layer = layer}, SpriteGraphicsComponent{audience});
  };
  card(1, Audience::everyone);
  const SpriteId later = card(1, Audience::everyone), secret = card(2, audienceOf(Seat{1}));
  card(0, Audience::everyone);
  const SpriteId unseen = engine.addSprite({.size = {9, 9}, .layer = 3});
  const SpriteQuery query{engine.world()};
  EXPECT_EQ(query.seenBy(Seat{0}).at({1, 1}), later);
  EXPECT_EQ(query.seenBy(Seat{1}).at({1, 1}), secret);
  EXPECT_EQ(query.at({1, 1}), unseen);
}

TEST(Query, NamesANegativeRadiusAndAPolygonThatIsNotConvex) {
  GameEngine engine;
  const SpriteQuery query{engine.world()};
  EXPECT_THAT([&] { query.within({}, -1); }, throwsAbout("radius cannot be negative"));
  const std::array<Vec2, 4> dart{{{0, 0}, {1, 0.5}, {0, 1}, {0.5, 0.5}}};
  EXPECT_THAT([&] { PolygonColliderComponent::through(dart); }, throwsAbout("must be convex"));
  engine.addSprite({.size = {9, 9}},
                   PolygonColliderComponent{{dart[0], dart[1], dart[2], dart[3]}});
  EXPECT_THAT([&] { query.at({}); }, throwsAbout("PolygonColliderComponent of sprite 0"));
}

TEST(Shapes, OverlapAndAreSweptAsWhatTheyAre) {
  GameEngine engine;
  const CircleColliderComponent round{10};
  const SpriteId ball = engine.addSprite({.velocity = {0, -40}}, round, Watched{});
  engine.addSprite({.position = {15, 15}}, round);
  const SpriteId touched = engine.addSprite({.position = {-9, 12}}, round);
  const SpriteId ahead = engine.addSprite({.position = {12, -36}}, round);
  engine.addVisitor(BoundingBoxCollisionVisitor{});
  engine.addVisitor(RayCastCollisionVisitor{});
  engine.step();
  EXPECT_THAT(BoundingBoxCollisionVisitor::getCollisions(engine.world()),
              ElementsAre(Collision{ball, touched, {0.6, -0.8}, 5}));
  engine.world().remove(touched);
  engine.step();
  const Hit hit = RayCastCollisionVisitor::getHits(engine.world()).at(0);
  EXPECT_EQ(hit.target, ahead);
  EXPECT_LT(length(hit.point - Vec2{0, -20}), Fixed{0.001});
}

TEST(Vectors, NormalizeReflectAndBlendAtAnySize) {
  EXPECT_EQ(normalized({}), Vec2{});
  EXPECT_EQ(normalized({Fixed::fromRaw(3), Fixed::fromRaw(-4)}), (Vec2{0.6, -0.8}));
  EXPECT_EQ(normalized({-24'000, 32'000}), (Vec2{-0.6, 0.8}));
  EXPECT_EQ(normalized({Fixed::lowest(), 0}), (Vec2{-1, 0}));
  EXPECT_EQ(reflect({3, 30'000}, {0, -7}), (Vec2{3, -30'000}));
  EXPECT_EQ(reflect({0, 5}, {-1, -1}), (Vec2{-5, 0}));
  EXPECT_EQ(reflect({3, 4}, {}), (Vec2{3, 4}));
  EXPECT_EQ(lerp(-30'000, 30'000, 0.75), 15'000);
  EXPECT_EQ(lerp(Vec2{1, 0.1}, Vec2{2, 0.7}, 1), (Vec2{2, 0.7}));
  EXPECT_EQ(lerp(1, 2, 3), 4);
}

}  // namespace
}  // namespace tickwire::queries

namespace {
// As a game written before the engine had one.
tickwire::Vec2 normalized(tickwire::Vec2 v) { return v; }

TEST(Vectors, AGamesOwnFunctionWinsOverTheEngines) {
  EXPECT_EQ(normalized(tickwire::Vec2{0, 2}).y, 2);
}
}  // namespace
