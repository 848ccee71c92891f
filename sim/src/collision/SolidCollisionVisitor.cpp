#include <algorithm>
#include <numeric>

#include "collision/Findings.hpp"
#include "collision/NarrowPhase.hpp"
#include "collision/Pushing.hpp"
#include "collision/Starts.hpp"

namespace tickwire {
namespace {

constexpr std::string_view solidKind = "SolidCollisionVisitor";

struct SolidScratch {
  /// For each round.
  std::array<Covers, 2> covers;
  std::vector<Stride> movers, moving;
  std::vector<Hit> hits;
  std::vector<Crush> crushes;
};

/// Takes a mover's own step, among solids that stay where they are.
class Walk {
 public:
  Walk(const Solids& solids, const Covers::Near& near)
      : solids_(solids),
        near_(near),
        id_(solids.movers[near.mover].id),
        way_(solids.movers[near.mover].step) {}

  void run(Response response, const Pushed& pushed, std::vector<Hit>& hits) {
    if (way_ == Vec2{} || !findFootings()) return;
    // Each meeting ends the motion along one axis, so there are at most two.
    while (way_ != Vec2{}) {
      const std::optional<Contact> contact = firstContact();
      advance(contact ? wayAfter(way_, contact->time) : way_);
      if (!contact) return;
      const Hit hit = contact->toHit(id_, solids_.positionOf(id_));
      const std::optional<Hit>& push = pushed.hits[hit.normal.x != 0 ? 0 : 1];
      if (!push || push->normal != hit.normal) hits.push_back(hit);
      lose(response, hit.normal);
    }
  }

 private:
  bool findFootings() {
    const Box box = solids_.bodyOf(id_).box;
    footings_.fill(box);
    if (!near_.any(box, [&](SpriteId id) { return solids_.bodyOf(id).overlaps(box); })) return true;
    for (const Solids::Kind kind : Solids::kinds) {
      const std::optional<Box> footing = solids_.footingAmong(near_, kind);
      if (!footing) return false;
      footings_[static_cast<std::size_t>(kind)] = *footing;
    }
    return true;
  }

  std::optional<Contact> firstContact() const {
    const Box all = std::accumulate(footings_.begin(), footings_.end(), footings_[0], joined);
    std::optional<Contact> first;
    // A footing has an area, so that no two solids stop it that each would let it pass.
    near_.any(Leg{all, way_}.cover(), [&](SpriteId id) {
      FirstContact sweep{{footings_[static_cast<std::size_t>(solids_.kindOf(id))], way_}};
      sweep.offer(id, solids_.bodyOf(id));
      const std::optional<Contact> contact = sweep.find();
      if (contact && (!first || contact->precedes(*first))) first = contact;
      return false;
    });
    return first;
  }

  void advance(Vec2 part) {
    solids_.place(id_, moved(solids_.positionOf(id_), part));
    for (Box& footing : footings_) footing = moved(footing, part);
    way_ = wayBetween(part, way_);
  }

  void lose(Response response, Vec2 normal) {
    SpriteEdit mover = solids_.world.edit(id_);
    for (const Axis axis : bothAxes) {
      if (response == Response::slide && normal.*axis == 0) continue;
      way_.*axis = 0;
      if (response == Response::stop || sign(mover->velocity.*axis) != sign(normal.*axis))
        mover->velocity.*axis = 0;
    }
  }

