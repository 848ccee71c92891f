// What a real server process does when it is killed, stopped, or let down by its game or its clock.

#include <regex>
#include <set>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "tests/e2e/Served.hpp"
#include "tests/e2e/Sockets.hpp"

namespace tickwire::e2e {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

/// Servers that follow one another on one port, key and record folder.
class Survival : public ::testing::Test {
 protected:
  Process& start(const Words& command) {
    server.emplace(command + Words{"--port", port, "--key", folder / "key", "--record", matches});
    address = server->awaitOutput(addressPattern);
    port = address.substr(address.find(':') + 1, address.find('#') - address.find(':') - 1);
    return *server;
  }

  Words bot(const std::string& room, const Words& flags = {}) const {
    return Words{"tickwire", "bot", address, "--room", room} + flags;
  }

  Scratch folder;
  std::string matches = folder / "matches";
  std::string port = "0";
  std::string address;
  std::optional<Process> server;
};

/// Of a bot with --dump. Its frames are a clock that slows down with the machine.
int lastTickOf(const Process& bot) {
  const std::string out = bot.out();
  const std::size_t at = out.rfind("\"tick\":", out.rfind('\n'));
  return at == std::string::npos ? 0 : std::stoi(out.substr(at + 7));
}

std::ptrdiff_t countOf(const std::string& words, const std::string& text) {
  const std::regex pattern{words};
  return std::distance(std::sregex_iterator{text.begin(), text.end(), pattern}, {});
}

bool reaches(const Process& bot, int tick) {
  return eventually([&] { return lastTickOf(bot) >= tick; });
}

TEST_F(Survival, MatchesOutliveAKillAndAnUpgradeAndEachLeavesOneRecordingThatVerifies) {
  const Words serve{"tickwire", "serve", "pong", "--threads", "3", "--http-port", "0"};
  start(serve);
  Process named{bot("final", {"--count", "2", "--dump", "--no-predict"})};
  Process crowd{{"tickwire", "bot", address, "--count", "8", "--json"}};
  ASSERT_TRUE(eventually([&] { return countOf(" takes seat", server->err()) == 10; }));
  ASSERT_TRUE(reaches(named, lastTickOf(named) + 100));
  expectError({"serve", "pong", "--port", "0", "--record", matches}, 1, "another server is using");

  server->stop(SIGKILL);
  const int seen = lastTickOf(named);
  EXPECT_GT(std::stoi(start(serve).awaitOutput(R"("final": resumes at tick (\d+))")), 0);
  ASSERT_TRUE(reaches(named, seen + 60));

  EXPECT_EQ(server->stop(SIGTERM), 0);
  const std::string paused = server->awaitOutput(R"("final": pauses at tick (\d+))");
  EXPECT_EQ(run({"tickwire", "replay", "verify", matches}).status, 0);
  EXPECT_EQ(start(serve).awaitOutput(R"("final": resumes at tick (\d+))"), paused);
  // Each bot retries at times of its own.
  const int httpPort = std::stoi(server->awaitOutput(R"(HTTP on 127\.0\.0\.1:(\d+))"));
  ASSERT_TRUE(eventually([&] {
    return countOf("\ntickwire_sessions 10\n", askHttp(httpPort, "GET", "/metrics").body) == 1;
  }));
  ASSERT_TRUE(reaches(named, std::max(lastTickOf(named), std::stoi(paused)) + 60));

  EXPECT_EQ(crowd.stop(), 0) << crowd.err();
  EXPECT_EQ(nlohmann::json::parse(crowd.out())["connected"], 8);
  EXPECT_THAT(server->err(), Not(HasSubstr("\": opens")));
  EXPECT_EQ(server->stop(SIGINT), 0);
  EXPECT_THAT(run({"tickwire", "replay", "verify", matches}).out, HasSubstr("5 replays: 5 ok"));
  EXPECT_FALSE(std::filesystem::exists(matches + "/.open"));
}

TEST_F(Survival, WithoutItsKeyFileAServerWithOpenRoomsNamesTheKeyAndMakesNoOther) {
  const Words serve{"tickwire", "serve", "pong"};
  start(serve);
  const Process player{bot("a", {"--dump"})};
  ASSERT_TRUE(reaches(player, 1));
  EXPECT_EQ(server->stop(SIGTERM), 0);
  expectError({"serve", "pong", "--port", "0", "--key", folder / "other", "--record", matches}, 2,
              address.substr(address.find('#') + 1));
  EXPECT_FALSE(std::filesystem::exists(folder / "other"));
}

struct Poison {
  const char* game;
  int status;
  const char* report;

