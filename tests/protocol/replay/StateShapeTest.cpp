// What states of each shape cost to record, and how their fields are named and matched.

#include "Recordings.hpp"
#include "replay/Contents.hpp"
#include "tests/Throws.hpp"
#include "tests/protocol/replay/Resumed.hpp"

namespace tickwire::recordings {
namespace {

using namespace ::testing;

/// Of so many moving sprites, every `kept`-th is left after the setup.
Game thinnedCrowd(int sprites, std::uint32_t kept) {
  return {.name = "crowd", .setup = [=](GameEngine& engine) {
            World& world = engine.world();
            Random random{Seed{1}};
            for (int count = 0; count < sprites; ++count) {
              const bool stays = static_cast<std::uint32_t>(count) % kept == 0;
              engine.addSprite({.position = stays ? random.within(world.bounds()) : Vec2{},
                                .velocity = stays ? random.within({{-9, -9}, {9, 9}}) : Vec2{},
                                .size = {6, 6}},
                               SimplePhysicsComponent{}, SpriteGraphicsComponent{});
            }
            for (const SpriteId id : world.all<>()) {
              if (id.index % kept != 0) world.remove(id);
            }
            engine.addVisitor(ForceVisitor{});
            engine.addVisitor(BounceBoundsVisitor{world.bounds()});
            engine.addVisitor(SimpleDrawingVisitor{});
          }};
}

TEST(StateShape, SpritesThatABurstLeftAnywhereRecordAsSmallAsThatManyAlone) {
  const Game scattered = thinnedCrowd(20'000, 400);
  const Bytes bytes = record(Match{scattered}, 100);
  EXPECT_LE(bytes.size(), record(Match{thinnedCrowd(50, 1)}, 100).size() * 9 / 8);
  EXPECT_EQ(ReplayReader{bytes}.header().detail, Detail::full);
  EXPECT_TRUE(verify(bytes, scattered).ok());
}

TEST(StateShape, FramesPlayAsTheyWereDrawnWhileTheyEmptyAndFillAgain) {
  Game game = thinnedCrowd(700, 1);
  game.step = [](World& world) {
    const std::vector<SpriteId> all = world.all<>();
    for (std::size_t count = 0; count < 99; ++count) {
      if (world.tick() <= Tick{7}) {
        world.remove(all[count]);
      } else {
        world.spawn({.size = {2, 2}}, SpriteGraphicsComponent{});
      }
    }
  };
  Match match{game};
  ReplayReader replay{record(match, 15, {Detail::full})};
  while (match.tick() < replay.lastTick()) {
    match.step();
    ASSERT_TRUE(replay.frameAt(match.tick()) == match.draw()) << match.tick().count;
  }
}

template <std::size_t Side>
struct Terrain {
  std::array<std::array<std::uint8_t, Side>, Side> cells{};
  TICKWIRE_FIELDS(cells)
};

/// Tick N sets a cell of row N.
template <std::size_t Side = 1000>
Game digging(std::uint8_t depth = 1) {
  return {.name = "digging",
          .setup = [](GameEngine& engine) { engine.world().state<Terrain<Side>>(); },
          .step =
              [depth](World& world) {
                const auto row = static_cast<std::size_t>(world.tick().count);
                world.state<Terrain<Side>>().cells[row][7] = row == 2 ? depth : 1;
              }};
}

TEST(StateShape, AMillionCellsHaveOneNameAndEachIsFound) {
  const Bytes bytes = record(Match{digging()}, 3, {Detail::full});
  EXPECT_LE(bytes.size(), 1500);
  EXPECT_TRUE(verify(bytes, digging()).ok());
  EXPECT_EQ(verify(bytes, digging(200)).text(),
            "diverged at tick 2\n  Terrain.cells[2][7]: recorded 1, now 200; written by step");
  EXPECT_TRUE(verify(bytes, digging(200), {"Terrain.cells[2]"}).ok());
  EXPECT_FALSE(verify(bytes, digging(200), {"Terrain.cells[1]"}).ok());

  ReplayReader first{bytes};
  ReplayReader second{record(Match{digging(200)}, 3, {Detail::full})};
  EXPECT_THAT(diffReplays(first, second, {}).text(), HasSubstr("Terrain.cells[2][7]: 1 and 200"));
}

TEST(StateShape, AnArrayOfAnotherSizeKeepsTheCellsThatBothHave) {
  const Bytes bytes = record(Match{digging()}, 3, {Detail::full});
  EXPECT_EQ(resumedFrom(bytes, digging()).world().state<Terrain<1000>>().cells[3][7], 1);
  const Match smaller = resumedFrom(bytes, digging<9>());
  EXPECT_THAT(smaller.world().state<Terrain<9>>().cells[3], ElementsAre(0, 0, 0, 0, 0, 0, 0, 1, 0));
  EXPECT_THAT(verify(bytes, digging<9>()).notes,
              ElementsAre("only in the recording, so not compared: the end of Terrain.cells[][]"));
}

template <std::size_t Lines>
struct Diary {
  BoundedList<BoundedString<12>, Lines> lines{};
  TICKWIRE_FIELDS(lines)
};

template <std::size_t Lines = 4>
Game writing(const BoundedList<BoundedString<12>, Lines>& lines) {
  return {.name = "writing",
          .setup = [](GameEngine& engine) { engine.world().state<Diary<Lines>>(); },
          .step = [lines](World& world) { world.state<Diary<Lines>>().lines = lines; }};
}

TEST(StateShape, ATextDiffersAsAWholeAndAListByItsSizeAndValues) {
  const Bytes bytes = record(Match{writing({"rain", "more rain"})}, 1, {Detail::full});
  EXPECT_TRUE(verify(bytes, writing({"rain", "more rain"})).ok());
  EXPECT_EQ(verify(bytes, writing({"rain", "more sun", "hail"})).text(),
            "diverged at tick 1\n"
            "  Diary.lines.size: recorded 2, now 3; written by step\n"
            "  Diary.lines[1]: recorded \"more rain\", now \"more sun\"; written by step\n"
            "  Diary.lines[2]: recorded none, now \"hail\"; written by step");
  EXPECT_TRUE(verify(bytes, writing({"rain", "sun"}), {"Diary.lines[1]"}).ok());
}

TEST(StateShape, AListResumesUnderAnotherLimit) {
  const Bytes bytes = record(Match{writing({"rain", "sun"})}, 1, {Detail::full});
  EXPECT_THAT(resumedFrom(bytes, writing<9>({})).world().state<Diary<9>>().lines,
              ElementsAre("rain", "sun"));
  EXPECT_THAT(resumedFrom(bytes, writing<1>({})).world().state<Diary<1>>().lines,
              ElementsAre("rain"));
}

namespace earlier {
struct Hero {
  std::int8_t mood = 0;
  TICKWIRE_FIELDS(mood)
};
}  // namespace earlier

struct Hero {
  std::uint8_t lives = 3;
  int mood = 0;
  TICKWIRE_FIELDS(lives, mood)
};

TEST(StateShape, AComponentResumesWithTheDefaultOfAFieldThatItLacked) {
  const auto gameWith = [](auto hero) {
    return Game{.name = "quest", .setup = [hero](GameEngine& engine) {
                  engine.addSprite({});
                  engine.addSprite({}, hero);
                }};
  };
  const Bytes bytes = record(Match{gameWith(earlier::Hero{-5})}, 2);
  const Match match = resumedFrom(bytes, gameWith(Hero{.lives = 9}));
  ASSERT_THAT(match.world().all<Hero>(), ElementsAre(SpriteId{1, 1}));
  EXPECT_EQ(match.world().get<Hero>({1, 1}).lives, 3);
  EXPECT_EQ(match.world().get<Hero>({1, 1}).mood, -5);
}

TEST(StateShape, AHeaderWhoseFieldsHaveNoPlacesOfTheirOwnIsRefused) {
  using Fields = std::vector<tickwire::Field>;
  const auto reading = [](const Fields& fields, std::size_t words = 4, std::size_t parts = 2) {
    const ReplayHeader header{
        .schema = {{.fields = fields, .words = words}, std::vector<FieldLayout>(parts)},
        .stage = Match{rink()}.stage()};
    return [bytes = replay::toBytes(header)] { replay::headerIn(bytes); };
  };
  constexpr FieldKind kind = FieldKind::natural;
  reading({{"a[].x", kind, 0, 2, {{4, 4}}}, {"a[].y[]", kind, 2, 1, {{4, 4}, {2, 1}}}})();
  for (const Fields& fields : std::vector<Fields>{
           {{"a", kind, 16}},
           {{"a", kind, 0xfffffffc}},
           {{"a", kind, 2}},
           {{"a", kind, 0, 0}},
           {{"a", kind, 0, 3}},
           {{"a", kind, 0, 8}},
           {{"a[]", kind}},
           {{"a", kind, 0, 4, {{2, 4}}}},
           {{"a[]", kind, 0, 4, {{0, 4}}}},
           {{"a[]", kind, 0, 4, {{5, 4}}}},
           {{"a[]", kind, 0, 4, {{2, 6}}}},
           {{"a[]", kind, 0, 1, {{0xffffffff, 0}}}},
           {{"a[]", kind, 0, 4, {{0x40000001, 4}}}},
           {{"a[][]", kind, 0, 1, {{2, 1}, {2, 2}}}},
           {{"a", kind}, {"b", kind, 3, 1}},
           {{"a[]", kind, 0, 1, {{4, 4}}}, {"b", kind, 12, 2}},
       }) {
    EXPECT_THAT(reading(fields), throwsAbout("no place of its own")) << fields.back().name;
  }
  const tickwire::Field size{"a[].size", FieldKind::size, 0, 4, {{2, 8}}};
  reading({size, {"a[][]", kind, 4, 1, {{2, 8}, {4, 1}}, 0}})();
  for (const tickwire::Field& field : Fields{{"b", FieldKind::text, 4, 1},
                                             {"a[][]", kind, 4, 1, {{2, 8}, {4, 1}}, 1},
                                             {"a[][]", kind, 4, 1, {{1, 8}, {4, 1}}, 0},
                                             {"a[]", kind, 4, 1, {{2, 8}}, 0}}) {
    EXPECT_THAT(reading({size, field}), throwsAbout("makes no sense")) << field.name;
  }
  EXPECT_THAT(reading({}, 0xffffffff), throwsAbout("claims 4294967295 words"));
  EXPECT_THAT(reading({}, 4, 1), throwsAbout("claims 1 parts"));
  EXPECT_THAT(reading({}, 4, 300), throwsAbout("claims 300 parts"));
}

TEST(StateShape, NamesOfFormatOneAreJoinedIntoArraysOnlyIfTheyFormThem) {
  const auto globalsOf = [](const std::vector<std::string>& names) {
    replay::FlatSchema flat{.columns = {{"look.shape"}, {"look.frame"}, {"generation"}, {"alive"}}};
    for (const std::string& name : names) flat.globals.push_back({name});
    return replay::FormatOne{flat}.schema().globals;
  };
  const std::vector<std::string> names{"a[0].x",    "a[0].y[0]", "a[0].y[1]", "a[1].x",
                                       "a[1].y[0]", "a[1].y[1]", "b[0][0]",   "b[0][1]"};
  const FieldLayout layout = globalsOf(names);
  EXPECT_EQ(layout.fields.size(), 4);
  for (std::size_t word = 0; word < names.size(); ++word) {
    EXPECT_EQ(layout.cellAt(word * sizeof(Word)).value().name(), names[word]);
  }
  EXPECT_THROW(globalsOf({"a[1]"}), Error);
  EXPECT_THROW(globalsOf({"a[0]", "a[999999999]"}), Error);
  EXPECT_THROW(globalsOf({"a[0]", "a[1]", "b", "a[2]"}), Error);
}

}  // namespace
}  // namespace tickwire::recordings
