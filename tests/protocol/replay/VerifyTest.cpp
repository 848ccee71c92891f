// Verifying recordings against rules that have changed, and comparing them.

#include <csignal>
#include <future>

#include <tickwire/protocol/ScriptFiles.hpp>
#include <tickwire/sim/Check.hpp>

#include "Recordings.hpp"
#include "replay/Framing.hpp"
#include "tests/Throws.hpp"
#include "tests/e2e/Process.hpp"
#include "tests/protocol/replay/Resumed.hpp"

namespace tickwire::recordings {
namespace {

using namespace ::testing;

constexpr Rules rough{.roughFrom = 400};
constexpr Rules red{.color = rgb(0xff0000)};

Bytes recordRink(Detail detail, const Rules& rules = {}) {
  return record(Match{rink(rules)}, 1000, {detail});
}

/// The rink, with something more done at tick 50.
Game rinkWith(const std::function<void(World&)>& extra) {
  Game game = rink();
  game.step = [extra, step = game.step](World& world) {
    step(world);
    if (world.tick() == Tick{50}) extra(world);
  };
  return game;
}

/// 49 good ticks, and a 50th that failed.
Bytes recordFailure(Detail detail, bool crashed) {
  Bytes bytes;
  Match match{rink()};
  Recorder recorder{match, replayBytes(bytes), {detail}};
  while (match.tick() < Tick{49}) recorder.step({});
  recorder.fail({{}, "it went wrong", crashed});
  return bytes;
}

/// The player holds Up for tick 350 alone. If `truthfully` is not set, the recording omits that.
Bytes recordTurn(Detail detail, bool truthfully) {
  Bytes bytes;
  Match match{rink()};
  Recorder recorder{match, replayBytes(bytes), {detail}};
  while (match.tick() < Tick{1000}) {
    const TickInputs inputs{
        .inputs = {match.tick() == Tick{349} ? Input::holding(Key::Up) : Input{}}};
    match.step(inputs);
    recorder.record(truthfully ? inputs : TickInputs{});
  }
  recorder.finish();
  return bytes;
}

ReplayDiff diff(const Bytes& a, const Bytes& b, const std::vector<Game>& games = {},
                std::vector<std::string> ignore = {}) {
  ReplayReader first{a};
  ReplayReader second{b};
  return diffReplays(first, second, games, {std::move(ignore)});
}

TEST(Verify, NamesTheTickSpriteFieldValuesAndVisitor) {
  const Verification report = verify(recordRink(Detail::full), rink(rough));
  EXPECT_EQ(report.ticks, 400);
  EXPECT_EQ(report.text(),
            "diverged at tick 401\n"
            "  sprite 1 (Puck) position.x: recorded 401, now 400.5; written by ForceVisitor\n"
            "  sprite 1 (Puck) velocity.x: recorded 1, now 0.5; written by Friction");
}

TEST(Verify, SaysSoWhenAFieldIsNoLongerWritten) {
  EXPECT_THAT(verify(recordRink(Detail::full, rough), rink()).text(),
              HasSubstr("velocity.x: recorded 0.5, now 1; nothing wrote it on this tick"));
}

TEST(Verify, NamesStateFieldsTextsAndSpawns) {
  const Bytes bytes = recordRink(Detail::full);
  const auto reportOf = [&](const std::function<void(World&)>& extra) {
    return verify(bytes, rinkWith(extra), {"look"}).text();
  };
  EXPECT_EQ(reportOf([](World& world) { world.state<Rink>().taps = 7; }),
            "diverged at tick 50\n  Rink.taps: recorded 0, now 7; written by step");
  EXPECT_EQ(
      reportOf([](World& world) { world.setText(puck, "Hi\n"); }),
      "diverged at tick 50\n  sprite 1 (Puck) text: recorded \"\", now \"Hi\\n\"; written by step");
  EXPECT_THAT(reportOf([](World& world) { world.spawn({}); }),
              HasSubstr("sprite 2 alive: recorded false, now true"));
  EXPECT_EQ(reportOf([](World& world) { world.remove(puck); }),
            "diverged at tick 50\n"
            "  sprite 1 (Puck) alive: recorded true, now false; written by removals\n"
            "  generation: recorded 1, now 2; written by removals");
  EXPECT_THAT(reportOf([](World& world) { world.set(SpriteId{0, 1}, Puck{}); }),
              HasSubstr("sprite 0 (Puck) Puck: recorded false, now true; written by step"));
  EXPECT_THAT(reportOf([](World& world) {
                for (int count = 0; count < 11; ++count) world.spawn({});
              }),
              AllOf(HasSubstr("sprite 9 alive"), EndsWith("\n  and 3 more")));
}

TEST(Verify, GivesAWindowOfTicksAtInputsDetail) {
  EXPECT_EQ(verify(recordRink(Detail::inputs), rink(rough)).text(),
            "diverged between ticks 301 and 600");
}

TEST(Verify, FindsAChangeInALargeStateFromOneHashAChunk) {
  const Bytes bytes = recordRink(Detail::inputs, {.spareSprites = 900});
  EXPECT_TRUE(verify(bytes, rink({.spareSprites = 900})).ok());
  EXPECT_EQ(verify(bytes, rink({.roughFrom = 950, .spareSprites = 900})).text(),
            "diverged between ticks 901 and 1000");
  const Verification unknown = verify(bytes, rink({.countsVisits = true, .spareSprites = 900}));
  EXPECT_EQ(unknown.verdict, Verdict::unreadable);
  EXPECT_THAT(unknown.cause, HasSubstr("the ticks after 0 were not compared"));
}

TEST(Verify, ReportsOtherRulesVersionsAndFailsOnlyIfTheyDiverge) {
  const Bytes bytes = recordRink(Detail::full);
  for (const Rules& rules : {Rules{}, rough}) {
    Game newer = rink(rules);
    newer.rulesVersion = 2;
    const Verification report = verify(bytes, newer);
    EXPECT_EQ(report.ok(), rules.roughFrom != rough.roughFrom);
    EXPECT_THAT(report.text(),
                HasSubstr("recorded under rules version 1, and run under version 2"));
    ReplayReader watched{bytes};
    watched.useGame(newer);
    EXPECT_EQ(watched.frameAt({1000}).item(1).position.x, 1000);
  }
}

TEST(Verify, SaysThatAGameIsNotDeterministicIfASecondRunAgrees) {
  int runs = 0;
  const Game fickle =
      rinkWith([&](World& world) { world.state<Rink>().taps += runs++ == 0 ? 1 : 0; });
  const Verification report = verify(recordRink(Detail::full), fickle);
  EXPECT_EQ(report.verdict, Verdict::diverged);
  EXPECT_THAT(report.text(), HasSubstr("not deterministic"));
}

TEST(Verify, RefusesAnotherGame) {
  EXPECT_THAT(verify(recordRink(Detail::full), games::pong()).cause,
              HasSubstr("of rink, not of pong"));
}

TEST(Verify, RefusesAChunkThatClaimsAHugeSize) {
  // A zstd frame whose header claims a terabyte, behind a sound chunk head.
  const Bytes frame{0x28, 0xb5, 0x2f, 0xfd, 0xe0, 0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0};
  Bytes bytes;
  replay::appendPreamble(bytes);
  replay::appendPacked(bytes, replay::ChunkKind::header, {}, {}, frame);
  EXPECT_THAT([&] { ReplayReader{bytes}; }, throwsAbout("claims 1099511627776 bytes"));
}

class Verifying : public AtEachDetail {};
INSTANTIATE_TEST_SUITE_P(Details, Verifying, Values(Detail::full, Detail::inputs), Verifying::name);

TEST_P(Verifying, FailsOnAChangedInputEvenIfItsEffectWashesOut) {
  EXPECT_TRUE(verify(recordTurn(GetParam(), true), rink()).ok());
  const Divergence found = verify(recordTurn(GetParam(), false), rink()).divergence.value();
  EXPECT_EQ(found.when(), GetParam() == Detail::full ? "at tick 350" : "between ticks 301 and 600");
}

TEST_P(Verifying, LetsIgnoredFieldsDifferAndNoOthers) {
  const Bytes bytes = recordRink(GetParam());
  EXPECT_EQ(
      verify(bytes, rink(red)).text(),
      "diverged at tick 0\n  sprite 1 (Puck) look.color: recorded 0xffffffff, now 0xff0000ff; "
      "written by the setup");
  for (const char* name : {"look", "look.color"})
    EXPECT_TRUE(verify(bytes, rink(red), {name}).ok());
  const Verification mistyped = verify(bytes, rink(red), {"loo"});
  EXPECT_FALSE(mistyped.ok());
  EXPECT_THAT(mistyped.notes, Contains("there is no field \"loo\" to ignore"));
  EXPECT_THAT(verify(bytes, rink({.roughFrom = 400, .color = red.color}), {"look"}).text(),
              HasSubstr("(Puck) position.x"));
}

TEST_P(Verifying, MatchesFieldsByName) {
  ReplayReader replay{recordRink(GetParam())};
  const Game grown = rink({.countsVisits = true});
  for (const Bytes& bytes :
       {recordRink(GetParam()), record(replay.matchAt(rink(), {70}), 99, {GetParam()})}) {
    const Verification report = verify(bytes, grown);
    EXPECT_TRUE(report.ok()) << report.text();
    EXPECT_THAT(report.notes, Contains("only in the game, so not compared: Visits.count"));
    EXPECT_EQ(report.notes.size(), GetParam() == Detail::full ? 1 : 2)
        << "keyframes alone are noted";
    EXPECT_FALSE(verify(bytes, rink({.roughFrom = 100, .countsVisits = true})).ok());
  }
}

TEST_P(Verifying, ReportsABrokenInvariant) {
  Game strict = rink();
  strict.invariants = [](const World& world) { require(world.tick() != Tick{77}, "no 77"); };
  EXPECT_EQ(verify(recordRink(GetParam()), strict).text(),
            "failed at tick 77: broken invariant: no 77");
}

TEST_P(Verifying, NamesTheTickAndVisitorOfAnOverflowWhichStopsNothingElse) {
  Game fast = rink();
  fast.setup = [setup = fast.setup](GameEngine& engine) {
    setup(engine);
    engine.world().edit(puck)->velocity.y = 1000;
  };
  const e2e::Scratch folder;
  const std::filesystem::path file = folder / "a.twr";
  const Bytes bytes = record(Match{fast}, 40, {GetParam()});
  replayFile(file)(bytes);
  EXPECT_THAT(verify(bytes, fast).text(),
              AllOf(StartsWith("failed at tick 33: overflow"), HasSubstr("ForceVisitor")));

  ReplayReader replay{bytes};
  Witness witness;
  const std::optional<Fault> toShrink = play(fast, scriptOf(replay, fast), witness);
  EXPECT_EQ(toShrink.value().tick, Tick{33});
  replay.useGame(fast);
  EXPECT_EQ(replay.frameAt({40}).item(1).position.x, 40);
  EXPECT_EQ(resumedFrom(bytes, fast).tick(), Tick{40});
  EXPECT_FALSE(updateReplay(file, {&fast, 1}).isChanged);
  const Detail other = GetParam() == Detail::full ? Detail::inputs : Detail::full;
  EXPECT_TRUE(convertReplay(file, {&fast, 1}, other).isChanged);
}

TEST_P(Verifying, RepeatsATickThatThrewUntilItIsFixed) {
  const Game faulty = rinkWith([](World& world) {
    if (world.input({0}).wasPressed(Key::Space)) throw std::out_of_range("too far");
  });
  Bytes bytes;
  Match match{faulty};
  Recorder recorder{match, replayBytes(bytes), {GetParam()}};
  while (match.tick() < Tick{49}) recorder.step({});
  EXPECT_THROW(recorder.step({.inputs = {Input::tapping(Key::Space)}}), std::out_of_range);

  EXPECT_EQ(verify(bytes, faulty).text(), "failed at tick 50: too far");
  const Verification fixed = verify(bytes, rink());
  EXPECT_TRUE(fixed.ok());
  EXPECT_THAT(fixed.notes, ElementsAre("tick 50 now passes; it was recorded failing: too far"));
}

TEST_P(Verifying, SurvivesATickThatCrashed) {
  const Bytes bytes = recordFailure(GetParam(), true);
  EXPECT_EQ(verify(bytes, rinkWith([](World&) { std::raise(SIGKILL); })).text(),
            "failed at tick 50: the game crashes: Killed");
  EXPECT_EQ(verify(bytes, rinkWith([](World&) { std::_Exit(0); })).verdict, Verdict::failed);
  EXPECT_TRUE(verify(bytes, rink()).ok());
}

TEST_P(Verifying, AuditsAFailedTickForStateOutsideTheWorld) {
  int outside = 0;
  const Game leaky = rinkWith([&](World& world) { world.state<Rink>().taps = ++outside; });
  EXPECT_THAT(verify(recordFailure(GetParam(), false), leaky).text(),
              StartsWith("failed at tick 50: Rink.taps"));
}

TEST(Verify, ForksForACallerWithThreadsOnlyIfItIsAllowedTo) {
  int triesHere = 0;
  const Game counted = rinkWith([&](World&) { ++triesHere; });
  const auto verifyOnAThread = [&](bool crashed, const Game& game, const Watch& watch = {}) {
    ReplayReader replay{recordFailure(Detail::full, crashed)};
    return std::async(std::launch::async,
                      [&] { return verifyReplay(replay, game, {.watch = watch}); })
        .get();
  };
  EXPECT_THAT(verifyOnAThread(true, counted).text(),
              AllOf(StartsWith("failed at tick 50"), HasSubstr("Forking::allowed")));
  EXPECT_EQ(triesHere, 0);
  EXPECT_TRUE(verifyOnAThread(true, counted, {.forking = Forking::allowed}).ok());
  const int triesAfterAChildsAudit = std::exchange(triesHere, 0);
  EXPECT_TRUE(verifyOnAThread(false, counted).ok());
  EXPECT_GT(triesHere, triesAfterAChildsAudit) << "the audit runs in this process";
}

TEST(Verify, AFailureKeepsItsKindWhateverItsWords) {
  const auto kindRecordedFor = [](const auto& error) {
    Bytes bytes;
    Match match{rinkWith([&](World&) { throw error; })};
    Recorder recorder{match, replayBytes(bytes)};
    while (match.tick() < Tick{49}) recorder.step();
    EXPECT_ANY_THROW(recorder.step());
    return ReplayReader{bytes}.ending().failure.value().kind;
  };
  EXPECT_EQ(kindRecordedFor(Nondeterminism{"it differs"}), Fault::Kind::nondeterminism);
  EXPECT_EQ(kindRecordedFor(Error{"look for a static, a clock or an order of pointers"}),
            Fault::Kind::exception);
}

TEST(Diff, FindsTheSameMatchAtAnyDetailsWithOrWithoutTheGame) {
  for (const Detail a : {Detail::full, Detail::inputs}) {
    for (const Detail b : {Detail::full, Detail::inputs}) {
      EXPECT_TRUE(diff(recordRink(a), recordRink(b)).same());
      EXPECT_TRUE(diff(recordRink(a), recordRink(b), {rink()}).same());
      const bool full = a == Detail::full && b == Detail::full;
      EXPECT_EQ(diff(recordRink(a), recordRink(b, rough), {rink()}).divergence.value().when(),
                full || b == Detail::full ? "at tick 401" : "between ticks 301 and 600");
    }
  }
}

TEST(Diff, NamesTheFirstInputAndTheFirstFieldThatDiffer) {
  EXPECT_EQ(diff(recordRink(Detail::full), recordTurn(Detail::inputs, true), {rink()}).text(),
            "they differ\n"
            "  inputs differ first at tick 350: seat 0 does nothing in the first, and holds Up in "
            "the second\n"
            "  states differ first at tick 350\n"
            "  sprite 1 (Puck) angle: 0 and 90");
}

TEST(Diff, NamesSeedsSettingsAndLengths) {
  EXPECT_THAT(
      diff(record(Match{games::pong(), Seed{1}}, 5),
           record(Match{games::pong(), Seed{2}, {"points=3"}}, 6))
          .differences,
      ElementsAre("seed: 1 and 2", "settings: points=11 and points=3", "ticks: 0 to 5 and 0 to 6"));
}

TEST(Diff, IgnoresFieldsOnlyWhereItCanStillCompareTheRest) {
  EXPECT_TRUE(diff(recordRink(Detail::full), recordRink(Detail::full, red), {}, {"look"}).same());
  EXPECT_THAT([] { diff(recordRink(Detail::full), recordRink(Detail::inputs, red), {}, {"look"}); },
              throwsAbout("cannot be compared"));
}

TEST(Update, NamesEveryResultThatChangesHoweverCloseTheyLie) {
  const auto scored = [](const std::map<int, Result>& results) {
    Game game = rink();
    game.step = [results](World& world) {
      const auto due = results.find(static_cast<int>(world.tick().count));
      if (due != results.end()) world.emit(due->second);
    };
    return game;
  };
  const Result win{Seat{0}, "Won"};
  const Result draw{{}, "Drawn"};
  const Game older = scored({{10, win}, {20, win}, {30, {Seat{0}, "Over"}}, {40, draw}});
  const Game newer = scored({{11, win}, {20, draw}, {30, {{}, "Over"}}, {40, draw}, {50, draw}});
  for (const Detail detail : {Detail::full, Detail::inputs}) {
    const e2e::Scratch folder;
    replayFile(folder / "a.twr")(record(Match{older}, 60, {detail}));
    EXPECT_THAT(updateReplay(folder / "a.twr", std::vector{newer}).results,
                ElementsAre(FieldsAre(Tick{20}, "Won", "Drawn"),
                            FieldsAre(Tick{30}, "Over (seat 0 wins)", "Over (a draw)"),
                            FieldsAre(Tick{50}, "", "Drawn")));
  }
}

}  // namespace
}  // namespace tickwire::recordings
