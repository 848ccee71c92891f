#pragma once

#include "collision/Colliders.hpp"
#include "collision/Covers.hpp"
#include "collision/Escape.hpp"

namespace tickwire {

/// The step that a sprite took in this tick, before any solid had a say.
struct Stride {
  SpriteId id;
  Vec2 start;
  Vec2 step;
};

/// What a round of a SolidCollisionVisitor works on, with each sprite where the store has it.
struct Solids {
  /// One that rests has physics, and may have moved over a mover before it stopped.
  enum class Kind { fixed, resting, moving, mover };
  static constexpr std::array kinds{Kind::fixed, Kind::resting, Kind::moving, Kind::mover};

  World& world;
  Colliders colliders;
  detail::Mask moverMask;
  detail::Mask solidMask;
  /// The movers that are solids have the first round. In the second they are moving solids.
  bool moversAreSolid;
  /// Both by index.
  std::vector<Stride>& movers;
  /// The solids that move and are not movers. Nothing stops them.
  std::vector<Stride>& moving;

  /// Where a sprite is in one of those lists, or would be.
  static std::size_t placeIn(const std::vector<Stride>& strides, SpriteId id) {
    return static_cast<std::size_t>(std::ranges::lower_bound(strides, id, {}, &Stride::id) -
                                    strides.begin());
  }
  bool isInRound(SpriteId id) const {
    return world.store().matches(id.index, moverMask) &&
           world.store().matches(id.index, solidMask) == moversAreSolid;
  }
  bool isMover(SpriteId id) const { return isInRound(id) && !colliders.hasTiles(id.index); }
  Kind kindOf(SpriteId id) const {
    if (isMover(id)) return Kind::mover;
    if (std::ranges::binary_search(moving, id, {}, &Stride::id)) return Kind::moving;
    return world.has<SimplePhysicsComponent>(id) ? Kind::resting : Kind::fixed;
  }
  Body bodyOf(SpriteId id) const {
    return isMover(id) ? Body{thickened(colliders.boxAt(id.index))} : colliders.bodyAt(id.index);
  }
  Vec2 positionOf(SpriteId id) const { return positionAt(world.store(), id.index); }
  void place(SpriteId id, Vec2 position) const {
    world.store().columns.write(position, id.index, detail::SpriteStore::x);
  }

  /// A mover has a footingOf for each kind of solid, so that what buries it cannot take it through
  /// a wall.
  std::optional<Box> footingAmong(const Covers::Near& near, Kind kind) const {
    const auto solid = [&](const Box& area, const auto& take) {
      return near.any(area, [&](SpriteId id) {
        return kindOf(id) == kind && bodyOf(id).anyOverlap(area, take);
      });
    };
    const Stride& mover = movers[near.mover];
    const Box box = bodyOf(mover.id).box;
    if (!solid(box, [](const Box& /*piece*/) { return true; })) return box;
    return footingOf(box, solid, mover.step);
  }
};

}  // namespace tickwire
