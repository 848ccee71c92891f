#include "Football.hpp"

namespace tickwire::games {
namespace {

/// The teammate who is nearer to the ball goes for it, and the other covers the goal.
Fixed postOf(const World& world, Seat seat, Vec2 ball) {
  const auto& game = world.state<Football>();
  const int forward = Football::forward(seat);
  const auto effort = [&](Seat who) {
    const Fixed ahead = (ball.x - world.sprite(game.players[who]).position.x) * forward;
    return ahead < 0 ? 30 - ahead : ahead;
  };
  if (effort(seat) <= effort({seat.index ^ 2U})) return ball.x - 11 * forward;
  return lerp(world.bounds().center().x - 200 * forward, ball.x, 0.3);
}

}  // namespace

Input footballBot(const World& world, Seat seat) {
  const auto& game = world.state<Football>();
  if (game.phase != Football::Phase::playing) return {};
  const SpriteId id = game.players[seat];
  const Sprite self = world.sprite(id), ball = world.sprite(game.ball);
  const int forward = Football::forward(seat);
  const Vec2 toBall = ball.position - self.position;
  Random chance = world.random().fork(seat.index);
  Random guess = world.random().steadyFork(world.tick().count / 30).steadyFork(seat.index);

  const Vec2 foreseen = ball.position + ball.velocity * guess.between(2, 14);
  const Fixed way = postOf(world, seat, foreseen) - self.position.x;
  Input input;
  input.sticks.left = {clamp(way / 10, -1, 1), toBall.y > 30 ? 1 : 0};

  const bool isBehindBall = toBall.x * forward > -2;
  if (isBehindBall && length(toBall) < Football::kickReach + 10) {
    input.sticks.left.x = forward;
    input.pressed.set(Key::Enter, chance.oneIn(5));
  }
  const bool isBlocked = abs(way) > 8 && SpriteQuery{world, only<Footballer>}.except(id).castRay(
                                             self.position, {14 * sign(way), 0});
  const bool mustHurdle = !isBehindBall && abs(toBall.x) < 34 && abs(toBall.y) < 16;
  const bool canReach = abs(foreseen.x - self.position.x) < 40 && toBall.y < -22 &&
                        (toBall.y > -100 || abs(ball.velocity.y) < 0.5);
  input.pressed.set(Key::Up,
                    (mustHurdle || canReach || isBlocked) && chance.oneIn(mustHurdle ? 2 : 9));
  input.held.set(Key::Up, self.velocity.y < 0 && toBall.y < 8);
  return input;
}

}  // namespace tickwire::games
