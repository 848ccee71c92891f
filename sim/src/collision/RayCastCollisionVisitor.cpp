#include <algorithm>
#include <array>

#include <tickwire/sim/AsSeatSaw.hpp>
#include <tickwire/sim/CollisionVisitors.hpp>
#include <tickwire/sim/detail/Owners.hpp>

#include "collision/Covers.hpp"
#include "collision/Escape.hpp"
#include "collision/Findings.hpp"
#include "collision/NarrowPhase.hpp"

namespace tickwire {
namespace {

constexpr std::string_view rayCastKind = "RayCastCollisionVisitor";

/// A sprite's way through one tick: it may meet a wall on each axis.
class Path {
 public:
  Path(const Leg& straight, const detail::SpriteStore& store, std::size_t row,
       const BounceBoundsVisitor& walls)
      : start_(positionAt(store, row)), legs_{straight} {
    const Box room = walls.room(sizeAt(store, row));
    std::array bounces{bounceOn(&Vec2::x, room), bounceOn(&Vec2::y, room)};
    if (bounces[1].time < bounces[0].time) std::swap(bounces[0], bounces[1]);
    for (const auto& [time, axis, shift] : bounces) {
      if (time >= wholeTick) return;
      Leg& next = legs_.at(count_) = legs_.at(count_ - 1);
      next.from = legs_.at(count_++ - 1).until = time;
      next.velocity.*axis = Fixed::saturate(fromTo(next.velocity.*axis, 0));
      next.box = moved(next.box, along(axis, shift));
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
    Axis axis;
    /// From the start to its mirror image in the wall.
    Distance shift;
  };

  Bounce bounceOn(Axis axis, const Box& room) const {
    const Fixed speed = legs_[0].velocity.*axis;
    if (speed == 0) return {wholeTick, axis, 0};
    const Distance toWall = fromTo(start_.*axis, (speed > 0 ? room.max : room.min).*axis);
    return {std::max(Time::toCover(toWall, speed.raw()), Time{}), axis, toWall * 2};
  }

  Vec2 start_;
  std::array<Leg, 3> legs_;
  std::size_t count_ = 1;
};

struct SweptMovers {
  /// Those that meet the past, and the rest.
  std::array<std::vector<SpriteId>, maxSeats> bySeat;
  std::vector<SpriteId> prompt;
  std::vector<Hit> hits;
};

/// Sweeps movers against the targets near them.
struct Sweeper {
  const detail::SpriteStore& store;
  const Colliders& colliders;
  detail::Mask movers;

  bool isScenery(SpriteId id) const {
    return !store.matches(id.index, movers) || colliders.hasTiles(id.index);
  }

  [[gnu::noinline]] std::optional<Escape> escapeFromScenery(const Leg& leg,
                                                            const Covers::Near& near) const {
    const auto scenery = [&](const Box& area, const TakePiece& take) {
      return near.any(area, [&](SpriteId id) {
        return isScenery(id) && colliders.bodyAt(id.index).anyOverlap(area, take);
      });
    };
    return escapeFrom(leg.box, scenery, wayBetween(leg.velocity, {}));
  }

