// What the programs say, and how they end, when the machine lets them down.

#include <fstream>

#include "tests/e2e/Served.hpp"

namespace tickwire::e2e {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::MatchesRegex;

class Exits : public ::testing::Test {
 protected:
  Words inFolder(const std::string& line) const {
    return {"bash", "-c", "cd \"$0\" && " + line, folder.path()};
  }

  void expectSetback(const std::string& line, const std::string& words) const {
    const Outcome outcome = run(inFolder(line));
    EXPECT_EQ(outcome.status, 1) << line;
    EXPECT_THAT(outcome.err, AllOf(MatchesRegex("[^\n]*\n"), HasSubstr(words))) << line;
  }

  Scratch folder;
};

TEST_F(Exits, EveryCommandFailsIfItsOutputIsLost) {
  const Served server{{"pong"}};
  run(
      inFolder("tickwire run pong --ticks 9 --record a.twr; "
               "tickwire-planted check leaver --seed 4 --runs 9; mv leaver* leaver.twr"));
  for (const std::string& command : Words{
           "tickwire --help", "tickwire --version", "tickwire games", "tickwire run pong --ticks 9",
           "tickwire check pong --runs 1 --ticks 9 --json", "tickwire replay verify a.twr a.twr",
           "tickwire replay info a.twr", "tickwire replay diff a.twr a.twr",
           "tickwire replay update a.twr", "tickwire-planted replay shrink leaver.twr --force",
           "tickwire bot --dump " + server.address}) {
    expectSetback(command + " >/dev/full", "No space left on device");
    expectSetback(command + " >&-", "Bad file descriptor");
  }
}

TEST_F(Exits, AServerWhoseOutputIsLostLogsTheLineToJoinAndFailsInTheEnd) {
  Process server{inFolder("exec tickwire serve pong --port 0 >/dev/full")};
  Process{{"tickwire", "bot", server.awaitOutput(addressPattern), "--dump"}}.awaitOutput("tick");
  EXPECT_EQ(server.stop(), 1);
}

TEST_F(Exits, NoFileTakesThePlaceOfAClosedStream) {
  for (const auto& [closed, status] :
       {std::pair{"2>&-", 0}, {"<&- 2>&-", 0}, {">&-", 1}, {"<&- >&- 2>&-", 1}}) {
    const std::string record = "tickwire run swarm --ticks 5 --force --record a.twr ";
    EXPECT_EQ(run(inFolder(record + closed)).status, status) << closed;
    EXPECT_THAT(run(inFolder("tickwire replay verify a.twr")).out, HasSubstr("ok: 5 ticks"));
  }
}

TEST_F(Exits, AnErrorThatCannotBePrintedKeepsItsStatus) {
  EXPECT_EQ(run(inFolder("tickwire run ping 2>/dev/full")).status, 2);
}

TEST_F(Exits, AnAddressThatIsNotUpYetMayBeTriedAgain) {
  // Reserved for documentation, so no machine has it. Nothing is sent.
  expectSetback("tickwire serve pong --port 0 --bind 192.0.2.1", "give --bind an address");
  expectSetback("tickwire serve pong --port 0 --http-port 0 --http-bind 192.0.2.1",
                "give --http-bind an address");
}

TEST_F(Exits, AShortageOfDescriptorsIsNamedWhereverItStrikes) {
  for (int limit = 4;; ++limit) {
    Process server{inFolder("for fd in {3..63}; do exec {fd}>&-; done; ulimit -n " +
                            std::to_string(limit) +
                            "; exec tickwire serve pong --port 0 --http-port 0")};
    const auto serves = [&] { return !server.out().empty(); };
    ASSERT_TRUE(eventually([&] { return serves() || !server.isRunning(); }));
    const int status = serves() ? server.stop() : server.wait();
    if (status == 0) break;
    ASSERT_EQ(status, 1) << server.err();
    ASSERT_THAT(server.err(), ::testing::EndsWith("Too many open files; raise the limit on open "
                                                  "files (ulimit -n)\n"));
  }
}

TEST_F(Exits, AShortageOfMemoryGetsOneLine) {
  if (run(inFolder("ulimit -v 200000; tickwire games")).status != 0) {
    GTEST_SKIP() << "a sanitizer needs more address space than that";
  }
  expectSetback("ulimit -v 100000; tickwire run swarm --ticks 9 --set sprites=1000000",
                "ulimit -v");
  const Outcome served =
      run(inFolder("ulimit -v 200000; tickwire serve pong --port 0 --threads 256"));
  EXPECT_EQ(served.status, 1);
  EXPECT_THAT(served.err, HasSubstr("ulimit -v"));
}

TEST_F(Exits, ATildeIsTheHomeFolderAlsoWhereNoShellSeesIt) {
  const Words home{"HOME=" + folder / "home"};
  std::filesystem::create_directory(folder / "home");
  std::ofstream{folder / "home/serve.toml"} << "record = '~/matches'\nkey = '~/key'\n";
  Process{inFolder("exec tickwire serve pong --port 0 --config '~/serve.toml'"), home}.awaitOutput(
      addressPattern);
  EXPECT_EQ(run(inFolder("tickwire run pong --ticks 1 --record='~/a.twr' && "
                         "tickwire run pong --ticks 1 --record '~b.twr' && "
                         "tickwire replay verify '~' '~b.twr'"),
                home)
                .status,
            0);
  for (const char* made : {"home/matches", "home/key", "home/a.twr", "~b.twr"}) {
    EXPECT_TRUE(std::filesystem::exists(folder / made)) << made;
  }
  EXPECT_THAT(run(inFolder("HOME= tickwire run pong --record '~/c.twr'")).err,
              HasSubstr("HOME is not set"));
  EXPECT_FALSE(std::filesystem::exists(folder / "~"));
}

}  // namespace
}  // namespace tickwire::e2e
