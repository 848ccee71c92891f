#include <algorithm>
#include <array>

#include <tickwire/sim/CollisionVisitors.hpp>

#include "collision/BroadPhase.hpp"
#include "collision/NarrowPhase.hpp"

namespace tickwire {
namespace {

/// A sprite's way through one tick: it may meet a wall on each axis.
class Path {
 public:
  Path(const Sprite& sprite, const std::optional<BounceBoundsVisitor>& walls) {
    legs_[0] = {sprite.box(), sprite.velocity};
    if (!walls) return;
    const Box room = walls->room(sprite.size);
    std::array bounces{bounceOn(&Vec2::x, sprite, room), bounceOn(&Vec2::y, sprite, room)};
    if (bounces[1].time < bounces[0].time) std::swap(bounces[0], bounces[1]);
    for (const auto& [time, axis, shift] : bounces) {
      if (time >= wholeTick) return;
      Leg& next = legs_.at(count_) = legs_.at(count_ - 1);
      next.from = legs_.at(count_++ - 1).until = time;
      next.velocity.*axis = -(next.velocity.*axis);
      next.box.min.*axis += shift;
      next.box.max.*axis += shift;
    }
  }

  std::span<const Leg> legs() const { return std::span{legs_}.first(count_); }

  Box cover() const {
    Box all = legs_[0].box;
    for (const Leg& leg : legs()) all = joined(all, leg.cover());
    return all;
  }

 private:
  struct Bounce {
    Time time;
    Fixed Vec2::* axis;
    /// From the start to its mirror image in the wall.
    Fixed shift;
  };

  static Bounce bounceOn(Fixed Vec2::* axis, const Sprite& sprite, const Box& room) {
    const Fixed speed = sprite.velocity.*axis;
    if (speed == 0) return {wholeTick, axis, 0};
    const Fixed toWall = (speed > 0 ? room.max : room.min).*axis - sprite.position.*axis;
    return {std::max<Time>(timeToCover(toWall.raw(), speed.raw()), 0), axis, toWall * 2};
  }

  std::array<Leg, 3> legs_;
  std::size_t count_ = 1;
};

}  // namespace

std::optional<Hit> RayCastCollisionVisitor::castBox(const World& world, const Box& box, Vec2 way,
                                                    Group targets, SpriteId except) {
  const Leg leg{box, way};
  const Box cover = leg.cover();
  FirstHit first;
  Batch{targets.mask(world), 0, world.store().rows()}.forEach(world, [&](SpriteId id) {
    if (id != except && cover.overlaps(boxAt(world.store(), id.index)))
      first.offer(id, sweep(leg, Body{world, id}));
  });
  return first.of({});
}

detail::Mask RayCastCollisionVisitor::prepare(World& world) const {
  movers_.declare(world);
  targets_.declare(world);
  return Visitor::prepare(world);
}

void RayCastCollisionVisitor::visitBatch(World& world, const Batch& batch) const {
  std::vector<Candidate> candidates;
  candidates.reserve(batch.end);
  Batch{movers_.mask(world) | batch.filter, 0, batch.end}.forEach(world, [&](SpriteId id) {
    candidates.push_back({.box = Path{world.sprite(id), walls_}.cover(), .id = id, .first = true});
  });
  std::vector<FirstHit> hits(candidates.size());
  Batch{targets_.mask(world) | batch.filter, 0, batch.end}.forEach(world, [&](SpriteId id) {
    candidates.push_back({.box = Leg{world.sprite(id).box(), world.sprite(id).velocity}.cover(),
                          .id = id,
                          .second = true});
  });

  const auto narrow = [&](std::span<const Pair> pairs) {
    for (const Pair pair : pairs) {
      const SpriteId mover = candidates[pair.first].id;
      const SpriteId id = candidates[pair.second].id;
      if (mover == id) continue;
      const Body target{world, id};
      const Path path{world.sprite(mover), walls_};
      for (const Leg& leg : path.legs())
        hits[pair.first].offer(id, sweep(leg, target, world.sprite(id).velocity));
    }
  };
  findPairs(candidates, std::cref(narrow));
  for (std::size_t mover = 0; mover < hits.size(); ++mover) {
    if (const auto hit = hits[mover].of(candidates[mover].id)) world.emit(*hit);
  }
}

}  // namespace tickwire
