#include <set>

#include <gmock/gmock.h>

#include <tickwire/games/Games.hpp>
#include <tickwire/games/Pong.hpp>
#include <tickwire/sim/Match.hpp>

namespace tickwire::games {
namespace {

using Phase = Pong::Phase;

class PongMatch : public Match {
 public:
  explicit PongMatch(const Settings& settings = {}, Seed seed = {})
      : Match(pong(), seed, settings) {}

  const Pong& state() const { return world().state<Pong>(); }
  Sprite ball() const { return world().sprite(state().ball); }
  SpriteId paddleId(Seat seat) const { return state().sides[seat].paddle; }
  Sprite paddle(Seat seat) const { return world().sprite(paddleId(seat)); }
  std::string_view headline() const {
    return world().text(world().sprite(state().headline).look.text);
  }

  void runUntil(Phase phase) {
    while (state().phase != phase && tick() < Tick{200'000}) step();
    ASSERT_EQ(state().phase, phase);
  }

  static PongMatch inRally(Seed seed = {}) {
    PongMatch match{{}, seed};
    match.join(Pong::left, "A");
    match.join(Pong::right, "B");
    match.runUntil(Phase::rally);
    return match;
  }

  void place(Vec2 position, Vec2 velocity, Fixed paddleY) {
    World& editable = engine().world();
    editable.edit(state().ball)->position = position;
    editable.edit(state().ball)->velocity = velocity;
    editable.edit(paddleId(Pong::left))->position.y = paddleY;
  }
};

TEST(Pong, WaitsForTwoPlayersThenCountsDown) {
  PongMatch match;
  match.join(Pong::left, "A");
  for (int tick = 0; tick < 300; ++tick) match.step();
  EXPECT_EQ(match.headline(), "PONG");
  match.join(Pong::right, "B");
  std::vector<std::string> shown;
  while (match.state().phase != Phase::rally) {
    match.step();
    if (shown.empty() || shown.back() != match.headline()) shown.emplace_back(match.headline());
  }
  EXPECT_THAT(shown, ::testing::ElementsAre("PONG", "3", "2", "1", ""));
}

TEST(Pong, ServesAtAnAngleThatTheSeedPicks) {
  std::set<Word> slopes;
  for (std::uint32_t seed = 0; seed < 20; ++seed) {
    const Vec2 velocity = PongMatch::inRally(Seed{seed}).ball().velocity;
    EXPECT_EQ(velocity, PongMatch::inRally(Seed{seed}).ball().velocity);
    EXPECT_GT(abs(velocity.x), abs(velocity.y));
    slopes.insert(velocity.y.raw());
  }
  EXPECT_EQ(slopes.size(), 20U);
}

TEST(Pong, TheReturnAngleFollowsWhereTheBallMeetsThePaddle) {
  for (const auto& [offset, degrees] : {std::pair{0, 90}, {-26, 62}, {26, 117}, {51, 143}}) {
    PongMatch match = PongMatch::inRally();
    match.place({62, 300 + offset}, {-6, 0}, 300);
    match.step();
    EXPECT_EQ((angleOf(match.ball().velocity) + 0.01).floor(), degrees);
  }
}

/// Whether the ball, moved in small steps with the walls' bounces, clearly enters the paddle.
bool touches(Sprite ball, Sprite paddle, Fixed paddleWay) {
  constexpr int steps = 32;
  const BounceBoundsVisitor walls{Pong::court};
  paddle.size -= Vec2{0.05, 0.05};
  ball.velocity = ball.velocity / steps;
  for (int done = 0; done < steps; ++done) {
    ball.position += ball.velocity;
    paddle.position.y += paddleWay / steps;
    walls.visit(ball);
    if (ball.box().overlaps(paddle.box())) return true;
  }
  return false;
}

TEST(Pong, TheBallNeverPassesThroughOrSticksInAPaddle) {
  const PongMatch opening = PongMatch::inRally();
  Random random{Seed{11}};
  int afterAWall = 0;
  int atAMovingCorner = 0;
  for (int trial = 0; trial < 4000; ++trial) {
    PongMatch match = opening;
    const Fixed paddleY = trial % 2 == 0 ? random.between(45, 80) : random.between(45, 555);
    const Vec2 velocity = direction(random.between(215, 325)) * random.between(6, Pong::topSpeed);
    const Fixed y = clamp(paddleY + random.between(-75, 75), 7, 593);
    match.place({random.between(60, 76), y}, velocity, paddleY);
    if (trial % 3 != 0)
      match.setInput(Pong::left, Input::holding(trial % 3 == 1 ? Key::Up : Key::Down));

    while (match.ball().velocity.x < 0) {
      const Sprite ball = match.ball();
      const Sprite paddle = match.paddle(Pong::left);
      match.step();
      ASSERT_NO_THROW(match.checkInvariants()) << "trial " << trial;
      const Fixed way = match.paddle(Pong::left).position.y - paddle.position.y;
      if (!touches(ball, paddle, way)) continue;
      ASSERT_GT(match.ball().velocity.x, 0) << "trial " << trial;
      afterAWall += ball.box().min.y + ball.velocity.y < 0 ? 1 : 0;
      atAMovingCorner += way != 0 && ball.box().min.x < paddle.box().max.x ? 1 : 0;
    }
    for (int tick = 0; tick < 3; ++tick) match.step();
    ASSERT_LE(match.state().returns, 1U) << "trial " << trial;
  }
  EXPECT_GT(afterAWall, 20);
  EXPECT_GT(atAMovingCorner, 20);
}

TEST(Pong, PerfectBotsNeverMissAndTheSpeedRisesToItsCap) {
  PongMatch match{{"bot=perfect"}};
  match.fillWithBots();
  while (match.tick() < Tick{60'000}) match.step();
  EXPECT_EQ(match.state().sides[Pong::left].score + match.state().sides[Pong::right].score, 0);
  EXPECT_EQ(length(match.ball().velocity).round(), Pong::topSpeed.round());
}

/// Keeps the paddle level with the ball, as a beginner does.
Input follow(const PongMatch& match) {
  const Fixed offset = match.ball().position.y - match.paddle(Pong::left).position.y;
  if (abs(offset) < 30) return {};
  return Input::holding(offset < 0 ? Key::Up : Key::Down);
}

int followerWinsIn10(const std::string& level) {
  int wins = 0;
  for (std::uint32_t seed = 0; seed < 10; ++seed) {
    PongMatch match{{level, "points=3"}, Seed{seed}};
    match.join(Pong::left, "A");
    match.fillWithBots();
    while (match.results().empty() && match.tick() < Tick{20'000}) {
      match.setInput(Pong::left, follow(match));
      match.step();
    }
    wins += !match.results().empty() && match.results().front().winner == Pong::left ? 1 : 0;
  }
  return wins;
}

TEST(Pong, TheDefaultBotCanBeBeatenByFollowingTheBall) {
  EXPECT_GT(followerWinsIn10("points=3"), 0);
  EXPECT_GT(followerWinsIn10("bot=easy"), followerWinsIn10("bot=hard"));
}

TEST(Pong, TheFirstTo11WinsAndBothMustWantTheRematch) {
  PongMatch match;
  match.join(Pong::left, "A");
  match.fillWithBots();
  match.runUntil(Phase::over);
  ASSERT_EQ(match.results().size(), 1U);
  EXPECT_EQ(match.results().front().winner, Pong::right);
  EXPECT_THAT(match.results().front().summary, ::testing::StartsWith("Right wins 11-"));
  for (int tick = 0; tick < 600; ++tick) match.step();
  EXPECT_EQ(match.state().phase, Phase::over);
  match.setInput(Pong::left, Input::tapping(Key::Space));
  match.step();
  EXPECT_EQ(match.state().phase, Phase::countdown);
  EXPECT_EQ(match.state().sides[Pong::right].score, 0);
}

TEST(Pong, ThePaddlePlaysItselfWhileItsPlayerIsGone) {
  PongMatch match = PongMatch::inRally();
  const SpriteId paddle = match.paddleId(Pong::left);
  match.leave(Pong::left);
  match.place({400, 100}, {-6, 0}, 400);
  for (int tick = 0; tick < 70; ++tick) match.step();
  EXPECT_TRUE(match.world().has<AIInputComponent>(paddle));
  EXPECT_EQ(match.state().returns, 1U);

  match.join(Pong::left, "A");
  match.step();
  EXPECT_TRUE(match.world().has<PlayerInputComponent>(paddle));
  EXPECT_FALSE(match.world().has<AIInputComponent>(paddle));
  EXPECT_EQ(match.state().phase, Phase::rally);
}

TEST(Pong, APersonWhoDisplacesABotStartsAtNil) {
  PongMatch match;
  match.fillWithBots();
  match.runUntil(Phase::serving);
  match.join(Pong::right, "B");
  match.step();
  EXPECT_EQ(match.state().phase, Phase::countdown);
  EXPECT_EQ(match.state().sides[Pong::left].score + match.state().sides[Pong::right].score, 0);
}

TEST(Pong, AForeignStateWhoseBallFillsTheCourtIsRefusedBeforeTheBotDividesByZero) {
  PongMatch match = PongMatch::inRally();
  match.engine().world().edit(match.state().ball)->size.y = Pong::court.size().y;
  EXPECT_THROW(match.checkInvariants(), BrokenInvariant);
}

}  // namespace
}  // namespace tickwire::games
