// `run` and `replay`, and replays as files.

#include <nlohmann/json.hpp>

#include <tickwire/games/Pong.hpp>

#include "tests/Throws.hpp"
#include "tests/e2e/Process.hpp"
#include "tests/protocol/replay/Recordings.hpp"

namespace tickwire::e2e {
namespace {

using namespace ::testing;
namespace fs = std::filesystem;
using nlohmann::json;

class ReplayCommands : public Test {
 protected:
  /// Runs a line of shell in the folder.
  Outcome shell(const std::string& line) const {
    return run({"sh", "-c", "cd \"$0\" && " + line, folder.path()});
  }

  /// Records a Pong whose ball, unlike the program's, is nudged at tick 250.
  void recordOlderPong(const std::string& name, Seed seed) const {
    Game older = games::pong();
    older.rulesVersion = 0;
    older.step = [step = older.step](World& world) {
      step(world);
      if (world.tick() == Tick{250}) world.edit(world.state<games::Pong>().ball)->position.y += 1;
    };
    replayFile(folder / name)(recordings::record(Match{older, seed}, 400));
  }

  Scratch folder;
};

auto isOneLineAbout(const std::string& words) {
  return AllOf(MatchesRegex("[^\n]*\n"), HasSubstr(words));
}

TEST_F(ReplayCommands, TheSameRunHasTheSameHashInEveryProcessRecordedOrNot) {
  const std::string play = "tickwire run pong --seed 010 --ticks 3000 --json";
  const json plain = json::parse(shell(play).out);
  EXPECT_EQ(plain["seed"], 10);
  EXPECT_EQ(plain["ticks"], 3000);
  for (const char* detail : {"full", "inputs"}) {
    EXPECT_EQ(json::parse(shell(play + " --record a.twr --force --detail " + detail).out), plain);
    const json verified = json::parse(shell("tickwire replay verify a.twr --json").out);
    EXPECT_EQ(verified["ok"], true);
    EXPECT_EQ(verified["ticks"], 3000);
    EXPECT_EQ(verified["hash"], plain["hash"]);
  }
  EXPECT_NE(json::parse(shell("tickwire run pong --ticks 3000 --json").out)["hash"], plain["hash"]);
}

TEST_F(ReplayCommands, RunPlaysToTheFirstResultAndInfoRepeatsIt) {
  const Outcome played = shell("tickwire run --set points=1 pong --record new/a.twr");
  ASSERT_THAT(played.out,
              MatchesRegex("(Left|Right) wins 1-0\n[0-9]+ ticks of pong, hash [0-9a-f]{16}\n"));
  const json info = json::parse(shell("tickwire replay info new/a.twr --json").out);
  EXPECT_THAT(played.out, StartsWith(info["result"]));
  EXPECT_EQ(info["settings"][0], "points=1");
  EXPECT_EQ(info["players"].size(), 2);
}

TEST_F(ReplayCommands, RunSaysWhenItKeepsOnlyInputs) {
  EXPECT_THAT(shell("tickwire run swarm --ticks 1 --record a.twr").err,
              isOneLineAbout("--detail full"));
}

TEST_F(ReplayCommands, BadInputGetsOneLineAndHarmsNoFile) {
  shell("echo 'Precious, and no replay' > a.twr; mkdir empty; mkfifo pipe.twr");
  shell("tickwire-planted run sound --ticks 9 --record other.twr");
  for (const auto& [arguments, words] : std::vector<std::pair<std::string, std::string>>{
           {"run pong --record a.twr", "add --force"},
           {"run pong --record a.twr --force --set points=0", "1..99"},
           {"run pong --record a.twr/b.twr", "cannot create"},
           {"run swarm", "give --ticks"},
           {"run pong --ticks -1", "not a whole number"},
           {"run pong --seed 18446744073709551616", "not a whole number"},
           {"run ping", "unknown game"},
           {"replay verify a.twr", "not a Tickwire replay"},
           {"replay info a.twr", "not a Tickwire replay"},
           {"replay update a.twr", "not a Tickwire replay"},
           {"replay diff a.twr a.twr", "not a Tickwire replay"},
           {"replay verify other.twr", "unknown game"},
           {"replay update other.twr", "unknown game"},
           {"replay verify pipe.twr", "not a plain file"},
           {"replay verify missing.twr", "No such file"},
           {"replay verify empty", "no .twr files"}}) {
    const Outcome outcome = shell("tickwire " + arguments);
    EXPECT_EQ(outcome.status, 2) << arguments;
    EXPECT_THAT(outcome.err, isOneLineAbout(words)) << arguments;
  }
  EXPECT_EQ(contentsOf(folder / "a.twr"), "Precious, and no replay\n");
}

TEST_F(ReplayCommands, VerifySumsUpAFolderAndUpdateBringsItUpToDate) {
  recordOlderPong("old/a.twr", Seed{1});
  recordOlderPong("old/b.twr", Seed{2});
  shell("tickwire run pong --ticks 99 --record new.twr; cp old/a.twr kept");

  const Outcome before = shell("tickwire replay verify .");
  EXPECT_EQ(before.status, 1);
  EXPECT_THAT(before.out,
              HasSubstr("./old/a.twr: diverged at tick 250\n  sprite 9 (Ball) position.y"));
  EXPECT_THAT(before.out,
              EndsWith("3 replays: 1 ok, 2 diverged\n"
                       "  first differs in Ball position.y, written by ForceVisitor (2):\n"
                       "    ./old/a.twr\n    ./old/b.twr\n"));
  const json listed = json::parse(shell("tickwire replay verify . --json").out);
  EXPECT_EQ(listed["ok"], false);
  EXPECT_EQ(listed["files"][1]["divergence"]["fields"][0]["field"], "position.y");

  EXPECT_THAT(shell("tickwire replay update .").out, EndsWith("2 of 3 updated\n"));
  EXPECT_EQ(shell("tickwire replay verify .").status, 0);
  const Outcome changes = shell("tickwire replay diff kept old/a.twr");
  EXPECT_EQ(changes.status, 1);
  EXPECT_THAT(changes.out,
              AllOf(HasSubstr("states differ first at tick 250"), Not(HasSubstr("inputs"))));
  EXPECT_EQ(shell("tickwire replay diff new.twr new.twr").status, 0);
}

TEST_F(ReplayCommands, UpdateConvertsToTheVeryFileThatRunWritesAtThatDetail) {
  for (const std::string game : {"pong --seed 3", "swarm --set sprites=2000"}) {
    const std::string record = "tickwire run " + game + " --ticks 310 --force --record ";
    shell(record + "full.twr --detail full");
    shell(record + "inputs.twr --detail inputs");
    shell("cp inputs.twr a.twr");
    EXPECT_THAT(shell("tickwire replay update a.twr --detail full").out, HasSubstr("updated"));
    EXPECT_TRUE(contentsOf(folder / "a.twr") == contentsOf(folder / "full.twr")) << game;
    EXPECT_EQ(shell("tickwire replay update a.twr --detail inputs").status, 0);
    EXPECT_TRUE(contentsOf(folder / "a.twr") == contentsOf(folder / "inputs.twr")) << game;
  }
}

TEST_F(ReplayCommands, UpdateConvertsNoFileThatDiverges) {
  recordOlderPong("a.twr", Seed{1});
  const std::string before = contentsOf(folder / "a.twr");
  const Outcome outcome = shell("tickwire replay update a.twr --detail inputs");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.out + outcome.err, AllOf(HasSubstr("left as it was"), HasSubstr("tick 250")));
  EXPECT_EQ(contentsOf(folder / "a.twr"), before);
}

TEST_F(ReplayCommands, AFolderIsSearchedThroughLinksAndInAnyLetterCase) {
  shell(
      "tickwire run pong --ticks 9 --record far/a.twr; mkdir in; head -c -9 far/a.twr >in/CUT.TWR;"
      "ln -s ../far in/linked; ln -s ../in far/circle; touch in/notes.txt");
  const Outcome verified = shell("tickwire replay verify in");
  EXPECT_EQ(verified.status, 1);
  EXPECT_THAT(verified.out, AllOf(HasSubstr("in/CUT.TWR: cut short"),
                                  HasSubstr("in/linked/a.twr: ok"), HasSubstr("2 replays")));
  const Outcome unmounted = shell("rm -r far; tickwire replay verify in");
  EXPECT_EQ(unmounted.status, 2);
  EXPECT_THAT(unmounted.err, isOneLineAbout("in/linked: No such file"));
}

TEST_F(ReplayCommands, UpdateNamesEachResultThatChanges) {
  Game older = games::pong();
  older.step = [step = older.step](World& world) {
    step(world);
    if (world.tick() == Tick{100}) world.emit(Result{Seat{0}, "Early"});
    if (world.tick() == Tick{1900}) world.emit(Result{Seat{1}, "Late"});
  };
  replayFile(folder / "a.twr")(recordings::record(Match{older}, 2000));
  recordOlderPong("b.twr", Seed{1});
  EXPECT_EQ(shell("cp a.twr kept; tickwire replay update .").out,
            "./a.twr: updated\n"
            "  the result by tick 100 was \"Early\", and is now none\n"
            "  the result by tick 1900 was \"Late\", and is now none\n"
            "./b.twr: updated\n\n2 of 2 updated, 1 with another result\n");
  EXPECT_EQ(json::parse(shell("tickwire replay update kept --json").out)["changed_results"][1],
            (json{{"tick", 1900}, {"recorded", "Late"}, {"now", ""}}));
}

TEST_F(ReplayCommands, UpdateLeavesAReadOnlyFileAndKeepsOwnerModeAndLink) {
  recordOlderPong("a.twr", Seed{1});
  const std::string before = contentsOf(folder / "a.twr");
  const Outcome refused = shell("chmod 444 a.twr; tickwire replay update a.twr");
  EXPECT_EQ(refused.status, 1);
  EXPECT_THAT(refused.out, HasSubstr("left as it was: it is read-only"));
  EXPECT_EQ(contentsOf(folder / "a.twr"), before);

  // Only root can give a file away, and only root would take it back.
  shell("chmod 640 a.twr; ln -s a.twr link; chown 12345:23456 a.twr");
  const std::string status = "stat -c '%a %u %g %F' a.twr link; ls -A";
  const std::string old = shell(status).out;
  EXPECT_EQ(shell("tickwire replay update link").out, "link: updated\n");
  EXPECT_NE(contentsOf(folder / "a.twr"), before);
  EXPECT_EQ(shell(status).out, old);
}

TEST_F(ReplayCommands, AFullDiskEndsTheRecordingButNotTheMatch) {
  const Outcome played = shell("ulimit -f 16; tickwire run pong --ticks 20000 --record a.twr");
  EXPECT_EQ(played.status, 1);
  EXPECT_THAT(played.out, HasSubstr("20000 ticks"));
  EXPECT_THAT(played.err, isOneLineAbout("recording stopped at tick"));

  const std::string written = contentsOf(folder / "a.twr");
  const Outcome verified = shell("tickwire replay verify a.twr");
  EXPECT_EQ(verified.status, 1);
  EXPECT_THAT(verified.out,
              ContainsRegex("cut short at offset [0-9]+: .* last good tick is [1-9]"));
  EXPECT_EQ(shell("tickwire replay update a.twr").status, 1);
  EXPECT_EQ(contentsOf(folder / "a.twr"), written);
}

TEST_F(ReplayCommands, AnInterruptedRunLeavesAWholeRecording) {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    const std::string file = folder / (std::to_string(signal) + ".twr");
    Process player{{"tickwire", "run", "pong", "--ticks", "1000000000", "--record", file}};
    ASSERT_TRUE(eventually([&] { return contentsOf(file).size() > 5000; }));
    EXPECT_EQ(player.stop(signal), 1);
    EXPECT_EQ(run({"tickwire", "replay", "verify", file}).status, 0);
  }
}

