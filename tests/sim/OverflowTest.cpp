#include <gtest/gtest.h>

#include <tickwire/games/Games.hpp>
#include <tickwire/sim/Match.hpp>
#include <tickwire/sim/Script.hpp>

#include "tests/Throws.hpp"

namespace tickwire {
namespace {

using ::testing::HasSubstr;

/// A number that the compiler does not know.
template <class T>
T unknown(T value) {
  const volatile T copy = value;
  return copy;
}

Fixed overflowingSquare() { return Fixed{unknown(200)} * Fixed{200}; }

/// What an engine notes of a step, or nothing.
std::string notedOf(const std::function<void()>& work) {
  GameEngine engine;
  engine.setStep([&](World& /*world*/) { work(); });
  engine.step();
  return engine.firstOverflow().value_or(Overflow{}).message;
}

TEST(Overflow, EachKindIsNamedWithItsOperands) {
  const Fixed big = unknown(30'000);
  const Wide vast = squared(big) + squared(big);
  const std::vector<std::pair<std::function<void()>, std::string>> mistakes{
      {[&] { big + big; }, "overflow in the step: 30000 + 30000 does not fit Fixed"},
      {[&] { -big - big; }, "-30000 - 30000"},
      {[&] { abs(Fixed::lowest()); }, "0 - -32768"},
      {[&] { big * 1.5; }, "30000 * 1.5"},
      {[&] { big * 400; }, "30000 * 400"},
      {[&] { Fixed{1} * (std::uint64_t{1} << 40); }, "overflow in the step: 1 * "},
      {[&] { big / 0.5; }, "30000 / 0.5"},
      {[&] { big / Fixed{}; }, "division by zero in the step: 30000 / 0"},
      {[&] { Fixed{} / 0; }, "division by zero in the step: 0 / 0"},
      {[&] { Fixed::lowest() / -1; }, "-32768 / -1"},
      {[&] { Fixed{unknown(32'768)}; }, "32768 does not fit"},
      {[&] { Fixed{unknown(-32'769)}; }, "-32769 does not fit"},
      {[&] { Fixed{unknown(~0U)}; }, "4294967295 does not fit"},
      {[&] { Fixed{unknown(std::int64_t{1} << 32)}; }, "does not fit"},
      {[&] { vast + vast; }, "1800000000 + 1800000000 does not fit Wide"},
      {[&] { Wide{} - vast - vast; }, "-1800000000 - 1800000000 does not fit Wide"},
      {[&] { length({big, big}); }, "the root of 1800000000"},
      {[&] { sqrt(-big); }, "root of a negative number"},
      {[&] { clamp(0, big, 5); }, "low end 30000 is above its high end 5"},
      {[&] { turnToward(0, 90, -3); }, "reversed clamp"}};
  for (const auto& [work, words] : mistakes) EXPECT_THAT(notedOf(work), HasSubstr(words));
}

TEST(Overflow, TheEndsOfTheRangeAndCallsThatMeanItAreNone) {
  constexpr Fixed most = Fixed::highest();
  const auto work = [&] {
    Fixed{unknown(-32'768)} * 1 + Fixed{unknown(32'767U)};
    most* Fixed{-1} - Fixed::fromRaw(1);
    wrappingAdd(most, most), wrappingSubtract(-most, most), wrappingMultiply(most, most);
    saturatingAdd(most, most), saturatingSubtract(-most, most), saturatingMultiply(most, most);
    saturatingDivide(most, 0);
    sin(Fixed::lowest()), cos(most), angleOf({Fixed::lowest(), most}), length({most, 0});
    angleBetween(Fixed::lowest(), most), Box{{most, most}, {most, most}}.center();
    Random{}.between(Fixed::lowest(), most);
  };
  EXPECT_EQ(notedOf(work), "");
}

struct Squaring : SpriteVisitor<Squaring> {
  void visit(Sprite& sprite) const { sprite.angle *= sprite.angle; }
};

struct SquaringOneByOne : SpriteVisitor<SquaringOneByOne> {
  void visit(Sprite& sprite, SpriteId /*id*/) const { Squaring{}.visit(sprite); }
};

/// The angle goes 9, 81, 6561, and overflows in tick 4.
template <class V>
GameEngine squaringEngine(Overflows overflows) {
  GameEngine engine;
  for (int i = 0; i < 20; ++i) engine.addSprite({.angle = 3}, SimplePhysicsComponent{});
  engine.addVisitor(ForceVisitor{});
  engine.addVisitor(V{});
  engine.addVisitor(GravityVisitor{1});
  engine.setOverflows(overflows);
  for (int tick = 0; tick < 3; ++tick) engine.step();
  return engine;
}

TEST(Overflow, TheFirstIsNotedWithItsTickAndVisitorAndTheGameGoesOn) {
  GameEngine engine = squaringEngine<SquaringOneByOne>(GameEngine{}.overflows());
  EXPECT_FALSE(engine.firstOverflow());
  for (int tick = 0; tick < 3; ++tick) engine.step();
  ASSERT_TRUE(engine.firstOverflow());
  EXPECT_EQ(engine.firstOverflow()->tick, Tick{4});
  EXPECT_THAT(engine.firstOverflow()->message, HasSubstr("in SquaringOneByOne: 6561 * 6561"));
}

TEST(Overflow, AVectorisedVisitOfFewSpritesIsWatchedAndEveryModeGivesTheSameState) {
  GameEngine ignoring = squaringEngine<Squaring>(Overflows::ignore);
  GameEngine noting = squaringEngine<Squaring>(Overflows::note);
  GameEngine failing = squaringEngine<Squaring>(Overflows::fail);
  ignoring.step();
  noting.step();
  EXPECT_THAT([&] { failing.step(); }, throwsAbout("in Squaring: 6561 * 6561"));
  EXPECT_FALSE(ignoring.firstOverflow());
  EXPECT_THAT(noting.firstOverflow().value_or(Overflow{}).message,
              HasSubstr("in Squaring: 6561 * 6561"));
  EXPECT_EQ(noting.world().hash(), ignoring.world().hash());
  EXPECT_EQ(failing.world().hash(), ignoring.world().hash());
}

/// What is noted in time of the last of many sprites, which overflows in every tick.
std::string notedInACrowd(const std::function<void(GameEngine&)>& addVisitors) {
  GameEngine engine;
  for (int i = 0; i < 1100; ++i) engine.addSprite({});
  const SpriteId last = engine.addSprite({}, SimplePhysicsComponent{});
  addVisitors(engine);
  engine.setStep([last](World& world) {
    *world.edit(last) = {.position = {30'000, 0}, .velocity = {9000, 0}, .angle = 200};
  });
  while (!engine.firstOverflow() && engine.world().tick() < Tick{1024}) engine.step();
  return engine.firstOverflow().value_or(Overflow{}).message;
}

TEST(Overflow, ThatRecursInAVectorisedVisitOfManySpritesIsNoted) {
  EXPECT_THAT(notedInACrowd([](GameEngine& engine) {
                engine.addVisitor(Squaring{}, only<SimplePhysicsComponent>);
              }),
              HasSubstr("in Squaring: 200 * 200"));
  EXPECT_THAT(notedInACrowd([](GameEngine& engine) {
                engine.addVisitor(ForceVisitor{});
                engine.addVisitor(BounceBoundsVisitor{engine.world().bounds()});
              }),
              HasSubstr("in ForceVisitor: 30000 + 9000"));
}

TEST(Overflow, MergedMotionNamesTheVisitorAtFault) {
  GameEngine engine;
  engine.addSprite({.position = {30'000, 0}, .velocity = {9000, 0}}, SimplePhysicsComponent{});
  engine.addVisitor(ForceVisitor{});
  engine.addVisitor(BounceBoundsVisitor{engine.world().bounds()});
  engine.setOverflows(Overflows::fail);
  EXPECT_THAT([&] { engine.step(); }, throwsAbout("in ForceVisitor: 30000 + 9000"));
}

TEST(Overflow, ASpriteOutsideAVisitorsGroupRaisesNoAlarm) {
  GameEngine engine;
  engine.addSprite({.angle = 2}, SimplePhysicsComponent{});
  engine.addSprite({.angle = 30'000});
  engine.addVisitor(Squaring{}, only<SimplePhysicsComponent>);
  engine.setOverflows(Overflows::fail);
  EXPECT_NO_THROW(engine.step());
}

struct OverflowingDrawing : DrawingVisitor {
  void draw(const World& /*world*/, const Batch& /*batch*/, Frame& /*frame*/) const override {
    overflowingSquare();
  }
};

TEST(Overflow, EachPartOfAGameIsNamed) {
  const auto bot = [](const World& /*world*/, Seat /*seat*/) {
    return Input::clicking({overflowingSquare(), 0});
  };
  const auto controlled = [](auto control) {
    return [=](GameEngine& engine) {
      engine.addSprite({}, AIInputComponent{});
      engine.addControl(control);
    };
  };
  const auto idleBot = [](const World& /*world*/, Seat /*seat*/) { return Input{}; };
  const std::vector<std::tuple<Game, std::string, Tick>> games{
      {{.setup = [](GameEngine& /*engine*/) { overflowingSquare(); }}, "the setup", {0}},
      {{.step = [](World& /*world*/) { overflowingSquare(); }}, "the step", {1}},
      {{.invariants = [](const World& /*world*/) { overflowingSquare(); }}, "the invariants", {1}},
      {{.leastSeats = 1, .mostSeats = 1, .bot = bot}, "the bot", {2}},
      {{.setup = controlled([](const Input& /*input*/) {}), .bot = bot}, "the bot", {1}},
      {{.setup = controlled([](const Input& /*input*/) { overflowingSquare(); }), .bot = idleBot},
       "the control code",
       {1}},
      {{.setup = [](GameEngine& engine) { engine.addVisitor(OverflowingDrawing{}); }},
       "OverflowingDrawing",
       {1}}};
  for (const auto& [game, part, tick] : games) {
    Match match{game};
    match.engine().setOverflows(Overflows::fail);
    match.fillWithBots();
    const auto play = [&] {
      for (int left = 2; left > 0; --left) match.step(), match.checkInvariants(), match.draw();
    };
    EXPECT_THAT(play, throwsAbout("overflow in " + part + ": 200 * 200"));
    EXPECT_EQ(match.engine().firstOverflow().value_or(Overflow{{-1}}).tick, tick) << part;
  }
}

TEST(Overflow, ItIsBlamedBeforeAnErrorThatFollowsIt) {
  GameEngine engine;
  engine.setStep([](World& world) { world.random().between(0, overflowingSquare()); });
  GameEngine failing = engine;
  failing.setOverflows(Overflows::fail);
  EXPECT_THROW(failing.step(), OverflowError);
  EXPECT_THAT([&] { engine.step(); }, throwsAbout("reversed"));
  EXPECT_TRUE(engine.firstOverflow());
}

TEST(Overflow, TheModeSurvivesACopyAResetAndARestore) {
  Match match{{.step = [](World& /*world*/) { overflowingSquare(); }}};
  match.engine().setOverflows(Overflows::fail);
  Match copy = match;
  EXPECT_THROW(copy.step(), OverflowError);
  copy.reset(Seed{2});
  EXPECT_FALSE(copy.engine().firstOverflow());
  EXPECT_THROW(copy.step(), OverflowError);
  copy.restore(match.world().save());
  EXPECT_THROW(copy.step(), OverflowError);
}

TEST(Overflow, AnEngineIsNotBlamedForAnotherThatItRuns) {
  EXPECT_EQ(notedOf([] { notedOf(overflowingSquare); }), "");
  EXPECT_THAT(notedOf([] { notedOf([] {}), overflowingSquare(); }), HasSubstr("200 * 200"));
  EXPECT_THAT(notedOf([] { overflowingSquare(), notedOf([] {}); }), HasSubstr("200 * 200"));
}

TEST(Overflow, FailsAScript) {
  const Script script{.end = {1}};
  Match match{{.step = [](World& /*world*/) { overflowingSquare(); }}};
  ScriptRunner runner{script, match};
  EXPECT_THROW(runner.step(runner.takeInputs()), OverflowError);
}

TEST(Overflow, TheStockGamesHaveNoneWhereverAPlayerPoints) {
  for (const Game& game : games::all()) {
    Match match{game, Seed{1}, game.name == "swarm" ? Settings{"sprites=20"} : Settings{}};
    match.engine().setOverflows(Overflows::fail);
    if (game.mostSeats > 0) match.join(Seat{0}, "Wild");
    match.fillWithBots(game.mostSeats);
    Random random;
    for (int tick = 0; tick < 300; ++tick) {
      Input input = Input::clicking(Vec2{random.below(3) - 1, random.below(3) - 1} *
                                    (tick % 2 == 0 ? worldLimit : 1));
      input.held = {random.next()};
      if (game.mostSeats > 0) match.setInput(Seat{0}, input);
      ASSERT_NO_THROW((match.step(), match.checkInvariants(), match.draw())) << game.name;
    }
  }
}

}  // namespace
}  // namespace tickwire
