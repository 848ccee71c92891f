// Tile maps, solids, animation, attachments, cameras and sounds.

#include <gmock/gmock.h>

#include <tickwire/sim/Game.hpp>

#include "tests/Throws.hpp"
#include "tests/sim/Slots.hpp"

namespace tickwire {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;
using ::testing::SizeIs;

constexpr std::array<std::string_view, 4> walledRoom{"######", "#....#", "#....#", "######"};

struct Solid {};

class ActionGame : public ::testing::Test {
 protected:
  SpriteId addRoom(Response response) {
    engine.addVisitor(ForceVisitor{});
    engine.addVisitor(SolidCollisionVisitor{everySprite, only<Solid>, response});
    return engine.addTileMap(TileMap::fromText(walledRoom, ".", "#"), {}, 10, Solid{});
  }

  std::vector<SpriteId> shownTo(Audience viewer) {
    std::vector<SpriteId> ids;
    for (const DrawItem& item : engine.draw().seenBy(viewer).items()) ids.push_back(item.id);
    return ids;
  }

  GameEngine engine{Seed{1}, {.seats = 2}};
  World& world = engine.world();
};

TEST_F(ActionGame, AMoverSlidesAlongTilesPastTheirSeams) {
  const SpriteId map = addRoom(Response::slide);
  const SpriteId box = engine.addSprite({.position = {15, 21}, .size = {10, 10}}, moving);
  for (const int x : {20, 25, 30, 35, 40, 45, 45}) {
    world.edit(box)->velocity = {5, 8};
    engine.step();
    EXPECT_EQ(world.sprite(box).position, (Vec2{x, 25}));
    EXPECT_EQ(world.events<Hit>().at(0).target, map);
  }
  EXPECT_EQ(world.sprite(box).velocity, Vec2{});
}

TEST_F(ActionGame, AMoverThatStopsDoesSoAtTheWallHoweverFast) {
  addRoom(Response::stop);
  const SpriteId box =
      engine.addSprite({.position = {17, 15}, .velocity = {4096, 512}, .size = {2, 2}}, moving);
  engine.step();
  EXPECT_EQ(world.sprite(box), (Sprite{.position = {49, 19}, .size = {2, 2}}));
}

TEST_F(ActionGame, AMoverInsideASolidCanLeaveButNotGoDeeper) {
  addRoom(Response::slide);
  const SpriteId box =
      engine.addSprite({.position = {11, 15}, .velocity = {-1, 0}, .size = {4, 4}}, moving);
  engine.step();
  EXPECT_EQ(world.sprite(box).position.x, 11);
  world.edit(box)->velocity.x = 3;
  engine.step();
  EXPECT_EQ(world.sprite(box).position.x, 14);
}

TEST_F(ActionGame, JostlingSolidsNeverOverlap) {
  addRoom(Response::slide);
  for (int i = 0; i < 60; ++i) {
    engine.addSprite({.position = {12 + i % 12 * 3, 12 + i / 12 * 3}, .size = {2, 2}}, moving,
                     Solid{});
  }
  engine.addVisitor(BoundingBoxCollisionVisitor{everySprite});
  for (int tick = 0; tick < 200; ++tick) {
    for (const SpriteId id : world.all<SimplePhysicsComponent>()) {
      world.edit(id)->velocity = world.random().within({{-3, -3}, {3, 3}});
    }
    engine.step();
    ASSERT_THAT(world.events<Collision>(), IsEmpty()) << tick;
    ASSERT_GT(world.events<Hit>().size(), 20U);
  }
}

TEST_F(ActionGame, ATileMapCollidesAsItsSolidTilesWould) {
  Random random{Seed{3}};
  std::vector<std::uint8_t> tiles(std::size_t{20} * 15);
  GameEngine apart;
  for (std::size_t i = 0; i < tiles.size(); ++i) {
    tiles[i] = random.oneIn(12) ? 1 : 0;
    if (tiles[i] == 1)
      apart.addSprite({.position = {i % 20 * 8 + 4, i / 20 * 8 + 4}, .size = {8, 8}});
  }
  engine.addTileMap({20, tiles, 1}, {}, 8);
  int hits = 0;
  for (int cast = 0; cast < 2000; ++cast) {
    const Vec2 from{random.below(200) - 20, random.below(160) - 20};
    const Box box = Box::around(from, Vec2{1, 1} * (cast % 3 * 6));
    const Vec2 way = direction(random.below(24) * 15) * random.below(150);
    const auto expected = RayCastCollisionVisitor::castBox(apart.world(), box, way);
    const auto actual = RayCastCollisionVisitor::castBox(world, box, way);
    ASSERT_EQ(actual.has_value(), expected.has_value()) << cast;
    if (!actual) continue;
    EXPECT_EQ(actual->point, expected->point);
    ++hits;
  }
  EXPECT_GT(hits, 500);
}

TEST_F(ActionGame, OnlySolidTilesOverlap) {
  const SpriteId map = engine.addTileMap(TileMap::fromText(walledRoom, ".", "#"), {}, 10);
  engine.addSprite({.position = {20, 20}, .size = {4, 4}});
  const SpriteId touching = engine.addSprite({.position = {35, 11}, .size = {4, 4}});
  engine.addVisitor(BoundingBoxCollisionVisitor{everySprite});
  engine.step();
  EXPECT_THAT(world.events<Collision>(), ElementsAre(Collision{map, touching, {0, -1}, 1}));
}

TEST_F(ActionGame, BadAssetsAreNamed) {
  constexpr std::array<std::string_view, 2> ragged{"##", "#"};
  EXPECT_THAT([&] { TileMap::fromText(ragged, ".", "#"); },
              throwsAbout("row 1 of the map has 1 tiles"));
  EXPECT_THAT([&] { TileMap::fromText(walledRoom, " ", "#"); },
              throwsAbout("row 1 of the map has '.'"));
  EXPECT_THAT([&] { engine.addTileMap(TileMap::fromText(walledRoom, ".", "#"), {}, 3000); },
              throwsAbout("do not fit Fixed"));
  const TextureId dots = engine.addTexture(
      Texture::fromPixels("dots", 3, std::array{Color::white, rgb(0x102030, 0x40), Color::black}));
  EXPECT_THAT(world.stage().textures[0].pixels(),
              ElementsAre(255, 255, 255, 255, 16, 32, 48, 64, 0, 0, 0, 255));
  EXPECT_THAT([&] { engine.setSheet(dots, {2, 1}); }, throwsAbout("does not divide into 2 by 1"));
  EXPECT_THAT([] { Clip("slow", 100, {1}); }, throwsAbout("100 samples a second"));
  EXPECT_THAT([&] { world.sound("beep"); }, throwsAbout("missing sound \"beep\""));
}

TEST(Clip, DecodesAStereoWavToOneChannel) {
  using namespace std::string_view_literals;
  constexpr auto wav =
      "RIFF\x2c\0\0\0WAVEfmt \x10\0\0\0\1\0\2\0\x40\x1f\0\0\0\x7d\0\0\4\0\x10\0"
      "data\x08\0\0\0\x0a\0\x1e\0\0\x80\0\x80"sv;
  const std::vector<std::uint8_t> bytes(wav.begin(), wav.end());
  EXPECT_EQ(Clip::decode("a", bytes), (Clip{"a", 8000, {20, -32768}}));
  EXPECT_THAT([&] { Clip::decode("a.wav", std::span{bytes}.first(20)); },
              throwsAbout("\"a.wav\" is not readable"));
}

TEST_F(ActionGame, AnAnimationLoopsOrEndsItsSprite) {
  const SpriteId loop =
      engine.addSprite({}, AnimationComponent{.first = 4, .count = 2, .ticksEach = 2});
  const SpriteId once = engine.addSprite({}, AnimationComponent{.count = 3, .loops = false});
  engine.addVisitor(AnimationVisitor{});
  for (const std::uint32_t cell : {4U, 4U, 5U, 5U, 4U, 4U, 5U}) {
    engine.step();
    EXPECT_EQ(world.sprite(loop).look.frame, cell);
    EXPECT_EQ(world.contains(once), world.tick() <= Tick{3});
  }
}

TEST_F(ActionGame, AnAttachedSpriteFollowsJumpsHidesAndGoesWithItsParent) {
  const SpriteId parent = engine.addSprite({.velocity = {1, 0}}, drawn, moving);
  const SpriteId child = engine.addSprite({}, drawn, AttachedComponent{parent, {0, -5}});
  engine.addVisitor(ForceVisitor{});
  engine.addVisitor(SimpleDrawingVisitor{});
  engine.step();
  const std::uint32_t jumps = world.sprite(child).jumps;
  engine.step();
  EXPECT_EQ(world.sprite(child), (Sprite{.position = {2, -5}, .jumps = jumps}));

  world.edit(parent)->jumpTo({50, 50});
  world.set(parent, SpriteGraphicsComponent{audienceOf(Seat{1})});
  engine.step();
  EXPECT_NE(world.sprite(child).jumps, jumps);
  EXPECT_THAT(shownTo(audienceOf(Seat{0})), IsEmpty());

  GameEngine nested = engine;
  nested.world().spawn({}, AttachedComponent{child});
  EXPECT_THAT([&] { nested.step(); }, throwsAbout("attached itself"));
  world.remove(parent);
  engine.step();
  EXPECT_FALSE(world.contains(child));
}

TEST_F(ActionGame, EachViewerIsShownWhatItsCameraTakesIn) {
  engine.addSprite({.position = {5000, 5000}}, CameraComponent{audienceOf(Seat{0}), 2});
  const SpriteId hud = engine.addSprite({.look = {.space = Space::screen}}, drawn);
  const SpriteId home = engine.addSprite({.position = {400, 300}}, drawn);
  const SpriteId near = engine.addSprite({.position = {5190, 4860}}, drawn);
  const SpriteId reaching = engine.addSprite({.position = {5600, 5000}, .size = {900, 2}}, drawn);
  engine.addSprite({.position = {5300, 5000}, .size = {10, 10}}, drawn);
  engine.addSprite({.position = {5000, 5000}}, SpriteGraphicsComponent{audienceOf(Seat{1})});
  engine.addVisitor(SimpleDrawingVisitor{});

  EXPECT_THAT(shownTo(audienceOf(Seat{0})), ElementsAre(near, reaching, hud));
  EXPECT_THAT(shownTo(audienceOf(Seat{1})), ElementsAre(home, hud));
  EXPECT_EQ(engine.draw().seenBy(audienceOf(Seat{0})).camera(),
            Box::around({5000, 5000}, {400, 300}));
  EXPECT_FALSE(engine.draw().seenBy(Audience::spectators).camera());
}

TEST_F(ActionGame, AFrameForAllShowsTheWholeWorldButOnlyItsCamerasScreen) {
  engine.addSprite({}, CameraComponent{audienceOf(Seat{0})});
  engine.addSprite({.position = {9, 9}}, CameraComponent{Audience::spectators});
  const SpriteGraphicsComponent secret{audienceOf(Seat{0})};
  const SpriteId inWorld = engine.addSprite({}, secret);
  engine.addSprite({.look = {.space = Space::screen}}, secret);
  engine.addVisitor(SimpleDrawingVisitor{});
  EXPECT_EQ(engine.draw().camera()->center(), (Vec2{9, 9}));
  EXPECT_THAT(engine.draw().items(), ElementsAre(::testing::Field(&DrawItem::id, inWorld)));
}

class Sounds : public ActionGame {
 protected:
  Sounds() {
    engine.addVisitor(BoundingBoxCollisionVisitor{everySprite});
    engine.addSprite({.size = {100, 100}});
    engine.setStep([this](World& now) {
      for (const std::int64_t tick : beeps) {
        if (tick == now.tick().count) now.emit(Sound{beep, {}, audienceOf(Seat{0})});
      }
    });
  }

