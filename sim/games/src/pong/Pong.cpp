// The court, then a game from its first serve to the rematch, then what must always hold.
// The state is in Pong.hpp, and the bot in PongBot.cpp.

#include <tickwire/games/Pong.hpp>

#include <fmt/format.h>

#include <tickwire/games/Games.hpp>
#include <tickwire/kit/Kit.hpp>

#include "PongBot.hpp"

namespace tickwire::games {
namespace {

using namespace kit;

using Phase = Pong::Phase;

constexpr Option<int> points{"points", "Points that win a game", 11, 1, 99};

constexpr int second = 60;  // Ticks.
constexpr Box court = Pong::court;
constexpr Vec2 center = court.center();
constexpr std::array players{Pong::left, Pong::right};
constexpr PerSeat<std::string_view, 2> sideNames{{"Left", "Right"}};

// Speeds are in units a tick, and slopes in degrees from the level.
constexpr Fixed serveSpeed = 6;
constexpr Fixed speedGain = 0.6;
constexpr Fixed steepestServe = 35;
constexpr Fixed steepestReturn = 55;

// The court.

struct Ball {};

struct Paddle {
  Seat seat{};
  TICKWIRE_FIELDS(seat)
};

struct Goal {
  Seat seat{};
  TICKWIRE_FIELDS(seat)
};

/// People and the bot both move a paddle through this. It stops at the walls.
void steer(Sprite& paddle, const Input& input) {
  const Fixed wish = Pong::paddleSpeed * input.axis(Key::Up, Key::Down);
  const Box box = paddle.box();
  paddle.velocity.y = clamp(wish, court.min.y - box.min.y, court.max.y - box.max.y);
}

/// A place in a seat's half.
Vec2 onSideOf(Seat seat, Fixed fromNet, Fixed y) {
  return {center.x - fromNet * Pong::forward(seat), y};
}

void addSide(GameEngine& engine, Pong::Side& side, Seat seat) {
  const TextId name = engine.world().nameText(seat);
  const Color color = seatColors[seat];
  side.scoreLabel = engine.addSprite(label(onSideOf(seat, 200, 70), {360, 72}, color), drawn);
  engine.addSprite(label(onSideOf(seat, 200, 128), {360, 20}, dim, name), drawn);
  engine.addSprite({.position = onSideOf(seat, 400, center.y), .size = {32, 600}}, Goal{seat});

  const Sprite paddle{.position = onSideOf(seat, 355, center.y),
                      .size = Pong::paddleSize,
                      .look = {.color = color}};
  side.paddle = engine.addSprite(paddle, drawn, moving, Paddle{seat}, AIInputComponent{seat});
}

void setup(GameEngine& engine) {
  auto& pong = engine.world().state<Pong>();
  engine.setWorldSize(court.size());
  engine.setTargetFPS(second);
  engine.setBackground(backdrop);

  const Sprite net{.position = center, .size = {2, 600}, .look = {.color = panel}};
  const Sprite ball{.position = center, .size = Pong::ballSize, .look = {Shape::ellipse}};
  engine.addSprite(net, drawn);
  for (const Seat seat : players) addSide(engine, pong.sides[seat], seat);
  pong.ball = engine.addSprite(ball, drawn, moving, Ball{});
  pong.headline = engine.addSprite(label({center.x, 230}, {640, 48}, Color::white), drawn);
  pong.hint = engine.addSprite(label({center.x, 370}, {640, 22}, dim), drawn);

  // Each tick runs these in order, and then `step`. The ray looks along the move that is to come,
  // so that a fast ball cannot pass through a paddle.
  const BounceBoundsVisitor walls{court};
  engine.addControl(steer);
  engine.addVisitor(RayCastCollisionVisitor{only<Ball>, only<Paddle>, walls});
  engine.addVisitor(ForceVisitor{});
  engine.addVisitor(walls, only<Ball>);
  engine.addVisitor(BoundingBoxCollisionVisitor{only<Ball>, only<Goal>});
  engine.addVisitor(SimpleDrawingVisitor{});
}

// What happens in a game.

void play(World& world, std::string_view sound) { world.emit(Sound{world.sound(sound)}); }

void announce(World& world, const Pong& pong, std::string_view headline,
              std::string_view hint = {}) {
  world.setText(pong.headline, headline);
  world.setText(pong.hint, hint);
}

void setScore(World& world, Pong::Side& side, int score) {
  side.score = score;
  world.setText(side.scoreLabel, std::to_string(score));
}

/// Enters a phase in which the ball rests at the center.
void rest(World& world, Pong& pong, Phase phase, int ticks) {
  pong.phase = phase;
  pong.pause = ticks;
  SpriteEdit ball = world.edit(pong.ball);
  ball->jumpTo(center);
  ball->velocity = {};
}

void startGame(World& world, Pong& pong) {
  for (const Seat seat : players) {
    setScore(world, pong.sides[seat], 0);
    pong.sides[seat].wantsRematch = false;
  }
  pong.receiver = world.random().oneIn(2) ? Pong::left : Pong::right;
  rest(world, pong, Phase::countdown, 3 * second);
}

/// The velocity away from a seat's end. A slope above zero leads down.
Vec2 awayFrom(Seat seat, Fixed slope, Fixed speed) {
  return direction((90 + slope) * Pong::forward(seat)) * speed;
}

/// Any touch returns the ball, and from the paddle's face, so it cannot stick in an edge.
/// The further from the paddle's middle, the steeper.
void returnBall(World& world, Pong& pong, const Hit& hit) {
  const Seat seat = world.get<Paddle>(hit.target).seat;
  const Sprite paddle = world.sprite(hit.target);
  SpriteEdit ball = world.edit(pong.ball);
  const Vec2 reach = half(paddle.size + ball->size);
  const Fixed offCenter = clamp((hit.point.y - paddle.position.y) / reach.y, -1, 1);
  const Fixed speed = min(length(ball->velocity) + speedGain, Pong::topSpeed);
  ball->position = {paddle.position.x + reach.x * Pong::forward(seat), hit.point.y};
  ball->velocity = awayFrom(seat, offCenter * steepestReturn, speed);
  ++pong.returns;
  play(world, "return");
}

/// A ball that has just bounced seems to have come from beyond a wall.
bool hasBounced(const Sprite& ball) {
  const Box before = Box::around(ball.position - ball.velocity, ball.size);
  return before.min.y < court.min.y || before.max.y > court.max.y;
}

void concede(World& world, Pong& pong, Seat loser) {
  const Seat scorer = opponentOf(loser);
  const int score = pong.sides[scorer].score + 1;
  setScore(world, pong.sides[scorer], score);
  pong.receiver = loser;
  play(world, "goal");
  if (score < world.option(points)) return rest(world, pong, Phase::serving, second);

  const std::string summary =
      fmt::format("{} wins {}-{}", sideNames[scorer], score, pong.sides[loser].score);
  announce(world, pong, summary, "Press Space for a rematch");
  world.emit(Result{scorer, summary});
  rest(world, pong, Phase::over, 2 * second);
}

/// The bot minds a paddle while its seat is empty, or its player is away.
void changeSeat(World& world, Pong& pong, const SeatChange& change) {
  Pong::Side& side = pong.sides[change.seat];
  if (change.occupant == Occupant::nobody || change.occupant == Occupant::away) {
    world.set(side.paddle, AIInputComponent{change.seat});
  } else {
    world.set(side.paddle, PlayerInputComponent{change.seat});
  }
  if (displacesBot(change, side.isBot)) rest(world, pong, Phase::waiting, 0);
}

// A tick of each phase.

void awaitPlayers(World& world, Pong& pong) {
  if (world.playerCount() == players.size()) return startGame(world, pong);
  announce(world, pong, "PONG", "Waiting for a second player");
}

void awaitServe(World& world, Pong& pong) {
  if (pong.pause != 0) return;
  const Fixed slope = world.random().between(-steepestServe, steepestServe);
  world.edit(pong.ball)->velocity = awayFrom(opponentOf(pong.receiver), slope, serveSpeed);
  pong.phase = Phase::rally;
  pong.returns = 0;
  announce(world, pong, "");
}

void countDown(World& world, Pong& pong) {
  const int seconds = pong.pause / second + 1;
  announce(world, pong, std::to_string(seconds), "Move with the arrows, or W and S");
  awaitServe(world, pong);
}

void playRally(World& world, Pong& pong) {
  const auto hits = RayCastCollisionVisitor::getHits(world);
  if (!hits.empty()) return returnBall(world, pong, hits.front());
  if (hasBounced(world.sprite(pong.ball))) play(world, "wall");
  for (const Collision& goal : BoundingBoxCollisionVisitor::getCollisions(world)) {
    concede(world, pong, world.get<Goal>(goal.second).seat);
  }
}

void awaitRematch(World& world, Pong& pong) {
  if (world.playerCount() < players.size()) {
    if (pong.pause == 0) pong.phase = Phase::waiting;
    return;
  }
  for (const Seat seat : players) {
    if (!world.input(seat).wasPressed(Key::Space)) continue;
    pong.sides[seat].wantsRematch = true;
    world.setText(pong.hint, fmt::format("{} is ready. Space for a rematch", sideNames[seat]));
  }
  const bool agreed = pong.sides[Pong::left].wantsRematch && pong.sides[Pong::right].wantsRematch;
  if (agreed && pong.pause == 0) startGame(world, pong);
}

void step(World& world) {
  auto& pong = world.state<Pong>();
  for (const SeatChange& change : world.events<SeatChange>()) changeSeat(world, pong, change);
  if (pong.pause > 0) --pong.pause;

  switch (pong.phase) {
    case Phase::waiting:
      return awaitPlayers(world, pong);
    case Phase::countdown:
      return countDown(world, pong);
    case Phase::serving:
      return awaitServe(world, pong);
    case Phase::rally:
      return playRally(world, pong);
    case Phase::over:
      return awaitRematch(world, pong);
  }
}

// What must hold between ticks. `tickwire check pong` plays at random to break it.

void invariants(const World& world) {
  const auto& pong = world.state<Pong>();
  const Sprite ball = world.sprite(pong.ball);
  require(court.contains(ball.position), "the ball is in the court");
  require(ball.size == Pong::ballSize, "the ball keeps its size");
  require(length(ball.velocity) < Pong::topSpeed + 0.01, "the ball is no faster than the cap");
  require((pong.phase == Phase::rally) == (ball.velocity.x != 0),
          "the ball moves in a rally, and only then");
  require(pong.receiver.index < players.size(), "a player receives the serve");
  for (const Seat seat : players) {
    const Pong::Side& side = pong.sides[seat];
    const Box paddle = world.sprite(side.paddle).box();
    require(side.score >= 0 && side.score <= world.option(points), "scores stop at the target");
    require(paddle.min.y >= court.min.y && paddle.max.y <= court.max.y, "paddles are in the court");
    require(!paddle.overlaps(ball.box()), "the ball is never inside a paddle");
  }
}

}  // namespace

Game pong() {
  return {.name = "pong",
          .summary = "Two paddles, one ball, first to 11",
          .leastSeats = 2,
          .mostSeats = 2,
          .options = {points, pongLevel},
          .controls = {.bindings = {{Key::Up, "Move up", Key::W},
                                    {Key::Down, "Move down", Key::S},
                                    {Key::Space, "Rematch"}}},
          .sounds = {tone("return", 490, 490, 70), tone("wall", 245, 245, 40),
                     tone("goal", 330, 110, 300)},
          .predictable = true,
          .setup = setup,
          .step = step,
          .invariants = invariants,
          .bot = pongBot};
}

}  // namespace tickwire::games
