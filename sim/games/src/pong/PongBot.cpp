#include "PongBot.hpp"

namespace tickwire::games {
namespace {

struct Skill {
  /// How near the ball must be before the bot reacts.
  Fixed sight;
  /// By how much it may misjudge, for each unit of the ball's speed.
  Fixed error;
};

/// One for each PongLevel.
constexpr std::array<Skill, 4> skills{{{300, 9}, {420, 6}, {600, 3.5}, {800, 0}}};

/// The ball's height once it has gone `distance` further along x, with its bounces. Those fold
/// a straight path to and fro between the walls.
Fixed heightAfter(const Sprite& ball, Fixed distance) {
  const Fixed top = Pong::court.min.y + half(ball.size.y);
  const Fixed room = Pong::court.size().y - ball.size.y;
  const Fixed unfolded =
      ball.position.y - top + ball.velocity.y * (distance / abs(ball.velocity.x));
  const Fixed lap = Fixed::fromRaw(abs(unfolded).raw() % (room * 2).raw());
  return top + min(lap, room * 2 - lap);
}

/// Where the paddle should be.
Fixed aim(const World& world, Seat seat, const Sprite& paddle) {
  const auto& pong = world.state<Pong>();
  const Sprite ball = world.sprite(pong.ball);
  const Skill skill = skills.at(static_cast<std::size_t>(world.option(pongLevel)));
  const Fixed distance =
      abs(ball.position.x - paddle.position.x) - half(ball.size.x + paddle.size.x);
  const bool incoming = ball.velocity.x * Pong::forward(seat) < 0;
  if (!incoming || distance > skill.sight) return Pong::court.center().y;

  // It meets the ball off center to angle the return, and holds to one guess for the whole
  // approach. The ball jumps once a rally.
  const Fixed spread = paddle.size.y / 4 + skill.error * length(ball.velocity) * 0.7;
  Random guess = world.random().steadyFork(ball.jumps).steadyFork(pong.returns);
  return heightAfter(ball, distance) + guess.between(-spread, spread);
}

}  // namespace

Input pongBot(const World& world, Seat seat) {
  const auto& pong = world.state<Pong>();
  if (pong.phase == Pong::Phase::over) {
    return pong.sides[seat].wantsRematch ? Input{} : Input::tapping(Key::Space);
  }
  const Sprite paddle = world.sprite(pong.sides[seat].paddle);
  const Fixed offset = aim(world, seat, paddle) - paddle.position.y;
  if (abs(offset) < Pong::paddleSpeed) return {};
  return Input::holding(offset < 0 ? Key::Up : Key::Down);
}

}  // namespace tickwire::games
