#include <gmock/gmock.h>

#include "tests/e2e/Process.hpp"

namespace tickwire::e2e {
namespace {

using ::testing::ContainsRegex;
using ::testing::HasSubstr;
using ::testing::Not;

TEST(Program, ListsItsGamesWithTheirOptionsAndKeys) {
  const Outcome games = run({"tickwire", "games"});
  EXPECT_EQ(games.status, 0);
  EXPECT_THAT(games.out, HasSubstr("pong: "));
  EXPECT_THAT(games.out, HasSubstr("--set motion=bounce|gravity|steer"));
  EXPECT_THAT(games.out, HasSubstr("key Up or W"));
}

TEST(Program, NamesAnUnknownCommandInOneLine) {
  const Outcome outcome = run({"tickwire", "sevre"});
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, ::testing::MatchesRegex("tickwire: [^\n]*sevre[^\n]*--help\n"));
}

TEST(Program, EndsTheHelpOfEveryCommandWithExamplesOfIt) {
  for (const std::string command :
       {"", "serve", "bot", "run", "check", "games", "replay", "replay verify", "replay info",
        "replay update", "replay shrink", "replay diff"}) {
    EXPECT_THAT(run({"sh", "-c", "tickwire " + command + " --help"}).out,
                HasSubstr("Examples:\n  tickwire " + command));
  }
  EXPECT_THAT(run({"starter", "run", "--help"}).out, HasSubstr("  starter run starter "));
}

TEST(Program, GivesItsWireAndReplayVersions) {
  EXPECT_THAT(run({"tickwire", "--version"}).out,
              ContainsRegex("^tickwire [0-9.]+ .wire version [0-9]+, replay format [0-9]+"));
}

TEST(Program, LinksNoWindowSystem) {
  const Outcome libraries = run({"sh", "-c", "ldd \"$(command -v tickwire)\""});
  EXPECT_THAT(libraries.out, HasSubstr("libc.so"));
  EXPECT_THAT(libraries.out, Not(ContainsRegex("sfml|libX11|libGL")));
}

}  // namespace
}  // namespace tickwire::e2e
