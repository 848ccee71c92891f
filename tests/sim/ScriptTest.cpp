#include <fmt/format.h>
#include <gmock/gmock.h>

#include <tickwire/games/Games.hpp>
#include <tickwire/sim/Check.hpp>

#include "tests/Throws.hpp"
#include "tests/planted/PlantedGames.hpp"

namespace tickwire {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

struct Played {
  std::vector<std::string> unmet;
  std::vector<TickInputs> inputs;
  Hash hash{};
};

Played run(std::string_view text, const Game& game = planted::game("sound")) {
  const Script script = parseScript(text, "test.tws", game);
  Match match{game, script.seed, script.settings};
  ScriptRunner runner{script, match};
  Played played;
  while (match.tick() < script.end) runner.step(played.inputs.emplace_back(runner.takeInputs()));
  played.unmet = runner.unmet();
  played.hash = match.world().hash();
  return played;
}

TEST(Script, HoldsLastUntilReleasedAndPressesOneTick) {
  EXPECT_THAT(run(R"(at 10 seat 0 holds Right
                     at 15 seat 0 releases Right
                     at 20 seat 0 presses Left
                     at 9 expect Walker[0].position.x = 0
                     at 10 expect Walker[0].position.x = 1
                     at 19 expect Walker[0].position.x = 5
                     at 30 expect Walker[0].position.x = 4
                     at 30 expect Walker[0].steps = 6)")
                  .unmet,
              IsEmpty());
}

TEST(Script, AHoldIsAlsoAPressButAKeepIsNot) {
  const Played played = run("at 1 seat 0 holds Up\nat 1 seat 0 keeps Down\nat 2 end");
  EXPECT_EQ(played.inputs[0].inputs[0].pressed, Keys::of({Key::Up}));
  EXPECT_EQ(played.inputs[1].inputs[0], (Input{.held = Keys::of({Key::Up, Key::Down})}));
}

TEST(Script, ClicksMoveThePointerWhichStays) {
  EXPECT_THAT(run(R"(at 2 seat 0 clicks 1.5, -2
                     at 4 seat 0 points 7 8
                     at 3 expect Vault.pointer.x = 1.5
                     at 9 expect Vault.pointer.y = 8
                     at 9 expect Vault.lastClick.y = -2)")
                  .unmet,
              IsEmpty());
}

TEST(Script, SeatsWhoeverActsAndBotsForTheRest) {
  const Played played = run("at 5 seat 1 presses Up\nat 11 expect sprite[0].position.x = 10");
  EXPECT_THAT(played.unmet, IsEmpty());
  EXPECT_THAT(played.inputs[0].seatChanges,
              ElementsAre(SeatChange{{0}, Occupant::bot, "Bot 1"},
                          SeatChange{{1}, Occupant::person, "Player"}));
}

TEST(Script, ABotIsNamedForItsSeatUnlessItIsGivenAName) {
  const Played played = run("at 1 seat 0 joins as bot \"Bot\"\nat 1 seat 1 joins as bot");
  EXPECT_THAT(played.inputs[0].seatChanges, ElementsAre(SeatChange{{0}, Occupant::bot, "Bot"},
                                                        SeatChange{{1}, Occupant::bot, "Bot 2"}));
}

TEST(Script, JoinsAndLeavesHappenAtTheirTicks) {
  EXPECT_THAT(run(R"(bots off
                     at 3 seat 1 joins "Ann # 1"
                     at 3 seat 1 holds Right
                     at 6 seat 1 leaves
                     at 2 expect no text "Ann # 1"
                     at 3 expect text "Ann # 1"
                     at 9 expect occupant[1] = 0
                     at 9 expect Walker[0].steps = 0
                     at 9 expect Walker[1].steps = 3)")
                  .unmet,
              IsEmpty());
}

TEST(Script, WhoeverDropsKeepsTheirNameWhileTheBotStandsIn) {
  EXPECT_THAT(run(R"(at 1 seat 0 joins Ann
                     at 5 seat 0 drops
                     at 6 expect text Ann
                     at 6 expect Walker[0].steps = 2)")
                  .unmet,
              IsEmpty());
}

TEST(Script, FindsASpriteByIndexByGroupOrByAnIdInTheState) {
  EXPECT_THAT(run(R"(seed 7
                     set points = 1
                     at 0 expect Ball.position.x = 400
                     at 0 expect sprite[9].position.y = 300.4 within 0.5
                     at 0 expect Pong.ball.size.x = 14
                     at 0 expect Pong.ball.Ball = true
                     at 0 expect Paddle[1].seat.index = 1
                     at 0 expect Paddle[1].look.color = 0xffb454ff
                     at 0 expect count Paddle = 2
                     at 0 expect count sprites >= 12
                     at 100 expect no result
                     by 300 expect Ball.velocity.x != 0
                     by 30000 expect result)",
                  games::pong())
                  .unmet,
              IsEmpty());
}

