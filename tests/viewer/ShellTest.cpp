// The screens as their user meets them, through Shell::frame alone.

#include <algorithm>

#include <gmock/gmock.h>

#include <tickwire/games/Games.hpp>

#include "app/menu/Menus.hpp"
#include "app/screens/LocalScreen.hpp"
#include "app/screens/ReplayScreen.hpp"
#include "tests/Throws.hpp"
#include "tests/viewer/Fakes.hpp"

namespace tickwire::viewer {
namespace {

using namespace std::chrono_literals;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

/// It notes what is done to it. The space bar ends it, and X makes it throw.
class Probe : public Screen {
 public:
  Probe(std::string name, std::vector<std::string>& log, bool failsToClose)
      : name_(std::move(name)), log_(log), failsToClose_(failsToClose) {}

  std::string title() const override { return name_; }
  Status status() const override { return {}; }
  Panel help() const override { return {}; }
  void resume(const std::optional<std::string>& trouble) override {
    if (trouble) log_.push_back(name_ + " is told: " + *trouble);
  }
  void handle(const Event& event) override {
    const auto* key = std::get_if<KeyDown>(&event);
    if (key == nullptr) return;
    if (key->code == KeyCode::X) throw Error(name_ + " broke");
    isOver_ = key->code == KeyCode::Space;
    log_.push_back(name_ + " has a key");
  }
  void advance(Seconds /*elapsed*/) override {}
  void draw() override {}
  bool isOver() const override { return isOver_; }
  void close() override {
    log_.push_back(name_ + " closes");
    if (failsToClose_) throw Failure(name_ + " was not saved");
  }

 private:
  std::string name_;
  std::vector<std::string>& log_;
  bool failsToClose_;
  bool isOver_ = false;
};

class Screens : public ::testing::Test {
 protected:
  void pushProbe(const std::string& name, bool failsToClose = false) {
    shell.push(std::make_unique<Probe>(name, log, failsToClose));
  }
  void openMenu() { shell.push(mainMenu(shell, someGames)); }

  void send(const Event& event) { shell.frame({&event, 1}); }
  /// All in one frame.
  void tap(std::initializer_list<KeyCode> keys) {
    std::vector<Event> events;
    for (const KeyCode key : keys) events.insert(events.end(), {KeyDown{key}, KeyUp{key}});
    shell.frame(events);
  }
  void type(std::u32string_view letters) {
    for (const char32_t letter : letters) send(Typed{letter});
  }
  /// In frames of 50 ms.
  void pass(Duration span) {
    for (const Instant end = host.time + span; host.time < end;) {
      host.time += 50ms;
      shell.frame({});
    }
  }
  std::string text() const { return device.screen.text(); }
  /// The height of the middle of Pong's left paddle.
  float paddle() const {
    const auto& figures = device.screen.figures;
    const auto found = std::ranges::find_if(figures, [](const auto& figure) {
      return figure.first == rgb(0x5cc8ff) && figure.second.x < 100;
    });
    return found != figures.end() ? found->second.y : -1;
  }

  using enum KeyCode;