  /// Steps, showing one frame in `every`, and gives the ticks of the sounds that are played.
  std::vector<std::uint32_t> hearUntil(Tick end, int every = 1) {
    std::vector<std::uint32_t> heard;
    while (world.tick() < end) {
      const Frame& frame = engine.update();
      if (world.tick().count % every != 0) continue;
      for (const Echo& echo : picker.fresh(frame)) heard.push_back(echo.tick);
    }
    return heard;
  }

  SoundId beep = engine.addSound({"beep", 8000, {1}});
  std::vector<std::int64_t> beeps;
  SoundPicker picker;
};

TEST_F(Sounds, EachPlaysOnceThoughMostFramesAreLost) {
  beeps = {3, 3, 5, 8, 11, 14, 17, 20, 23, 26, 29, 70};
  EXPECT_THAT(hearUntil(Tick{120}, 12), ::testing::UnorderedElementsAreArray(beeps));
  EXPECT_THAT(engine.draw().echoes(), IsEmpty());
}

TEST_F(Sounds, ARollbackNeitherRepeatsNorLosesOne) {
  beeps = {4};
  engine.finishSetup();
  const Table start = world.save();
  EXPECT_THAT(hearUntil(Tick{8}), ElementsAre(4));
  world.restore(start);
  beeps = {6, 7};
  EXPECT_THAT(hearUntil(Tick{9}, 9), SizeIs(1));

  // The server's state has a sound that was never predicted.
  const Table later = world.save();
  world.restore(start);
  world.restore(later);
  picker = {};
  EXPECT_THAT(hearUntil(Tick{10}), SizeIs(2));
}

TEST_F(Sounds, AnEchoIsForItsAudienceAndNoVisitorSeesIt) {
  beeps = {1};
  engine.step();
  world.restore(world.save());
  const Frame& frame = engine.update();
  EXPECT_THAT(frame.seenBy(audienceOf(Seat{0})).echoes(), ElementsAre(Echo{beep, 1}));
  EXPECT_THAT(frame.seenBy(audienceOf(Seat{1})).echoes(), IsEmpty());
  EXPECT_THAT(frame.items(), IsEmpty());
  EXPECT_THAT(world.events<Collision>(), IsEmpty());
  EXPECT_EQ(world.spriteCount(), 1U);
}

}  // namespace
}  // namespace tickwire
