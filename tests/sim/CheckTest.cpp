#include <set>

#include <gmock/gmock.h>

#include <tickwire/games/Games.hpp>

#include "check/Checkpoints.hpp"
#include "tests/planted/PlantedGames.hpp"

namespace tickwire {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

struct Scribe : Witness {
  void note(const Action& action) override { actions.push_back(action); }
  std::vector<Action> actions;
};

std::optional<Failure> search(const Game& game, std::uint64_t runs, Tick longest = {4096}) {
  for (std::uint64_t seed = 0; seed < runs; ++seed) {
    Script script = planRun(game, Seed{seed}, {}, longest);
    Scribe scribe;
    if (const auto fault = playAtRandom(game, script, scribe)) {
      script.actions = std::move(scribe.actions);
      return Failure{std::move(script), *fault};
    }
  }
  return {};
}

std::optional<Fault> faultOf(const Game& game, const Script& script) {
  Witness nobody;
  return play(game, script, nobody);
}

Failure shrunk(const Game& game, const Script& script) {
  return shrink(
      {script, faultOf(game, script).value()},
      [&](const Script& candidate) { return faultOf(game, candidate); },
      [](const Failure&) { return true; });
}

std::string nondeterminismOf(std::string_view name) {
  const Fault fault = search(planted::game(name), 200).value().fault;
  EXPECT_EQ(fault.kind, Fault::Kind::nondeterminism);
  return fault.message;
}

TEST(Check, FindsAStaticCounter) {
  EXPECT_THAT(nondeterminismOf("static-counter"),
              AllOf(HasSubstr("].angle is"), HasSubstr("static")));
}

TEST(Check, FindsStateInAVisitor) {
  EXPECT_THAT(nondeterminismOf("mutable-member"),
              AllOf(HasSubstr("sprite[1].angle is 1, but 0 in a fresh engine"),
                    HasSubstr("state in a visitor")));
}

TEST(Check, SeldomRepeatsASetupThatMakesArtAndStillFindsStateInAVisitor) {
  int setups = 0;
  const auto withArt = [&](Game game) {
    game.setup = [&, setup = game.setup](GameEngine& engine) {
      ++setups;
      engine.addSound(Clip{"drone", 8000, std::vector<std::int16_t>(1 << 18)});
      setup(engine);
    };
    return game;
  };
  const Game game = withArt(planted::game("sound"));
  EXPECT_FALSE(faultOf(game, parseScript("audit on\nat 500 end", "s", game)));
  EXPECT_EQ(setups, 3);
  EXPECT_THAT(search(withArt(planted::game("mutable-member")), 1).value().fault.message,
              HasSubstr("state in a visitor"));
}

TEST(Check, FindsAWallClockAndWhoReadIt) {
  EXPECT_THAT(nondeterminismOf("wall-clock"),
              AllOf(HasSubstr("Vault.tally"), HasSubstr("(written by step)"), HasSubstr("clock")));
}

TEST(Check, FindsAFieldLeftOffTheList) {
  EXPECT_THAT(nondeterminismOf("unlisted-field"),
              AllOf(HasSubstr("Vault.tally is 1, but 0"), HasSubstr("TICKWIRE_FIELDS")));
}

TEST(Check, FindsIterationInPointerOrder) {
  EXPECT_THAT(nondeterminismOf("pointer-order"),
              AllOf(HasSubstr("Vault.tally"), HasSubstr("order of pointers")));
}

TEST(Check, FindsASetupThatDiffersEachTime) {
  Game game = planted::game("sound");
  game.setup = [setup = game.setup, count = 0](GameEngine& engine) mutable {
    setup(engine);
    engine.addSprite({.angle = ++count});
  };
  EXPECT_THAT(search(game, 1).value().fault.message, HasSubstr("after the setup, sprite[2].angle"));
}

TEST(Check, FindsARuleThatOnlyARareSequenceBreaks) {
  const Game game = planted::game("rare-rule");
  const Failure found = search(game, 200).value();
  EXPECT_EQ(found.fault.message, "broken invariant: the vault stays shut");
  EXPECT_EQ(faultOf(game, parseScript(toString(found.script), "s", game)).value().tick,
            found.fault.tick);
}

TEST(Check, NamesEachSlipThatThrowsNothingInPlay) {
  for (const auto& [name, words] : {
           std::pair{"two-edits", "changed its velocity.x at once"},
           {"kept-reference", "written through a reference that outlived its edit"},
           {"big-product", "overflow in the step: 200 * 200"},
           {"big-factor", "overflow in the step: 90 * 400"},
           {"zero-divisor", "division by zero in the step"},
           {"big-vector", "overflow in Boost: 16384 * 2"},
           {"reversed-range", "from 10 to 5 is reversed"},
           {"unbound-key", "reads Key::E, which is never down"},
           {"unshown-text", "a text that its shape does not show"},
           {"absent-winner", "names seat 2 as the winner"},
           {"late-event", "Alarm events are read in Guard before they are emitted in step"},
           {"setup-event", "the setup emits Alarm events"},
           {"undeclared-clicks", "reads clicks, but gets none"},
           {"unpredictable", "cannot predict this tick"},
           {"open-secret", "is for some viewers only, but the game is predictable"},
       }) {
    const std::optional<Failure> found = search(planted::game(name), 20, {256});
    ASSERT_TRUE(found) << name;
    EXPECT_THAT(found->fault.message, HasSubstr(words));
  }
}

TEST(Check, LetsASeekerHoldArrowsThatAreNotBoundAndAGameAskForItsResult) {
  const Game game{.mostSeats = 1,
                  .setup =
                      [](GameEngine& engine) {
                        engine.world().declare<AIInputComponent>();
                        engine.addSprite({}, PlayerInputComponent{});
                        engine.addControl([](Sprite& sprite, const Input& input) {
                          sprite.position.x += input.axis(Key::Left, Key::Right);
                        });
                      },
                  .step =
                      [](World& world) {
                        if (world.events<Result>().empty()) world.emit(Result{});
                      }};
  const std::optional<Failure> found = search(game, 1, {64});
  EXPECT_FALSE(found) << found->fault.message;
}

TEST(Check, LetsAHandlerReadOneCollisionVisitorBeforeAnotherRuns) {
  struct Coin {};
  struct Handler : SpriteVisitor<Handler, Watched> {
    void visit(World& world) const {
      BoundingBoxCollisionVisitor::getCollisions(world, only<Watched>, only<Coin>);
    }
  };
  const Game game{.setup = [](GameEngine& engine) {
    for (int i = 0; i < 2; ++i) engine.addSprite({.size = {9, 9}}, Watched{});
    engine.addVisitor(BoundingBoxCollisionVisitor{only<Watched>, only<Coin>});
    engine.addVisitor(Handler{});
    engine.addVisitor(BoundingBoxCollisionVisitor{});
  }};
  const std::optional<Failure> found = search(game, 1, {64});
  EXPECT_FALSE(found) << found->fault.message;
}

TEST(Check, LetsPlayersDrop) { EXPECT_TRUE(search(planted::game("leaver"), 50)); }

TEST(Check, PassesEveryShippedGameAndTheSoundOne) {
  std::vector<Game> all = games::all();
  all.push_back(planted::game("sound"));
  for (const Game& game : all) {
    const auto found = search(game, 12, {game.mostSeats > 0 ? 2048 : 64});
    EXPECT_FALSE(found) << game.name << ": " << found->fault.message;
  }
}

TEST(Check, VariesOnlyTheOptionsThatAreLeftOpen) {
  std::set<Settings> seen;
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    const Script plan = planRun(games::pong(), Seed{seed}, {"points=3"}, {100});
    EXPECT_THAT(plan.settings, ::testing::Contains("points=3"));
    seen.insert(plan.settings);
  }
  EXPECT_GT(seen.size(), 1U);
}

