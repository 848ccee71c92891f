#pragma once

#include <tickwire/sim/Game.hpp>

namespace tickwire::games {

struct Blast {
  static constexpr int second = 60;
  static constexpr int columns = 15;
  static constexpr int rows = 13;
  static constexpr Grid grid{.origin = {24, 80}, .cellSize = 48};
  static constexpr Vec2 middle = grid.centerOf({columns / 2, rows / 2});
  static constexpr int fuseTicks = 5 * second / 2;
  static constexpr int flameCells = 6;
  static constexpr int flameTicks = 5 * flameCells;
  /// When the time is up, a wall falls this often.
  static constexpr int fallTicks = 12;

  /// The cells of the sheet of tiles. A bomb's shadow is solid, so that it bars the way.
  enum Tile { grass, clover, moreBombs, moreReach, moreSpeed, wall, crate, embers, shadow };
  enum Layer { tileLayer, bombLayer, flameLayer, bomberLayer, shadeLayer, textLayer };
  enum class Phase { waiting, countdown, fight, over };

  struct Player {
    /// Stale while it is out of the round.
    SpriteId bomber{};
    SpriteId badge{};
    SpriteId scoreLabel{};
    int score = 0;
    bool isBot = false;
    TICKWIRE_FIELDS(bomber, badge, scoreLabel, score, isBot)
  };

  Phase phase = Phase::over;
  /// Ticks until the phase ends. In a fight it goes on below zero, as the walls fall.
  int clock = 1;
  PerSeat<Player, 4> players{};
  /// Two layers of tiles.
  SpriteId maze{};
  SpriteId gifts{};
  SpriteId clockLabel{};
  SpriteId banner{};
  SpriteId bannerShade{};
  TICKWIRE_FIELDS(phase, clock, players, maze, gifts, clockLabel, banner, bannerShade)

  /// Where the walls fall, in turn: a spiral from the edge inward.
  static std::span<const GridCell> falls();
  /// The cells that fire reaches on one side. A wall stops it, and anything else solid is its last.
  static std::vector<GridCell> arm(const TileMap& tiles, GridCell from, GridCell side, int reach);
};

struct Bomber {
  Seat seat{};
  int bombs = 1;
  int reach = 2;
  TICKWIRE_FIELDS(seat, bombs, reach)
};

struct Bomb {
  Seat owner{};
  int reach = 2;
  int fuse = Blast::fuseTicks;
  TICKWIRE_FIELDS(owner, reach, fuse)
};

struct Flame {};

bool hasBombLeft(const World& world, const Bomber& bomber);
Input blastBot(const World& world, Seat seat);
void addBlastArt(GameEngine& engine);
void addBlastMaze(GameEngine& engine);

// The scores, the clock, the banner and the bombers' poses.

void addBlastDisplay(World& world);
void announceInBlast(World& world, std::string_view text, Color color = Color::white);
void showBlast(World& world, int target);

}  // namespace tickwire::games