TEST_F(ReplayCommands, UpdateLeavesAFileWhoseInputsNowFail) {
  recordOlderPong("a.twr", Seed{1});
  const std::string before = contentsOf(folder / "a.twr");
  std::vector<Game> broken{games::pong()};
  broken[0].invariants = [](const World& world) {
    require(world.tick() < Tick{350}, "it is early");
  };
  EXPECT_THAT([&] { updateReplay(folder / "a.twr", broken); }, throwsAbout("tick 350 fails"));
  EXPECT_EQ(contentsOf(folder / "a.twr"), before);
  EXPECT_EQ(std::distance(fs::directory_iterator{folder.path()}, {}), 1);
}

TEST(Goldens, OfEveryGameVerifyWithAndWithoutAvx2) {
  for (const char* path : {"TICKWIRE_BASELINE", "TICKWIRE_BASELINE=1"}) {
    const Outcome outcome =
        run({"tickwire", "replay", "verify", TICKWIRE_SOURCE_DIR "/tests/golden"}, {path});
    EXPECT_EQ(outcome.status, 0) << outcome.out << outcome.err << "If meant, run scripts/goldens.";
    EXPECT_THAT(outcome.out, Not(HasSubstr("note:"))) << "Run scripts/goldens.";
    for (const Game& game : games::all())
      EXPECT_THAT(outcome.out, HasSubstr("ticks of " + game.name));
  }
}

TEST(ReplayFiles, RoomsOfAnyNameInOneSecondGetTheirOwnFilesInsideTheFolder) {
  const Scratch scratch;
  const fs::path folder = scratch / "replays";
  const std::vector<std::string> names{"a",  "a", "a",  "../x",   "/etc/x",
                                       "..", "",  "-f", "\n\x1b", std::string(999, 'x')};
  for (const std::string& name : names) {
    const fs::path path = freshReplayFile(folder, name).path;
    EXPECT_EQ(path.parent_path(), folder);
    EXPECT_THAT(path.filename(), MatchesRegex("[a-z][-a-z0-9]{0,70}\\.twr"));
    EXPECT_THAT([&] { replayFile(path); }, throwsAbout("exists"));
  }
  EXPECT_EQ(findReplays({&scratch.path(), 1}).size(), names.size());
}

}  // namespace
}  // namespace tickwire::e2e
