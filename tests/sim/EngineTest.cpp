#include <gmock/gmock.h>

#include <tickwire/games/Games.hpp>
#include <tickwire/sim/Match.hpp>

#include "tests/Throws.hpp"
#include "tests/sim/Slots.hpp"

namespace tickwire {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;

constexpr Box room{{0, 0}, {100, 100}};

struct Marked {};

/// Emits the id of each sprite that it visits.
struct Roll : SpriteVisitor<Roll> {
  void visit(SpriteId id, World& world) const { world.emit(id); }
};

template <class V>
Sprite afterOneTick(const Sprite& sprite, const V& visitor) {
  GameEngine engine;
  const SpriteId id = engine.addSprite(sprite, moving);
  engine.addVisitor(ForceVisitor{});
  engine.addVisitor(visitor);
  engine.step();
  return engine.world().sprite(id);
}

TEST(Motion, GravityPullsDownAndPropsStayPut) {
  GameEngine engine;
  const SpriteId ball = engine.addSprite({}, moving);
  const SpriteId prop = engine.addSprite({.velocity = {1, 1}}, drawn);
  engine.addVisitor(GravityVisitor{0.5});
  engine.addVisitor(ForceVisitor{});
  engine.step();
  engine.step();
  EXPECT_EQ(engine.world().sprite(ball), (Sprite{.position = {0, 1.5}, .velocity = {0, 1}}));
  EXPECT_EQ(engine.world().sprite(prop), (Sprite{.velocity = {1, 1}}));
}

TEST(Motion, AForceActsAlongItsAngleAgainstTheMass) {
  GameEngine engine;
  World& world = engine.world();
  const SpriteId id = world.spawn({}, SimplePhysicsComponent{.mass = 4});
  ForceVisitor::applyForce(world, id, 8, 90);
  ForceVisitor::applyForce(world, id, 2, 0);
  EXPECT_EQ(world.sprite(id).velocity, (Vec2{2, -0.5}));
  world.set(id, SimplePhysicsComponent{.mass = 0});
  EXPECT_THAT([&] { ForceVisitor::applyForce(world, id, 1, 0); }, throwsAbout("mass above zero"));
}

TEST(Motion, ABounceMirrorsWhatWentBeyondTheEdge) {
  const BounceBoundsVisitor walls{room};
  EXPECT_EQ(afterOneTick({{6, 94}, {-4, 3}, {10, 10}}, walls),
            (Sprite{{8, 93}, {4, -3}, {10, 10}}));
  EXPECT_EQ(afterOneTick({{-20, 50}, {2, 0}, {10, 10}}, walls).velocity, (Vec2{2, 0}));
  EXPECT_EQ(afterOneTick({{50, 50}, {900, 0}, {10, 10}}, walls).position, (Vec2{5, 50}));
}

TEST(Motion, AWrapIsAJump) {
  const WrapBoundsVisitor edges{room};
  EXPECT_EQ(afterOneTick({{99, 1}, {1, -3}}, edges),
            (Sprite{.position = {0, 98}, .velocity = {1, -3}, .jumps = 1}));
  EXPECT_EQ(afterOneTick({{98, 3}, {1, -3}}, edges).jumps, 0U);
}

TEST(Motion, StockVisitorsGiveTheSameMergedAsOneByOne) {
  for (const int propOdds : {2, 500, 1'000'000}) {
    GameEngine merged;
    Random& random = merged.world().random();
    for (int i = 0; i < 1300; ++i) {
      // Some are larger than the room, or far outside it.
      const int scale = random.oneIn(30) ? 1500 : 1;
      const SpriteId id =
          merged.addSprite({random.within(room) * scale, random.within({{-2, -2}, {2, 2}}),
                            random.within({{-2, -2}, {8, 8}}) * scale});
      if (!random.oneIn(propOdds)) merged.world().set(id, moving);
    }
    if (propOdds != 500) merged.addVisitor(GravityVisitor{0.1});
    merged.addVisitor(ForceVisitor{});
    merged.addVisitor(BounceBoundsVisitor{room});
    GameEngine observed = merged;
    for (int tick = 0; tick < 40; ++tick) {
      merged.step();
      observed.step({}, [](std::string_view /*part*/, const World& /*world*/) {});
      ASSERT_EQ(merged.world().hash(), observed.world().hash()) << propOdds << ", tick " << tick;
    }
  }
}

TEST(SpriteVisitor, NeverSeesOrChangesASpriteOutsideItsGroup) {
  struct Divide : SpriteVisitor<Divide> {
    void visit(Sprite& sprite) const { sprite.layer = 600 / sprite.layer; }
  };
  GameEngine engine;
  for (int i = 0; i < 300; ++i) {
    const SpriteId id = engine.addSprite({.layer = i % 3});
    if (i % 3 != 0) engine.world().set(id, Marked{});
  }
  engine.addVisitor(Divide{}, only<Marked>);
  engine.step();
  for (const SpriteId id : engine.world().all<>()) {
    EXPECT_EQ(engine.world().sprite(id).layer, (std::array{0, 600, 300}[id.index % 3]));
  }
}

struct Fuse {
  int ticks = 1;
  SpriteId victim{};
  TICKWIRE_FIELDS(ticks, victim)
};
struct Blast {
  Vec2 place;
};

TEST(SpriteVisitor, ComponentsTalkThroughFieldsIdsAndEvents) {
  struct Burn : SpriteVisitor<Burn> {
    void visit(World& world, Fuse& fuse, const Sprite& bomb, SpriteId id) const {
      if (--fuse.ticks > 0) return;
      world.edit(fuse.victim)->velocity = {0, -9};
      world.emit(Blast{bomb.position});
      world.remove(id);
    }
  };
  GameEngine engine;
  const SpriteId victim = engine.addSprite({}, moving);
  const SpriteId bomb = engine.addSprite({.velocity = {3, 0}}, moving, Fuse{2, victim});
  engine.addVisitor(Burn{});
  engine.addVisitor(ForceVisitor{});
  engine.step();
  EXPECT_THAT(engine.world().events<Blast>(), IsEmpty());
  engine.step();
  EXPECT_EQ(engine.world().events<Blast>().at(0).place, (Vec2{3, 0}));
  EXPECT_EQ(engine.world().sprite(victim).position, (Vec2{0, -9}));
  EXPECT_FALSE(engine.world().contains(bomb));
}

TEST(GameEngine, RemovalsAndSpawnsWaitForTheEndOfTheTick) {
  struct Replace : SpriteVisitor<Replace> {
    void visit(SpriteId id, World& world) const {
      world.remove(id);
      world.remove(id);
      world.spawn({});
    }
  };
  GameEngine engine;
  const SpriteId first = engine.addSprite({});
  engine.addVisitor(Replace{});
  engine.addVisitor(Roll{});
  std::vector<std::string_view> parts;
  engine.step({}, [&](std::string_view part, const World& /*world*/) { parts.push_back(part); });
  EXPECT_THAT(parts, ElementsAre("joins and leaves", "input components", "Replace", "Roll", "step",
                                 "removals", "spawns"));
  EXPECT_THAT(engine.world().events<SpriteId>(), ElementsAre(first));
  EXPECT_THAT(engine.world().all<>(), ElementsAre(SpriteId{1, 1}));
}

TEST(GameEngine, PlayersSeekersAndBotsDriveTheSameControlCode) {
  GameEngine engine{{}, {.seats = 2, .controls = {.bindings = {{Key::Left}, {Key::Right}}}}};
  const SpriteId player = engine.addSprite({.position = {50, 0}}, PlayerInputComponent{Seat{1}});
  const SpriteId seeker = engine.addSprite({}, AIInputComponent{.target = player});
  const SpriteId bot = engine.addSprite({}, AIInputComponent{.seat = Seat{0}});
  const SpriteId prop = engine.addSprite({});
  engine.setBot([](const World& /*world*/, Seat /*seat*/) { return Input::holding(Key::Left); });
  engine.addControl([](Sprite& sprite, const Input& input) {
    sprite.velocity = {input.axis(Key::Left, Key::Right), input.axis(Key::Up, Key::Down)};
  });
  engine.step({.inputs = {{}, {.held = Keys::of({Key::Left, Key::Up})}}});
  const auto velocityOf = [&](SpriteId id) { return engine.world().sprite(id).velocity; };
  EXPECT_EQ(velocityOf(player), (Vec2{-1, 0})) << "Up is not declared";
  EXPECT_EQ(velocityOf(seeker), (Vec2{1, 0}));
  EXPECT_EQ(velocityOf(bot), (Vec2{-1, 0}));
  EXPECT_EQ(velocityOf(prop), Vec2{});

  engine.world().remove(player);
  engine.step();
  EXPECT_EQ(velocityOf(seeker), Vec2{});
}

template <class Scene>
void expectOrder(const Scene& scene, const std::vector<std::uint32_t>& indexes) {
  GameEngine engine;
  engine.setScene(scene);
  for (const int layer : {2, 0, 1, 0}) engine.addSprite({.layer = layer}, drawn);
  engine.addVisitor(Roll{});
  engine.addVisitor(SimpleDrawingVisitor{});
  std::vector<std::uint32_t> painted;
  std::vector<std::uint32_t> visited;
  for (const DrawItem& item : engine.update().items()) painted.push_back(item.id.index);
  for (const SpriteId id : engine.world().events<SpriteId>()) visited.push_back(id.index);
  EXPECT_EQ(visited, indexes);
  EXPECT_EQ(painted, (std::vector<std::uint32_t>{1, 3, 2, 0}));
}

TEST(Scene, SimpleVisitsByIndexAndLayeredByLayerAndBothPaintByLayer) {
  expectOrder(SimpleScene{}, {0, 1, 2, 3});
  expectOrder(LayeredScene{3}, {1, 3, 2, 0});
}

TEST(Scene, LayeredFollowsAChangeOfLayer) {
  GameEngine engine;
  engine.setScene(LayeredScene{2});
  const SpriteId first = engine.addSprite({});
  const SpriteId second = engine.addSprite({});
  engine.addVisitor(Roll{});
  engine.step();
  engine.world().edit(first)->layer = 1;
  engine.step();
  EXPECT_THAT(engine.world().events<SpriteId>(), ElementsAre(second, first));
}

TEST(Scene, LayeredRefusesALayerOutOfRange) {
  GameEngine engine;
  engine.setScene(LayeredScene{2});
  EXPECT_THAT([&] { engine.addSprite({.layer = 2}); }, throwsAbout("layer 2 is out of range"));
  const SpriteId id = engine.addSprite({});
  engine.setStep([&](World& world) { world.edit(id)->layer = -1; });
  EXPECT_THAT([&] { engine.step(); }, throwsAbout("layer -1 is out of range"));
}

TEST(Drawing, AFrameHoldsOnlyGraphicsEachInItsOwnUnits) {
  struct Hud {};
  GameEngine engine;
  const Look look{Shape::ring, rgb(0x123456)};
  const SpriteId piece = engine.addSprite(
      {.position = {2, 1}, .size = {1, 0.5}, .angle = 30, .look = look}, drawn, Marked{});
  engine.addSprite({.size = {9, 9}}, Marked{}, Hud{});
  const SpriteId label = engine.addSprite({.position = {2, 1}}, drawn, Hud{});
  engine.world().setText(label, "Score");
  engine.addVisitor(GridDrawingVisitor{{.origin = {5, 5}, .cellSize = 10}}, only<Marked>);
  engine.addVisitor(SimpleDrawingVisitor{}, only<Hud>);

  const Frame& frame = engine.update();
  ASSERT_EQ(frame.items().size(), 2U);
  EXPECT_EQ(frame.items()[0], (DrawItem{piece, {25, 15}, {10, 5}, 30, look}));
  EXPECT_EQ(frame.items()[1].position, (Vec2{2, 1}));
  EXPECT_EQ(frame.text(frame.items()[1].look.text), "Score");
  engine.world().unset<SpriteGraphicsComponent>(label);
  EXPECT_EQ(engine.update().items().size(), 1U);
}

TEST(Drawing, AFrameIsTheSameHoweverManyAreDrawnOrWereBefore) {
  GameEngine engine;
  World& world = engine.world();
  Random& random = world.random();
  for (int i = 0; i < 1100; ++i)
    world.spawn({.position = random.within(room), .size = {1, 2}, .angle = i, .jumps = 1});
  engine.addVisitor(SimpleDrawingVisitor{});
  for (const int odds : {1, 40, 2, 5, 1000, 1}) {
    Frame expected;
    expected.clear(1100);
    for (const SpriteId id : world.all<>()) {
      world.unset<SpriteGraphicsComponent>(id);
      if (!random.oneIn(odds)) continue;
      const Audience audience = random.oneIn(9) ? Audience::nobody : audienceOf({id.index % 16});
      world.set(id, SpriteGraphicsComponent{audience});
      const Sprite sprite = world.sprite(id);
      expected.put({id, sprite.position, sprite.size, sprite.angle, {}, 0, 1, audience});
    }
    EXPECT_TRUE(engine.draw() == expected) << "one in " << odds;
  }
}

TEST(Drawing, AViewerGetsNoItemOrTextOfAnotherAudience) {
  GameEngine engine;
  engine.addSprite({}, drawn);
  engine.world().setText(engine.addSprite({}, SpriteGraphicsComponent{audienceOf(Seat{1})}), "ace");
  engine.addVisitor(SimpleDrawingVisitor{});
  const Frame& frame = engine.update();
  EXPECT_TRUE(hasSecrets(frame.table.columns[Frame::audience]));
  EXPECT_EQ(frame.seenBy(audienceOf(Seat{1})).table.texts, frame.table.texts);
  EXPECT_FALSE(hasSecrets(frame.seenBy(audienceOf(Seat{1})).table.columns[Frame::audience]));
  const Frame seen = frame.seenBy(audienceOf(Seat{0}) | Audience::spectators);
  EXPECT_EQ(seen.rows(), 1U);
  EXPECT_THAT(seen.table.texts, IsEmpty());
}

TEST(Drawing, AFrameHasJustTheTextsThatItShowsWhateverChanges) {
  GameEngine engine;
  World& world = engine.world();
  engine.addVisitor(SimpleDrawingVisitor{}, only<Marked>);
  engine.addVisitor(SimpleDrawingVisitor{}, only<SimplePhysicsComponent>);
  Random random{Seed{1}};
  const auto anySprite = [&] { return world.all()[random.below(world.spriteCount())]; };
  for (int turn = 0; turn < 500; ++turn) {
    while (world.spriteCount() < 8) {
      world.spawn({}, drawn, Marked{});
      world.spawn({}, drawn, moving);
    }
    world.setText(anySprite(), std::string(random.below(3U), 'x'));
    const Look borrowed = world.sprite(anySprite()).look;
    world.edit(anySprite())->look = borrowed;
    const Audience audience = random.oneIn(2) ? Audience::nobody : Audience::everyone;
    world.get<SpriteGraphicsComponent>(anySprite()).audience = audience;
    if (random.oneIn(4)) world.remove(anySprite());

    const Frame& frame = engine.update();
    Texts expected;
    for (const DrawItem& item : frame.items()) expected.take(world.texts(), item.look.text);
    ASSERT_EQ(frame.table.texts, expected) << "turn " << turn;
  }
}

Hash hashAfter(Match match, int ticks) {
  match.fillWithBots();
  for (int done = 0; done < ticks; ++done) match.step();
  match.checkInvariants();
  return match.world().hash();
}

TEST(Swarm, HashesAreEqualAtEveryBatchSize) {
  for (const Settings& settings :
       {Settings{"motion=gravity", "edges=wrap"}, Settings{"motion=gravity", "churn=7"},
        Settings{"motion=steer", "collide=true"}}) {
    Match match{games::swarm(), Seed{5}, settings};
    const Hash expected = hashAfter(match, 30);
    EXPECT_NE(expected, hashAfter(Match{games::swarm(), Seed{5}}, 30));
    for (const std::size_t size : {1U, 3U, 8U, 61U, 999U, 5000U}) {
      match.engine().setBatchSize(size);
      EXPECT_EQ(hashAfter(match, 30), expected) << settings.back() << " in batches of " << size;
    }
  }
}

TEST(Swarm, HoldsAMillionSpritesThroughTheGreatestChurn) {
  Match match{games::swarm(), {}, {"sprites=1000000", "churn=40000"}};
  match.step();
  EXPECT_EQ(match.world().spriteCount(), 1'000'000U);
}

TEST(Match, ACloneAndAResetEachRunAsTheOriginal) {
  for (const Game& game : games::all()) {
    Match match{game, Seed{3}};
    const Hash expected = hashAfter(match, 400);
    EXPECT_NE(expected, hashAfter(Match{game, Seed{4}}, 400));
    match.fillWithBots();
    while (match.tick() < Tick{250}) match.step();
    EXPECT_EQ(hashAfter(match, 150), expected) << game.name;
    EXPECT_EQ(match.tick(), Tick{250});
    match.reset(Seed{3});
    EXPECT_EQ(hashAfter(match, 400), expected) << game.name;
  }
}

TEST(Match, NamesItsBotsForTheirSeats) {
  Match match{games::tanks()};
  match.join(Seat{1}, "Ada");
  match.fillWithBots(3);
  match.step();
  const World& world = match.world();
  EXPECT_THAT((std::array{world.name(Seat{0}), world.name(Seat{1}), world.name(Seat{2})}),
              ElementsAre("Bot 1", "Ada", "Bot 3"));
}

TEST(Match, PeopleWhoAreAwayForATickComeBackToTheSameGame) {
  for (const Game& game : {games::pong(), games::tictactoe(), games::quoridor()}) {
    Match stayed{game};
    const auto seatAll = [](Match& match, Occupant occupant) {
      for (const Seat seat : match.world().seats()) match.join(seat, "Ann", occupant);
      match.step(TickInputs{match.takeInputs().seatChanges});
    };
    seatAll(stayed, Occupant::bot);
    seatAll(stayed, Occupant::person);
    while (stayed.tick() < Tick{10}) stayed.step();
    Match returned = stayed;
    seatAll(returned, Occupant::away);
    seatAll(returned, Occupant::person);
    while (stayed.tick() < returned.tick()) stayed.step();
    EXPECT_EQ(returned.world().hash(), stayed.world().hash()) << game.name;
  }
}

TEST(Match, KeepsHeldKeysButNotPressesOrUndeclaredInput) {
  Match match{games::pong()};
  match.join(Seat{0}, "A");
  match.setInput(
      Seat{0},
      {.held = Keys::of({Key::Up, Key::Q}), .pressed = Keys::of({Key::Up}), .pointer = {1, 1}});
  EXPECT_EQ(match.step().inputs[0], (Input{Keys::of({Key::Up}), Keys::of({Key::Up})}));
  EXPECT_EQ(match.step().inputs[0], Input::holding(Key::Up));
  match.leave(Seat{0});
  EXPECT_EQ(match.step().inputs[0], Input{});
  EXPECT_THAT([&] { match.join(Seat{2}, "C"); }, throwsAbout("no seat 2"));
}

}  // namespace
}  // namespace tickwire
