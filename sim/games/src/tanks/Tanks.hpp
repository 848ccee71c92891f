#pragma once

#include <tickwire/sim/Game.hpp>

namespace tickwire::games {

struct Tanks {
  static constexpr Vec2 screen{960, 640};
  /// How far a tank sees, where no wall is in the way.
  static constexpr Fixed sight = 360;
  static constexpr Fixed bulletSpeed = 11;
  static constexpr int fullHealth = 4;
  static constexpr std::uint32_t blastCells = 8;
  static constexpr PerSeat<Color, 8> colors{{rgb(0x5cc8ff), rgb(0xffb454), rgb(0x7ee787),
                                             rgb(0xff7b9c), rgb(0xc49bff), rgb(0xffe066),
                                             rgb(0x5eead4), rgb(0xe8ecf4)}};

  enum Layer {
    groundLayer,
    pickupLayer,
    hullLayer,
    turretLayer,
    blastLayer,
    fogLayer,
    textLayer,
    layerCount
  };

  struct Player {
    /// Stale while it waits to respawn.
    SpriteId tank{};
    SpriteId camera{};
    SpriteId nameLabel{};
    SpriteId scoreLabel{};
    int score = 0;
    int respawnIn = 0;
    TICKWIRE_FIELDS(tank, camera, nameLabel, scoreLabel, score, respawnIn)
  };

  PerSeat<Player, 8> players{};
  SpriteId map{};
  SpriteId scoreboard{};
  SpriteId banner{};
  /// Ticks until the next round, after one was won.
  int interval = 0;
  TICKWIRE_FIELDS(players, map, scoreboard, banner, interval)
};

struct Tank {
  Seat seat{};
  SpriteId turret{};
  SpriteId healthBar{};
  int health = Tanks::fullHealth;
  /// In ticks.
  int reload = 0;
  int rapidFire = 0;
  TICKWIRE_FIELDS(seat, turret, healthBar, health, reload, rapidFire)
};

struct Pickup {
  enum class Kind : std::uint32_t { repair, rapidFire };

  Kind kind{};
  /// Ticks until it is back.
  int absence = 0;
  TICKWIRE_FIELDS(kind, absence)
};

struct Walls {};

/// Plays on what its seat can see.
Input tanksBot(const World& world, Seat seat);

void addTanksScoreboard(World& world, Tanks& tanks);
/// Ranks the players on it.
void showTanksScores(World& world, const Tanks& tanks);

}  // namespace tickwire::games