/// Noise that never opens the lock, in which the combination ends at tick 10,000.
Script longFailure(const Game& game) {
  Script script = parseScript("at 1 seat 0 joins\nat 1 seat 1 joins\nat 10000 end", "s", game);
  script.bots = Script::Bots::off;
  Random random{Seed{1}};
  for (Tick tick{2}; tick <= script.end; ++tick) {
    const auto add = [&](Seat seat, Action::Kind kind, Key key) {
      script.actions.push_back({tick, seat, kind, key, random.within({{}, {99, 99}})});
    };
    const auto left = static_cast<std::size_t>(script.end - tick);
    if (random.oneIn(3)) add({1}, Action::Kind::hold, static_cast<Key>(random.below(4)));
    if (random.oneIn(3)) add({1}, Action::Kind::release, static_cast<Key>(random.below(4)));
    if (random.oneIn(9)) add({0}, Action::Kind::click, {});
    if (left > 700 && random.oneIn(4))
      add({0}, Action::Kind::press, static_cast<Key>(random.below(3)));
    if (left == 700) add({0}, Action::Kind::press, Key::Left);
    if (left % 100 == 0 && left / 100 < planted::combination.size()) {
      add({0}, Action::Kind::press, planted::combination.rbegin()[static_cast<int>(left / 100)]);
    }
  }
  return script;
}

