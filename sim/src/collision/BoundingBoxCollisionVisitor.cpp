#include <tickwire/sim/CollisionVisitors.hpp>

#include "collision/BroadPhase.hpp"
#include "collision/NarrowPhase.hpp"

namespace tickwire {

void BoundingBoxCollisionVisitor::setWatched(World& world, SpriteId id, bool watched) {
  if (watched) {
    world.set(id, Watched{});
  } else {
    world.unset<Watched>(id);
  }
}

detail::Mask BoundingBoxCollisionVisitor::prepare(World& world) const {
  first_.declare(world);
  second_.declare(world);
  return Visitor::prepare(world);
}

void BoundingBoxCollisionVisitor::visitBatch(World& world, const Batch& batch) const {
  const detail::SpriteStore& store = world.store();
  const detail::Mask firsts = first_.mask(world) | batch.filter;
  const detail::Mask seconds = second_.mask(world) | batch.filter;
  std::vector<Candidate> candidates;
  candidates.reserve(store.rows());
  for (std::size_t row = 0; row < store.rows(); ++row) {
    const bool first = store.matches(row, firsts);
    const bool second = store.matches(row, seconds);
    if (first || second) candidates.push_back({boxAt(store, row), store.idAt(row), first, second});
  }

  const auto bodyOf = [&](const Candidate& each) {
    return Body{each.box, tilesOf(world, each.id)};
  };
  const auto report = [&](std::span<const Pair> pairs) {
    for (const Pair pair : pairs) {
      const Candidate& first = candidates[pair.first];
      const Candidate& second = candidates[pair.second];
      const std::optional<Escape> escape = overlap(bodyOf(first), bodyOf(second));
      if (!escape) continue;
      const Collision collision{first.id, second.id, escape->normal, escape->depth};
      if (handler_) {
        handler_(world, collision);
      } else {
        world.emit(collision);
      }
    }
  };
  findPairs(candidates, std::cref(report));
}

}  // namespace tickwire
