#pragma once

#include <functional>

#include <tickwire/sim/Game.hpp>

namespace tickwire::kit {

/// What a board game for two needs besides its rules: whose turn it is, waiting for players,
/// the status line, the result and the rematch.
struct Turns {
  static constexpr int tickRate = 30;

  enum class Phase { waiting, playing, over };

  Phase phase = Phase::waiting;
  Seat mover{};
  /// Who opens the next game.
  Seat opener{};
  /// Ticks since the last move or result, up to a second.
  int age = 0;
  PerSeat<bool, 2> wantsRematch{};
  PerSeat<bool, 2> isBot{};
  SpriteId status{};
  TICKWIRE_FIELDS(phase, mover, opener, age, wantsRematch, isBot, status)

  /// Call it first in each step. True if a game starts now, for which the board must be set up.
  bool advance(World& world);
  /// Whether the seat may move now.
  bool awaits(const World& world, Seat seat) const;
  /// Ends the turn.
  void pass(World& world);
  /// Ends the game; with no winner, as a draw.
  void finish(World& world, std::optional<Seat> winner);

  /// A bot's input: a click where `choose` says, after a pause that people can follow.
  Input botInput(const World& world, Seat seat, const std::function<Vec2()>& choose) const;

 private:
  bool agreeOnRematch(World& world);
  void showMover(World& world) const;
};

/// What is cleared away between games.
struct Piece {};

void removePieces(World& world);

}  // namespace tickwire::kit
