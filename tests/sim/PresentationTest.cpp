// Typed lines, sticks, pressable sprites, typefaces and music, as a game meets them.

#include <tickwire/sim/Check.hpp>
#include <tickwire/sim/Secrets.hpp>

#include "tests/Parlour.hpp"
#include "tests/Throws.hpp"

namespace tickwire::test {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

TEST(TypedLine, KeepsEveryScriptAndLeavesOutWhatIsNoText) {
  for (const char* text : {"{} %s <b> \\n", "Привет", "東京", "می\u200cخواهم", "👩\u200d🚀"}) {
    EXPECT_EQ(TypedLine{text}.text(), text);
  }
  EXPECT_EQ(TypedLine{" a\nb\x1b[0m\x7f\xc2\x85\xe2\x80\xae\xe2\x80\xac "}.text(), "a b[0m");
  EXPECT_EQ(TypedLine{"\xc0\xaf\xed\xa0\x80\xf4\x90\x80\x80\xffx\xe6\x9d"}.text(), "x");
  EXPECT_THAT([] { TypedLine{std::string(256, 'a')}; }, throwsAbout("typed line"));
}

TEST(TypedLine, IsCutToTheGamesLimitBetweenLetters) {
  const Controls controls{.line = LineControl{.mostBytes = 5}};
  EXPECT_EQ(controls.filter(Input::saying("жжж")).line.text(), "жж");
  constexpr Input idle{};
  EXPECT_EQ(Controls{}.filter(Input::saying("hi")), idle);
}

TEST(Controls, BringSticksOntoStepsAndNameWhatIsWrongWithThem) {
  const Input tilted{.sticks = {{Fixed::lowest(), 0.501}, {1, 1}}};
  EXPECT_EQ(Controls{.sticks = {.left = "Run"}}.filter(tilted), (Input{.sticks = {{-1, 0.5}}}));
  const auto validating = [](const Controls& controls) { return [=] { controls.validate(); }; };
  EXPECT_THAT(validating({.line = LineControl{.mostBytes = 256}}), throwsAbout("use 1 to 255"));
  EXPECT_THAT(validating({.bindings = {{Key::Enter}}, .line = LineControl{}}),
              throwsAbout("Key::Enter is bound"));
  EXPECT_THAT(validating({.bindings = {{.key = Key::A, .pad = Key::B}}}), throwsAbout("Key::B"));
}

std::vector<std::string> unmetInParlour(std::string_view text) {
  const Script script = parseScript(text, "test", Parlour::game());
  EXPECT_EQ(toString(parseScript(toString(script), "again", Parlour::game())), toString(script));
  Match match{Parlour::game()};
  ScriptRunner runner{script, match};
  while (match.tick() < script.end) runner.step(runner.takeInputs());
  return runner.unmet();
}

TEST(Scripts, SayAndTilt) {
  EXPECT_THAT(unmetInParlour(R"(at 1 seat 0 tilts left 0.5 -1
                                at 5 seat 0 tilts left 0 0
                                at 6 seat 0 says "東 \"#1\""
                                at 9 expect Parlour.lines = 1
                                at 9 expect sprite[2].position.x = 402
                                by 9 expect sprite[2].position.y = 198)"),
              IsEmpty());
  const auto parsing = [](const std::string& text) { return [=] { unmetInParlour(text); }; };
  EXPECT_THAT(parsing("at 1 seat 0 tilts right 1 0"), throwsAbout("no right stick"));
  EXPECT_THAT(parsing("at 1 seat 0 tilts left 2 0"), throwsAbout("from -1 to 1"));
  EXPECT_THAT(parsing("at 1 seat 0 says " + std::string(201, 'a')), throwsAbout("limit is 200"));
  EXPECT_THAT(parsing("at 1 seat 0 says a\nat 1 seat 0 says b"),
              throwsAbout("test:2: a seat says"));
}

TEST(RandomPlayers, TypeAndTiltUntilAFaultShowsWhichShrinksToALetter) {
  Game game = Parlour::game();
  game.step = [](World& world) {
    const Input& input = world.input(Seat{0});
    require(input.sticks.left.x <= 0 || input.line.text().find("ж") == std::string::npos, "no ж");
  };
  struct : Witness {
    void note(const Action& action) override { actions.push_back(action); }
    std::vector<Action> actions;
  } witness;
  Script script;
  std::optional<Fault> fault;
  for (std::uint64_t seed = 0; !fault && seed < 20; ++seed) {
    witness.actions.clear();
    script = planRun(game, Seed{seed}, {}, Tick{100});
    fault = playAtRandom(game, script, witness);
  }
  ASSERT_TRUE(fault);
  script.actions = witness.actions;
  const auto attempt = [&](const Script& candidate) {
    Witness nobody;
    return play(game, candidate, nobody);
  };
  const Failure small = shrink({script, *fault}, attempt, [](const Failure&) { return true; });
  EXPECT_EQ(small.script.actions.size(), 3U);
  EXPECT_THAT(toString(small.script), HasSubstr("says \"ж\""));
}

class InParlour : public ::testing::Test {
 protected:
  InParlour() {
    for (const Seat seat : world.seats()) match.join(seat, "Player");
  }
  std::vector<SpriteId> pressesAt(Vec2 point, Seat seat = {}) {
    match.setInput(seat, Input::clicking(point));
    match.step();
    return pressedBy(world, seat);
  }