TEST(Script, KeepsTheLatestResult) {
  EXPECT_THAT(run(R"(at 1 seat 0 presses Up
                     at 2 seat 0 presses Up
                     at 3 seat 0 presses Down
                     at 4 seat 0 presses Left
                     at 5 seat 0 presses D
                     at 6 seat 0 presses Up
                     at 9 expect result "Open"
                     at 9 expect winner seat 0
                     at 9 expect draw)")
                  .unmet,
              ElementsAre("test.tws:9: expected draw at tick 9, but the result is \"Open\", won by "
                          "seat 0"));
}

TEST(Script, SaysWhatItFoundInsteadOfWhatWasExpected) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"at 3 expect Walker[0].steps = 1", "expected Walker[0].steps = 1 at tick 3, but it is 2"},
      {"by 3 expect Walker[0].steps > 2", "by tick 3, but it is 2"},
      {"at 3 expect Walker[0].steps < 2", "it is 2"},
      {"at 3 expect Walker[0].steps <= -1", "it is 2"},
      {"at 3 expect Walker[0].steps != 2", "it is 2"},
      {"at 3 expect Walker[0].angle = 1 within 0.9", "it is 0"},
      {"at 3 expect Walker.steps = 2", "the count of Walker is 2: pick one, as Walker[0]"},
      {"at 3 expect Walker[2].steps = 2", "the count of Walker is 2"},
      {"at 3 expect sprite[5].angle = 0", "there is no sprite 5"},
      {"at 3 expect sprite[0].AIInputComponent.slack = 0", "sprite 0 has no AIInputComponent"},
      {"at 3 expect text Ann", R"(the texts shown are "Bot 1", "Bot 2")"},
      {"at 3 expect no text \"Bot 1\"", "the texts shown are"},
      {"at 3 expect winner 0", "there is no result yet"},
  };
  for (const auto& [line, finding] : cases) {
    EXPECT_THAT(run(line).unmet, ElementsAre(HasSubstr(finding))) << line;
  }
}

TEST(Script, AByLineIsMetExactlyIfAnAtLineUpToItsTickIs) {
  const std::string moves = "at 2 seat 0 holds Left\nat 6 seat 0 releases Left\nat 9 end\n";
  std::vector<std::string> claims{"text Player", "no text Player", "text Ann", "no result",
                                  "result"};
  for (const std::string value : {"-5", "-4", "-2.5", "-2", "0", "1"}) {
    for (const std::string test : {"= ", "!= ", "< ", "<= ", "> ", ">= "}) {
      claims.push_back(fmt::format("Walker[0].position.x {}{}", test, value));
    }
    for (const std::string slack : {"-1", "0.4", "0.5", "1", "1.3"}) {
      claims.push_back(fmt::format("Walker[0].position.x = {} within {}", value, slack));
    }
  }
  std::string together = moves;
  std::size_t neverHeld = 0;
  for (const std::string& claim : claims) {
    std::string each = moves;
    for (std::size_t tick = 0; tick < 8; ++tick) {
      each += "at " + std::to_string(tick) + " expect " + claim + "\n";
      together += "by " + std::to_string(tick) + " expect " + claim + "\n";
      if (run(each).unmet.size() == tick + 1) ++neverHeld;
    }
  }
  EXPECT_GT(neverHeld, 100U);
  EXPECT_EQ(run(together).unmet.size(), neverHeld);
}

