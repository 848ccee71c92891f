// The viewer's parts that need no display.

#include <gmock/gmock.h>

#include <tickwire/games/Games.hpp>
#include <tickwire/games/Pong.hpp>
#include <tickwire/sim/Match.hpp>
#include <tickwire/viewer/SFMLInputWrapper.hpp>

#include "app/replay/Inspection.hpp"
#include "app/replay/Playhead.hpp"
#include "picture/InputMapper.hpp"
#include "sfml/Versions.hpp"
#include "tests/Throws.hpp"

namespace tickwire {
namespace {

using namespace viewer;

using ::testing::Contains;
using ::testing::Each;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;
using Sf = sf::Keyboard::Key;
using SfButton = sf::Mouse::Button;

#if SFML_VERSION_MAJOR >= 3
sf::Event pressOf(Sf code) { return sf::Event::KeyPressed{.code = code}; }
sf::Event releaseOf(Sf code) { return sf::Event::KeyReleased{.code = code}; }
sf::Event lossOfFocus() { return sf::Event::FocusLost{}; }
sf::Event moveTo(int x, int y) { return sf::Event::MouseMoved{{x, y}}; }
sf::Event clickAt(int x, int y, SfButton button) {
  return sf::Event::MouseButtonPressed{button, {x, y}};
}
#else
sf::Event keyEvent(sf::Event::EventType type, Sf code) {
  sf::Event event{};
  event.type = type;
  event.key = {};
  event.key.code = code;
  return event;
}
sf::Event pressOf(Sf code) { return keyEvent(sf::Event::KeyPressed, code); }
sf::Event releaseOf(Sf code) { return keyEvent(sf::Event::KeyReleased, code); }
sf::Event lossOfFocus() { return keyEvent(sf::Event::LostFocus, Sf::Unknown); }
sf::Event moveTo(int x, int y) {
  sf::Event event{};
  event.type = sf::Event::MouseMoved;
  event.mouseMove = {x, y};
  return event;
}
sf::Event clickAt(int x, int y, SfButton button) {
  sf::Event event{};
  event.type = sf::Event::MouseButtonPressed;
  event.mouseButton = {button, x, y};
  return event;
}
#endif

TEST(Touch, AButtonHoldsItsKeyAndClicksNowhere) {
  InputMapper mapper{Controls{.bindings = {{Key::MouseLeft, "Fire"}}, .clicks = true}};
  const Viewport viewport{{800, 600}, {0, 0, 800, 600}};
  mapper.handle(Pushed{Key::MouseLeft, true}, viewport);
  const Keys fire = Keys::of({Key::MouseLeft});
  EXPECT_EQ(mapper.take(), (Input{.held = fire, .pressed = fire}));
  mapper.handle(Pushed{Key::MouseLeft, false}, viewport);
  EXPECT_EQ(mapper.take(), Input{});
}

TEST(Touch, AThumbAimsTheSameWayFromEveryCornerOfTheScreen) {
  InputMapper mapper{Controls{.pointer = true}};
  const Viewport viewport{{800, 600}, {0, 0, 400, 300}};
  mapper.handle(MouseMoved{{10, 10}}, viewport);
  mapper.handle(Aimed{{0.6F, 0.8F}}, viewport);
  mapper.follow(viewport);
  const Vec2 pointer = mapper.take().pointer;
  for (const Vec2 corner : {Vec2{0, 0}, Vec2{800, 0}, Vec2{0, 600}, Vec2{800, 600}}) {
    EXPECT_NEAR(angleOf(pointer - corner).toFloat(), angleOf({3, 4}).toFloat(), 4);
  }
}

TEST(Letterbox, CentersTheWorldAndKeepsItsShape) {
  EXPECT_EQ(Letterbox({800, 600}, {{0, 0}, {1000, 300}}).pixels(),
            sf::IntRect({300, 0}, {400, 300}));
  EXPECT_EQ(Letterbox({800, 600}, {{10, 20}, {400, 500}}).pixels(),
            sf::IntRect({10, 120}, {400, 300}));
}

TEST(Letterbox, KeepsAPixelOfTheThinnestWorldInTheSmallestArea) {
  const Letterbox box{{16'000, 1}, {{0, 0}, {0, 0}}};
  EXPECT_EQ(fromSfml(box.pixels()).size(), Vec2i(1, 1));
}

TEST(Letterbox, MapsEveryPixelIntoTheWorld) {
  const Letterbox box{{800, 600}, {{0, 0}, {1000, 300}}};
  EXPECT_EQ(box.toWorld({400, 100}), (Vec2{201, 201}));
  EXPECT_EQ(box.toWorld({-50, 9000}), (Vec2{1, 599}));
}

TEST(Letterbox, RefusesAWorldOrACameraWithNoArea) {
  const sf::IntRect area{{0, 0}, {80, 60}};
  EXPECT_THAT([&] { Letterbox({0, 600}, area); }, throwsAbout("a world of 0 by 600"));
  EXPECT_THAT([&] { Letterbox({8, 6}, area).through({}); }, throwsAbout("a camera of 0 by 0"));
}

/// Even a window that is not open needs a display.
SFMLInputWrapper wrapperWithNoWindow(const Controls& controls, Keyboard part) {
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
  return SFMLInputWrapper{controls, part};
#pragma GCC diagnostic pop
}

class Player {
 public:
  explicit Player(const Controls& controls = games::pong().controls,
                  Keyboard part = Keyboard::whole)
      : input_(wrapperWithNoWindow(controls, part)) {}

  Player& down(Sf code) { return send(pressOf(code)); }
  Player& up(Sf code) { return send(releaseOf(code)); }
  Player& loseFocus() { return send(lossOfFocus()); }
  Player& move(int x, int y) { return send(moveTo(x, y)); }
  Player& click(int x, int y, SfButton button = SfButton::Left) {
    return send(clickAt(x, y, button));
  }
  Input take() { return input_.take(); }

 private:
  Player& send(const sf::Event& event) {
    input_.handle(event, Letterbox{{800, 600}, {{0, 0}, {1000, 600}}});
    return *this;
  }

  SFMLInputWrapper input_;
};

constexpr Keys up = Keys::of({Key::Up});

TEST(SFMLInputWrapper, CountsATapBetweenTwoTicksOnce) {
  Player player;
  EXPECT_EQ(player.down(Sf::Up).up(Sf::Up).take(), Input::tapping(Key::Up));
  EXPECT_EQ(player.take(), Input{});
}

TEST(SFMLInputWrapper, TakesARepeatingKeyForOnePress) {
  Player player;
  EXPECT_EQ(player.down(Sf::Up).take(), (Input{.held = up, .pressed = up}));
  EXPECT_EQ(player.down(Sf::Up).down(Sf::Up).take(), Input::holding(Key::Up));
}

TEST(SFMLInputWrapper, HoldsAKeyUntilItAndItsAlternateAreBothUp) {
  Player player;
  EXPECT_EQ(player.down(Sf::W).down(Sf::Up).up(Sf::Up).take().held, up);
  EXPECT_EQ(player.up(Sf::W).take(), Input{});
}

TEST(SFMLInputWrapper, ReleasesKeysWhenTheFocusGoes) {
  Player player;
  player.down(Sf::Up).take();
  EXPECT_EQ(player.loseFocus().take(), Input{});
  EXPECT_EQ(player.down(Sf::Down).take().held, Keys::of({Key::Down}));
}

TEST(SFMLInputWrapper, SplitsAKeyboardAndSharesKeysThatHaveNoAlternate) {
  const auto heldBy = [](Keyboard part) {
    Player player{games::pong().controls, part};
    return player.down(Sf::W).down(Sf::Down).down(Sf::Space).take().held;
  };
  EXPECT_EQ(heldBy(Keyboard::firstHalf), Keys::of({Key::Up, Key::Space}));
  EXPECT_EQ(heldBy(Keyboard::secondHalf), Keys::of({Key::Down, Key::Space}));
}

TEST(SFMLInputWrapper, ReachesEveryKeyOfTheKeyboardAndTheMouse) {
  Controls controls;
  for (std::size_t key = 0; key < static_cast<std::size_t>(Key::PadUp); ++key) {
    controls.bindings.push_back({static_cast<Key>(key)});
  }
  Player player{controls};
  EXPECT_EQ(player.down(Sf::Z).down(Sf::Numpad7).down(Sf::RShift).down(Sf::F1).take().held,
            Keys::of({Key::Z, Key::Num7, Key::Shift}));
  for (int code = -1; code <= static_cast<int>(Sf::Pause); ++code)
    player.down(static_cast<Sf>(code));
  for (const auto button : {SfButton::Left, SfButton::Right, SfButton::Middle}) {
    player.click(300, 300, button);
  }
  EXPECT_EQ(player.take().held, controls.keys());
}

TEST(SFMLInputWrapper, IsCopiedWithItsKeysAndThenGoesItsOwnWay) {
  Player first;
  first.down(Sf::Up).take();
  Player second = first;
  EXPECT_EQ(first.up(Sf::Up).take(), Input{});
  EXPECT_EQ(second.take(), Input::holding(Key::Up));
  first = second;
  EXPECT_EQ(first.take(), Input::holding(Key::Up));
}

TEST(SFMLInputWrapper, SendsNothingThatTheGameDidNotDeclare) {
  EXPECT_EQ(Player{}.down(Sf::Q).move(300, 300).click(300, 300).take(), Input{});
}

TEST(SFMLInputWrapper, GivesPointsInSixteenthsOfTheControlsUnits) {
  Player player{{.clicks = true, .pointer = true, .units = {{100, 100}, 64}}};
  // A point on a border below zero is moved just inside its cell.
  EXPECT_EQ(player.move(297, 67).take().pointer, (Vec2{1.5, Fixed::fromRaw(1) - 0.5}));
  EXPECT_EQ(player.click(267, 100).take(), Input::clicking({1.0625, 0}));
}

TEST(SFMLInputWrapper, IgnoresClicksBesideTheWorldAndOfOtherButtons) {
  Player player{{.clicks = true}};
  EXPECT_EQ(player.click(99, 300).click(900, 300).click(500, 300, SfButton::Right).take(), Input{});
}

TEST(InputMapper, SaysWhereOnTheScreenAClickThroughACameraWas) {
  InputMapper mapper{Controls{.clicks = true, .pointer = true}};
  const Viewport screen{{800, 600}, {0, 0, 800, 600}};
  mapper.handle(MouseDown{.pixel = {600, 100}}, screen.through({{1000, 0}, {1400, 300}}));
  EXPECT_EQ(mapper.take(), Input::clicking({1300.25, 50.25}, Vec2{600.5, 100.5}));
}

TEST(Playhead, MovesAtItsSpeedAndStopsAtTheEnd) {
  Playhead head{{Tick{100}, Tick{120}}, 64};
  head.slower();
  head.advance(Seconds{5.0 / 64});
  EXPECT_EQ(head.tick(), Tick{102});
  EXPECT_EQ(head.fraction(), 0.5);
  for (int times = 0; times < 20; ++times) head.faster();
  EXPECT_EQ(head.speed(), 64);
  head.advance(Seconds{0.05});
  EXPECT_EQ(head.tick(), Tick{120});
  EXPECT_FALSE(head.isPlaying());
  head.toggle();
  EXPECT_EQ(head.tick(), Tick{100});
}

TEST(Playhead, StepsToWholeTicksWithinTheRecording) {
  Playhead head{{Tick{0}, Tick{4000}}, 60};
  head.advance(Seconds{0.025});
  head.step(1);
  head.advance(Seconds{1});
  EXPECT_EQ(head.tick(), Tick{2});
  EXPECT_EQ(head.fraction(), 0);
  head.step(-60);
  EXPECT_EQ(head.tick(), Tick{0});
  EXPECT_EQ(head.timeOf(Tick{3930}), "1:05.5");
}

std::vector<std::string> linesOf(const Panel& panel) {
  std::vector<std::string> lines;
  lines.reserve(panel.lines.size());
  for (const auto& [name, value] : panel.lines) lines.push_back(name + ' ' += value);
  return lines;
}

TEST(Inspection, ListsASpritesFieldsAndOnlyTheComponentsThatItHas) {
  Match match{games::pong()};
  match.step();
  const World& world = match.world();
  const auto fieldsOf = [&](SpriteId id) {
    return linesOf(inspectSprite(world.schema(), world.save(), id));
  };
  const auto& pong = world.state<games::Pong>();
  EXPECT_THAT(fieldsOf(pong.ball),
              ::testing::IsSupersetOf({"position 400, 300", "look.shape ellipse", "Ball ✓"}));
  EXPECT_THAT(fieldsOf(pong.ball), Each(Not(HasSubstr("Paddle"))));
  EXPECT_THAT(fieldsOf(pong.headline), Contains("look.text \"PONG\""));
  EXPECT_THAT(fieldsOf({pong.ball.index, pong.ball.generation + 1}), IsEmpty());
  EXPECT_THAT(fieldsOf({5000, 1}), IsEmpty());
  EXPECT_THAT(linesOf(inspectGame(world.schema(), world.save())), Contains("Pong.returns 0"));
}

struct Shelf {
  std::array<BoundedList<BoundedString<8>, 50'000>, 2> rows{};
  std::optional<Vec2> ladder = Vec2{1, 2};
  std::optional<int> lent{};
  TICKWIRE_FIELDS(rows, ladder, lent)
};

TEST(Inspection, ShowsOnlyWhatListsAndOptionalsHoldAndEachTextWhole) {
  GameEngine engine;
  World& world = engine.world();
  world.state<Shelf>().rows[1] = {"Emma", "a\nb"};
  auto lines = linesOf(inspectGame(world.schema(), world.save()));
  std::erase_if(lines, [](const std::string& line) { return !line.starts_with("Shelf"); });
  EXPECT_THAT(lines,
              ::testing::ElementsAre("Shelf.rows[0].size 0", "Shelf.rows[1].size 2",
                                     "Shelf.rows[1][0] \"Emma\"", "Shelf.rows[1][1] \"a\\nb\"",
                                     "Shelf.ladder.has_value true", "Shelf.ladder 1, 2",
                                     "Shelf.lent.has_value false"));
}

TEST(Inspection, ShowsALargeArrayInAFewLines) {
  const tickwire::Field cells{"cells[][]", FieldKind::natural, 0, 1, {{1000, 1000}, {1000, 1}}};
  Table state{.globals = std::vector<Word>(250'000)};
  state.globals[2] = 0x0907;
  const auto lines = linesOf(inspectGame({{.fields = {cells}, .words = 250'000}}, state));
  ASSERT_EQ(lines.size(), 129);
  EXPECT_EQ(lines[1], "cells[0][8]… 7 9 0 0 0 0 0 0");
  EXPECT_EQ(lines.back(), "cells[][] 998976 more");
}

}  // namespace
}  // namespace tickwire