  const Solids& solids_;
  const Covers::Near& near_;
  SpriteId id_;
  Vec2 way_;
  /// By Solids::Kind.
  std::array<Box, Solids::kinds.size()> footings_;
};

/// Lists the steps and what they cover, and takes the movers back to their starts.
void listStrides(const Solids& solids, Covers& covers, std::size_t rows) {
  const detail::SpriteStore& store = solids.world.store();
  solids.movers.clear();
  solids.moving.clear();
  if (store.mostMatches(solids.moverMask) == 0) return;

  Starts& starts = Starts::of(solids.world);
  const auto strideOf = [&](SpriteId id) {
    const Vec2 start = starts.at(store, id.index);
    return Stride{id, start, wayBetween(start, positionAt(store, id.index))};
  };
  Batch{solids.moverMask, 0, rows}.forEach(solids.world, [&](SpriteId id) {
    if (!solids.isInRound(id)) return;
    const Stride stride = strideOf(id);
    if (solids.colliders.isUnfitToMove(id.index, stride.step)) return;
    starts.claim(id.index);
    solids.movers.push_back(stride);
  });
  if (solids.movers.empty()) return;

  covers.start(solids.movers.size() + store.mostMatches(solids.solidMask));
  for (const auto& [id, start, step] : solids.movers) {
    // A hair wider, as it and the movers that it meets may be thickened.
    covers.addMover(
        id, grown(Leg{solids.colliders.boxAt(id.index), wayBetween(step, {})}.cover(), 1, 1));
  }
  covers.addTargets(store, solids.colliders, solids.solidMask);
  std::size_t nextMoved = starts.nextMoved(store, 0);
  covers.stretchTargets([&](SpriteId id) {
    if (id.index > nextMoved) nextMoved = starts.nextMoved(store, id.index);
    if (id.index != nextMoved) return Vec2{};
    const Stride stride = strideOf(id);
    if (stride.step != Vec2{} && !solids.isMover(id)) solids.moving.push_back(stride);
    return wayBetween(stride.step, {});
  });
  for (const Stride& mover : solids.movers) solids.place(mover.id, mover.start);
}

void runRound(const Solids& solids, Covers& covers, Response response, SolidScratch& scratch) {
  std::vector<Pushed> pushes;
  if (!solids.moving.empty()) pushes = pushMovers(solids, covers);
  const auto walk = [&](const Covers::Near& near) {
    const Pushed pushed = pushes.empty() ? Pushed{} : pushes[near.mover];
    for (const std::optional<Hit>& push : pushed.hits) {
      if (push) scratch.hits.push_back(*push);
    }
    if (pushed.crush) scratch.crushes.push_back(*pushed.crush);
    Walk{solids, near}.run(response, pushed, scratch.hits);
  };
  covers.forEachMover(std::cref(walk));
}

template <class Event>
void emitByMover(World& world, const Finder& finder, std::vector<Event>& events) {
  if (!std::ranges::is_sorted(events, {}, &Event::mover))
    std::ranges::stable_sort(events, {}, &Event::mover);
  auto findings = Findings<Event>::open(world, finder);
  for (const Event& event : events) world.emit(event);
  findings.close(world);
}

}  // namespace

std::vector<Hit> SolidCollisionVisitor::getHits(const World& world, Group movers, Group solids) {
  return foundBy<Hit>(world, {solidKind, movers.mask(world), solids.mask(world)});
}

std::vector<Crush> SolidCollisionVisitor::getCrushes(const World& world) {
  return foundByAny<Crush>(world, solidKind);
}

std::vector<Crush> SolidCollisionVisitor::getCrushes(const World& world, Group movers,
                                                     Group solids) {
  return foundBy<Crush>(world, {solidKind, movers.mask(world), solids.mask(world)});
}

detail::Mask SolidCollisionVisitor::prepare(World& world) const {
  movers_.declare(world);
  solids_.declare(world);
  world.declare<SimplePhysicsComponent>();
  return Visitor::prepare(world);
}

void SolidCollisionVisitor::visitBatch(World& world, const Batch& batch) const {
  const Finder finder{solidKind, movers_.mask(world), solids_.mask(world)};
  auto& scratch = world.scratch<SolidScratch>(this);
  scratch.hits.clear();
  scratch.crushes.clear();
  Solids solids{world,
                Colliders{world},
                finder.first | world.maskOf<SimplePhysicsComponent>() | batch.filter,
                finder.second | batch.filter,
                true,
                scratch.movers,
                scratch.moving};
  solids.colliders.requirePlain(solids.solidMask);
  for (Covers& covers : scratch.covers) {
    listStrides(solids, covers, batch.end);
    if (!solids.movers.empty()) runRound(solids, covers, response_, scratch);
    solids.moversAreSolid = false;
  }
  emitByMover(world, finder, scratch.hits);
  emitByMover(world, finder, scratch.crushes);
}

}  // namespace tickwire