TEST(Script, ATickIsDrawnOnceHoweverManyLinesWaitForAText) {
  struct Counter : SimpleDrawingVisitor {
    explicit Counter(int& total) : draws(&total) {}
    void draw(const World&, const Batch&, Frame&) const override { ++*draws; }
    int* draws;
  };
  const auto drawsFor = [](int lines) {
    int draws = 0;
    Game game = planted::game("sound");
    game.setup = [&draws, setup = game.setup](GameEngine& engine) {
      setup(engine);
      engine.addVisitor(Counter{draws});
    };
    std::string text;
    for (int line = 0; line < lines; ++line)
      text += "by 50 expect text t" + std::to_string(line) + "\n";
    EXPECT_EQ(std::ssize(run(text, game).unmet), lines);
    return draws;
  };
  EXPECT_GT(drawsFor(1), 0);
  EXPECT_EQ(drawsFor(1000), drawsFor(1));
}

TEST(Script, AByLineWaitsForASpriteThatIsYetToCome) {
  Game game = planted::game("sound");
  game.step = [](World& world) { world.spawn({.angle = world.tick() == Tick{200} ? 7 : 0}); };
  EXPECT_THAT(run("by 199 expect sprite[201].angle = 7\nby 300 expect sprite[201].angle = 7\n"
                  "by 300 expect sprite[900].angle = 0",
                  game)
                  .unmet,
              ElementsAre(HasSubstr(":1: "), HasSubstr("there is no sprite 900")));
}

TEST(Script, AKeyThatALineRepeatsIsKeptOnce) {
  const Script script =
      parseScript("bots off\nat 1 seat 0 joins\nat 1 seat 0 presses Right Up D Up Right", "s",
                  planted::game("sound"));
  EXPECT_EQ(script.actions.size(), 3U);
}

TEST(Script, AnExpectationThatIsNotReachedIsUnmet) {
  const Game game = planted::game("sound");
  const Script script = parseScript("at 5 expect no result\nby 9 expect result", "s", game);
  Match match{game};
  EXPECT_THAT(ScriptRunner(script, match).unmet(),
              ElementsAre(HasSubstr("the run ended at tick 0"), HasSubstr("s:2: ")));
}

TEST(Script, ReadsTheSameHoweverItIsTypedOrSaved) {
  const Played clean = run("seed 5\nat 2 seat 0 holds Left\nat 4 expect text \"Bot 2\"\n");
  for (const char* text : {
           "seed 5\r\nat 2 seat 0 holds Left\r\nat 4 expect text \"Bot 2\"\r\n",
           "seed 5\rat 2 seat 0 holds Left\rat 4 expect text \"Bot 2\"",
           "\ufeff# It's a test\n\n\tSEED\t5  \nAt 2\tSeat 0 HOLDS left# go\nat 4 expect TEXT "
           "'Bot 2'",
           "seed: 5\nat tick 4, expect text \u201cBot 2\u201d\nat\u00a0tick 2: seat 0 hold "
           "lEfT\n\n",
       }) {
    const Played played = run(text);
    EXPECT_EQ(played.hash, clean.hash) << text;
    EXPECT_THAT(played.unmet, IsEmpty()) << text;
  }
}

TEST(Script, AMistakeGivesFileLineAndCause) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"wait 5", "expected at, by, game, seed, set, bots or audit, but found \"wait\""},
      {"game pong", "the script is for another game than sound"},
      {"seed -1", "expected a seed from 0 to"},
      {"set delay=x", "option delay cannot be \"x\""},
      {"set pace=1", "unknown option \"pace\""},
      {"at 99999999999 end", "expected a tick from 0 to 100000000"},
      {"at 1,000 end", "expected seat, expect or end, but found \"000\""},
      {"at 1 end", "the script ends at tick 1, but has a line for tick 2"},
      {"at 0 seat 0 presses Up", "tick 0 is the opening state"},
      {"at 1 seat 2 presses Up", "expected a seat from 0 to 1"},
      {"at 1 seat 0 jumps", "expected presses, holds"},
      {"at 1 seat 0 presses Space", "expected a key of sound (Up, Down, Left, Right)"},
      {"at 1 seat 0 clicks 3", "expected a y such as 3 or -1.5, but the line ends"},
      {"at 1 seat 0 clicks 1,5 2,5", "expected the end of the line"},
      {"at 1 seat 0 joins \"Ann", "a text has no end"},
      {"at 1 seat 0 joins as Ann Lee", "expected the end of the line"},
      {"at 3 seat 1 presses Up", "seat 1 is empty at tick 3"},
      {"by 3 seat 0 presses Up", "expected expect"},
      {"at 1 expect Vault.opens = 1", "unknown field \"Vault.opens\": try Vault.openings"},
      {"at 1 expect Walker[0].pos = 1", "unknown sprite field \"pos\": try position.x, position.y"},
      {"at 1 expect Walker[x].steps = 1", "\"Walker[x].steps\" is no field"},
      {"at 1 expect count Ball = 1", "unknown group \"Ball\""},
      {"at 1 expect Vault.tally 1", "expected =, !="},
      {"at 1 expect Vault.tally = 1.5", "expected a whole number"},
      {"at 1 expect Vault.pointer.x = 1,5", "expected the end of the line"},
  };
  for (const auto& [line, cause] : cases) {
    const std::string text = "at 2 seat 1 leaves\r\n\r\n" + line;
    EXPECT_THAT([&] { run(text); }, throwsAbout("test.tws:3: " + cause));
  }
}

