#include <algorithm>

#include "collision/BroadPhase.hpp"
#include "collision/NarrowPhase.hpp"

namespace tickwire {
namespace {

/// Moves one sprite by its velocity, among these solids.
void advance(World& world, SpriteId id, std::span<const SpriteId> solids, Response response) {
  SpriteEdit mover = world.edit(id);
  // Each meeting ends the motion along one axis, so there are at most two.
  for (Vec2 way = mover->velocity; way != Vec2{};) {
    FirstHit first;
    for (const SpriteId solid : solids) {
      first.offer(solid, sweep({.box = mover->box(), .velocity = way, .mayLeave = true},
                               Body{world, solid}));
    }
    const Vec2 covered = wayAfter(way, first.time());
    mover->position += covered;
    const std::optional<Hit> hit = first.of(id);
    if (!hit) return;
    world.emit(*hit);
    way -= covered;
    if (response == Response::stop || hit->normal.x != 0) way.x = mover->velocity.x = 0;
    if (response == Response::stop || hit->normal.y != 0) way.y = mover->velocity.y = 0;
  }
}

}  // namespace

detail::Mask SolidCollisionVisitor::prepare(World& world) const {
  movers_.declare(world);
  solids_.declare(world);
  world.declare<SimplePhysicsComponent>();
  return Visitor::prepare(world);
}

void SolidCollisionVisitor::visitBatch(World& world, const Batch& batch) const {
  const detail::Mask moving =
      movers_.mask(world) | world.maskOf<SimplePhysicsComponent>() | batch.filter;
  const auto coverOf = [&](SpriteId id) {
    const Leg leg = motionAt(world.store(), id.index);
    return world.store().matches(id.index, moving) ? leg.cover() : leg.box;
  };
  auto& covers = world.scratch<Covers>(this);
  const detail::Mask solid = solids_.mask(world) | batch.filter;
  covers.start(world.store().mostMatches(moving) + world.store().mostMatches(solid));
  Batch{moving, 0, batch.end}.forEach(world, [&](SpriteId id) {
    world.edit(id)->position -= world.sprite(id).velocity;
    covers.add(id, coverOf(id), Role::first);
  });
  const std::size_t movers = covers.size();
  if (movers == 0) return;
  Batch{solid, 0, batch.end}.forEach(
      world, [&](SpriteId id) { covers.add(id, coverOf(id), Role::second); });

  std::size_t next = 0;
  std::vector<SpriteId> near;
  const auto advanceUpTo = [&](std::size_t end) {
    for (; next < end; ++next) {
      advance(world, covers[next], near, response_);
      near.clear();
    }
  };
  const auto narrow = [&](std::span<const Pair> pairs) {
    for (const Pair pair : pairs) {
      advanceUpTo(pair.first);
      if (covers[pair.second] != covers[next]) near.push_back(covers[pair.second]);
    }
  };
  covers.findPairs(std::cref(narrow));
  advanceUpTo(movers);
}

}  // namespace tickwire
