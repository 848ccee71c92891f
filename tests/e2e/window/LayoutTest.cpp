// Keyboard layouts, at real windows. xdotool takes a number for a place on the keyboard.

#include <gmock/gmock.h>

#include "tests/e2e/window/Matches.hpp"

namespace tickwire::e2e {
namespace {

const std::string placeOfQ = "24";
const std::string placeOfW = "25";
const std::string placeOfS = "39";

void setLayout(const Desktop& desktop, const std::string& layout) {
  // The first key makes xdotool's keyboard the one in use, with the server's default layout.
  desktop.xdotool("key Shift_L");
  ASSERT_EQ(run({"setxkbmap", "-layout", layout}, desktop.environment()).status, 0);
}

std::vector<std::uint32_t> statusLineOf(const Seated& person) {
  const std::vector<std::uint32_t> pixels = person.desktop.look().pixels;
  return {pixels.begin() + 800L * 600, pixels.end()};
}

TEST(KeyboardLayout, LeavesAGamesKeysInTheirPlacesAndChangesTheirHints) {
  const Seated person{{"tickwire-viewer", "--local", "pong", "--players", "2", "--mute"}};
  ASSERT_TRUE(showsPaddles(person, {middle, middle}));
  const auto usHints = statusLineOf(person);
  for (const char* layout : {"fr", "ru", "gr", "us(dvorak)"}) {
    SCOPED_TRACE(layout);
    setLayout(person.desktop, layout);
    person.desktop.xdotool("keydown " + placeOfW);
    ASSERT_TRUE(showsPaddles(person, {top, middle}));
    EXPECT_NE(statusLineOf(person), usHints);
    person.desktop.xdotool("keyup " + placeOfW);
    person.desktop.xdotool("keydown " + placeOfS);
    ASSERT_TRUE(showsPaddles(person, {bottom, middle}));
    person.desktop.xdotool("keyup " + placeOfS);
  }
}

TEST(KeyboardLayout, KeepsTheOrderOfKeysThatComeWithinOnePicture) {
  const std::string altCommaF4EnterK = "64 59 70 36 45";
  for (const char* layout : {"us", "ru"}) {
    SCOPED_TRACE(layout);
    const Scratch config;
    Seated person{{"tickwire-viewer", "--local", "pong", "--players", "2", "--mute"},
                  {800, 600},
                  1,
                  {"XDG_CONFIG_HOME=" + config.path().string()}};
    setLayout(person.desktop, layout);
    person.viewer.signal(SIGSTOP);
    person.desktop.xdotool("key " + altCommaF4EnterK);
    person.viewer.signal(SIGCONT);
    EXPECT_TRUE(eventually(
        [&] { return contentsOf(config / "tickwire/keys/pong.txt").starts_with("Up K W"); }));
  }
}

TEST(KeyboardLayout, LeavesTheKeysOfAWindowOfOnesOwnInTheirPlaces) {
  const Desktop desktop{{800, 600}};
  setLayout(desktop, "ru");
  Process program{{"own-window"}, desktop.environment()};
  const std::string window = desktop.xdotool("search --sync --onlyvisible --name ^Pong$");
  desktop.xdotool("windowmove " + window + " 0 0 windowfocus --sync " + window);
  ASSERT_TRUE(desktop.comesToShow(blue, {45, middle}));
  desktop.xdotool("keydown " + placeOfW);
  EXPECT_TRUE(desktop.comesToShow(blue, {45, top}));
}

TEST(KeyboardLayout, DecidesWhatIsTypedInAMenuAndWhichKeySelectsAll) {
  Server server{{"pong"}};
  const Seated person{{"bare-viewer"}};
  person.desktop.xdotool("key Return type " + server.address);
  setLayout(person.desktop, "fr");
  person.desktop.xdotool("key Tab " + placeOfS + " keydown Control_L key " + placeOfQ +
                         " keyup Control_L key " + placeOfW + " " + placeOfQ + " Return");
  EXPECT_EQ(server.process.awaitOutput("\"(\\w*)\" takes seat"), "za");
}

}  // namespace
}  // namespace tickwire::e2e
