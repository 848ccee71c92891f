#include <map>

#include <gmock/gmock.h>

#include <tickwire/games/Games.hpp>
#include <tickwire/sim/Match.hpp>

#include "tanks/Tanks.hpp"

namespace tickwire::games {
namespace {

constexpr Seat first{0};
constexpr Seat second{1};

class TanksTest : public ::testing::Test {
 protected:
  void start(const Settings& settings = {}) {
    match = Match{tanks(), {}, settings};
    match.join(first, "First");
    match.join(second, "Second");
    match.step();
  }
  /// Sets each global of that name to the value, and empties a component of that name.
  void startAltered(const std::string& field, Word value) {
    start();
    const Schema schema = match.world().schema();
    Table state = match.world().save();
    schema.globals.forEachCell([&](FieldCell cell) {
      if (cell.name().ends_with(field)) cell.write(state.globals[cell.word()], value);
    });
    for (std::size_t i = 0; i < schema.parts.size(); ++i) {
      if (schema.parts[i].name == field) state.parts[i].resize(0);
    }
    match.restore(state);
  }

  const Tanks::Player& player(Seat seat) const {
    return match.world().state<Tanks>().players[seat];
  }
  const Tank& tank(Seat seat) const { return match.world().get<Tank>(player(seat).tank); }

  /// In tiles.
  void place(Seat seat, Vec2 tile) {
    match.engine().world().edit(player(seat).tank)->jumpTo((tile + Vec2{0.5, 0.5}) * 48);
    match.step();
  }
  void fireAtSecond() {
    match.setInput(first, {.held = Keys::of({Key::MouseLeft}),
                           .pointer = match.world().sprite(player(second).tank).position});
  }
  void run(int ticks) {
    for (; ticks > 0; --ticks) match.step();
  }
  /// How many of the hull, the turret and the health bar of the second tank are in a viewer's
  /// frame.
  std::ptrdiff_t partsSeenBy(Audience viewer) {
    return std::ranges::count_if(match.draw().seenBy(viewer).items(), [&](const DrawItem& item) {
      return item.id == player(second).tank || item.id == tank(second).turret ||
             item.id == tank(second).healthBar;
    });
  }

  Match match{tanks()};
};

TEST_F(TanksTest, HoldingFireDestroysATankWhichThenRespawns) {
  start({"points=1"});
  place(first, {3, 13});
  place(second, {8, 13});
  fireAtSecond();
  while (match.results().empty() && match.tick() < Tick{300}) match.step();
  EXPECT_EQ(match.results(), (std::vector<Result>{{first, "First (blue) wins"}}));
  EXPECT_FALSE(match.world().contains(player(second).tank));
  EXPECT_EQ(match.world().text(match.world().sprite(player(first).scoreLabel).look.text), "1");
  match.setInput(first, {});
  run(125);
  EXPECT_EQ(tank(second).health, Tanks::fullHealth);
}

TEST_F(TanksTest, AWallHidesATankAndStopsBullets) {
  start();
  place(first, {7, 1});
  place(second, {11, 1});
  EXPECT_EQ(partsSeenBy(audienceOf(first)), 0);
  EXPECT_EQ(partsSeenBy(audienceOf(second)), 3);
  fireAtSecond();
  run(100);
  EXPECT_EQ(tank(second).health, Tanks::fullHealth);
  place(first, {14, 1});
  EXPECT_EQ(partsSeenBy(audienceOf(first)), 3);
  place(first, {20, 1});
  EXPECT_EQ(partsSeenBy(audienceOf(first)), 0);
}

TEST_F(TanksTest, SpectatorsSeeNoTanksWhilePeoplePlayUnlessAllowed) {
  start();
  EXPECT_EQ(partsSeenBy(Audience::spectators), 0);
  match.join(first, "Bot", Occupant::bot);
  match.join(second, "Bot", Occupant::bot);
  match.step();
  EXPECT_EQ(partsSeenBy(Audience::spectators), 3);
  start({"spectators=all"});
  match.step();
  EXPECT_EQ(partsSeenBy(Audience::spectators), 3);
}

TEST_F(TanksTest, APickupRepairsOnceAndComesBack) {
  start();
  World& world = match.engine().world();
  world.get<Tank>(player(first).tank).health = 1;
  place(first, {16, 2});
  EXPECT_EQ(std::exchange(world.get<Tank>(player(first).tank).health, 1), Tanks::fullHealth);
  run(800);
  EXPECT_EQ(tank(first).health, 1);
  run(110);
  EXPECT_EQ(tank(first).health, Tanks::fullHealth);
}

TEST_F(TanksTest, EightBotsFightARoundToItsEnd) {
  match.fillWithBots(8);
  while (match.results().empty() && match.tick() < Tick{20'000}) {
    match.step();
    match.checkInvariants();
  }
  EXPECT_EQ(match.results().size(), 1U);
  for (const Seat seat : match.world().seats()) EXPECT_GT(player(seat).score, 0);
}

TEST_F(TanksTest, AForeignStateWithNoStartsOrWithCountersThatWouldOverflowIsRefused) {
  const auto expectRefused = [&](const std::string& field, Word value) {
    startAltered(field, value);
    EXPECT_THROW(match.checkInvariants(), BrokenInvariant) << field;
  };
  expectRefused("Start", 0);
  expectRefused(".score", std::numeric_limits<Word>::max());
  expectRefused(".respawnIn", std::numeric_limits<Word>::min());
}

TEST_F(TanksTest, ATankThatHasNowhereToStartFailsItsTick) {
  startAltered("Start", 0);
  match.fillWithBots(8);
  EXPECT_THROW(run(200), BrokenInvariant);
}

TEST_F(TanksTest, NoBotGetsStuckOnACorner) {
  match = Match{tanks(), Seed{3}, {"points=99"}};
  match.fillWithBots(8);
  std::map<SpriteId, Vec2> places;
  std::map<SpriteId, int> stillFor;
  while (match.tick() < Tick{10'000}) {
    match.step();
    for (const SpriteId id : match.world().all<Tank>()) {
      const Vec2 place = match.world().sprite(id).position;
      stillFor[id] = length(place - places[id]) < 24 ? stillFor[id] + 1 : 0;
      if (stillFor[id] == 0) places[id] = place;
      ASSERT_LT(stillFor[id], 300) << "at " << place;
    }
  }
}

}  // namespace
}  // namespace tickwire::games
