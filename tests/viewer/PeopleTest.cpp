// Typing, gamepads, changed keys, pressable sprites, wrapped text and music, with no window.

#include <gmock/gmock.h>

#include <tickwire/games/Games.hpp>

#include "app/screens/LocalScreen.hpp"
#include "picture/Outlines.hpp"
#include "picture/Scripts.hpp"
#include "sfml/Gamepads.hpp"
#include "sfml/MusicProcess.hpp"
#include "tests/Parlour.hpp"
#include "tests/e2e/Process.hpp"
#include "tests/viewer/Fakes.hpp"

namespace tickwire::viewer {
namespace {

using namespace std::chrono_literals;
using test::Parlour;
using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::IsEmpty;
using ::testing::Pair;

class AtTheWindow : public ::testing::Test {
 protected:
  void start() {
    Game game = Parlour::game();
    game.step = [this](World& world) {
      Parlour::step(world);
      input = world.input(Seat{0});
      jumps = world.state<Parlour>().jumps;
      if (!input.line.empty()) said.emplace_back(input.line.text());
    };
    shell.push(std::make_unique<LocalScreen>(shell, Match{game}, 1));
    send({});
  }
  /// In one frame of a few ticks.
  void send(const std::vector<Event>& events) {
    host.time += 50ms;
    shell.frame(events);
  }
  void tap(std::initializer_list<KeyCode> keys) {
    for (const KeyCode key : keys) send({KeyDown{key}, KeyUp{key}});
  }
  void type(std::u32string_view letters) {
    for (const char32_t letter : letters) send({Typed{letter}});
  }
  Vec2i pixelOf(Vec2 point) {
    return Vec2i{Viewport{{800, 600}, shell.window().scene()}.toScreen(point)};
  }

  using enum KeyCode;