TEST(Shrink, CutsTenThousandTicksToTheInputsThatMatter) {
  const Game game = planted::game("rare-rule");
  const Script script = longFailure(game);
  ASSERT_EQ(faultOf(game, script).value().tick, Tick{10'000});
  ASSERT_GT(script.actions.size(), 10'000U);
  EXPECT_THAT(toString(shrunk(game, script).script), ::testing::EndsWith(R"(
at 1 seat 0 joins "Player"
at 1 seat 0 presses Up
at 2 seat 0 presses Up
at 3 seat 0 presses Down
at 4 seat 0 presses Left
at 5 seat 0 presses Right
at 6 seat 0 presses Up
at 6 end
)"));
}

TEST(Shrink, KeepsTheTimeThatAFaultNeeds) {
  const Game game = planted::game("rare-rule");
  Script script = longFailure(game);
  script.settings = {"delay=9000"};
  const Failure small = shrunk(game, script);
  EXPECT_EQ(small.script.actions.size(), 7U);
  EXPECT_EQ(small.fault.tick, Tick{9005});
}

TEST(Shrink, KeepsTheAuditOnlyForAFaultThatNeedsIt) {
  const Game hidden = planted::game("unlisted-field");
  const Failure small = shrunk(hidden, search(hidden, 200).value().script);
  EXPECT_TRUE(small.script.audit);
  EXPECT_EQ(small.script.actions.size(), 21U);

  const Game leaver = planted::game("leaver");
  EXPECT_FALSE(shrunk(leaver, search(leaver, 50).value().script).script.audit);
}

TEST(Shrink, FindsTheLeastLagThatAFaultNeeds) {
  const Game game = planted::game("laggard");
  EXPECT_THAT(toString(shrunk(game, search(game, 20).value().script).script),
              ::testing::EndsWith(" lags 13\nat 1 end\n"));
}

TEST(Checkpoints, GiveWhatAWholeRunDoesAndPlayOnlyFromWhereTheScriptsPart) {
  int ticks = 0;
  Game game = planted::game("rare-rule");
  game.step = [&, step = game.step](World& world) { ++ticks, step(world); };
  const Script known = longFailure(game);
  const Fault fault = faultOf(game, known).value();
  Checkpoints checkpoints{game, {known, fault}};
  Random random{Seed{2}};
  Script latest = known;
  std::set<bool> outcomes;
  for (int round = 0; round < 12; ++round) {
    Script candidate = latest;
    const auto first = candidate.actions.end() - 200 - random.below(1500);
    candidate.actions.erase(first, first + 200);
    checkpoints.approach(candidate);
    Witness nobody;
    ticks = 0;
    const std::optional<Fault> found = checkpoints.play(candidate, nobody);
    EXPECT_LT(ticks, 5000);
    ASSERT_EQ(found.value_or(Fault{}).tick, faultOf(game, candidate).value_or(Fault{}).tick);
    outcomes.insert(found.has_value());
    if (found) checkpoints.follow({latest = candidate, *found});
  }
  EXPECT_EQ(outcomes.size(), 2U);
}

TEST(Shrink, DropsAThousandSeatChangesInAFewAttempts) {
  const Game game = planted::game("rare-rule");
  std::string text = "bots off\nat 1 seat 0 joins\n";
  for (int tick = 1; tick <= 1000; ++tick) {
    text += "at " + std::to_string(tick) + (tick % 2 == 1 ? " seat 1 joins\n" : " seat 1 leaves\n");
  }
  for (int tick = 1001; const Key key : planted::combination) {
    text += "at " + std::to_string(tick++) + " seat 0 presses " + std::string{nameOf(key)} + '\n';
  }
  Game needsBoth = game;
  needsBoth.invariants = [&](const World& world) {
    if (world.playerCount() == 2) game.invariants(world);
  };
  const Script script = parseScript(text + "at 1001 seat 1 joins", "s", game);
  int attempts = 0;
  const Failure small = shrink(
      {script, faultOf(needsBoth, script).value()},
      [&](const Script& candidate) { return ++attempts, faultOf(needsBoth, candidate); },
      [](const Failure&) { return true; });
  EXPECT_EQ(small.script.actions.size(), 8U);
  EXPECT_LT(attempts, 150);
}

TEST(Shrink, DoesNotSlideIntoAnotherFault) {
  Game game = planted::game("rare-rule");
  game.invariants = [rule = game.invariants](const World& world) {
    require(world.tick() == Tick{} || world.playerCount() == 2, "both play");
    rule(world);
  };
  EXPECT_THAT(shrunk(game, longFailure(game)).fault.message, HasSubstr("stays shut"));
}

TEST(Shrink, StopsWhenToldWithAFailureThatStillFails) {
  const Game game = planted::game("rare-rule");
  const Script script = longFailure(game);
  int attempts = 0;
  const Failure best = shrink(
      {script, faultOf(game, script).value()},
      [&](const Script& candidate) { return ++attempts, faultOf(game, candidate); },
      [&](const Failure&) { return attempts < 3; });
  EXPECT_EQ(attempts, 3);
  EXPECT_EQ(faultOf(game, best.script).value().tick, best.fault.tick);
}

}  // namespace
}  // namespace tickwire
