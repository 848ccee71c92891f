#include <gmock/gmock.h>

#include <tickwire/games/Games.hpp>
#include <tickwire/sim/Match.hpp>

#include "football/Football.hpp"

namespace tickwire::games {
namespace {

class FootballTest : public ::testing::Test {
 protected:
  static constexpr Seat blue{0};

  /// With four people, who do nothing unless told to.
  FootballTest() {
    match.engine().setOverflows(Overflows::fail);
    for (const Seat seat : world().seats()) match.join(seat, "Player");
    while (game().phase != Football::Phase::playing) match.step();
  }

  World& world() { return match.engine().world(); }
  const Football& game() { return world().state<Football>(); }
  Sprite hero() { return world().sprite(game().players[blue]); }
  SpriteId ground() { return world().get<WalkerComponent>(game().players[blue]).ground; }
  void place(SpriteId id, Vec2 position) {
    SpriteEdit sprite = world().edit(id);
    sprite->jumpTo(position);
    sprite->velocity = {};
  }
  void play(const Input& input, int ticks) {
    match.setInput(blue, input);
    for (; ticks > 0; --ticks) match.step();
  }

  Match match{football(), Seed{1}, {"goals=1"}};
};

TEST_F(FootballTest, AKickIntoTheFarGoalWinsAndANewGameFollows) {
  place(game().players[Seat{3}], {200, 200});
  place(game().players[blue], {404, 212});
  place(game().ball, {418, 218});
  play(Input::tapping(Key::Enter), 1);
  while (match.results().empty() && match.tick() < Tick{200}) match.step();
  EXPECT_EQ(match.results(), (std::vector<Result>{{blue, "Blue wins 1-0"}}));
  play({}, 301);
  EXPECT_EQ(game().goals, (std::array{0, 0}));
  EXPECT_EQ(game().phase, Football::Phase::kickOff);
}

TEST_F(FootballTest, APlayerJumpsOntoAPlankAndDropsThroughIt) {
  place(game().players[blue], {140, 228});
  play({}, 2);
  play({.held = Keys::of({Key::Up}), .pressed = Keys::of({Key::Up})}, 50);
  EXPECT_EQ(hero().box().max.y, 176);
  play({.sticks = {.left = {0, 1}}}, 30);
  EXPECT_EQ(hero().box().max.y, 240);
}

TEST_F(FootballTest, TheMovingPlatformCarriesAPlayer) {
  const SpriteId platform = world().all<OneWayComponent>().at(0);
  place(game().players[blue], world().sprite(platform).position - Vec2{0, 16});
  play({}, 10);
  ASSERT_EQ(ground(), platform);
  const Vec2 offset = hero().position - world().sprite(platform).position;
  play({}, 200);
  EXPECT_EQ(hero().position - world().sprite(platform).position, offset);
}

TEST(FootballBots, ScoreAtBothEnds) {
  Match match{football(), Seed{2}, {"goals=99"}};
  match.fillWithBots();
  const auto& goals = match.world().state<Football>().goals;
  while (std::ranges::min(goals) == 0 && match.tick() < Tick{7200}) match.step();
  EXPECT_GT(std::ranges::min(goals), 0);
}

}  // namespace
}  // namespace tickwire::games
