#include <gmock/gmock.h>

#include <tickwire/games/Games.hpp>
#include <tickwire/sim/Match.hpp>

#include "blast/Blast.hpp"

namespace tickwire::games {
namespace {

class BlastTest : public ::testing::Test {
 protected:
  static constexpr Seat blue{0}, orange{1};

  void start(Settings settings = {}) {
    settings.emplace_back("crates=0");
    match = Match{blast(), {}, settings};
    match.engine().setOverflows(Overflows::fail);
    match.join(blue, "Ada");
    match.join(orange, "Bo");
    run(1 + 2 * Blast::second);
    ASSERT_EQ(state().phase, Blast::Phase::fight);
  }
  void run(int ticks) {
    for (; ticks > 0; --ticks) {
      match.step();
      match.checkInvariants();
    }
  }
  World& world() { return match.engine().world(); }
  const Blast& state() { return world().state<Blast>(); }
  SpriteId bomber(Seat seat) { return state().players[seat].bomber; }
  int tileAt(GridCell cell) { return world().tiles(state().maze)[cell].kind; }
  void place(Seat seat, GridCell cell) {
    world().edit(bomber(seat))->jumpTo(Blast::grid.centerOf(cell));
  }
  void dropAt(Seat seat, GridCell cell) {
    place(seat, cell);
    match.setInput(seat, Input::tapping(Key::Space));
    run(1);
    place(seat, {13, 11});
  }

  Match match{blast()};
};

TEST_F(BlastTest, FireTakesTheFirstCrateOnEachSideAndStopsAtWalls) {
  start();
  for (const GridCell cell : {GridCell{4, 1}, {5, 1}, {1, 1}, {3, 4}}) {
    world().setTile(state().maze, cell, {Blast::crate});
  }
  dropAt(blue, {3, 1});
  dropAt(blue, {9, 9});
  EXPECT_EQ(world().all<Bomb>().size(), 1U);
  run(Blast::fuseTicks + Blast::flameTicks);
  EXPECT_THAT(world().tiles(state().maze).cellsOf(Blast::crate),
              ::testing::ElementsAre(GridCell{5, 1}, GridCell{3, 4}));
  EXPECT_EQ(tileAt({4, 1}), MapTile::none);
  EXPECT_EQ(tileAt({3, 0}), Blast::wall);
}

TEST_F(BlastTest, OneBombSetsOffAnotherWhichWinsTheMatch) {
  start({"points=1"});
  dropAt(blue, {1, 1});
  run(100);
  dropAt(orange, {3, 1});
  place(orange, {3, 3});
  run(55);
  EXPECT_EQ(state().players[blue].score, 1);
  EXPECT_EQ(world().text(world().sprite(state().banner).look.text), "Blue wins the match");
  run(3 * Blast::second);
  EXPECT_EQ(state().players[blue].score, 0);
  EXPECT_TRUE(world().contains(bomber(orange)));
}

TEST_F(BlastTest, AGiftIsTakenOnTheWayAndABombBarsIt) {
  start();
  world().setTile(state().gifts, {2, 1}, {Blast::moreReach});
  dropAt(orange, {4, 1});
  match.setInput(blue, Input::holding(Key::Right));
  run(90);
  EXPECT_EQ(world().get<Bomber>(bomber(blue)).reach, 3);
  EXPECT_EQ(world().sprite(bomber(blue)).position, Blast::grid.centerOf({3, 1}));
  EXPECT_TRUE((world().tiles(state().gifts)[{2, 1}].isEmpty()));
}

TEST_F(BlastTest, FallingWallsEndARoundInWhichNobodyMoves) {
  start({"seconds=1"});
  EXPECT_EQ(Blast::falls().size(), world().tiles(state().maze).cellsOf(MapTile::none).size());
  run(Blast::second + 2);
  EXPECT_EQ(state().players[orange].score, 1);
}

TEST_F(BlastTest, APlayerWhoIsAwayForAWhileKeepsTheRound) {
  start();
  const SpriteId before = bomber(blue);
  match.join(blue, "Ada", Occupant::away);
  run(1);
  match.join(blue, "Ada");
  run(3);
  EXPECT_EQ(bomber(blue), before);
}

TEST_F(BlastTest, BotsClearCratesAndOutliveTheirOwnBombs) {
  match.fillWithBots();
  run(1);
  const std::size_t crates = world().tiles(state().maze).cellsOf(Blast::crate).size();
  run(14 * Blast::second);
  EXPECT_LT(world().tiles(state().maze).cellsOf(Blast::crate).size(), crates - 10);
  EXPECT_EQ(world().all<Bomber>().size(), 4U);
}

}  // namespace
}  // namespace tickwire::games
