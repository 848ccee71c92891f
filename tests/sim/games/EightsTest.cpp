#include <gmock/gmock.h>

#include <tickwire/games/Games.hpp>
#include <tickwire/sim/Check.hpp>

#include "eights/EightsTable.hpp"

namespace tickwire::games::crazy {
namespace {

using ::testing::IsEmpty;
using ::testing::SizeIs;
using enum Suit;

constexpr Seat ada{0};
constexpr Seat bo{1};

class EightsTest : public ::testing::Test {
 protected:
  EightsTest() {
    match.join(ada, "Ada");
    match.join(bo, "Bo");
    while (!game().isPlaying()) match.step();
  }

  Eights& game() { return match.engine().world().state<Eights>(); }
  const CardTable& table() const { return match.world().state<CardTable>(); }
  void run(int ticks) {
    for (; ticks > 0; --ticks) match.step();
    match.checkInvariants();
  }

  /// Gives these places the wanted cards, from wherever those are.
  void rig(Cards& places, const Cards& wanted) {
    while (places.size() > wanted.size()) game().stock.push_back(places.pop_back());
    for (std::size_t i = 0; i < wanted.size(); ++i) {
      for (Cards* cards : {&game().stock, &game().pile, &game().hands[ada], &game().hands[bo]}) {
        for (Card& card : *cards) {
          if (card.rank != wanted[i].rank || card.suit != wanted[i].suit) continue;
          std::swap(card.rank, places[i].rank);
          std::swap(card.suit, places[i].suit);
        }
      }
    }
  }
  /// It is Ada's turn, on the five of hearts.
  void give(const Cards& hand) {
    rig(game().pile, {{5, hearts}});
    rig(game().hands[ada], hand);
    game().suit = hearts;
    run(20);
  }
  void click(Seat seat, SpriteId sprite) {
    match.setInput(seat, Input::clicking(match.world().sprite(sprite).box().min + Vec2{9, 9}));
    run(1);
  }
  void clickCard(Seat seat, std::size_t index) {
    click(seat, table().faceOf(game().hands[seat][index]));
  }

  Match match{eights(), Seed{1}, {"seconds=3"}};
};

TEST_F(EightsTest, OnlyTheMoverPlaysAndOnlyACardOfThatSuitOrRank) {
  give({{9, clubs}, {5, spades}, {2, hearts}});
  click(bo, table().stock);
  clickCard(ada, 0);
  EXPECT_THAT(game().stock, SizeIs(41));
  EXPECT_THAT(game().pile, SizeIs(1));
  for (const auto& [index, suit] : {std::pair{1U, spades}, std::pair{2U, hearts}}) {
    const Match before = match;
    clickCard(ada, index);
    EXPECT_EQ(game().suit, suit);
    EXPECT_EQ(game().mover, bo);
    match = before;
  }
}

TEST_F(EightsTest, AnEightGoesOnAnythingAndItsPlayerChoosesTheSuit) {
  give({{8, clubs}, {2, spades}});
  clickCard(ada, 0);
  click(ada, table().stock);
  EXPECT_EQ(game().mover, ada);
  Match undecided = match;
  click(ada, table().suitButtons[3]);
  EXPECT_EQ(game().suit, diamonds);
  EXPECT_EQ(game().mover, bo);

  match = undecided;
  run(3 * tickRate);
  EXPECT_EQ(game().suit, clubs);
  EXPECT_THAT(game().hands[ada], SizeIs(1));
}

TEST_F(EightsTest, RunningOutOfTimeDrawsACard) {
  run(3 * tickRate - 1);
  EXPECT_EQ(game().mover, ada);
  run(1);
  EXPECT_EQ(game().mover, bo);
  EXPECT_THAT(game().hands[ada], SizeIs(8));
}

TEST_F(EightsTest, TheLastCardWinsAndANewDealFollows) {
  give({{8, clubs}});
  clickCard(ada, 0);
  EXPECT_THAT(match.results(), ::testing::ElementsAre(Result{ada, "Winner: Ada"}));
  run(5 * tickRate);
  EXPECT_THAT(game().hands[ada], SizeIs(7));
  EXPECT_EQ(game().mover, bo);
  EXPECT_EQ(game().wins[ada], 1);
}

TEST_F(EightsTest, WithEveryCardHeldATurnPassesAndABotStillFindsItsCard) {
  while (!game().stock.empty()) game().hands[bo].push_back(game().stock.pop_back());
  run(1);
  click(ada, table().stock);
  EXPECT_THAT(game().hands[ada], SizeIs(7));
  match.join(bo, "Bo", Occupant::away);
  run(tickRate + 1);
  EXPECT_THAT(game().hands[bo], SizeIs(43));
  EXPECT_THAT(game().stock, SizeIs(1));
}

TEST_F(EightsTest, ALatecomerGetsNoFewerCardsThanAnyoneAndALeaverGivesThemBack) {
  click(ada, table().stock);
  match.join(Seat{2}, "Cy");
  run(1);
  EXPECT_THAT(game().hands[Seat{2}], SizeIs(8));
  match.leave(bo);
  run(1);
  EXPECT_THAT(game().hands[bo], IsEmpty());
  EXPECT_EQ(game().mover, ada);
  match.leave(ada);
  run(1);
  EXPECT_TRUE(game().stock.full());
}

TEST_F(EightsTest, NobodyIsShownAnythingThatDependsOnAHandButItsHolder) {
  run(1);
  Match original = match;
  for (Card& card : game().hands[ada]) {
    Card& other = game().stock[static_cast<std::size_t>(&card - game().hands[ada].begin())];
    std::swap(card.rank, other.rank);
    std::swap(card.suit, other.suit);
  }
  run(1);
  original.step();
  for (const Audience viewer : {audienceOf(bo), Audience::spectators}) {
    EXPECT_TRUE(match.draw().seenBy(viewer) == original.draw().seenBy(viewer));
  }
  EXPECT_FALSE(match.draw().seenBy(audienceOf(ada)) == original.draw().seenBy(audienceOf(ada)));
}

TEST_F(EightsTest, ACardCannotBeFollowedThroughAShuffle) {
  const Card seen = game().pile.back();
  match.leave(bo);
  run(1);
  const Card now = *std::ranges::find(game().stock, seen.blank, &Card::blank);
  EXPECT_TRUE(now.rank != seen.rank || now.suit != seen.suit);
}

TEST(Eights, ChatKeepsTheLastEightLinesAsTheyWereTyped) {
  std::string text = "at 1 seat 0 joins \"" + std::string(60, 'n') + "\"\nat 1 seat 1 joins Bo\n";
  for (int tick = 2; tick < 10; ++tick) {
    text += "at " + std::to_string(tick) + " seat 0 says \"" + std::string(80, 'x') + "\"\n";
  }
  const Script script = parseScript(text + R"(at 10 seat 1 says "{} %s <b>ça va?"
      at 10 expect Eights.chat.size = 8
      at 10 expect Eights.chat[7] = "Bo: {} %s <b>ça va?")",
                                    "chat.tws", eights());
  Match match{eights()};
  ScriptRunner runner{script, match};
  while (match.tick() < script.end) runner.step(runner.takeInputs());
  EXPECT_THAT(runner.unmet(), IsEmpty());
}

}  // namespace
}  // namespace tickwire::games::crazy