TEST(Script, RefusesInputThatTheMatchWouldDrop) {
  const auto refuses = [](const std::string& text, const Game& game, const char* cause) {
    EXPECT_THAT([&] { run(text, game); }, throwsAbout(cause));
  };
  const Game sound = planted::game("sound");
  refuses("at 1 seat 0 joins as bot\nat 2 seat 0 presses Up", sound, ":2: the bot plays seat 0");
  refuses("at 1 seat 0 clicks 1 1", games::pong(), ":1: pong takes no clicks");
  refuses("at 1 seat 0 joins", games::swarm(), ":1: swarm has no seats");
  std::string clicks;
  for (int count = 0; count < 5; ++count) clicks += "at 1 seat 0 clicks 1 1\n";
  refuses(clicks, sound, ":5: a tick holds at most 4 clicks");
  refuses("# nothing\n", sound, "the script does nothing");
  refuses({"\xff\xfe"
           "a\0t\0",
           6},
          sound, "save the script as UTF-8");
}

TEST(Script, GivesBackExactlyTheInputsThatWereTranscribed) {
  const Game game = planted::game("sound");
  Random random{Seed{3}};
  Script script{.game = game.name, .bots = Script::Bots::off, .end = {500}};
  Transcriber transcriber{game.controls};
  std::vector<TickInputs> given;
  for (Tick tick{1}; tick <= script.end; ++tick) {
    TickInputs& inputs = given.emplace_back();
    for (const Seat seat : {Seat{0}, Seat{1}}) {
      if (tick == Tick{1} || random.oneIn(9)) {
        std::string name;
        while (!random.oneIn(9)) name += static_cast<char>(random.below(256));
        inputs.seatChanges.push_back({seat, static_cast<Occupant>(1 + random.below(3)), name});
      }
      Input input{.held = {random.below(16U)}, .pressed = {random.below(16U)}};
      if (random.oneIn(2)) input.pointer = random.within({{-9, -9}, {9, 9}});
      if (random.oneIn(2)) input.clicks.push(input.pointer + Vec2{random.below(2), 0});
      inputs.inputs.push_back(input);
    }
    transcriber.add(tick, inputs, script.actions);
  }
  EXPECT_TRUE(run(toString(script)).inputs == given);
}

TEST(Script, AReportShowsControlCharactersAsEscapes) {
  EXPECT_THAT(run("at 1 expect result \"\x1b[2J\"").unmet,
              ElementsAre(HasSubstr(R"(expected result "\x1b[2J" at tick 1)")));
}

TEST(Script, ThatEndsAtTickZeroIsWrittenSoThatItReadsBack) {
  const std::string text = toString(parseScript("at 0 end", "test.tws", games::pong()));
  EXPECT_EQ(toString(parseScript(text, "again.tws", games::pong())), text);
}

TEST(Script, ChecksInvariantsAlwaysAndDeterminismUnderAudit) {
  EXPECT_THROW(run("at 2 seat 1 drops", planted::game("leaver")), BrokenInvariant);
  EXPECT_NO_THROW(run("at 60 end", planted::game("mutable-member")));
  EXPECT_THROW(run("audit on\nat 60 end", planted::game("mutable-member")), Nondeterminism);
}

}  // namespace
}  // namespace tickwire