  std::vector<Game> someGames{games::pong(), games::tanks()};
  std::vector<std::string> log;
  FakeDevice device;
  FakeHost host;
  Shell shell{device, host};
};

TEST_F(Screens, GiveEachEventToWhicheverIsOnTopByThen) {
  pushProbe("low");
  pushProbe("middle");
  pushProbe("high");
  tap({A, Escape, Space, A});
  EXPECT_THAT(log, ElementsAre("high has a key", "high closes", "middle has a key", "middle closes",
                               "low has a key"));
  EXPECT_EQ(device.title, "low");
  EXPECT_EQ(device.pictures, 1);
}

TEST_F(Screens, LeaveFullScreenOnEscapeWithNothingBelowAndEndWithTheLast) {
  pushProbe("only");
  tap({F11, Escape});
  EXPECT_THAT(device.wishes, ElementsAre(FullScreen::toggle, FullScreen::off));
  EXPECT_TRUE(shell.isRunning());
  tap({Space, A});
  EXPECT_THAT(log, ElementsAre("only has a key", "only closes"));
  EXPECT_FALSE(shell.isRunning());
}

TEST_F(Screens, GoBackOnlyOnceForAnEscapeThatIsHeld) {
  pushProbe("low");
  pushProbe("middle");
  pushProbe("high");
  send(KeyDown{Escape});
  send(KeyDown{Escape});
  EXPECT_EQ(device.title, "middle");
}

TEST_F(Screens, TellTheOneBelowOfAnErrorOrElseThrowIt) {
  pushProbe("low");
  pushProbe("middle", true);
  pushProbe("high");
  tap({X, Escape});
  EXPECT_THAT(log, ElementsAre("middle is told: high broke", "middle closes",
                               "low is told: middle was not saved"));
  EXPECT_THROW(tap({X}), Error);
}

TEST_F(Screens, CloseFromTheTopDownWhenAskedToQuit) {
  pushProbe("low");
  pushProbe("high");
  send(QuitAsked{});
  EXPECT_THAT(log, ElementsAre("high closes", "low closes"));
  EXPECT_FALSE(shell.isRunning());
}

TEST_F(Screens, ThrowAFailureToCloseWhileQuittingAsNoMenuWouldShowIt) {
  openMenu();
  pushProbe("match", true);
  EXPECT_THROW(send(QuitAsked{}), Failure);
}

TEST_F(Screens, AreRescuedWithoutAPicture) {
  pushProbe("match", true);
  shell.rescue();
  EXPECT_THAT(host.complaints, ElementsAre("match was not saved"));
  EXPECT_EQ(device.pictures, 0);
}

TEST_F(Screens, DrawAStillMenuOnlyAfterAnEventOrARest) {
  openMenu();
  shell.frame({});
  pass(250ms);
  EXPECT_EQ(device.pictures, 1);
  pass(50ms);
  EXPECT_EQ(device.pictures, 2);
  send(WindowChanged{});
  EXPECT_EQ(device.pictures, 3);
}

TEST_F(Screens, DrawAMatchOnlyWhenItsPictureChangesAndThenAtOnce) {
  Fixed x = 10;
  std::string words = "Wait";
  SpriteId label;
  Game game{.name = "board"};
  game.setup = [&](GameEngine& engine) {
    label = engine.addSprite({.size = {90, 20}, .look = {Shape::text}}, SpriteGraphicsComponent{});
    engine.addVisitor(SimpleDrawingVisitor{});
  };
  game.step = [&](World& world) {
    world.edit(label)->position = {x, 50};
    world.setText(label, words);
  };
  shell.push(std::make_unique<LocalScreen>(shell, Match{game}, 0));
  const auto picturesIn = [&](Duration span) {
    device.pictures = 0;
    pass(span);
    return device.pictures;
  };
  pass(100ms);
  EXPECT_EQ(picturesIn(900ms), 3) << "as a menu's, in case the window was uncovered";
  x = 90;
  EXPECT_EQ(picturesIn(50ms), 1);
  EXPECT_EQ(picturesIn(100ms), 0);
  words = "Go";
  EXPECT_EQ(picturesIn(50ms), 1);
  EXPECT_THAT(text(), ::testing::StartsWith("Go"));
  tap({F3});
  EXPECT_EQ(picturesIn(100ms), 2);
}

TEST_F(Screens, DrawAnAnimatedTileEachTimeThatItsCellChanges) {
  const Game game{.name = "pond", .setup = [](GameEngine& engine) {
                    const std::array tiles{MapTile{0}};
                    const TileTraits water{.solid = true, .animation = {{0, 200}, {0, 100}}};
                    engine.addTileMap(TileMap::fromTiles(1, tiles, {water}), TextureId::none, 32,
                                      SpriteGraphicsComponent{});
                    engine.addVisitor(SimpleDrawingVisitor{});
                  }};
  shell.push(std::make_unique<LocalScreen>(shell, Match{game}, 0));
  pass(100ms);
  device.pictures = 0;
  pass(900ms);
  EXPECT_EQ(device.pictures, 6);
}

TEST_F(Screens, OfferTheLastServerAndNameUntilTheyAreTypedOver) {
  shell.push(mainMenu(shell, {}, {.client = {.name = "Ada"}, .lastAddress = "old.test:9"}));
  tap({Enter, Enter, Escape, Escape, Enter});
  type(U"new.test:8");
  tap({Tab});
  type(U"Bo");
  tap({Enter});
  ASSERT_EQ(host.asked.size(), 2U);
  EXPECT_EQ(host.asked[0].first, (Address{"old.test", 9}));
  EXPECT_EQ(host.asked[0].second.name, "Ada");
  EXPECT_EQ(host.asked[1].first, (Address{"new.test", 8}));
  EXPECT_EQ(host.asked[1].second.name, "Bo");
}

TEST_F(Screens, CloseTheHelpBeforeTheyGoBack) {
  openMenu();
  tap({Enter, F1});
  EXPECT_THAT(text(), HasSubstr("Back to the menu"));
  tap({Escape});
  EXPECT_THAT(text(), Not(HasSubstr("Back to the menu")));
  EXPECT_EQ(device.title, "Join a server");
  tap({Escape, Up, Enter});
  EXPECT_FALSE(shell.isRunning());
}

TEST_F(Screens, LeadFromTheMenuToALocalMatchAndBack) {
  openMenu();
  tap({Down, Down, Enter, Enter, Enter});
  EXPECT_EQ(device.title, "pong");
  pass(100ms);
  EXPECT_EQ(paddle(), 300);
  send(KeyDown{W});
  pass(2s);
  EXPECT_EQ(paddle(), 45);
  tap({Escape});
  EXPECT_EQ(device.title, "Pong");
  tap({Escape, Escape});
  EXPECT_EQ(device.title, "Menu");
}

TEST_F(Screens, ShowABadOptionInTheMenuAndStartNothing) {
  openMenu();
  tap({Down, Down, Enter, Enter, Down, Down});
  type(U"0");
  tap({Enter});
  EXPECT_EQ(device.title, "Pong");
  EXPECT_THAT(text(), HasSubstr("Option points cannot be \"0\""));
}

TEST_F(Screens, ReleaseAMatchsTexturesWhenItIsLeft) {
  openMenu();
  tap({Down, Down, Enter, Down, Enter, Enter});
  EXPECT_EQ(device.title, "tanks");
  EXPECT_THAT(device.screen.images, Not(IsEmpty()));
  tap({Escape});
  EXPECT_THAT(device.screen.images, IsEmpty());
}

TEST_F(Screens, RecordAMatchAndThenPlayAndExportItsReplay) {
  openMenu();
  tap({Down, Down, Enter, Enter, Up, Right, Enter});
  pass(1s);
  tap({Escape});
  EXPECT_THAT(text(), HasSubstr("Saved pong.twr"));

  tap({Escape, Escape, Down, Enter, Down, Enter});
  EXPECT_EQ(device.title, "pong.twr");
  pass(2s);
  EXPECT_THAT(text(), HasSubstr("tick 60"));
  tap({Left, Left, I, End, E});
  pass(100ms);
  EXPECT_THAT(host.printed, ElementsAre("picture 58", "picture 59", "picture 60"));
  EXPECT_THAT(text(), HasSubstr("Saved 3 pictures in the album"));
}

TEST_F(Screens, SayWhyAReplayDoesNotOpen) {
  shell.push(replayMenu(shell));
  type(U"é.twr");
  tap({Enter});
  EXPECT_THAT(text(), HasSubstr("There is no é.twr"));
}

TEST_F(Screens, JoinAPastedAddressAndComeBackWithTheReasonWhenThatFails) {
  openMenu();
  device.copied = "example.test:9\n";
  tap({Enter});
  send(KeyDown{.code = V, .control = true});
  tap({Tab});
  type(U"Ada");
  EXPECT_THAT(host.asked, IsEmpty());
  tap({Enter});
  ASSERT_EQ(host.asked.size(), 1U);
  EXPECT_EQ(host.asked[0].first, (Address{"example.test", 9}));
  EXPECT_EQ(host.asked[0].second.name, "Ada");
  EXPECT_THAT(text(), HasSubstr("Connecting…Searching"));

  host.lookUpError = "no such host";
  ASSERT_TRUE(shell.needsPolling());
  shell.poll();
  EXPECT_FALSE(shell.needsPolling());
  shell.frame({});
  EXPECT_EQ(device.title, "Join a server");
  EXPECT_THAT(text(), HasSubstr("No such host"));
}

TEST_F(Screens, FollowAPastedLinkOrInviteToARoomOfTheirOwn) {
  openMenu();
  device.copied = "Come! https://example.test:9/game/?name=Bo#/01" + std::string(30, '0') + " now";
  tap({Enter});
  send(KeyDown{.code = V, .control = true});
  tap({Enter, Escape, Up, Enter});
  ASSERT_EQ(host.asked.size(), 2U);
  EXPECT_EQ(host.asked[0].first, (Address{"example.test", 9}));
  EXPECT_EQ(host.asked[0].second.name, "Bo");
  EXPECT_EQ(host.asked[0].second.secret, RoomSecret{{1}});
  EXPECT_EQ(host.asked[1].second.secret, newRoomSecret(host.entropy()));
}

TEST_F(Screens, PlayAMatchsSoundsAndMuteOnF2) {
  shell.push(std::make_unique<LocalScreen>(shell, Match{someGames[0], Seed{1}}, 0));
  pass(10s);
  EXPECT_THAT(device.heard, Not(IsEmpty()));
  EXPECT_FALSE(device.isMuted);
  tap({F2});
  EXPECT_TRUE(device.isMuted);
  EXPECT_THAT(text(), HasSubstr("F2 Unmute"));
}

TEST_F(Screens, NameEachKeyAsTheLayoutInUsePrintsIt) {
  shell.push(std::make_unique<LocalScreen>(shell, Match{someGames[0], Seed{1}}, 1));
  device.caps.letters[static_cast<std::size_t>(W)] = U'Ц';
  tap({F1});
  EXPECT_THAT(text(), HasSubstr("↑/Ц Move up"));
  EXPECT_THAT(text(), HasSubstr("↑ or Ц"));
}

TEST_F(Screens, PlayAReplaysSoundsAgainAfterAnyJumpAndNoneFromBeforeIt) {
  Game game{.name = "beeps", .sounds = {Clip{"beep", 8000, {1, 2, 3}}}};
  game.setup = [](GameEngine& engine) { engine.addVisitor(SimpleDrawingVisitor{}); };
  game.step = [](World& world) {
    if (world.tick().count % 60 == 0) world.emit(Sound{world.sound("beep")});
  };
  Match match{game};
  Recorder recorder{match, replayBytes(host.files["a.twr"]), {.detail = Detail::full}};
  while (match.tick() < Tick{180}) recorder.step(match.takeInputs());
  recorder.finish();
  shell.push(std::make_unique<ReplayScreen>(shell, host.openReplay("a.twr")));
  const auto soundsToTheEnd = [&] {
    pass(3500ms);
    return std::exchange(device.heard, {}).size();
  };
  const auto backASecond = [&] { send(KeyDown{.code = Left, .shift = true}); };

  pass(1100ms);
  tap({Space, Space});
  EXPECT_EQ(soundsToTheEnd(), 3U) << "a pause repeats nothing";
  tap({Space});
  EXPECT_EQ(soundsToTheEnd(), 3U) << "from the start again";
  backASecond();
  tap({Space});
  EXPECT_EQ(soundsToTheEnd(), 2U) << "from the very tick of one";
  backASecond();
  tap({Right, Space});
  EXPECT_EQ(soundsToTheEnd(), 1U) << "from just after one";
  tap({Space});
  pass(1100ms);
  tap({Home});
  EXPECT_EQ(soundsToTheEnd(), 1U + 3U) << "a jump while it plays";
}

/// Seats 0 and 2 each have a camera, a word and a sound of their own. The middle of seat 2's view
/// is far from that of the others.
Game whispers() {
  Game game{.name = "whispers", .mostSeats = 3, .sounds = {Clip{"beep", 8000, {1, 2, 3}}}};
  game.setup = [](GameEngine& engine) {
    World& world = engine.world();
    const auto write = [&](std::string_view word, Vec2 place, Audience audience) {
      world.setText(world.spawn({.position = place, .size = {0, 30}, .look = {Shape::text}},
                                SpriteGraphicsComponent{audience}),
                    word);
    };
    write("Open", {400, 100}, Audience::everyone);
    write("Mine", {400, 200}, audienceOf({0}));
    write("Afar", {4000, 300}, Audience::everyone);
    world.spawn({.position = {400, 300}}, CameraComponent{~audienceOf({2})});
    world.spawn({.position = {4000, 300}}, CameraComponent{audienceOf({2})});
    engine.addVisitor(SimpleDrawingVisitor{});
  };
  game.step = [](World& world) {
    if (world.tick().count % 30 != 0) return;
    world.emit(Sound{.id = world.sound("beep"), .audience = audienceOf({0})});
  };
  return game;
}

TEST_F(Screens, ShowAReplayAsEachSeatSawAndHeardItAtBothDetails) {
  for (const Detail detail : {Detail::full, Detail::inputs}) {
    Match match{whispers()};
    Bytes& file = host.files["a.twr"] = {};
    Recorder recorder{match, replayBytes(file), {.detail = detail}};
    match.join({0}, "Ada");
    match.join({2}, "Bo");
    while (match.tick() < Tick{70}) recorder.step(match.takeInputs());
    recorder.finish();
    OpenReplay replay = host.openReplay("a.twr");
    replay.reader.useGame(whispers());
    shell.push(std::make_unique<ReplayScreen>(shell, std::move(replay)));
    const auto watchAll = [&] {
      pass(1400ms);
      std::string seen;
      for (const std::string word :
           {"Open", "Mine", "Afar", "Seat 0: Ada", "Seat 2: Bo", "Spectators"}) {
        if (text().find(word) != std::string::npos) seen += word + ", ";
      }
      seen += fmt::format("{} sounds", std::exchange(device.heard, {}).size());
      tap({V, Space});
      return seen;
    };
    EXPECT_EQ(watchAll(), "Open, Mine, 2 sounds");
    EXPECT_EQ(watchAll(), "Open, Mine, Seat 0: Ada, 2 sounds");
    EXPECT_EQ(watchAll(), "Afar, Seat 2: Bo, 0 sounds");
    EXPECT_EQ(watchAll(), "Open, Spectators, 0 sounds");
    EXPECT_EQ(watchAll(), "Open, Mine, 2 sounds");
  }
}

TEST(Vantage, RefusesASeatThatTheGameLacks) {
  EXPECT_THAT([] { Vantage(Match{whispers()}.stage(), Seat{3}); },
              throwsAbout("no seat 3: choose from 0 to 2"));
  EXPECT_THAT([] { Vantage(Stage{}, Seat{0}); }, throwsAbout("has no seats"));
}

TEST(Vantage, IsFoundAgainByItsName) {
  const Stage stage = Match{whispers()}.stage();
  for (const char* name : {"", "0", "2", "spectators"}) {
    EXPECT_EQ(Vantage::named(stage, name).name(), name);
  }
  EXPECT_THAT([&] { Vantage::named(stage, "3"); }, throwsAbout("choose from 0 to 2"));
  EXPECT_THAT([&] { Vantage::named(stage, "-1"); }, throwsAbout("names no seat"));
}

TEST(Soundtrack, CuesASoundOnceAndFromTheSideOfTheScreenWhereItWasMade) {
  Game game{.name = "beeps", .sounds = {Clip{"beep", 8000, {1, 2, 3}}}};
  game.setup = [](GameEngine& engine) { engine.addVisitor(SimpleDrawingVisitor{}); };
  game.step = [](World& world) {
    if (world.tick() == Tick{1}) world.emit(Sound{world.sound("beep"), Vec2{200, 0}});
  };
  Match match{game};
  Soundtrack soundtrack{match.stage()};
  std::vector<Cue> cues;
  while (match.tick() < Tick{10}) {
    match.step();
    for (const Cue cue : soundtrack.cuesOf(match.draw())) cues.push_back(cue);
  }
  EXPECT_THAT(cues, ElementsAre(::testing::FieldsAre(0, -0.25F, Voicing{})));
}

TEST(SupplyGame, AReplayThatGaveUpFullDetailPlaysThatPartWithoutItsGame) {
  Match match{whispers()};
  Bytes file;
  Recorder recorder{match, replayBytes(file), {.isCongested = [] { return true; }}};
  while (match.tick() < Tick{310}) recorder.step();
  recorder.finish();
  const auto lastTickWith = [&](const std::vector<Game>& games) {
    ReplayReader replay{ByteSpan{file}};
    supplyGame(replay, "a.twr", games);
    return replay.frameAt(replay.lastTick()).table.tick;
  };
  EXPECT_EQ(lastTickWith({whispers()}), Tick{310});
  EXPECT_EQ(lastTickWith({}), Tick{300});
}

}  // namespace
}  // namespace tickwire::viewer
