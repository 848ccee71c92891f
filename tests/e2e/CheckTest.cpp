#include <fstream>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <tickwire/protocol/Recorder.hpp>

#include "tests/e2e/Process.hpp"
#include "tests/planted/PlantedGames.hpp"

namespace tickwire::e2e {
namespace {

using nlohmann::json;
using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

Outcome planted(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), "tickwire-planted");
  return run(arguments);
}

class Checking : public ::testing::Test {
 protected:
  /// Gives the report of a check that must fail.
  json failureOf(const std::string& game, const std::string& hang = "60") {
    const Outcome check = planted({"check", game, "--runs", "500", "--ticks", "4096", "--hang",
                                   hang, "--out", folder / "found", "--json"});
    EXPECT_EQ(check.status, 1) << check.err;
    return json::parse(check.out).at("failure");
  }

  std::string write(const std::string& text) {
    std::ofstream{folder / "test.tws"} << text;
    return folder / "test.tws";
  }

  Scratch folder;
};

struct Plant {
  const char* game;
  const char* kind;
  /// After shrinking.
  int mostInputs;
};

void PrintTo(const Plant& plant, std::ostream* out) { *out << plant.game; }

class EachFault : public Checking, public ::testing::WithParamInterface<Plant> {};

TEST_P(EachFault, LeavesAReplayThatFailsAndShrinksToAScriptThatFails) {
  const auto [game, kind, mostInputs] = GetParam();
  const json failure = failureOf(game);
  EXPECT_EQ(failure["kind"], kind);
  const Outcome verified = planted({"replay", "verify", failure["file"], "--json"});
  EXPECT_EQ(json::parse(verified.out)["verdict"], "failed") << verified.out;

  const Outcome shrink =
      planted({"replay", "shrink", failure["file"], "--script", "--hang", "60", "--json"});
  ASSERT_EQ(shrink.status, 0) << shrink.out << shrink.err;
  const json small = json::parse(shrink.out);
  EXPECT_EQ(small["failure"]["kind"], kind);
  EXPECT_LE(small["inputs"], mostInputs);
  EXPECT_EQ(planted({"replay", "verify", small["replay"]}).status, 1);
  const Outcome again = planted({"run", game, "--script", small["script"]});
  EXPECT_NE(again.status, 0);
  EXPECT_NE(again.status, 2) << again.err;
}

INSTANTIATE_TEST_SUITE_P(
    Planted, EachFault,
    ::testing::Values(Plant{"static-counter", "nondeterminism", 0},
                      Plant{"static-flag", "nondeterminism", 2},
                      Plant{"wall-clock", "nondeterminism", 2},
                      Plant{"unlisted-field", "nondeterminism", 21},
                      Plant{"rare-rule", "invariant", 7}, Plant{"big-product", "exception", 2},
                      Plant{"big-vector", "exception", 0}, Plant{"late-event", "exception", 2},
                      Plant{"open-secret", "exception", 2}, Plant{"throw", "exception", 7},
                      Plant{"leaked-sound", "leak", 2}, Plant{"segfault", "crash", 7},
                      Plant{"abort", "crash", 7}, Plant{"bot-abort", "crash", 5}));

TEST_F(Checking, AGameThatEndsTheProcessHasCrashedWhateverItsStatus) {
  EXPECT_EQ(failureOf("exit")["message"], "the game ends the process with status 0");
}

TEST_F(Checking, FindsAndShrinksAnEndlessLoop) {
  const json failure = failureOf("spin", "0.5");
  EXPECT_EQ(failure["kind"], "hang");
  const Outcome shrink = planted({"replay", "shrink", failure["file"], "--hang", "0.5", "--json"});
  EXPECT_LE(json::parse(shrink.out)["inputs"], json::parse(shrink.out)["inputs_before"]);
  EXPECT_EQ(json::parse(shrink.out)["failure"]["kind"], "hang");
}

TEST_F(Checking, FindsAClockOfWholeSecondsThatIsReadOnce) {
  const Outcome check = planted({"check", "coarse-clock", "--runs", "2000", "--hang", "60", "--out",
                                 folder.path(), "--json"});
  const json failure = json::parse(check.out).at("failure");
  EXPECT_EQ(failure["kind"], "nondeterminism");
  EXPECT_EQ(planted({"replay", "verify", failure["file"]}).status, 1);
}

