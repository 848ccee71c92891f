// The menus, and the keys that work on every screen.

#include <fstream>

#include <gmock/gmock.h>

#include "tests/e2e/window/Matches.hpp"

namespace tickwire::e2e {
namespace {

constexpr std::uint32_t accent = 0x6f9bff;
constexpr std::uint32_t warning = 0xf2cc60;

/// In a menu, in a window of the usual size.
constexpr Point row(int index, int x = 200) { return {x, 157 + 56 * index}; }
constexpr Point backButton{670, 68};
constexpr Area belowSixRows{{90, 466}, {620, 60}};

bool comesTo(const Seated& person, const std::string& title) {
  return eventually([&] {
    return person.desktop.xdotool("getwindowname " + person.window) == title + " - Tickwire\n";
  });
}

TEST(Menu, JoinsByAPastedLineAfterAskingForThePasswordAndComesBack) {
  Server server{{"pong", "--password", "sésame"}};
  Seated person{{"bare-viewer"}};
  const Scratch folder;
  const auto pasteFrom = [&](const std::string& text) {
    std::ofstream{folder / "copied"} << text;
    Process owner{{"xclip", "-quiet", "-selection", "clipboard", "-loops", "1", folder / "copied"},
                  person.desktop.environment()};
    owner.awaitOutput("Waiting");
    person.desktop.xdotool("key ctrl+v");
    owner.wait();
  };
  person.desktop.xdotool("key Return");
  pasteFrom("scripts/play --join '" + server.address + "'\n");
  person.desktop.xdotool("key Tab A d a Return");
  ASSERT_TRUE(shows(person, warning, belowSixRows)) << "it needs a password";

  person.desktop.xdotool("key Tab");
  pasteFrom("sésame\n");
  person.desktop.xdotool("key Return");
  ASSERT_TRUE(comesTo(person, "pong"));
  server.process.awaitOutput("Ada");
  person.desktop.xdotool("keydown s");
  ASSERT_TRUE(showsPaddles(person, {bottom, middle}));
  person.desktop.xdotool("keyup s key Escape");
  ASSERT_TRUE(comesTo(person, "Join a server"));

  // Editing the address forgets the password, even if it ends up the same.
  person.desktop.xdotool("key Up Up x BackSpace Return");
  ASSERT_TRUE(shows(person, warning, belowSixRows));
  person.desktop.xdotool("key Escape Up Return");
  EXPECT_EQ(person.viewer.wait(), 0);
  EXPECT_EQ(person.viewer.err(), "");
}

TEST(Menu, RemembersTheNameAndTheServerButNoSecret) {
  Server server{{"pong"}};
  const Scratch state;
  const std::vector environment{"XDG_STATE_HOME=" + state.path().string()};
  {
    const Seated first{
        {"bare-viewer", server.address, "--name", "Zoë B", "--invite"}, {800, 600}, 1, environment};
    ASSERT_TRUE(comesTo(first, "pong"));
  }
  EXPECT_THAT(contentsOf(state / "tickwire/last-visit"),
              ::testing::MatchesRegex("[^#]+#[0-9a-f]{32}\n"));

  const Seated later{{"bare-viewer"}, {800, 600}, 1, environment};
  later.desktop.xdotool("key Return Return");
  ASSERT_TRUE(comesTo(later, "pong"));
  server.process.awaitOutput(R"(Zoë B" takes[^]*Zoë B( 2)?" takes)");
}

TEST(ChangedKeys, AreRememberedInTheNextRun) {
  const Scratch config;
  const std::vector environment{"XDG_CONFIG_HOME=" + config.path().string()};
  const std::vector<std::string> command{"tickwire-viewer", "--local", "pong",
                                         "--players",       "2",       "--mute"};
  {
    const Seated first{command, {800, 600}, 1, environment};
    first.desktop.xdotool("key F4 Return k");
    ASSERT_TRUE(eventually(
        [&] { return contentsOf(config / "tickwire/keys/pong.txt").starts_with("Up K W"); }));
  }
  const Seated later{command, {800, 600}, 1, environment};
  ASSERT_TRUE(showsPaddles(later, {middle, middle}));
  later.desktop.xdotool("keydown k");
  EXPECT_TRUE(showsPaddles(later, {middle, top}));
}

TEST(Menu, RefusesAnotherKeyAtTheRememberedAddressUntilThatIsTypedAnew) {
  const Scratch state;
  const std::vector environment{"XDG_STATE_HOME=" + state.path().string()};
  Server first{{"pong"}};
  const std::string place = first.address.substr(0, first.address.find('#'));
  {
    const Seated person{{"bare-viewer", place}, {800, 600}, 1, environment};
    ASSERT_TRUE(comesTo(person, "pong"));
  }
  EXPECT_EQ(contentsOf(state / "tickwire/last-visit"), first.address + '\n');
  first.process.stop(SIGINT);
  Process other{{"tickwire", "serve", "pong", "--port", place.substr(place.find(':') + 1)}};
  const std::string otherLine = place + other.awaitOutput("(#[0-9a-f]{32})\n");
  {
    Seated person{{"bare-viewer", place}, {800, 600}, 1, environment};
    person.viewer.awaitOutput("it is another server.* joining " + otherLine);
  }

  const Seated person{{"bare-viewer"}, {800, 600}, 1, environment};
  person.desktop.xdotool("key Return Return");
  ASSERT_TRUE(shows(person, warning, belowSixRows));
  person.desktop.xdotool("key ctrl+a type " + place);
  person.desktop.xdotool("key Return");
  ASSERT_TRUE(comesTo(person, "pong"));
  EXPECT_EQ(contentsOf(state / "tickwire/last-visit"), otherLine + '\n');
}

TEST(Menu, OpensARoomThatAnotherFindsAndJoinsByMouse) {
  Server server{{"pong"}};
  const Seated host{{"tickwire-viewer"}};
  const Seated guest{{"bare-viewer"}};
  const auto listRooms = [&](const Seated& person) {
    person.desktop.click(row(1));
    person.desktop.xdotool("type " + server.address);
    person.desktop.click(row(3));
    return comesTo(person, "Rooms") && person.desktop.comesToShow(bar, row(2, 600));
  };
  ASSERT_TRUE(listRooms(host));
  host.desktop.xdotool("key Down d e n Return");
  ASSERT_TRUE(comesTo(host, "pong"));
  EXPECT_TRUE(shows(host, warning, {{0, 600}, {200, 28}})) << "it waits for others";

  ASSERT_TRUE(listRooms(guest));
  guest.desktop.click(row(3, 570));
  ASSERT_TRUE(comesTo(guest, "pong"));
  guest.desktop.xdotool("keydown Down");
  ASSERT_TRUE(showsPaddles(host, {middle, bottom}));

  server.process.stop(SIGINT);
  EXPECT_TRUE(comesTo(host, "Rooms")) << "an ended session leads back";
  EXPECT_TRUE(shows(host, warning, {{90, 290}, {620, 100}})) << "and says why";
}

TEST(Menu, CopiesTheLinkToAPrivateRoomWhichAnotherViewerFollows) {
  const Server server{{"pong"}};
  const Seated host{{"tickwire-viewer", server.address, "--invite"}};
  constexpr Area banner{{20, 510}, {760, 80}};
  ASSERT_TRUE(shows(host, accent, banner));
  const std::string link =
      run({"xclip", "-out", "-selection", "clipboard"}, host.desktop.environment()).out;
  EXPECT_THAT(link, ::testing::MatchesRegex(".*127.0.0.1:[0-9]+/?#[0-9a-f]{32}/[0-9a-f]{32}"));

  const Seated guest{{"bare-viewer", link}};
  ASSERT_TRUE(comesTo(guest, "pong"));
  guest.desktop.xdotool("keydown Down");
  EXPECT_TRUE(showsPaddles(host, {middle, bottom}));
}

TEST(Menu, RecordsALocalMatchAndOpensItsReplayWithNoSocket) {
  const Scratch folder;
  Seated person{{"sh", "-c", R"(cd "$0" && echo $$ && exec tickwire-viewer "$@")", folder.path()}};
  person.desktop.xdotool("key Return");
  ASSERT_TRUE(comesTo(person, "Join a server"));
  const std::string process = "/proc/" + person.viewer.awaitOutput("^[0-9]+");
  const std::string udp = contentsOf(process + "/net/udp") + contentsOf(process + "/net/udp6");
  for (const auto& file : std::filesystem::directory_iterator{process + "/fd"}) {
    const std::string target = read_symlink(file);
    if (!target.starts_with("socket:[")) continue;
    EXPECT_THAT(udp, Not(::testing::HasSubstr(' ' + target.substr(8, target.size() - 9) + ' ')));
  }

  // Pong, for two players, to 5 points, recorded.
  for (const Point point : {backButton, row(2), row(0), row(1, 690), row(4, 690), row(2, 600)}) {
    person.desktop.click(point);
  }
  person.desktop.xdotool("key 5 Return keydown Up");
  ASSERT_TRUE(showsPaddles(person, {middle, top}));
  person.desktop.xdotool("keyup Up key Escape Escape Escape");
  ASSERT_TRUE(comesTo(person, "Menu"));
  EXPECT_THAT(run({"tickwire", "replay", "info", folder.path()}).out,
              ::testing::HasSubstr("points=5"));

  person.desktop.xdotool("key Down Return Down Down Return End");
  EXPECT_TRUE(shows(person, accent, {{600, 572}, {100, 28}})) << "the timeline is at its end";
  EXPECT_TRUE(shows(person, orange, {{720, 0}, {40, 60}}));
}

TEST(Window, ShowsHelpAndFiguresAndFillsTheScreen) {
  const Desktop desktop{{1000, 700}};
  Process manager{{"openbox", "--startup", "echo managing"}, desktop.environment()};
  manager.awaitOutput("managing");
  const Process viewer{{"tickwire-viewer", "--local", "tictactoe", "--size", "400x300", "--fps",
                        "20", "--fullscreen"},
                       desktop.environment()};
  constexpr Point corner{1, 699};
  ASSERT_TRUE(desktop.comesToShow(bar, corner));
  const auto comesToHave = [&](Area area, bool heading) {
    return eventually([&] { return desktop.look().find(accent, area).has_value() == heading; });
  };
  constexpr Area left{{0, 0}, {150, 100}};
  constexpr Area right{{700, 0}, {300, 100}};
  desktop.xdotool("key F1");
  EXPECT_TRUE(comesToHave(left, true));
  desktop.xdotool("key Escape F3");
  EXPECT_TRUE(comesToHave(right, true));
  EXPECT_TRUE(comesToHave(left, false));
  desktop.xdotool("key F11");
  EXPECT_TRUE(desktop.comesToShow(0x000000, corner));
  desktop.xdotool("key alt+Return");
  EXPECT_TRUE(desktop.comesToShow(bar, corner));
}

}  // namespace
}  // namespace tickwire::e2e