  std::optional<Contact> sweep(const Leg& leg, const Covers::Near& near) const {
    const Body mover = colliders.bodyAt(near.covers[near.mover].index);
    FirstContact first{leg, mover};
    for (const Place target : near.targets) {
      const SpriteId id = near.covers[target];
      const Body body = colliders.bodyAt(id.index);
      // Scenery is one solid, and each mover another. No later target can come before this one.
      if (leg.from == Time{} && body.box.overlaps(leg.box) && !isScenery(id) && mover.isPlain &&
          body.isPlain)
        return Contact{.time = {}, .normal = escapeFrom(leg.box, body.box).normal, .target = id};
      first.offer(id, body, velocityAt(store, id.index));
      if (first.startsInside()) break;
    }
    if (const std::optional<SpriteId> around = first.around()) {
      if (const std::optional<Escape> out = escapeFromScenery(leg, near))
        return Contact{.time = {}, .normal = out->normal, .target = *around};
    }
    return first.find();
  }
};

}  // namespace

std::vector<Hit> RayCastCollisionVisitor::getHits(const World& world) {
  return foundByAny<Hit>(world, rayCastKind);
}

std::vector<Hit> RayCastCollisionVisitor::getHits(const World& world, Group movers, Group targets) {
  return foundBy<Hit>(world, {rayCastKind, movers.mask(world), targets.mask(world)});
}

detail::Mask RayCastCollisionVisitor::prepare(World& world) const {
  movers_.declare(world);
  targets_.declare(world);
  return Visitor::prepare(world);
}

RayCastCollisionVisitor RayCastCollisionVisitor::asOwnerSaw() const {
  RayCastCollisionVisitor compensated = *this;
  compensated.isAsOwnerSaw_ = true;
  return compensated;
}

void RayCastCollisionVisitor::visitBatch(World& world, const Batch& batch) const {
  const Finder finder{rayCastKind, movers_.mask(world), targets_.mask(world)};
  auto& [moversBySeat, promptMovers, hits] = world.scratch<SweptMovers>(this);
  for (auto& movers : moversBySeat) movers.clear();
  promptMovers.clear();
  hits.clear();

  const detail::Owners owners{world};
  Batch{finder.first | batch.filter, 0, batch.end}.forEach(world, [&](SpriteId id) {
    const std::optional<Seat> owner = isAsOwnerSaw_ ? owners.of(id.index) : std::nullopt;
    (owner && world.input(*owner).lag > 0 ? moversBySeat[owner->index] : promptMovers)
        .push_back(id);
  });
  sweep(world, promptMovers, batch.filter, hits);
  for (Seat seat; seat.index < maxSeats; ++seat.index) {
    if (moversBySeat[seat.index].empty()) continue;
    const AsSeatSaw past{world, seat};
    sweep(world, moversBySeat[seat.index], batch.filter, hits);
  }
  if (isAsOwnerSaw_) std::ranges::sort(hits, {}, &Hit::mover);

  auto findings = Findings<Hit>::open(world, finder);
  for (const Hit& hit : hits) world.emit(hit);
  findings.close(world);
}

void RayCastCollisionVisitor::sweep(World& world, std::span<const SpriteId> movers,
                                    detail::Mask filter, std::vector<Hit>& hits) const {
  if (movers.empty()) return;
  const detail::SpriteStore& store = world.store();
  const Colliders colliders{world};
  const detail::Mask targeted = targets_.mask(world) | filter;

  const auto straightLeg = [&](SpriteId id) {
    return Leg{colliders.boxAt(id.index), velocityAt(store, id.index)};
  };
  auto& covers = world.scratch<Covers>(this);
  covers.start(movers.size() + store.mostMatches(targeted));
  for (const SpriteId id : movers) {
    const Leg leg = straightLeg(id);
    if (colliders.isUnfitToMove(id.index, leg.velocity)) continue;
    covers.addMover(id, walls_ ? Path{leg, store, id.index, *walls_}.cover() : leg.cover());
  }
  if (covers.movers() == 0) return;
  covers.addTargets(store, colliders, targeted);
  covers.stretchTargets([&](SpriteId id) { return velocityAt(store, id.index); });

  const Sweeper sweeper{store, colliders, movers_.mask(world) | filter};
  const auto sweepMover = [&](const Covers::Near& near) {
    if (near.targets.empty()) return;
    const SpriteId mover = covers[near.mover];
    const Leg straight = straightLeg(mover);
    const auto meets = [&](const Leg& leg) {
      const std::optional<Contact> contact = sweeper.sweep(leg, near);
      if (!contact) return false;
      const Vec2 start =
          moved(positionAt(store, mover.index), wayBetween(straight.box.min, leg.box.min));
      hits.push_back(contact->toHit(mover, moved(start, wayAfter(leg.velocity, contact->time))));
      return true;
    };
    if (!walls_) {
      meets(straight);
      return;
    }
    const Path path{straight, store, mover.index, *walls_};
    for (const Leg& leg : path.legs()) {
      if (meets(leg)) return;
    }
  };
  covers.forEachMover(std::cref(sweepMover));
}

}  // namespace tickwire
