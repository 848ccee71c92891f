// Tests tickwire::testing.

#include <fstream>

#include <tickwire/games/Games.hpp>
#include <tickwire/games/Pong.hpp>
#include <tickwire/protocol/Recorder.hpp>
#include <tickwire/testing/GameTest.hpp>
#include <tickwire/testing/Replays.hpp>

#include "tests/Throws.hpp"
#include "tests/e2e/Process.hpp"
#include "tests/planted/PlantedGames.hpp"

namespace tickwire::testing {
namespace {

using games::Pong;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::ThrowsMessage;

std::string complaintOf(const PathMatcher& matcher, const std::filesystem::path& file) {
  ::testing::StringMatchResultListener listener;
  EXPECT_FALSE(matcher.MatchAndExplain(file, &listener));
  return listener.str();
}

void recordPong(const std::filesystem::path& file) {
  Match match{games::pong()};
  match.fillWithBots();
  Recorder recorder{match, replayFile(file)};
  while (match.tick() < Tick{100}) recorder.record(match.step());
}

struct Lagging : GameTest {
  Lagging() : GameTest(planted::game("laggard")) {}
};

TEST_F(Lagging, LastsBesideHeldKeysAndKeepsToTheGamesCap) {
  hold({1}, Key::Up);
  lag({1}, 12);
  step(2);
  EXPECT_EQ(world().input({1}), (Input{.held = Keys::of({Key::Up}), .lag = 12}));
  EXPECT_THAT([&] { lag({1}, 21); }, ThrowsMessage<Error>(HasSubstr("a lag of 20 ticks, not 21")));
}

TEST(ReplaysOn, MatchesUntilTheRulesChangeAndThenNamesTheField) {
  const e2e::Scratch folder;
  recordPong(folder / "a.twr");
  EXPECT_THAT(folder / "a.twr", replaysOn(games::all()));

  Game changed = games::pong();
  changed.step = [step = changed.step](World& world) {
    step(world);
    if (world.tick() == Tick{40}) world.edit(world.state<Pong>().ball)->look.color = Color::black;
  };
  EXPECT_THAT(complaintOf(replaysOn(changed), folder / "a.twr"),
              ::testing::AllOf(HasSubstr("tick 40"), HasSubstr("look.color")));
  EXPECT_THAT(folder / "a.twr", replaysOn(changed, {"look"}));
  EXPECT_THAT("missing.twr", Not(replaysOn(games::pong())));
}

TEST(PassesOn, RunsAScriptFile) {
  const e2e::Scratch folder;
  std::ofstream{folder / "a.tws"} << "at 2 seat 1 drops\nat 3 expect Vault.openings = 0";
  EXPECT_THAT(folder / "a.tws", passesOn(planted::game("sound")));
  EXPECT_EQ(complaintOf(passesOn(planted::game("leaver")), folder / "a.tws"),
            "failed at tick 2: broken invariant: nobody drops");
  std::ofstream{folder / "b.tws"} << "at 3 expect Vault.openings = 1";
  EXPECT_THAT(complaintOf(passesOn(planted::game("sound")), folder / "b.tws"),
              HasSubstr("b.tws:1: expected Vault.openings = 1 at tick 3, but it is 0"));
}

// Tests that must fail are registered only in a child process, which is given their folder.
const char* const givenFolder = std::getenv("GOLDENS");
[[maybe_unused]] const bool isGiven =
    givenFolder != nullptr && registerGoldens("Given", givenFolder, games::all);

e2e::Outcome runGoldens(const e2e::Scratch& folder) {
  return e2e::run({"helpers_tests", "--gtest_filter=Given.*"},
                  {"GOLDENS=" + folder.path().string()});
}

TEST(Goldens, EachRecordingIsATest) {
  const e2e::Scratch folder;
  recordPong(folder / "more/long rally.twr");
  EXPECT_EQ(runGoldens(folder).status, 0);

  std::ofstream{folder / "bad.twr"} << "junk";
  const e2e::Outcome outcome = runGoldens(folder);
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.out, HasSubstr("OK ] Given.more_long_rally"));
  EXPECT_THAT(outcome.out, HasSubstr("FAILED  ] Given.bad"));
}

TEST(Goldens, AnEmptyFolderFails) {
  const e2e::Outcome outcome = runGoldens({});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.out, HasSubstr("no .twr files"));
}

struct PongFixture : GameTest {
  PongFixture() : GameTest(games::pong(), Seed{1}, {"points=1"}) {}
  Fixed paddleY() {
    return world().sprite(world().state<Pong>().sides[Pong::left].paddle).position.y;
  }
};

TEST_F(PongFixture, AStillPlayerLoses) {
  hold(Pong::left, Key::Up);
  match().fillWithBots();
  ASSERT_TRUE(stepUntil([&] { return !results().empty(); }));
  EXPECT_EQ(results().back().winner, Pong::right);
}

TEST_F(PongFixture, APressLastsATickAndAHoldUntilItsRelease) {
  match().join(Pong::left, "Ann");
  step();
  const Fixed start = paddleY();
  press(Pong::left, Key::Down);
  step(3);
  EXPECT_EQ(paddleY(), start + Pong::paddleSpeed);
  hold(Pong::left, Key::Down);
  step(3);
  release(Pong::left, Key::Down);
  step(3);
  EXPECT_EQ(paddleY(), start + 4 * Pong::paddleSpeed);
}

TEST_F(PongFixture, FailsOnABrokenInvariantUndeclaredInputOrAnEndlessWait) {
  EXPECT_THAT([&] { click(Pong::left, {}); }, throwsAbout("takes no clicks"));
  EXPECT_FALSE(stepUntil([] { return false; }, 4));
  world().state<Pong>().sides[Pong::left].score = -1;
  EXPECT_THAT([&] { step(); }, ThrowsMessage<BrokenInvariant>(HasSubstr("tick 5: ")));
}

/// Its step overflows in tick 2.
Game overflowing() {
  return {.name = "overflowing", .step = [](World& world) { Fixed{20'000} * world.tick().count; }};
}

struct OverflowingFixture : GameTest {
  OverflowingFixture() : GameTest(overflowing()) {}
};

TEST_F(OverflowingFixture, FailsWithTheTickAndThePart) {
  EXPECT_THAT([&] { step(5); }, throwsAbout("tick 2: overflow in the step: 20000 * 2"));
}

TEST(PassesOn, FailsOnAnOverflow) {
  const e2e::Scratch folder;
  std::ofstream{folder / "a.tws"} << "at 3 expect random.tick = 3";
  EXPECT_THAT(complaintOf(passesOn(overflowing()), folder / "a.tws"),
              HasSubstr("failed at tick 2: overflow in the step"));
}

struct VaultFixture : GameTest {
  VaultFixture() : GameTest(planted::game("sound")) {}
};

TEST_F(VaultFixture, ClicksLastATickAndThePointerStays) {
  click({0}, {1, 2});
  point({0}, {3, 4});
  step();
  EXPECT_EQ(world().input({0}).clicks, Input::clicking({1, 2}).clicks);
  step();
  EXPECT_EQ(world().input({0}), (Input{.pointer = {3, 4}}));
}

}  // namespace
}  // namespace tickwire::testing
