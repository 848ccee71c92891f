// What a saved state holds, and what it costs.

#include <gmock/gmock.h>

#include <tickwire/sim/Check.hpp>

#include "tests/Throws.hpp"

namespace tickwire {
namespace {

struct Inventory {
  std::array<int, 256> items{};
  TICKWIRE_FIELDS(items)
};
struct Terrain {
  std::array<std::array<std::uint8_t, 1000>, 1000> cells{};
  TICKWIRE_FIELDS(cells)
};
struct Pawn {
  enum class Rank : std::uint8_t { low, high = 200 };
  std::int8_t debt = 0;
  std::int16_t steps = 0;
  Rank rank{};
  bool moved = false;
  TICKWIRE_FIELDS(debt, steps, rank, moved)
  bool operator==(const Pawn&) const = default;
};
struct Army {
  std::array<Pawn, 3> pawns{};
  std::size_t turns = 0;
  long funds = 0;
  Fixed morale{};
  TICKWIRE_FIELDS(pawns, turns, funds, morale)
  bool operator==(const Army&) const = default;
};

constexpr std::size_t spriteBytes = sizeof(Word) * (wordCount<Sprite> + 2);

class StateTest : public ::testing::Test {
 protected:
  GameEngine engine;
  World& world = engine.world();
  const std::size_t emptyBytes = world.save().bytes();
};

TEST_F(StateTest, AComponentCostsOnlyInTheSpritesThatHaveIt) {
  for (int i = 0; i < 2000; ++i) world.spawn({});
  const SpriteId hero = world.spawn({}, Inventory{});
  world.get<Inventory>(hero).items.back() = 7;
  const Table saved = world.save();
  EXPECT_EQ(saved.bytes(), emptyBytes + 2001 * spriteBytes + sizeof(Word) + sizeof(Inventory));

  World clone = world;
  world.get<Inventory>(hero).items.back() = 8;
  EXPECT_EQ(clone.save(), saved);
  world.remove(hero);
  world.restore(saved);
  EXPECT_EQ(world.get<Inventory>(hero).items.back(), 7);
}

TEST_F(StateTest, ABurstLeavesNoRowsWhereverItsSurvivorsAre) {
  std::vector<SpriteId> ids(20'000);
  for (SpriteId& id : ids) id = world.spawn({});
  for (const SpriteId id : ids) {
    if (id.index % 400 != 0) world.remove(id);
  }
  EXPECT_EQ(world.save().bytes(), emptyBytes + 50 * spriteBytes);
  for (const SpriteId id : world.all<>()) {
    if (id.index != 0) world.remove(id);
  }
  EXPECT_EQ(engine.draw().rows(), 1U);
  for (int i = 0; i < 500; ++i) world.spawn({});
  EXPECT_EQ(std::ranges::count_if(ids, [&](SpriteId id) { return world.contains(id); }), 1);
}

TEST_F(StateTest, AGridOfBytesCostsAByteACellAndOneName) {
  const std::size_t names = world.schema().globals.fields.size();
  world.state<Terrain>().cells[998][3] = 250;
  const Table saved = world.save();
  const Schema schema = world.schema();
  EXPECT_EQ(saved.bytes(), emptyBytes + 1'000'000);
  EXPECT_EQ(schema.globals.fields.size(), names + 1);

  const FieldCell cell = schema.globals.find("Terrain.cells[998][3]").value();
  EXPECT_EQ(cell.read(saved.globals[cell.word()]), 250);
  EXPECT_EQ(schema.globals.cellAt(cell.offset).value().name(), "Terrain.cells[998][3]");
  for (const char* name : {"Terrain.cells[1000][0]", "Terrain.cells[0]", "Terrain.cells[][]",
                           "Terrain.cells[-1][0]", "Terrain.cells[4294967296][0]"}) {
    EXPECT_FALSE(schema.globals.find(name)) << name;
  }
  world.state<Terrain>().cells[998][3] = 0;
  world.restore(saved);
  EXPECT_EQ(world.state<Terrain>().cells[998][3], 250);
}

TEST(FieldLayout, NamesEachPackedNumberWhereItLies) {
  const Army army{.pawns = {Pawn{}, {-3, -300, Pawn::Rank::high, true}, {}},
                  .turns = 5,
                  .funds = -1,
                  .morale = 1.5};
  Words<Army> words = toWords(army);
  EXPECT_EQ(fromWords<Army>(words), army);
  const FieldLayout layout = layoutOf<Army>();
  EXPECT_EQ(layout.words, 10U);

  std::vector<std::string> set;
  layout.forEachCell([&](FieldCell cell) {
    EXPECT_EQ(layout.find(cell.name()).value().offset, cell.offset);
    EXPECT_EQ(layout.cellAt(cell.offset + cell.field->bytes - 1).value().name(), cell.name());
    const Word value = cell.read(words[cell.word()]);
    if (value != 0) set.push_back(cell.name() + '=' + toString(value, cell.field->kind));
  });
  EXPECT_THAT(set,
              ::testing::ElementsAre("pawns[1].debt=-3", "pawns[1].steps=-300", "pawns[1].rank=200",
                                     "pawns[1].moved=true", "turns.low=5", "funds.low=4294967295",
                                     "funds.high=4294967295", "morale=1.5"));
  EXPECT_FALSE(layout.cellAt(1));

  const FieldCell debt = layout.find("pawns[1].debt").value();
  debt.write(words[debt.word()], -9);
  Army changed = army;
  changed.pawns[1].debt = -9;
  EXPECT_EQ(words, toWords(changed));
}

/// Spawns a sprite, gives one a large component, or removes one, which it then gives.
SpriteId changeAtRandom(World& world, bool isGrowing) {
  Random& random = world.random();
  const std::vector<SpriteId> ids = world.all<>();
  const int kind = ids.empty() ? 0 : random.below(isGrowing ? 4 : 9);
  if (kind < 2) {
    world.spawn({.layer = random.below(100)}, Pawn{.debt = 1});
    return {};
  }
  const SpriteId id = ids[random.below(ids.size())];
  if (kind == 2) {
    world.set(id, Inventory{{random.below(100)}});
    return {};
  }
  world.remove(id);
  return id;
}

TEST_F(StateTest, ARestoredWorldGoesOnAsTheSavedOneDoesAndNoIdComesBack) {
  only<Pawn, Inventory>.declare(world);
  World twin = world;
  std::vector<SpriteId> removed;
  for (int round = 0; round < 400; ++round) {
    twin.restore(world.save());
    const bool isGrowing = round % 50 < 25;
    for (int change = 0; change < round % 12; ++change) {
      removed.push_back(changeAtRandom(world, isGrowing));
      changeAtRandom(twin, isGrowing);
    }
    ASSERT_EQ(twin.save(), world.save()) << round;
    ASSERT_TRUE(std::ranges::none_of(removed, [&](SpriteId id) { return world.contains(id); }));
  }
}

TEST_F(StateTest, KeysThatNoWorldWouldSaveAreRefused) {
  world.spawn({}, Pawn{});
  world.spawn({});
  const Table own = world.save();
  const auto restoring = [&](std::size_t part, std::size_t row, Word key) {
    return [=, this] {
      Table damaged = own;
      damaged.parts[part][0][row] = key;
      world.restore(damaged);
    };
  };
  EXPECT_THAT(restoring(Table::sprites, 1, 0), throwsAbout("out of order"));
  EXPECT_THAT(restoring(Table::sprites, 0, -1), throwsAbout("out of order"));
  EXPECT_THAT(restoring(Table::sprites, 1, maxSprites), throwsAbout("too many"));
  EXPECT_THAT(restoring(Table::firstComponent, 0, 2), throwsAbout("a component has no sprite"));
  EXPECT_EQ(world.save(), own);
}

struct Parcel {
  BoundedString<6> label{};
  std::optional<Fixed> weight{};
  TICKWIRE_FIELDS(label, weight)
  bool operator==(const Parcel&) const = default;
};
struct Depot {
  std::array<BoundedList<Parcel, 3>, 2> shelves{};
  std::optional<BoundedList<std::int8_t, 2>> route{};
  std::optional<std::uint8_t> gate = 4;
  BoundedString<5> sign = "open";
  TICKWIRE_FIELDS(shelves, route, gate, sign)
  bool operator==(const Depot&) const = default;
};
struct Van {
  BoundedList<int, 2> stops{};
  BoundedString<80> plate{};
  TICKWIRE_FIELDS(stops, plate)
};

Game depot(const std::function<void(World&, Depot&)>& step) {
  return {.name = "depot",
          .setup =
              [](GameEngine& engine) {
                engine.world().state<Depot>();
                engine.addSprite({});
                engine.addSprite({}, Van{});
              },
          .step = [step](World& world) { step(world, world.state<Depot>()); }};
}

auto stepping(const std::function<void(World&, Depot&)>& step) {
  return [step] { Match{depot(step)}.step(); };
}

TEST(Bounded, AListActsAsAVectorDoes) {
  BoundedList<int, 6> list{1, 2, 3};
  list.push_back(list.front());
  EXPECT_EQ(*list.insert(list.begin() + 1, 9), 9);
  list.insert(list.end(), 7);
  EXPECT_THAT(list, ::testing::ElementsAre(1, 9, 2, 3, 1, 7));
  EXPECT_TRUE(list.full());
  EXPECT_EQ(list.pop_back(), 7);
  EXPECT_EQ(*list.erase(list.begin() + 2), 3);
  EXPECT_EQ(erase_if(list, [](int each) { return each == 1; }), 2);
  EXPECT_EQ(erase_if(list, [](int each) { return each == 1; }), 0);
  list.resize(3);
  EXPECT_THAT(list, ::testing::ElementsAre(9, 3, 0));
  EXPECT_TRUE(list.contains(3) && !list.contains(7));
  EXPECT_THAT([&] { list.erase(list.end()); }, throwsAbout("has no element 3: its size is 3"));
}

TEST(Bounded, ATextIsCutBetweenCharacters) {
  EXPECT_EQ(BoundedString<4>::cut("añil"), "añi");
  EXPECT_EQ(BoundedString<4>::cut("ab€"), "ab");
  EXPECT_EQ(BoundedString<5>::cut("ab€"), "ab€");
  BoundedString<5> text = "abc";
  text += "de";
  text = text.view().substr(3);
  EXPECT_EQ(text, std::string{"de"});
}

TEST(Bounded, EqualValuesSaveAlikeWhateverTheyHeldBefore) {
  Depot used{.route = {{1, 2}}, .sign = "shut!"};
  used.shelves[1] = {{"books", 3}, {"tea"}};
  EXPECT_EQ(fromWords<Depot>(toWords(used)), used);
  used.shelves[1].clear();
  used.route.reset();
  used.sign = "open";
  EXPECT_EQ(toWords(used), toWords(Depot{}));
  EXPECT_EQ(fromWords<Depot>({}), (Depot{.gate = {}, .sign = ""}));
  EXPECT_EQ(wordCount<Depot>, 2 * (1 + 3 * 4) + 3 + 2);
}

TEST(Bounded, AnyWordsGiveValuesWithinTheLimits) {
  Random random{Seed{3}};
  for (int round = 0; round < 200; ++round) {
    Words<Depot> words;
    for (Word& word : words) word = static_cast<Word>(random.next()) >> round % 32;
    const auto read = fromWords<Depot>(words);
    ASSERT_LE(read.shelves[1].size(), 3);
    ASSERT_EQ(fromWords<Depot>(toWords(read)), read);
  }
}

TEST(Bounded, AnErrorNamesTheField) {
  EXPECT_THAT(stepping([](World&, Depot& own) { own.shelves[1].resize(4); }),
              throwsAbout("Depot.shelves[1] is full: its limit is 3"));
  EXPECT_THAT(stepping([](World&, Depot& own) { own.route.emplace().pop_back(); }),
              throwsAbout("Depot.route is empty"));
  EXPECT_THAT(
      stepping([](World&, Depot& own) { own.sign += "\nlate"; }),
      throwsAbout(R"(Depot.sign cannot hold "open\nlate", which has 9 bytes: its limit is 5)"));
  EXPECT_THAT(stepping([](World&, Depot& own) {
                own.shelves[0].resize(2);
                own.shelves[0][1].label = std::string(1, '\0');
              }),
              throwsAbout(R"(Depot.shelves[0][1].label cannot hold ""..., which has a zero byte)"));
  EXPECT_THAT(stepping([](World& world, Depot&) { world.get<Van>({1, 1}).stops = {1, 2, 3}; }),
              throwsAbout("sprite[1].Van.stops is full"));
}

TEST(Bounded, AnErrorInTheSetupTheBotOrTheInvariantsNamesTheFieldToo) {
  Game game = depot([](World&, Depot&) {});
  game.leastSeats = game.mostSeats = 1;
  game.invariants = [](const World& world) { world.state<Depot>().shelves[0].back(); };
  game.bot = [](const World& world, Seat) {
    return Input::saying(world.state<Depot>().shelves[1][0].label);
  };
  Match match{game};
  EXPECT_THAT([&] { match.checkInvariants(); }, throwsAbout("Depot.shelves[0] is empty"));
  match.fillWithBots();
  match.step();
  EXPECT_THAT([&] { match.step(); }, throwsAbout("Depot.shelves[1] is empty"));
  game.setup = [](GameEngine& engine) { engine.world().state<Depot>().sign = "closed"; };
  EXPECT_THAT([&] { Match{game}; }, throwsAbout("Depot.sign cannot hold"));
}

TEST(Bounded, AnErrorOutsideTheStateNamesTheFieldsOfThatLimit) {
  EXPECT_THAT(stepping([](World&, Depot& own) { own.shelves[0].push_back({"teapots"}); }),
              throwsAbout("a BoundedString of 6, such as Depot.shelves[][].label, cannot hold"));
  EXPECT_THAT(stepping([](World& world, Depot&) { world.spawn({}, Van{{1, 2, 3}}); }),
              throwsAbout("a BoundedList of 2, such as Depot.route or Van.stops, is full"));
  EXPECT_THAT(stepping([](World& world, Depot&) { world.emit(BoundedList<int, 1>{1, 2}); }),
              throwsAbout("a BoundedList of 1 is full"));
}

TEST(Bounded, ScriptsReadListsTextsAndOptionalsByName) {
  const Game game = depot([](World& world, Depot& own) {
    own.shelves[1].push_back({"tea", Fixed{2.5}});
    own.sign = world.tick() == Tick{1} ? "busy" : "shut";
    world.get<Van>({1, 1}).plate = "TW \"1\"";
  });
  const Script script = parseScript(R"(at 2 expect Depot.shelves[1].size = 2
      at 2 expect Depot.shelves[1][1].label = "tea"
      at 2 expect Depot.shelves[1][1].weight = 2.5
      at 2 expect Depot.route.has_value = false
      at 2 expect Van.plate = "TW \"1\""
      by 2 expect depot.sign = "busy"
      at 2 expect Depot.sign != "busy"
      at 2 expect Depot.sign = "open"
      at 2 expect Depot.shelves[1][2].weight = 0
      at 2 expect Depot.route[0] = 0)",
                                    "depot.tws", game);
  Match match{game};
  ScriptRunner runner{script, match};
  while (match.tick() < script.end) runner.step(runner.takeInputs());
  using ::testing::HasSubstr;
  EXPECT_THAT(runner.unmet(), ::testing::ElementsAre(HasSubstr(R"(it is "shut")"),
                                                     HasSubstr("Depot.shelves[1].size is 2"),
                                                     HasSubstr("Depot.route.has_value is false")));
}

}  // namespace
}  // namespace tickwire