  Input input;
  int jumps = 0;
  std::vector<std::string> said;
  FakeDevice device;
  FakeHost host;
  Shell shell{device, host};
};

TEST_F(AtTheWindow, ALineIsEditedAndSentWholeWhileTheGameGetsNoKeys) {
  start();
  send({KeyDown{D}});
  EXPECT_EQ(input.sticks.left, (Vec2{1, 0}));
  tap({Enter, Space});
  type(U"ж東x");
  tap({Backspace, Left});
  device.copied = "a\n";
  send({KeyDown{.code = V, .control = true}});
  EXPECT_EQ(input, Input{});
  tap({Escape, Enter, Enter});
  EXPECT_THAT(said, ElementsAre("жa東"));
  EXPECT_EQ(jumps, 0);
  tap({Space});
  EXPECT_EQ(jumps, 1);
  EXPECT_THAT(device.heard, ElementsAre(::testing::Field(&Cue::voicing, Voicing{0.5F, 2})));
}

TEST_F(AtTheWindow, AClickOpensTheFieldWhichTakesNoMoreThanTheLimit) {
  start();
  send({MouseDown{shell.window().row(1).middle()}, MouseUp{}});
  device.copied = "a" + toUtf8(std::u32string(150, U'ж'));
  send({MouseDown{shell.window().row(1).middle(), MouseButton::right}});
  tap({Enter});
  EXPECT_THAT(said, ElementsAre(device.copied.substr(0, 199)));
}

TEST_F(AtTheWindow, ChangedKeysActAtOnceShowInHintsAndAreKept) {
  start();
  tap({F4, Enter, W, Up, Up, Enter, T, Escape});
  EXPECT_EQ(host.keys["parlour"], "Space W - PadA\nLeftStick.up Up Space PadUp\nLine T - -\n");
  tap({W, Space, Space});
  EXPECT_EQ(jumps, 1);
  send({KeyDown{T}, Typed{U't'}, Typed{U'a'}});
  tap({Enter});
  EXPECT_THAT(said, ElementsAre("a"));

  host.keys["parlour"] += "Gone A B PadX\nSpace PadB nonsense\n";
  start();
  EXPECT_THAT(shell.top().status().hints, Contains("W Jump"));
  tap({F4, Up, Enter, F4});
  EXPECT_EQ(host.keys["parlour"], "");
}

TEST_F(AtTheWindow, ACardAnswersThePointerWithNoTick) {
  start();
  const auto& figures = device.screen.figures;
  const auto at = [&](const Event& event) {
    shell.frame({&event, 1});
    return figures;
  };
  const auto resting = at(WindowChanged{});
  const auto hovered = at(MouseMoved{pixelOf({420, 400})});
  const std::size_t high = 2;
  ASSERT_EQ(resting[high].first, Parlour::highColor);
  EXPECT_GT(hovered[high].first, Parlour::highColor);
  EXPECT_LT(hovered[high].second.y, resting[high].second.y - 5);
  EXPECT_THAT(hovered, Contains(Pair(Parlour::lowColor, ::testing::_)));
  EXPECT_LT(at(MouseDown{pixelOf({420, 400})})[high].first, Parlour::highColor);
  EXPECT_EQ(at(MouseUp{}), hovered);
  EXPECT_EQ(at(MouseGone{}), resting);
}

TEST_F(AtTheWindow, APressThatIsOverShowsForOnePictureThoughNothingElseChanges) {
  start();
  send({MouseMoved{pixelOf({420, 400})}});
  const auto hovered = device.screen.figures;
  send({MouseDown{pixelOf({420, 400})}, MouseUp{}});
  EXPECT_NE(device.screen.figures, hovered);
  send({});
  EXPECT_EQ(device.screen.figures, hovered);
}

TEST(Pointing, LiftsWhatLiesOnACardAndOnlyForItsSeats) {
  const auto item = [](Fixed x, ItemStyle::Answer answer) {
    DrawItem made{.position = {x, 50}, .size = {30, 30}};
    ItemStyle{.answer = answer, .pressers = audienceOf(Seat{1})}.addTo(made.look);
    return made;
  };
  using enum ItemStyle::Answer;
  const auto heightsFor = [&](Seat seat) {
    std::vector items{item(40, lifts), item(30, follows), item(60, lifts), item(50, follows)};
    const Viewport view{{100, 100}, {0, 0, 100, 100}};
    answerPointer(items, {Vec2i{30, 50}, false, audienceOf(seat)}, view, view);
    std::vector<Fixed> heights(items.size());
    std::ranges::transform(items, heights.begin(), [](auto each) { return each.position.y; });
    return heights;
  };
  EXPECT_THAT(heightsFor(Seat{1}), ElementsAre(45, 45, 50, 50));
  EXPECT_THAT(heightsFor(Seat{0}), ::testing::Each(50));
}

Input inputFrom(const Controls& controls, const PadState& pad, OwnKeys own = OwnKeys::both) {
  InputMapper mapper{controls, own};
  mapper.handle(pad, Viewport{{800, 600}, {0, 0, 800, 600}});
  return mapper.take();
}

TEST(Gamepad, TiltsSticksWithoutDriftAndPlaysGamesThatNeverHeardOfIt) {
  const Controls parlour = Parlour::game().controls;
  EXPECT_EQ(inputFrom(parlour, {.sticks = {{0.1F, -0.1F}}}), Input{});
  EXPECT_EQ(inputFrom(parlour, {.sticks = {{-0.575F, 0}}}).sticks.left, (Vec2{-0.5, 0}));
  EXPECT_EQ(inputFrom(parlour, {.buttons = Keys::of({Key::PadDown})}).sticks.left, (Vec2{0, 1}));

  const PadState second{1, Keys::of({Key::PadA}), {{0, -1}}};
  const Controls pong = games::pong().controls;
  EXPECT_EQ(inputFrom(pong, second, OwnKeys::main).held, Keys::of({Key::Up, Key::Space}));
  EXPECT_EQ(inputFrom(pong, second, OwnKeys::alternate), Input{});
  const Input aimed =
      inputFrom(games::tanks().controls, {0, Keys::of({Key::PadRT}), {.right = {1, 0}}});
  EXPECT_TRUE(aimed.held.any());
  EXPECT_GT(aimed.pointer.x, 5000);
}

TEST(Gamepad, HasItsButtonsByPlaceWhoeverMadeIt) {
  const std::array<float, 8> axes{0, 0, -1, 1, 0.5F, 0, -1, 0};
  EXPECT_EQ(padStateOf({0x045e, 0b1000'0100, axes}),
            (PadState{0,
                      Keys::of({Key::PadX, Key::PadStart, Key::PadRT, Key::PadLeft}),
                      {.right = {0.5F, 0}}}));
  EXPECT_EQ(padStateOf({0x054c, 0b10'0000'1000}).buttons, Keys::of({Key::PadX, Key::PadStart}));
}

TEST(Wrapping, BreaksAtNewlinesSpacesAndOnlyThenInWords) {
  FakeSurface surface;
  Canvas canvas{surface};
  const auto linesOf = [&](std::string_view text) { return canvas.wrap(text, 20, 50); };
  EXPECT_THAT(linesOf("a bc  def\n\n g"), ElementsAre("a bc", "def", "", " g"));
  EXPECT_THAT(linesOf("a жжжжжжж b"), ElementsAre("a", "жжжжж", "жж b"));
  EXPECT_THAT(linesOf("a 東京東。京"), ElementsAre("a 東京", "東。京"));
  EXPECT_THAT(canvas.wrap("ab", 20, 0), ElementsAre("a", "b"));
}

TEST(Wrapping, ShrinksTooMuchTextButALogLosesItsFirstLines) {
  for (const auto& [pivot, shown] : {std::pair<Vec2, std::string>{{-0.5, 0.5}, "ccccdddd"},
                                     {{-0.5, -0.5}, "aaaa bbbbcccc dddd"}}) {
    FakeSurface surface;
    Canvas canvas{surface};
    DrawItem item{.size = {50, 45}, .look = {.shape = Shape::text, .pivot = pivot}};
    ItemStyle{.text = {20}}.addTo(item.look);
    canvas.begin(canvas.bounds());
    TextBlock{canvas, "aaaa bbbb cccc dddd", item, {}, {{100, 100}, {0, 0, 100, 100}}}.draw(
        {25, 23});
    canvas.end();
    EXPECT_EQ(surface.text(), shown);
    EXPECT_LE(surface.letters.rbegin()->first.first, 40);
  }
}

TEST(WritingSystems, RunFromTheRightAndJoin) {
  EXPECT_EQ(asDrawn(U"Ada: אב (ג) 12:30 ד ok"), U"Ada: ד 12:30 (ג) בא ok");
  EXPECT_EQ(asDrawn(U"אב ok!"), U"!ok בא");
  EXPECT_EQ(asDrawn(U"سلام"), U"\u0645\ufefc\ufeb3");
  EXPECT_EQ(asDrawn(U"بيت"), U"\ufe96\ufef4\ufe91");
}

TEST(Outlines, AreFilledByTheShareOfEachPixelThatTheyCover) {
  const auto square = [](std::int16_t low, std::int16_t high) {
    return Typeface::Contour{{low, low}, {high, low}, {high, high}, {low, high}};
  };
  Typeface::Letter ring{0, {square(128, 2048), square(512, 1024)}};
  std::ranges::reverse(ring.contours[1]);
  const Bitmap bitmap = filled(ring, 8);
  ASSERT_EQ(bitmap.size, (Vec2i{10, 10}));
  std::vector<int> diagonal(10);
  for (std::size_t at = 0; at < 10; ++at) diagonal[at] = bitmap.rgba[44 * at];
  EXPECT_THAT(diagonal, ElementsAre(0, 64, 255, 0, 0, 255, 255, 255, 255, 0));
}

TEST(Typefaces, GiveTheirOwnLettersAndLeaveOthersToTheSurface) {
  FakeSurface surface;
  const auto face = std::make_shared<const Typeface::Letters>(
      Typeface::Letters{{U'a', {2048, {{{0, 0}, {2048, 0}, {0, -2048}}}, {{U'a', -512}}}}});
  {
    Canvas canvas{surface};
    canvas.begin(canvas.bounds());
    EXPECT_EQ(canvas.write("aab", {.anchor = {99, 99}, .height = 20, .face = face}), 45);
    canvas.end();
    EXPECT_EQ(surface.text(), "b");
    EXPECT_EQ(surface.figures.size(), 2U);
    EXPECT_EQ(surface.images.size(), 1U);
  }
  EXPECT_THAT(surface.images, IsEmpty());
}

TEST(Atlas, SharesAPageAmongManyWithNoOverlapAndGivesAVastOneItsOwn) {
  FakeSurface surface;
  Atlas atlas{surface};
  for (int i = 0; i < 200; ++i) atlas.add({{5 + i % 31, 9 + i % 17}});
  EXPECT_EQ(surface.images.size(), 1U);
  for (const RectI& each : surface.patches) {
    EXPECT_LE(std::max(each.left + each.width, each.top + each.height), 512);
    EXPECT_EQ(std::ranges::count_if(surface.patches, std::bind_front(&RectI::overlaps, each)), 1);
  }
  atlas.add({{2000, 3}});
  EXPECT_EQ(surface.patches.back(), (RectI{0, 0, 2000, 3}));
  EXPECT_EQ(atlas.pixels(), (512U + 2000) * 512);
}

TEST(Typefaces, ALetterThatWouldTakeTooLongToFillIsLeftOut) {
  Typeface::Contour zigzag;
  for (std::int16_t x = 0; std::ssize(zigzag) < 4096; x = static_cast<std::int16_t>(1 - x)) {
    zigzag.push_back({x, static_cast<std::int16_t>(x == 0 ? -8192 : 8192)});
  }
  const auto face =
      std::make_shared<const Typeface::Letters>(Typeface::Letters{{U'a', {0, {zigzag}}}});
  FakeSurface surface;
  Canvas canvas{surface};
  canvas.measure("a", {.height = 256, .face = face});
  EXPECT_THAT(surface.images, IsEmpty());
}

TEST(Jukebox, StartsOnlyAFewTimesASecondWhateverFramesAsk) {
  FakeDevice device;
  Match match{Parlour::game()};
  Jukebox jukebox{device, match.stage()};
  match.step();
  int starts = 0;
  for (int picture = 0; picture < 60; ++picture) {
    jukebox.stop();
    jukebox.follow(match.draw());
    starts += static_cast<int>(device.tunes.size());
  }
  EXPECT_GE(starts, 8);
  EXPECT_LE(starts, 12);
}

TEST(Jukebox, PlaysOnThroughAChangeOfPitchAndALateOneJoinsItThere) {
  FakeDevice early, late;
  Match match{Parlour::game()};
  Jukebox first{early, match.stage()}, second{late, match.stage()};
  World& world = match.engine().world();
  for (int tick = 1; tick <= 661; ++tick) {
    if (tick == 601) world.get<MusicPlayerComponent>(world.state<Parlour>().radio).pitch = 2;
    match.step();
    first.follow(match.draw());
  }
  second.follow(match.draw());
  EXPECT_EQ(early.tunes.at(0)->seconds, 0);
  EXPECT_EQ(late.tunes.at(0)->seconds, 12);
}

TEST(Jukebox, ComesInWhereTheMatchIsOnceTheTrackHasArrived) {
  FakeDevice device;
  Match match{Parlour::game()};
  Jukebox jukebox{device, {.music = {MusicTrack{"tune"}}}};
  const auto secondsAfter = [&](int ticks) {
    for (; ticks > 0; --ticks) match.step();
    jukebox.follow(match.draw());
    return device.tunes.size() == 1 ? device.tunes[0]->seconds : -1;
  };
  EXPECT_EQ(secondsAfter(1), -1);
  jukebox.stock(match.stage().music);
  EXPECT_EQ(secondsAfter(30), 0.5);
  World& world = match.engine().world();
  world.get<MusicPlayerComponent>(world.state<Parlour>().radio).volume = 0.25;
  EXPECT_EQ(secondsAfter(30), 0.5);
  EXPECT_EQ(device.tunes[0]->voicing.volume, 0.25F);
  EXPECT_EQ(secondsAfter(120), 3);
  world.remove(world.state<Parlour>().radio);
  EXPECT_EQ(secondsAfter(1), -1);
}

TEST(MusicProcess, LoopsATrackFromAnyPlaceWhileItIsConfined) {
  const Clip steps{"steps", 8000, {0, 1000, -8000, 32767}};
  MusicProcess decoder{MusicTrack::of(steps), 1.00025};
  ASSERT_TRUE(e2e::eventually([&] { return decoder.takeFormat().has_value(); }));
  std::array<std::int16_t, 5000> heard{};
  ASSERT_TRUE(decoder.read(heard));
  for (std::size_t at = 0; at < heard.size(); ++at) {
    const int meant = steps.samples()[(at + 2) % 4];
    ASSERT_NEAR(heard[at], meant, std::abs(meant) / 30.0) << at;
  }
}

}  // namespace
}  // namespace tickwire::viewer