  Match match{Parlour::game()};
  World& world = match.engine().world();
  const Parlour& parts = world.state<Parlour>();
};

TEST_F(InParlour, AClickPressesTheFrontmostCardThatTheSeatSeesAndMayPress) {
  EXPECT_THAT(pressesAt({420, 400}), ElementsAre(parts.high));
  EXPECT_THAT(pressesAt({400, 400}), ElementsAre(parts.low));
  EXPECT_THAT(pressesAt({420, 400}, Seat{1}), IsEmpty());
  world.get<SpriteGraphicsComponent>(parts.high).audience = audienceOf(Seat{0});
  EXPECT_THAT(pressesAt({420, 400}, Seat{1}), ElementsAre(parts.low));
}

TEST_F(InParlour, ACardIsPressedWhereItIsDrawn) {
  world.edit(parts.high)->angle = 90;
  world.edit(parts.high)->look.pivot = {0, 0.5};
  EXPECT_THAT(pressesAt({525, 400}), ElementsAre(parts.high));
  EXPECT_THAT(pressesAt({435, 400}), IsEmpty());
  world.edit(parts.low)->look.shape = Shape::ellipse;
  EXPECT_THAT(pressesAt({372, 357}), IsEmpty());
}

TEST(PressedBy, FindsAButtonOnTheScreenThroughTheSeatsCamera) {
  GameEngine engine{{}, {.seats = 1, .controls = {.clicks = true}}};
  engine.addSprite({.position = {2000, 1000}}, CameraComponent{.zoom = 2});
  const SpriteId button =
      engine.addSprite({.position = {600, 100}, .size = {8, 8}, .look = {.space = Space::screen}},
                       SpriteGraphicsComponent{}, PressableComponent{});
  engine.step({.inputs = {Input::clicking({2100, 900})}});
  EXPECT_THAT(pressedBy(engine.world(), Seat{0}), ElementsAre(button));
}

TEST(PressedBy, FindsAButtonOnTheScreenThoughTheCameraHasMovedOn) {
  Game game = Parlour::game();
  game.setup = [setup = game.setup](GameEngine& engine) {
    setup(engine);
    engine.world().edit(engine.world().state<Parlour>().low)->look.space = Space::screen;
    engine.addSprite({.position = {2000, 300}}, CameraComponent{});
  };
  // The viewer's camera was at 1900.
  InputQueue late;
  late.add(Input::clicking({1900, 400}, Vec2{400, 400}));
  Script script{.game = game.name, .end = Tick{1}};
  Transcriber{game.controls}.add(Tick{1}, {{{Seat{0}, Occupant::person, "Ann"}}, {late.take()}},
                                 script.actions);
  EXPECT_THAT(toString(script), HasSubstr("clicks 1900 400 on screen 400 400"));
  const Script written = parseScript(toString(script), "test", game);
  Match match{game};
  ScriptRunner runner{written, match};
  runner.step(runner.takeInputs());
  EXPECT_THAT(pressedBy(match.world(), Seat{0}), ElementsAre(match.world().state<Parlour>().low));
}

TEST_F(InParlour, FramesTellWhenTheMusicBeganAndHowSoundsAreVoiced) {
  const MusicTrackId tune = world.music("tune");
  for (int tick = 0; tick < 30; ++tick) match.step();
  EXPECT_THAT(match.draw().music(), ElementsAre(PlayingMusic{tune, 1}));
  world.get<MusicPlayerComponent>(parts.radio).track = MusicTrackId::none;
  match.step();
  EXPECT_THAT(match.draw().music(), IsEmpty());
  world.get<MusicPlayerComponent>(parts.radio) = {tune, 0.5, 2, audienceOf(Seat{1})};
  match.setInput(Seat{0}, Input::saying("hi"));
  match.step();
  EXPECT_THAT(match.draw().music(), ElementsAre(PlayingMusic{tune, 32, 0.5, 2}));
  EXPECT_THAT(match.draw().echoes(), ElementsAre(Echo{world.sound("ding"), 32, {}, 0.5, 2}));
  EXPECT_EQ(findSecret(world), "the music of sprite 4");
  world.get<MusicPlayerComponent>(parts.radio).pitch = 0;
  EXPECT_THAT([&] { match.step(); }, throwsAbout("pitch of 0.25 to 4"));
}

TEST_F(InParlour, MusicKeepsItsPlaceInTheTrackAsItsPitchJumpsOrSlides) {
  Fixed played = -1, pitch = 1;
  for (int tick = 1; tick <= 900; ++tick) {
    played += pitch;
    pitch = tick == 100 ? Fixed{0.5} : pitch + (tick > 100 ? Fixed{0.001} : Fixed{});
    world.get<MusicPlayerComponent>(parts.radio).pitch = pitch;
    match.step();
    const PlayingMusic music = match.draw().music().at(0);
    ASSERT_LT(abs(music.pitch * (tick - static_cast<int>(music.since)) - played), pitch) << tick;
  }
}

TEST_F(InParlour, ATextThatCannotBeSetAsItIsMeantIsAnError) {
  world.setText(parts.log, "rules");
  world.get<TextStyleComponent>(parts.log).typeface = TypefaceId{1};
  EXPECT_THAT([&] { match.draw(); }, throwsAbout("missing typeface"));
  world.edit(parts.log)->size.x = 0;
  EXPECT_THAT([&] { match.draw(); }, throwsAbout("a text that wraps needs"));
}

TEST(Typeface, GivesBackItsLettersAndRefusesDamagedBytes) {
  const Typeface::Letters letters{
      {U'😀', {900, {{{-5, -1400}, {800, 0, true}, {0, 9}}}, {{U'😀', -30}}}}};
  const Typeface face{"smile", letters};
  EXPECT_EQ(face.letters(), letters);
  for (std::size_t size = 0; size < face.bytes().size(); ++size) {
    EXPECT_THAT([&] { Typeface("cut", face.bytes().first(size)); }, throwsAbout("\"cut\""));
  }
  const Typeface::Letters vast{{U'a', {1, {{{9000, 0}}}}}};
  EXPECT_THAT([&] { Typeface("vast", vast); }, throwsAbout("U+0061 reaches"));
}

}  // namespace
}  // namespace tickwire::test
