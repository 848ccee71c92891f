#pragma once

#include <tickwire/sim/Components.hpp>
#include <tickwire/sim/Presentation.hpp>
#include <tickwire/sim/SpriteVisitor.hpp>

namespace tickwire {

/// Draws each sprite that has a SpriteGraphicsComponent where it stands.
class SimpleDrawingVisitor : public DrawingVisitor {
 public:
  detail::Mask prepare(World& world) const override;
  bool isPredicted() const override { return true; }
  void draw(const World& world, const Batch& batch, Frame& frame) const override;
};

/// Draws sprites whose positions and sizes are in the units of a grid.
///
///     constexpr Grid board{.origin = {150, 150}, .cellSize = 100};
///     engine.addSprite({.position = {2, 0}, .size = {0.9, 0.9}}, SpriteGraphicsComponent{});
///     engine.addVisitor(GridDrawingVisitor{board});  // it fills most of the top row's third cell
///
/// Give the game's Controls the same grid, and clicks come in its units too.
class GridDrawingVisitor : public DrawingVisitor {
 public:
  explicit GridDrawingVisitor(const Grid& grid) : grid_(grid) {}

  detail::Mask prepare(World& world) const override;
  bool isPredicted() const override { return true; }
  void draw(const World& world, const Batch& batch, Frame& frame) const override;

 private:
  Grid grid_;
};

/// Shows `count` cells of the sprite's sheet in turn, from `first` on.
struct AnimationComponent {
  std::uint32_t first = 0;
  std::uint32_t count = 1;
  std::uint32_t ticksEach = 1;
  /// Otherwise the sprite is removed after its last cell.
  bool loops = true;
  std::uint32_t age = 0;
  TICKWIRE_FIELDS(first, count, ticksEach, loops, age)
};

class AnimationVisitor : public SpriteVisitor<AnimationVisitor> {
 public:
  bool isPredicted() const override { return true; }
  void visit(Sprite& sprite, AnimationComponent& animation, SpriteId id, World& world) const;
};

}  // namespace tickwire
