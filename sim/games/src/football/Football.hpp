#pragma once

#include <tickwire/sim/Game.hpp>

namespace tickwire::games {

/// Even seats are the team that plays from the left.
struct Football {
  static constexpr std::size_t seats = 4;
  static constexpr Fixed kickReach = 13;

  enum class Phase { waiting, kickOff, playing, cheering };

  Phase phase = Phase::waiting;
  /// Ticks until the next phase. In play, until a ball that nobody kicks is dropped again.
  int pause = 0;
  /// By team.
  std::array<int, 2> goals{};
  PerSeat<SpriteId, seats> players{};
  SpriteId ball{};
  SpriteId score{};
  SpriteId headline{};
  SpriteId hint{};
  TICKWIRE_FIELDS(phase, pause, goals, players, ball, score, headline, hint)

  static constexpr std::size_t teamOf(Seat seat) { return seat.index % 2; }
  /// Toward the other team's goal.
  static constexpr int forward(Seat seat) { return teamOf(seat) == 0 ? 1 : -1; }
};

struct Footballer {
  static constexpr int kickTicks = 18;

  int facing = 1;
  /// Ticks left of a kick, of a jump that was asked for early, and in which it may still jump after
  /// running off an edge.
  int kick = 0;
  int wish = 0;
  int grace = 0;
  bool hasStruck = false;
  TICKWIRE_FIELDS(facing, kick, wish, grace, hasStruck)
};

Game makeFootball();
Input footballBot(const World& world, Seat seat);

}  // namespace tickwire::games
