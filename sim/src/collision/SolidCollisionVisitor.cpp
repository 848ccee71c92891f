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
    const Sprite sprite = world.sprite(id);
    return world.store().matches(id.index, moving) ? Leg{sprite.box(), sprite.velocity}.cover()
                                                   : sprite.box();
  };
  std::vector<Candidate> candidates;
  Batch{moving, 0, batch.end}.forEach(world, [&](SpriteId id) {
    world.edit(id)->position -= world.sprite(id).velocity;
    candidates.push_back({.box = coverOf(id), .id = id, .first = true});
  });
  const std::size_t movers = candidates.size();
  Batch{solids_.mask(world) | batch.filter, 0, batch.end}.forEach(world, [&](SpriteId id) {
    candidates.push_back({.box = coverOf(id), .id = id, .second = true});
  });

  std::size_t next = 0;
  std::vector<SpriteId> near;
  const auto advanceUpTo = [&](std::size_t end) {
    for (; next < end; ++next) {
      advance(world, candidates[next].id, near, response_);
      near.clear();
    }
  };
  findPairs(candidates, [&](std::span<const Pair> pairs) {
    for (const Pair pair : pairs) {
      advanceUpTo(pair.first);
      if (candidates[pair.second].id != candidates[next].id)
        near.push_back(candidates[pair.second].id);
    }
  });
  advanceUpTo(movers);
}

}  // namespace tickwire