TEST_F(Checking, SeveralFilesAtOnceAreReportedAsOneAtATimeAre) {
  for (const char* game : {"segfault", "rare-rule", "throw"}) failureOf(game);
  for (const char* ticks : {"3000", "5", "40"}) {
    planted({"run", "sound", "--ticks", ticks, "--record", folder / (std::string{ticks} + ".twr")});
  }
  std::ofstream{folder / "junk.twr"} << "junk";
  const Outcome alone = planted({"replay", "verify", folder.path(), "--jobs", "1"});
  const Outcome together = planted({"replay", "verify", folder.path(), "--jobs", "4"});
  EXPECT_THAT(alone.out, ::testing::HasSubstr("7 replays: 3 "));
  EXPECT_EQ(std::tie(together.status, together.out, together.err),
            std::tie(alone.status, alone.out, alone.err));
}

TEST_F(Checking, FindsAnEndlessWait) { EXPECT_EQ(failureOf("sleep", "0.3")["kind"], "hang"); }

TEST_F(Checking, ACrashInTheSetupLeavesAScript) {
  const json failure = failureOf("setup-abort");
  EXPECT_EQ(failure["tick"], 0);
  EXPECT_EQ(planted({"run", "setup-abort", "--script", failure["file"]}).status, 128 + SIGABRT);
}

TEST_F(Checking, ASoundGamePassesAndLeavesNothing) {
  const Outcome check = planted({"check", "picky", "--runs", "12", "--ticks", "500", "--hang", "60",
                                 "--out", folder.path(), "--json"});
  EXPECT_EQ(check.status, 0);
  EXPECT_EQ(json::parse(check.out)["runs"], 12);
  EXPECT_GT(json::parse(check.out)["refused"], 0);
  EXPECT_THAT(check.err, HasSubstr("no delay, please"));
  EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
}

TEST_F(Checking, TheSameSeedFindsTheSameFaultAndOverwritesNothing) {
  const json first = failureOf("leaver");
  const json second = failureOf("leaver");
  EXPECT_EQ(first["tick"], second["tick"]);
  EXPECT_NE(first["file"], second["file"]);

  EXPECT_EQ(planted({"replay", "shrink", first["file"]}).status, 0);
  const Outcome again = planted({"replay", "shrink", first["file"]});
  EXPECT_EQ(again.status, 2);
  EXPECT_THAT(again.err, HasSubstr("--force"));
  EXPECT_EQ(planted({"replay", "shrink", first["file"], "--force"}).status, 0);
}

TEST_F(Checking, NewRulesThatCrashOrHangMidwayFailTheirTickInVerifyUpdateAndDiff) {
  const std::string script = write(
      "at 1 seat 0 presses Up\nat 2 seat 0 presses Up\nat 3 seat 0 presses Down\n"
      "at 4 seat 0 presses Left\nat 5 seat 0 presses Right\nat 6 seat 0 presses Up\nat 50 end");
  const std::string file = folder / "a.twr";
  ASSERT_EQ(
      planted({"run", "worsening", "--script", script, "--record", file, "--detail", "inputs"})
          .status,
      0);
  const std::string before = contentsOf(file);
  for (const auto& [how, hang, cause] : {std::tuple{"abort", "60", "the game crashes: Aborted"},
                                         {"spin", "0.3", "the game hangs"}}) {
    const auto replay = [&](std::vector<std::string> words) {
      words.insert(words.begin(), {"tickwire-planted", "replay"});
      words.insert(words.end(), {"--hang", hang});
      return run(words, {std::string{"WORSEN="} + how});
    };
    const Outcome verified = replay({"verify", file, file});
    EXPECT_EQ(verified.status, 1);
    EXPECT_THAT(verified.out, HasSubstr(std::string{"failed at tick 6: "} + cause));
    EXPECT_THAT(replay({"update", file}).out, HasSubstr(std::string{"tick 6 fails: "} + cause));
    EXPECT_EQ(replay({"diff", file, file}).status, 0);
  }
  EXPECT_EQ(contentsOf(file), before);
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator{folder.path()}, {}), 2);
}