  friend void PrintTo(const Poison& poison, std::ostream* out) { *out << poison.game; }
};

class Poisoned : public Survival, public ::testing::WithParamInterface<Poison> {};

TEST_P(Poisoned, ARoomThatKillsTheServerTwiceIsNamedAndLeftOutAndTheRestResume) {
  const Words serve{"tickwire-planted", "serve", GetParam().game, "--watchdog", "1.5"};
  start(serve);
  const Process innocent{bot("good", {"--dump"})};
  ASSERT_TRUE(reaches(innocent, 1));
  Process poison{bot("bad", {"--name", "Poison"})};
  for (int death = 0; death < 2; ++death) {
    EXPECT_EQ(server->wait(), GetParam().status);
    EXPECT_THAT(server->err(), HasSubstr(GetParam().report));
    start(serve);
  }
  server->awaitOutput(
      R"("bad": cannot resume: it has crashed or hung the server twice; .* is kept)");
  EXPECT_EQ(poison.wait(), 1);
  EXPECT_THAT(poison.err(), HasSubstr("cannot be resumed"));
  const int resumed = std::stoi(server->awaitOutput(R"("good": resumes at tick (\d+))"));
  EXPECT_TRUE(reaches(innocent, resumed + 70));
  EXPECT_EQ(server->stop(SIGINT), 0);
  // Each death left a recording that ends with the fatal tick.
  const Words hang{"--hang", "0.5"};
  EXPECT_THAT(run(Words{"tickwire-planted", "replay", "verify", matches} + hang).out,
              HasSubstr("3 replays: 1 ok, 2 failed"));
  const Outcome shrunk = run(
      {"sh", "-c", "tickwire-planted replay shrink --hang 0.5 --seconds 1 " + matches + "/bad-*"});
  EXPECT_EQ(shrunk.status, 0) << shrunk.out << shrunk.err;
}

INSTANTIATE_TEST_SUITE_P(
    By, Poisoned,
    ::testing::Values(Poison{"poison-crash", 128 + SIGSEGV, R"(room "bad": crashed the server)"},
                      Poison{"poison-hang", 1, R"(room "bad": has hung for 1.5 s)"}));

TEST_F(Survival, AStoppedProcessCountsItsOverrunAndTripsNoWatchdog) {
  start({"tickwire-planted", "serve", "poison-slow", "--watchdog", "2"});
  // This room is nearly always in the middle of a tick.
  const Process slow{bot("slow", {"--name", "Poison", "--dump"})};
  const Process other{bot("other", {"--dump"})};
  ASSERT_TRUE(reaches(slow, 100));
  server->signal(SIGSTOP);
  // A newcomer gives up only after longer than the watchdog would.
  expectError({"bot", address}, 1, "no answer");
  server->signal(SIGCONT);
  EXPECT_TRUE(reaches(other, lastTickOf(other) + 70));
  EXPECT_EQ(server->stop(SIGINT), 0);
  EXPECT_THAT(server->err(), Not(HasSubstr(" 0 overruns")));
}

TEST(WallClock, ItsJumpsChangeNothingButTheDatesInTheLog) {
  const auto started = std::chrono::steady_clock::now();
  Served server{{"pong"}, {"LD_PRELOAD=" TICKWIRE_JUMPING_CLOCK}};
  const Process player{{"tickwire", "bot", server.address, "--dump", "--no-predict"}};
  std::set<std::string> years;
  ASSERT_TRUE(eventually([&] {
    run({"tickwire", "bot", server.address, "--room", "visit", "--seconds", "0.3"});
    const std::string log = server.process.err();
    years.insert(log.substr(log.rfind('\n', log.size() - 2) + 1, 4));
    return years.size() == 2 && lastTickOf(player) > 150;
  }));
  EXPECT_EQ(server.process.stop(), 0);
  const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - started;
  EXPECT_LT(lastTickOf(player), 60 * elapsed.count());
  EXPECT_THAT(server.process.err(), Not(HasSubstr(R"(room "1": "Bot 1" leaves)")));
}

}  // namespace
}  // namespace tickwire::e2e
