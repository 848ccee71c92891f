#include <algorithm>
#include <array>

#include <tickwire/sim/CollisionVisitors.hpp>

#include "collision/BroadPhase.hpp"

namespace tickwire {
namespace {

/// A share of the tick. Finer than Fixed, so that a long ray still stops within a hair of its
/// target.
using Time = std::int64_t;
constexpr int timeBits = 28;
constexpr Time wholeTick = Time{1} << timeBits;

Time timeToCover(std::int64_t distance, std::int64_t speed) { return distance * wholeTick / speed; }

Vec2 wayAfter(Vec2 velocity, Time time) {
  return {Fixed::saturate(velocity.x.raw() * time / wholeTick),
          Fixed::saturate(velocity.y.raw() * time / wholeTick)};
}

Box moved(const Box& box, Vec2 way) { return {box.min + way, box.max + way}; }

/// A box in straight motion during part of the tick. `box` is where that line has it at time 0.
struct Leg {
  Box box;
  Vec2 velocity;
  Time from = 0;
  Time until = wholeTick;
};

struct Contact {
  Time time = wholeTick;
  Vec2 point;
  Vec2 normal;
};

std::optional<Contact> sweep(const Leg& leg, const Box& target, Vec2 targetVelocity) {
  Time enter = leg.from - 1;
  Time leave = leg.until;
  Vec2 normal;
  for (const auto axis : {&Vec2::x, &Vec2::y}) {
    const auto raw = [&](Vec2 v) { return std::int64_t{(v.*axis).raw()}; };
    const std::int64_t speed = raw(leg.velocity) - raw(targetVelocity);
    const std::int64_t near = raw(target.min) - raw(leg.box.max);
    const std::int64_t far = raw(target.max) - raw(leg.box.min);
    if (speed == 0) {
      if (near >= 0 || far <= 0) return {};
      continue;
    }
    const Time entry = timeToCover(speed > 0 ? near : far, speed);
    if (entry > enter) {
      enter = entry;
      normal = {};
      normal.*axis = speed > 0 ? -1 : 1;
    }
    leave = std::min(leave, timeToCover(speed > 0 ? far : near, speed));
  }
  const Time time = std::max(enter, leg.from);
  if (time >= leave) return {};
  const Box there = moved(leg.box, wayAfter(leg.velocity, time));
  if (enter < leg.from)
    normal = escapeFrom(there, moved(target, wayAfter(targetVelocity, time))).normal;
  return Contact{time, there.center(), normal};
}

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
    for (const Leg& leg : legs()) {
      for (const Box& box : {leg.box, moved(leg.box, leg.velocity)}) {
        all = {{min(all.min.x, box.min.x), min(all.min.y, box.min.y)},
               {max(all.max.x, box.max.x), max(all.max.y, box.max.y)}};
      }
    }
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

/// Keeps the earliest of the contacts offered; of equals, the first.
class FirstHit {
 public:
  void offer(SpriteId target, const std::optional<Contact>& contact) {
    if (!contact || contact->time >= contact_.time) return;
    target_ = target;
    contact_ = *contact;
  }

  std::optional<Hit> of(SpriteId mover) const {
    if (contact_.time == wholeTick) return {};
    return Hit{mover, target_, Fixed::saturate(contact_.time >> (timeBits - Fixed::fractionBits)),
               contact_.point, contact_.normal};
  }

 private:
  SpriteId target_;
  Contact contact_;
};

}  // namespace

std::optional<Hit> RayCastCollisionVisitor::castBox(const World& world, const Box& box, Vec2 way,
                                                    Group targets, SpriteId except) {
  const detail::SpriteStore& store = world.store();
  const Box cover =
      Path{{.position = box.center(), .velocity = way, .size = box.size()}, {}}.cover();
  FirstHit first;
  Batch{targets.mask(world), 0, store.rows()}.forEach(world, [&](SpriteId id) {
    const Box target = boxAt(store, id.index);
    if (id != except && cover.overlaps(target)) first.offer(id, sweep({box, way}, target, {}));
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
    candidates.push_back({.box = Path{world.sprite(id), {}}.cover(), .id = id, .second = true});
  });

  const auto narrow = [&](std::span<const Pair> pairs) {
    for (const Pair pair : pairs) {
      const SpriteId mover = candidates[pair.first].id;
      const SpriteId id = candidates[pair.second].id;
      if (mover == id) continue;
      const Sprite target = world.sprite(id);
      const Path path{world.sprite(mover), walls_};
      for (const Leg& leg : path.legs())
        hits[pair.first].offer(id, sweep(leg, target.box(), target.velocity));
    }
  };
  findPairs(candidates, std::cref(narrow));
  for (std::size_t mover = 0; mover < hits.size(); ++mover) {
    if (const auto hit = hits[mover].of(candidates[mover].id)) world.emit(*hit);
  }
}

}  // namespace tickwire
