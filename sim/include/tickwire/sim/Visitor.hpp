#pragma once

#include <cstdint>
#include <span>

#include <tickwire/sim/Frame.hpp>
#include <tickwire/sim/World.hpp>

namespace tickwire {

/// What some viewers' camera takes in, with a margin so that nothing pops up at its edge.
struct Sight {
  Box box;
  Audience audience;
};

/// The sprites that a scene hands to a visitor in one call.
struct Batch {
  detail::Mask filter = 0;
  std::size_t begin = 0;
  std::size_t end = 0;
  /// The row at each place from `begin` to `end`. Empty if places are rows.
  std::span<const std::uint32_t> order{};
  /// For drawing. If there are any, a sprite is shown only to those who have it in sight.
  std::span<const Sight> sights{};

  /// Calls `visit(SpriteId)` in the scene's order.
  template <class Visit>
  void forEach(const World& world, Visit&& visit) const {
    const detail::SpriteStore& store = world.store();
    for (std::size_t place = begin; place < end; ++place) {
      if (order.empty()) place = store.nextMatch(place, end, filter);
      if (place == end) return;
      const std::size_t row = order.empty() ? place : order[place];
      if (store.matches(row, filter)) visit(store.idAt(row));
    }
  }
};

/// Behaviour. A visitor is constant: what it must remember goes in the World.
/// Most are easier to write as a SpriteVisitor.
class Visitor {
 public:
  virtual ~Visitor() = default;

  /// Declares the components that it uses. Returns the mask of the sprites that it wants.
  virtual detail::Mask prepare(World& world) const { return everySprite.mask(world); }
  /// A local visitor touches only the sprite at hand, so it may get any batches in any order.
  /// Any other gets all its sprites in one.
  virtual bool isLocal() const { return false; }
  /// Whether a viewer that predicts its own sprites runs it too, on those alone.
  virtual bool isPredicted() const { return false; }
  virtual void visitBatch(World& world, const Batch& batch) const = 0;
};

/// Builds the frame, or reads what earlier drawing visitors built. It gets one batch, by index.
class DrawingVisitor {
 public:
  virtual ~DrawingVisitor() = default;

  // Both are as a Visitor's.
  virtual detail::Mask prepare(World& world) const { return everySprite.mask(world); }
  virtual bool isPredicted() const { return false; }
  virtual void draw(const World& world, const Batch& batch, Frame& frame) const = 0;
};

/// Declares the group's components, and gives its mask.
inline detail::Mask prepareGroup(World& world, Group group) {
  group.declare(world);
  return group.mask(world);
}

}  // namespace tickwire
