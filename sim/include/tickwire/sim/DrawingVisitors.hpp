#pragma once

#include <tickwire/sim/Components.hpp>
#include <tickwire/sim/Visitor.hpp>

namespace tickwire {

/// Draws each sprite that has a SpriteGraphicsComponent where it stands.
class SimpleDrawingVisitor : public DrawingVisitor {
 public:
  detail::Mask prepare(World& world) const override;
  void draw(const World& world, const Batch& batch, Frame& frame) const override;
};

/// Draws sprites whose positions and sizes are in the units of a grid.
///
///     constexpr Grid board{.origin = {150, 150}, .cellSize = 100};
///     engine.addSprite({.position = {2, 0}, .size = {0.9, 0.9}}, SpriteGraphicsComponent{});
///     engine.addVisitor(GridDrawingVisitor{board});  // fills most of the third cell of the top
///     row
///
/// Give the game's Controls the same grid, and clicks come in its units too.
class GridDrawingVisitor : public DrawingVisitor {
 public:
  explicit GridDrawingVisitor(const Grid& grid) : grid_(grid) {}

  detail::Mask prepare(World& world) const override;
  void draw(const World& world, const Batch& batch, Frame& frame) const override;

 private:
  Grid grid_;
};

}  // namespace tickwire
