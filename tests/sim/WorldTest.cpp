#include <map>

#include <gmock/gmock.h>

#include <tickwire/sim/Game.hpp>

#include "tests/Throws.hpp"

namespace tickwire {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::IsEmpty;

struct Health {
  int points = 3;
  std::array<bool, 2> shields{};
  std::int64_t debt = 0;
  TICKWIRE_FIELDS(points, shields, debt)
};
struct Enemy {};
struct Ghostly {
  using Slot = PhysicsSlot;
};
struct Tally {
  Vec2 last{};
  TICKWIRE_FIELDS(last)
};

class WorldTest : public ::testing::Test {
 protected:
  GameEngine engine{Seed{1}, {.seats = 2}};
  World& world = engine.world();
};

TEST_F(WorldTest, AStaleIdIsRefusedEvenOnceItsIndexIsReused) {
  const SpriteId old = world.spawn({.size = {1, 1}}, Health{});
  world.remove(old);
  const SpriteId young = world.spawn({});
  EXPECT_EQ(young.index, old.index);
  EXPECT_FALSE(world.contains(old));
  EXPECT_FALSE(world.has<Health>(young));
  EXPECT_THAT([&] { world.sprite(old); }, throwsAbout("stale SpriteId"));
  EXPECT_THAT([&] { world.remove(old); }, throwsAbout("stale SpriteId"));
  EXPECT_THAT([&] { world.edit({}); }, throwsAbout("never set"));
}

TEST_F(WorldTest, EditsOfDifferentFieldsOfOneSpriteBothHold) {
  const SpriteId id = world.spawn({});
  {
    SpriteEdit outer = world.edit(id);
    world.edit(id)->angle = 30;
    outer->layer = 2;
  }
  EXPECT_EQ(world.sprite(id), (Sprite{.angle = 30, .layer = 2}));
}

TEST_F(WorldTest, AComponentReferenceOutlivesSpawns) {
  const SpriteId id = world.spawn({}, Health{});
  auto& health = world.get<Health>(id);
  for (int more = 0; more < 5000; ++more) world.spawn({}, Health{});
  health.points = 9;
  EXPECT_EQ(world.get<Health>(id).points, 9);
}

TEST_F(WorldTest, AComponentReplacesTheOneInItsSlot) {
  const SpriteId id = world.spawn({}, SimplePhysicsComponent{}, Health{}, PlayerInputComponent{});
  world.set(id, Ghostly{});
  EXPECT_FALSE(world.has<SimplePhysicsComponent>(id));
  EXPECT_THAT((world.all<Ghostly, Health, PlayerInputComponent>()), ElementsAre(id));
  world.unset<Health>(id);
  EXPECT_THAT([&] { world.get<Health>(id); }, throwsAbout("has no Health"));
}

TEST_F(WorldTest, TypesMustBeDeclaredDuringSetup) {
  const SpriteId id = world.spawn({});
  engine.step();
  EXPECT_THAT([&] { world.set(id, Enemy{}); }, throwsAbout("world.declare<Enemy>()"));
  EXPECT_THAT([&] { world.state<Tally>(); }, throwsAbout("Tally is not part of this world"));
}

TEST_F(WorldTest, TheSchemaNamesEverySavedWord) {
  const SpriteId id =
      world.spawn({.position = {1.5, 2}}, Health{.shields = {false, true}, .debt = -2}, Enemy{});
  world.state<Tally>().last.y = -4;
  const Schema schema = world.schema();
  const Table state = world.save();
  ASSERT_EQ(schema.globals.words, state.globals.size());
  ASSERT_EQ(schema.parts.size(), state.parts.size());
  std::vector<std::string> lines;
  const auto add = [&](FieldCell cell, Word word) {
    lines.push_back(cell.name() + "=" + toString(cell.read(word), cell.field->kind));
  };
  schema.globals.forEachCell([&](FieldCell cell) { add(cell, state.globals[cell.word()]); });
  for (std::size_t i = 0; i < state.parts.size(); ++i) {
    ASSERT_EQ(1 + schema.parts[i].words, state.parts[i].width());
    if (!findRow(state.parts[i], id.index)) continue;
    lines.push_back(schema.parts[i].name + "=true");
    schema.parts[i].forEachCell(
        [&](FieldCell cell) { add(cell, state.parts[i][1 + cell.word()][0]); });
  }
  for (const char* line : {"Tally.last.y=-4", "position.x=1.5", "look.color=0xffffffff",
                           "Enemy=true", "Health.points=3", "Health.shields[1]=true",
                           "Health.debt.high=4294967295", "random.state.low=1"}) {
    EXPECT_THAT(lines, Contains(line));
  }
}

TEST_F(WorldTest, RestoringBringsBackSpritesComponentsTextsAndTheNextIds) {
  std::vector<SpriteId> ids(6);
  for (SpriteId& id : ids) id = world.spawn({}, Health{.debt = -5'000'000'000});
  world.setText(ids[0], "kept");
  world.remove(ids[4]);
  world.remove(ids[1]);
  const Table saved = world.save();
  const std::array next{world.spawn({}), world.spawn({}), world.spawn({})};
  world.remove(ids[0]);
  world.random().next();

  world.restore(saved);
  EXPECT_EQ(world.save(), saved);
  EXPECT_EQ(world.text(world.sprite(ids[0]).look.text), "kept");
  EXPECT_EQ(world.get<Health>(ids[5]).debt, -5'000'000'000);
  EXPECT_EQ((std::array{world.spawn({}), world.spawn({}), world.spawn({})}), next);
  EXPECT_EQ(next[0].index, 1U);
}

TEST_F(WorldTest, EveryWordAndTextCountsInTheHash) {
  world.setText(world.spawn({}, Health{}), "a");
  Table state = world.save();
  const Hash original = hashOf(state);
  const auto counts = [&](auto& number) {
    ++number;
    const bool changed = hashOf(state) != original;
    --number;
    return changed;
  };
  for (Word& word : state.globals) EXPECT_TRUE(counts(word));
  for (Columns& part : state.parts) {
    for (std::size_t i = 0; i < part.width() * part.rows(); ++i) EXPECT_TRUE(counts(part[i][0]));
  }
  EXPECT_TRUE(counts(state.tick.count));
  EXPECT_TRUE(counts(state.texts[state.texts.begin()->first][0]));
}

TEST_F(WorldTest, ATextStaysWhereItIsWhileOthersChange) {
  const SpriteId label = world.spawn({});
  world.setText(label, "kept");
  const std::string_view kept = world.text(world.sprite(label).look.text);
  for (int others = 0; others < 40; ++others) {
    const Table sharer = world.save();
    world.setText(world.spawn({}), kept);
  }
  EXPECT_EQ(world.text(world.sprite(label).look.text).data(), kept.data());
}

TEST(Texts, AgreeWithAMapAndLeaveTheirCopiesAsTheyWere) {
  using Plain = std::map<TextId, std::string>;
  Random random{Seed{1}};
  const auto anyId = [&] {
    constexpr std::array starts{0U, 1U << 20, ~0U - 15};
    return TextId{starts[random.below(starts.size())] + random.below(16U)};
  };
  std::array<Texts, 3> all;
  std::array<Plain, 3> plain;
  for (int turn = 0; turn < 2000; ++turn) {
    const std::size_t one = random.below(all.size()), other = random.below(all.size());
    const TextId id = anyId();
    if (random.oneIn(20)) {
      all[one] = all[other];
      plain[one] = plain[other];
    } else if (random.oneIn(3)) {
      all[one].erase(id);
      plain[one].erase(id);
    } else {
      all[one].set(id, plain[one][id] = std::string(random.below(3U), 'x'));
    }
    Plain differing;
    std::ranges::set_symmetric_difference(plain[one], plain[other],
                                          std::inserter(differing, differing.end()));
    std::vector<TextId> changed;
    for (const auto& [each, text] : differing) changed.push_back(each);
    ASSERT_EQ(all[one].changedSince(all[other]), changed);
    ASSERT_EQ(all[one] == all[other], changed.empty());
    ASSERT_TRUE(std::ranges::equal(all[other], plain[other]));
    ASSERT_EQ(all[one].size(), plain[one].size());
    ASSERT_EQ(all[other].contains(id), plain[other].contains(id));
  }
}

TEST_F(WorldTest, AForeignStateIsRefusedAndChangesNothing) {
  world.spawn({}, Health{});
  const Table own = world.save();
  EXPECT_THAT([&] { world.restore(GameEngine{}.world().save()); }, throwsAbout("of other rules"));
  Table damaged = own;
  damaged.globals[world.schema().globals.find("occupant[1]").value().word()] = 9;
  EXPECT_THAT([&] { world.restore(damaged); }, throwsAbout("occupant"));
  EXPECT_EQ(world.save(), own);
}

TEST_F(WorldTest, EventsLastOneTick) {
  world.emit(7);
  world.emit(Vec2{1, 2});
  world.emit(8);
  EXPECT_THAT(world.events<int>(), ElementsAre(7, 8));
  engine.step({.seatChanges = {{Seat{1}, Occupant::person, "Left"}}});
  EXPECT_THAT(world.events<int>(), IsEmpty());
  EXPECT_EQ(world.events<SeatChange>().size(), 1U);
  EXPECT_EQ(world.name(Seat{1}), "Left");
}

TEST_F(WorldTest, MisuseIsNamed) {
  const SpriteId id = world.spawn({}, SpriteGraphicsComponent{});
  EXPECT_THAT([&] { world.setText(id, std::string(maxTextBytes + 1, 'x')); },
              throwsAbout("too long"));
  EXPECT_THAT([&] { world.input(Seat{2}); }, throwsAbout("no seat 2"));
  EXPECT_THAT([&] { world.texture("ship.png"); }, throwsAbout("missing texture \"ship.png\""));
  EXPECT_THAT([&] { engine.setWorldSize({16'001, 10}); }, throwsAbout("does not fit Fixed"));
  EXPECT_THAT([&] { engine.setTargetFPS(0); }, throwsAbout("tick rate of 0"));
  EXPECT_THAT([] { WrapBoundsVisitor({{}, {20'000, 5}}); }, throwsAbout("do not fit Fixed"));
  engine.addVisitor(SimpleDrawingVisitor{});
  world.edit(id)->look.texture = TextureId{1};
  EXPECT_THAT([&] { engine.update(); }, throwsAbout("missing texture"));
  EXPECT_THAT([&] { engine.addVisitor(ForceVisitor{}); }, throwsAbout("addVisitor is for setup"));
}

TEST_F(WorldTest, OneSpriteTooManyIsRefused) {
  while (world.spriteCount() < maxSprites) world.spawn({});
  EXPECT_THAT([&] { world.spawn({}); }, throwsAbout("too many sprites"));
}

// Two pixels: opaque red, and half-clear blue.
constexpr std::array<std::uint8_t, 71> twoPixels{
    0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a, 0x00, 0x00, 0x00, 0x0d, 0x49, 0x48, 0x44,
    0x52, 0x00, 0x00, 0x00, 0x02, 0x00, 0x00, 0x00, 0x01, 0x08, 0x06, 0x00, 0x00, 0x00, 0xf4,
    0x22, 0x7f, 0x8a, 0x00, 0x00, 0x00, 0x0e, 0x49, 0x44, 0x41, 0x54, 0x78, 0x9c, 0x63, 0xf8,
    0xcf, 0xc0, 0x00, 0x42, 0x0d, 0x00, 0x0f, 0x7a, 0x03, 0x7e, 0x77, 0xe9, 0x7f, 0x97, 0x00,
    0x00, 0x00, 0x00, 0x49, 0x45, 0x4e, 0x44, 0xae, 0x42, 0x60, 0x82};

TEST(Texture, DecodesAPngAndNamesABrokenOne) {
  const Texture texture{"dots.png", twoPixels};
  EXPECT_EQ(texture.width(), 2U);
  EXPECT_THAT(texture.pixels(), ElementsAre(255, 0, 0, 255, 0, 0, 255, 128));
  EXPECT_EQ((World{{.textures = {texture}}, {}, {}}.texture("dots.png")), TextureId{1});
  for (const std::size_t kept : {0U, 20U, 50U}) {
    EXPECT_THAT([&] { Texture("cut.png", std::span{twoPixels}.first(kept)); },
                throwsAbout("\"cut.png\" is not a readable PNG"));
  }
}

TEST(Options, TakeTheLastSettingAsPeopleTypeIt) {
  enum class Size { small, large };
  constexpr Option<int> lives{"lives", "", 3, 1, 9};
  constexpr Option<bool> walls{"walls", "", false};
  constexpr Option<Size> size{"size", "", Size::small, "small|large"};
  const std::vector<OptionSpec> specs{lives, walls, size};

  const Options options{specs, {"lives=2", " Lives = 5 ", "size=LARGE"}};
  EXPECT_EQ(options[lives], 5);
  EXPECT_EQ(options[size], Size::large);
  EXPECT_THAT(options.settings(), ElementsAre("lives=5", "walls=false", "size=large"));
  for (const char* setting : {"lives=10", "lives=", "lives=2x", "lives=99999999999"}) {
    EXPECT_THAT([&] { Options(specs, {setting}); }, throwsAbout("its range is 1..9"));
  }
  EXPECT_THAT([&] { Options(specs, {"walls=maybe"}); }, throwsAbout("false|true"));
  EXPECT_THAT([&] { Options(specs, {"speed=1"}); }, throwsAbout("has lives, walls, size"));
  EXPECT_THAT([&] { Options(specs, {"lives"}); }, throwsAbout("NAME=VALUE"));
}

TEST(InputQueue, CountsEachPressAndClickOnce) {
  InputQueue queue;
  for (int tap = 0; tap < 2; ++tap) {
    queue.press(Key::Space);
    queue.press(Key::Space);
    queue.release(Key::Space);
  }
  queue.press(Key::A);
  for (int x = 0; x < 5; ++x) queue.click({x, 0});

  const Input first = queue.take();
  EXPECT_TRUE(first.isDown(Key::Space));
  EXPECT_EQ(first.held, Keys::of({Key::A}));
  EXPECT_EQ(first.clicks.size(), Clicks::capacity);
  const Input second = queue.take();
  EXPECT_EQ(second.pressed, Keys::of({Key::Space, Key::A}));
  EXPECT_EQ(second.clicks, Input::clicking({4, 0}).clicks);
  EXPECT_EQ(queue.take(), second.continued());
}

TEST(Key, EveryNameReadsBackInAnyCase) {
  for (std::size_t value = 0; value < keyCount; ++value) {
    const auto key = static_cast<Key>(value);
    EXPECT_EQ(keyNamed(nameOf(key)), key);
  }
  EXPECT_EQ(keyNamed("sPACE"), Key::Space);
  EXPECT_FALSE(keyNamed("Upp"));
}

}  // namespace
}  // namespace tickwire