TEST_F(Checking, ShrinksARecordingThatStartsFromASavedState) {
  Match match{planted::game("rare-rule")};
  match.join(Seat{0}, "Ann");
  const auto tap = [&](Key key) -> const TickInputs& {
    match.setInput(Seat{0}, Input::tapping(key));
    return match.step();
  };
  while (match.tick() < Tick{1000}) tap(Key::Right);
  {
    Recorder recorder{match, replayFile(folder / "late.twr")};
    while (match.tick() < Tick{1200}) recorder.record(tap(Key::Left));
    for (const Key key : planted::combination) recorder.record(tap(key));
  }
  const Outcome shrink =
      planted({"replay", "shrink", folder / "late.twr", "--script", "--hang", "60"});
  EXPECT_THAT(shrink.out, AllOf(HasSubstr("206 ticks and 206 inputs are now 6 and 6"),
                                HasSubstr("at 1001 seat 0 presses Up"), HasSubstr("no script")));
  EXPECT_THAT(planted({"replay", "verify", folder / "late.min.twr"}).out,
              HasSubstr("failed at tick 1006: broken invariant"));
}

TEST_F(Checking, AReplayWithNoFaultIsNotShrunk) {
  ASSERT_EQ(planted({"run", "sound", "--ticks", "50", "--record", folder / "a.twr"}).status, 0);
  const Outcome shrink = planted({"replay", "shrink", folder / "a.twr"});
  EXPECT_EQ(shrink.status, 1);
  EXPECT_THAT(shrink.out, HasSubstr("nothing to shrink"));
}

TEST_F(Checking, RunPlaysAScriptAndRecordsIt) {
  const std::string script = write(
      "seed 3\nset points=1\nat 1 seat 0 holds Up\n"
      "at 60 expect Paddle[0].position.y = 45\nby 3000 expect winner 1\n");
  const Outcome played =
      run({"tickwire", "run", "pong", "--script", script, "--record", folder / "a.twr", "--json"});
  ASSERT_EQ(played.status, 0) << played.err;
  const json report = json::parse(played.out);
  EXPECT_EQ(report["ticks"], 3000);
  EXPECT_EQ(report["seed"], 3);
  const Outcome verified = run({"tickwire", "replay", "verify", folder / "a.twr", "--json"});
  EXPECT_EQ(json::parse(verified.out)["hash"], report["hash"]);
}

TEST_F(Checking, FlagsOverrideAScript) {
  const std::string script = write("seed 3\nset sprites=5\nat 9 expect count sprites = 7\n");
  const Outcome played = run({"tickwire", "run", "swarm", "--script", script, "--seed", "0",
                              "--set", "sprites=7", "--ticks", "20", "--json"});
  EXPECT_EQ(played.status, 0) << played.err;
  EXPECT_EQ(json::parse(played.out)["seed"], 0);
  EXPECT_EQ(json::parse(played.out)["ticks"], 20);
}

TEST_F(Checking, AnUnmetExpectationFailsTheRunAndAMistakeIsBadInput) {
  const Outcome unmet = run({"tickwire", "run", "pong", "--script", write("\nat 5 expect result")});
  EXPECT_EQ(unmet.status, 1);
  EXPECT_THAT(unmet.err,
              HasSubstr("test.tws:2: expected result at tick 5, but there is no result"));

  const Outcome mistake = run({"tickwire", "run", "pong", "--record", folder / "a.twr", "--script",
                               write("at 5 expect Bal.angle = 0")});
  EXPECT_EQ(mistake.status, 2);
  EXPECT_THAT(mistake.err, AllOf(HasSubstr("test.tws:1: "), HasSubstr("try Ball")));
  EXPECT_THAT(mistake.out, IsEmpty());
  EXPECT_FALSE(std::filesystem::exists(folder / "a.twr"));

  for (const std::string& path : {folder / "none.tws", folder / ""}) {
    EXPECT_THAT(run({"tickwire", "run", "pong", "--script", path}).err,
                HasSubstr("cannot read the script"));
  }
}

}  // namespace
}  // namespace tickwire::e2e
