#pragma once

#include <tickwire/sim/Game.hpp>

/// Pong's state, for tests and for bots of your own.
namespace tickwire::games {

struct Pong {
  static constexpr Box court{{0, 0}, {800, 600}};
  static constexpr Seat left{0};
  static constexpr Seat right{1};
  static constexpr Vec2 paddleSize{14, 90};
  static constexpr Vec2 ballSize{14, 14};
  static constexpr Fixed paddleSpeed = 8;
  static constexpr Fixed topSpeed = 15;

  enum class Phase { waiting, countdown, serving, rally, over };

  struct Side {
    SpriteId paddle{};
    SpriteId scoreLabel{};
    int score = 0;
    bool wantsRematch = false;
    bool isBot = false;
    TICKWIRE_FIELDS(paddle, scoreLabel, score, wantsRematch, isBot)
  };

  Phase phase = Phase::waiting;
  /// Ticks until the phase may end.
  int pause = 0;
  /// Returns in this rally.
  std::uint32_t returns = 0;
  /// Whom the next serve goes to.
  Seat receiver{};
  PerSeat<Side, 2> sides{};
  SpriteId ball{};
  SpriteId headline{};
  SpriteId hint{};
  TICKWIRE_FIELDS(phase, pause, returns, receiver, sides, ball, headline, hint)

  /// Along x, from a seat's paddle toward the net: 1 or -1.
  static constexpr int forward(Seat seat) { return seat == left ? 1 : -1; }
};

}  // namespace tickwire::games
