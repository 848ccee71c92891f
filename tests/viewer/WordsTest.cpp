// What is typed into the menus, and what the screens say.

#include <cstdlib>

#include <gmock/gmock.h>

#include <tickwire/games/Games.hpp>

#include "app/menu/Menus.hpp"
#include "app/menu/TextField.hpp"
#include "app/screens/Legends.hpp"
#include "app/screens/NetworkMeter.hpp"
#include "desktop/ReplayFiles.hpp"
#include "picture/Text.hpp"

namespace tickwire::viewer {
namespace {

using ::testing::ElementsAre;
using ::testing::FieldsAre;
using ::testing::IsSupersetOf;

void press(TextField& field, std::initializer_list<KeyCode> keys, bool control = false) {
  for (const KeyCode key : keys) field.handle(KeyDown{.code = key, .control = control});
}

TEST(TextField, EditsWholeCharactersAndStaysWithinItsText) {
  TextField field{""};
  press(field, {KeyCode::Backspace, KeyCode::Delete, KeyCode::Left, KeyCode::Right});
  field.setText("Zoë!");
  press(field, {KeyCode::Right, KeyCode::Left, KeyCode::Backspace});
  field.insert(U"e\r\n");
  press(field, {KeyCode::Home, KeyCode::Backspace, KeyCode::Delete});
  EXPECT_EQ(field.text(), "oe!");
  press(field, {KeyCode::A}, true);
  field.insert(U"new");
  EXPECT_EQ(field.text(), "new");
  field.insert(std::u32string(100'000, U'x'));
  EXPECT_EQ(field.text().size(), TextField::longest);
}

TEST(TextField, TakesAShortcutByItsLetterOrElseByItsPlace) {
  const auto selectsAll = [](KeyCode place, KeyCode letter) {
    TextField field{""};
    field.setText("old");
    field.handle(KeyDown{.code = place, .control = true, .letter = letter});
    field.insert(U"new");
    return field.text() == "new";
  };
  EXPECT_TRUE(selectsAll(KeyCode::Q, KeyCode::A));
  EXPECT_FALSE(selectsAll(KeyCode::A, KeyCode::Q));
  EXPECT_TRUE(selectsAll(KeyCode::A, KeyCode::Other));
}

TEST(Menus, FindTheAddressOrThePathInWhatWasPasted) {
  EXPECT_EQ(addressIn("Come! scripts/play --join '[::1]:7#ab' now"), "[::1]:7#ab");
  EXPECT_EQ(addressIn("host#ab"), "host#ab");
  EXPECT_EQ(addressIn("host:7"), "host:7");
  EXPECT_EQ(addressIn(" "), "localhost");
  EXPECT_EQ(pathIn(" '/my games/100%25.twr' "), "/my games/100%25.twr");
  EXPECT_EQ(pathIn("file:///my%20games/100%2525.twr%"), "/my games/100%25.twr%");
  setenv("HOME", "/home/ada", 1);
  EXPECT_EQ(pathIn("~/a.twr"), "/home/ada/a.twr");
}

TEST(Showable, DropsWhatIsInvisibleOrSteersTheDisplay) {
  // ESC, a right-to-left override and its end, a zero-width space, NEL, and a stray byte.
  const std::string hostile =
      "a\x1b"
      "b\u202Ec\u202C\u200Bd\u0085e\xff";
  EXPECT_EQ(showable(hostile), "abcde");
  EXPECT_EQ(showable("  Zoë   3:1\nnext"), "  Zoë   3:1 next");
}

TEST(Letters, SurviveUtf8AndStrayBytesAreLeftOut) {
  EXPECT_EQ(lettersOf("aé€😀"), U"aé€😀");
  EXPECT_EQ(toUtf8(U"aé€😀"), "aé€😀");
  EXPECT_EQ(lettersOf("\xffz\xe2\x82"), U"z");
}

TEST(Hints, NameEachControlAndWhoseItIs) {
  EXPECT_THAT(hintsFor(games::pong().controls, {}),
              ElementsAre("↑/W Move up", "↓/S Move down", "Space Rematch"));
  EXPECT_THAT(hintsForTwo(games::pong().controls, {}),
              ElementsAre("Player 1: W S", "Player 2: ↑ ↓", "Space Rematch"));
}

TEST(Legends, NameThePlayersAndSayWhoIsAway) {
  const Roster roster{
      {Occupant::away, "Bo"}, {}, {Occupant::person, "Ada"}, {Occupant::bot, "Bot"}};
  EXPECT_EQ(namesOf(roster, Seat{2}), "Bo (away), Ada (you), Bot");
  EXPECT_THAT(playersPanel(roster, {}).lines[1], FieldsAre("Seat 1", "Free"));
}

TEST(NetworkMeter, GivesRatesOverTheTimeSinceItsLastFigures) {
  NetworkMeter meter;
  meter.add({.rollbacks = 7, .ticksRolledBack = 7, .bytesReceived = 5000}, Seconds{1});
  meter.add({.predicted = Predicted::wholeGame,
             .roundTrip = fromSeconds(0.15),
             .incomingLoss = 0.1,
             .rollbacks = 107,
             .ticksRolledBack = 957,
             .bytesReceived = 15'000},
            Seconds{2});
  EXPECT_THAT(
      meter.panel().lines,
      IsSupersetOf({FieldsAre("Round trip", "150 ms"), FieldsAre("Loss, incoming", "10%"),
                    FieldsAre("Receiving", "5.0 KB/s"), FieldsAre("Rollbacks", "50 a second"),
                    FieldsAre("Rollback depth", "9.5 ticks")}));
}

TEST(NetworkMeter, ShowsTheFiguresOfEachKindOfPredictionEvenWithNoRollback) {
  const auto lastLinesOf = [](Predicted predicted) {
    NetworkMeter meter;
    meter.add({.predicted = predicted, .interpolationDelay = fromSeconds(0.05)}, Seconds{1});
    return std::vector(meter.panel().lines.begin() + 6, meter.panel().lines.end());
  };
  const auto behind = FieldsAre("Drawn behind by", "50 ms");
  const auto rollbacks = FieldsAre("Rollbacks", "0 a second");
  const auto depth = FieldsAre("Rollback depth", "0.0 ticks");
  const auto corrections = FieldsAre("Corrections", "0 a second");
  using ::testing::ElementsAre;
  EXPECT_THAT(lastLinesOf(Predicted::nothing),
              ElementsAre(FieldsAre("Predicting", "Nothing"), behind));
  EXPECT_THAT(
      lastLinesOf(Predicted::wholeGame),
      ElementsAre(FieldsAre("Predicting", "The whole game"), rollbacks, depth, corrections));
  EXPECT_THAT(lastLinesOf(Predicted::ownSprites),
              ElementsAre(FieldsAre("Predicting", "Your own sprites"), rollbacks, depth,
                          corrections, behind));
}

}  // namespace
}  // namespace tickwire::viewer
