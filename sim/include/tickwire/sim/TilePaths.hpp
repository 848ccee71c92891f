#pragma once

#include <functional>
#include <optional>
#include <vector>

#include <tickwire/sim/Components.hpp>
#include <tickwire/sim/SpriteVisitor.hpp>
#include <tickwire/sim/TileMap.hpp>

// Getting about on a tile map: finding a way, and walking from cell to cell.
namespace tickwire {

struct TilePathRules {
  static constexpr int maxCost = 1'000'000;

  /// What it costs to enter a cell of the map, from 1 to maxCost, or 0 if it cannot be entered.
  /// Unless this is set, an open tile costs 1. It is asked once for a cell.
  std::function<int(GridCell)> cost{};
  /// A diagonal step costs 1.4 times as much, and needs both cells beside it to be free.
  bool diagonals = false;
  /// It gives up on ways that cost more.
  std::optional<int> limit{};
};

/// The cells to step on, without the start. So it is empty if the start is the goal.
using TilePath = std::vector<GridCell>;

/// A cheapest way, if there is any. The start need not be open, and off the map no way starts or
/// ends. It takes time for the cells that it searches, not for the map.
///
///     const auto path = findPath(world.tiles(map), grid.cellOf(position), exit);
std::optional<TilePath> findPath(const TileMap& map, GridCell from, GridCell to,
                                 const TilePathRules& rules = {});
/// The same, to the nearest cell that is a goal.
std::optional<TilePath> findPath(const TileMap& map, GridCell from,
                                 const std::function<bool(GridCell)>& isGoal,
                                 const TilePathRules& rules = {});

/// The sprite walks along the rows and columns of a map, through the middles of open tiles.
/// It takes the place of a SimplePhysicsComponent, with which the sprite would move twice.
struct TileWalkerComponent {
  using Slot = PhysicsSlot;
  SpriteId map{};
  /// Units a tick.
  Fixed speed = 1;
  /// Where it wants to go, by the signs. With both, it turns wherever it can.
  GridCell heading{};
  /// Its last step: one of gridSides.
  GridCell facing{0, 1};
  TICKWIRE_FIELDS(map, speed, heading, facing)
};

/// Moves each walker, and sets its velocity to the step that it took. One that turns a little early
/// or late is led round the corner. It may leave a tile that has turned solid under it.
class TileWalkVisitor : public SpriteVisitor<TileWalkVisitor> {
 public:
  bool isPredicted() const override { return true; }
  void visit(Sprite& sprite, TileWalkerComponent& walker, World& world) const;
};

}  // namespace tickwire
