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
  Path(const Leg& straight, const std::optional<BounceBoundsVisitor>& walls) {
    legs_[0] = straight;
    if (!walls) return;
    const Box room = walls->room(straight.box.size());
    std::array bounces{bounceOn(&Vec2::x, straight, room), bounceOn(&Vec2::y, straight, room)};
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

  static Bounce bounceOn(Fixed Vec2::* axis, const Leg& straight, const Box& room) {
    const Fixed speed = straight.velocity.*axis;
    if (speed == 0) return {wholeTick, axis, 0};
    const Fixed toWall = (speed > 0 ? room.max : room.min).*axis - straight.box.center().*axis;
    return {std::max<Time>(timeToCover(toWall.raw(), speed.raw()), 0), axis, toWall * 2};
  }

  std::array<Leg, 3> legs_;
  std::size_t count_ = 1;
};

/// Marks those of the rows from `begin` on that match and overlap `area`. True if any do.
bool markOverlaps(const detail::SpriteStore& store, std::size_t begin, detail::Mask filter,
                  const Box area, std::span<Word> marks) {
  return detail::vectorised([=, &store] {
    Word any = 0;
    for (std::size_t i = 0; i < marks.size(); ++i) {
      const Box box = boxAt(store, begin + i);
      any |= marks[i] = Word{store.matches(begin + i, filter)} & Word{area.min.x < box.max.x} &
                        Word{box.min.x < area.max.x} & Word{area.min.y < box.max.y} &
                        Word{box.min.y < area.max.y};
    }
    return any != 0;
  });
}

/// What a leg has covered by `time`, with a margin for rounding.
Box coverUntil(const Leg& leg, Time time) {
  constexpr Vec2 margin{1, 1};
  const Box whole = leg.cover();
  const Box part = Leg{leg.box, wayAfter(leg.velocity, time)}.cover();
  const Box wide{part.min - margin, part.max + margin};
  return {{max(whole.min.x, wide.min.x), max(whole.min.y, wide.min.y)},
          {min(whole.max.x, wide.max.x), min(whole.max.y, wide.max.y)}};
}

}  // namespace

std::optional<Hit> RayCastCollisionVisitor::castBox(const World& world, const Box& box, Vec2 way,
                                                    Group targets, SpriteId except) {
  const Leg leg{box, way};
  const detail::SpriteStore& store = world.store();
  const detail::Mask filter = targets.mask(world);
  Box cover = leg.cover();
  FirstHit first;
  std::array<Word, 128> near;
  for (std::size_t begin = 0;
       (begin = store.nextMatch(begin, store.rows(), filter)) < store.rows();) {
    const std::span<Word> block =
        std::span{near}.first(std::min(near.size(), store.rows() - begin));
    const bool any = markOverlaps(store, begin, filter, cover, block);
    for (std::size_t i = 0; any && i < block.size(); ++i) {
      if (block[i] == 0 || store.idAt(begin + i) == except) continue;
      const SpriteId id = store.idAt(begin + i);
      first.offer(id, sweep(leg, Body{world, id}));
    }
    // What lies beyond the first hit so far cannot come before it.
    if (any) cover = coverUntil(leg, first.time());
    begin += block.size();
  }
  return first.of({});
}

detail::Mask RayCastCollisionVisitor::prepare(World& world) const {
  movers_.declare(world);
  targets_.declare(world);
  return Visitor::prepare(world);
}

void RayCastCollisionVisitor::visitBatch(World& world, const Batch& batch) const {
  const detail::SpriteStore& store = world.store();
  auto& covers = world.scratch<Covers>(this);
  const detail::Mask moving = movers_.mask(world) | batch.filter;
  const detail::Mask targeted = targets_.mask(world) | batch.filter;
  covers.start(store.mostMatches(moving) + store.mostMatches(targeted));
  Batch{moving, 0, batch.end}.forEach(world, [&](SpriteId id) {
    covers.add(id, Path{motionAt(store, id.index), walls_}.cover(), Role::first);
  });
  if (covers.size() == 0) return;
  Batch{targeted, 0, batch.end}.forEach(
      world, [&](SpriteId id) { covers.add(id, motionAt(store, id.index).cover(), Role::second); });

  SpriteId mover;
  std::optional<Path> path;
  FirstHit first;
  const auto finishMover = [&] {
    if (const auto hit = std::exchange(first, {}).of(mover)) world.emit(*hit);
  };
  const auto narrow = [&](std::span<const Pair> pairs) {
    for (const Pair pair : pairs) {
      const SpriteId id = covers[pair.second];
      if (covers[pair.first] == id) continue;
      if (covers[pair.first] != mover) {
        finishMover();
        mover = covers[pair.first];
        path.emplace(motionAt(store, mover.index), walls_);
      }
      const Vec2 velocity = motionAt(store, id.index).velocity;
      for (const Leg& leg : path->legs()) first.offer(id, sweep(leg, Body{world, id}, velocity));
    }
  };
  covers.findPairs(std::cref(narrow));
  finishMover();
}

}  // namespace tickwire
