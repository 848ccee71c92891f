#include <fmt/format.h>

#include "bodies/Barriers.hpp"
#include "bodies/Guard.hpp"
#include "bodies/Impulses.hpp"
#include "bodies/Walking.hpp"
#include "collision/BroadPhase.hpp"
#include "collision/Findings.hpp"
#include "collision/Starts.hpp"

namespace tickwire {
namespace {

using Touch = BodyCollisionVisitor::Touch;

constexpr std::string_view bodyKind = "BodyCollisionVisitor";
constexpr std::size_t mostBodyPairs = std::size_t{1} << 21;
/// How often a tick starts again because a blow sent a body where nothing had been looked at.
constexpr int mostAttempts = 8;

/// One visitor's tick. Only its memory lasts to the next.
class BodyTick {
 public:
  void run(World& world, detail::Mask bodies, detail::Mask solids) {
    world_ = &world;
    const Colliders colliders{world};
    listSolids(colliders, bodies, solids);
    listBodies(colliders, bodies);
    scene_.mutual.clear();
    scene_.solid.clear();
    scene_.crushes.clear();
    if (scene_.bodies.empty()) return;
    numberNodes();
    for (int attempt = 1;; ++attempt) {
      findBarriers(colliders);
      solvePaces(scene_);
      guard_.run(scene_, false);
      const Strays strays = findStrays();
      if (strays == Strays::far && attempt < mostAttempts) {
        for (Mass& body : scene_.bodies) lengthenLeash(body);
        continue;
      }
      if (strays != Strays::none) guard_.run(scene_, true);
      break;
    }
    land(scene_);
    store(colliders);
  }

  void report(World& world, const Finder& finder) {
    auto touches = Findings<Touch>::open(world, finder);
    const auto emit = [&](const Barrier& barrier) {
      if (!barrier.presses()) return;
      world.emit(Touch{scene_.bodies[barrier.a].id, barrier.other, barrier.normal.toVec2(),
                       Fixed::fromRaw(std::max(barrier.approach, 0)), barrier.pushBefore < 0});
    };
    auto mutual = scene_.mutual.begin();
    for (const Barrier& barrier : scene_.solid) {
      for (; mutual != scene_.mutual.end() && mutual->a <= barrier.a; ++mutual) emit(*mutual);
      emit(barrier);
    }
    std::for_each(mutual, scene_.mutual.end(), emit);
    touches.close(world);
    auto crushes = Findings<BodyCollisionVisitor::Crush>::open(world, finder);
    for (const auto& crush : scene_.crushes) world.emit(crush);
    crushes.close(world);
  }

 private:
  enum class Strays { none, near, far };

  /// A body starts where it was. A solid ends where it is, however far it went.
  Party partyOf(const Colliders& colliders, const Starts& starts, SpriteId id, bool isBody) const {
    const detail::SpriteStore& store = std::as_const(*world_).store();
    const Vec2 back = wayBetween(positionAt(store, id.index), starts.at(store, id.index));
    const Way step = clampedStep(-Way::of(back));
    const Box box = colliders.boxAt(id.index);
    return {id, back == Vec2{} ? box : moved(box, isBody ? back : (-step).toVec2()), step};
  }

  void listSolids(const Colliders& colliders, detail::Mask bodies, detail::Mask solids) {
    const detail::SpriteStore& store = std::as_const(*world_).store();
    const Starts& starts = Starts::of(*world_);
    scene_.solids.clear();
    if (store.mostMatches(bodies) == 0) return;
    Batch{solids, 0, store.rows()}.forEach(*world_, [&](SpriteId id) {
      if (!store.matches(id.index, bodies) || colliders.hasTiles(id.index))
        scene_.solids.push_back(partyOf(colliders, starts, id, false));
    });
  }

  void listBodies(const Colliders& colliders, detail::Mask bodies) {
    World& world = *world_;
    Starts& starts = Starts::of(world);
    scene_.bodies.clear();
    scene_.gaits.clear();
    Batch{bodies, 0, world.store().rows()}.forEach(world, [&](SpriteId id) {
      const Party party = partyOf(colliders, starts, id, true);
      if (colliders.isUnfitToMove(id.index, party.wanted.toVec2())) return;
      starts.claim(id.index);
      Mass& body = scene_.bodies.emplace_back(Mass{party});
      body.node = scene_.stillNode() - 1;
      body.isRound = colliders.isRound(id.index);
      body.radius = std::min(extentOf(body.box, &Vec2::x), extentOf(body.box, &Vec2::y)) / 2;
      body.mass = world.components<SimplePhysicsComponent>()[id.index].mass.raw();
      if (body.mass <= 0 || body.radius < Fixed::rawOne / 128) throwUnfit(body);
      body.material = materialOf(world, id);
      if (!world.has<detail::BodyPressures>(id)) world.set(id, detail::BodyPressures{});
      body.pressures = world.components<detail::BodyPressures>()[id.index];
      if (world.has<WalkerComponent>(id))
        startWalking(scene_, world.get<WalkerComponent>(id), body);
      // Room to bounce, and to be jostled.
      const Distance speed = std::max(std::abs(body.wanted.x), std::abs(body.wanted.y));
      const Distance margin = body.radius / 8 + std::min(speed, body.radius);
      body.leash = grown(joined({}, {body.wanted.toVec2(), body.wanted.toVec2()}), margin, margin);
    });
  }

  [[noreturn]] static void throwUnfit(const Mass& body) {
    throw Error(fmt::format(
        "sprite {} is a body, so it needs a mass above zero and sides of 1/64 or more: it has a "
        "mass of {} and a side of {}",
        body.id.index, toString(Fixed::saturate(body.mass)),
        toString(Fixed::saturate(2 * body.radius))));
  }

  void numberNodes() {
    scene_.paces.assign(scene_.bodies.size() + 1, {});
    broadPhase_.resize(scene_.bodies.size() + scene_.solids.size());
    std::size_t place = scene_.bodies.size();
    std::fill_n(broadPhase_.roles.begin(), place, Role::either);
    for (Party& solid : scene_.solids) {
      const bool isStill = solid.wanted == Way{};
      solid.node = isStill ? scene_.stillNode() : static_cast<std::uint32_t>(scene_.paces.size());
      if (!isStill) scene_.paces.push_back(Pace::of(solid.wanted));
      broadPhase_.roles[place] = Role::second;
      broadPhase_.boxes.set(
          place++,
          isStill ? solid.box : joined(solid.box, moved(solid.box, solid.wanted.toVec2())));
    }
  }

  const Party& partyAt(Place place) const {
    return place < scene_.bodies.size() ? scene_.bodies[place]
                                        : scene_.solids[place - scene_.bodies.size()];
  }

  void findBarriers(const Colliders& colliders) {
    for (const Mass& body : scene_.bodies) {
      Box cover{moved(body.box.min, body.leash.min), moved(body.box.max, body.leash.max)};
      if (Gait* gait = scene_.gaitOf(body)) {
        cover.max.y = moved(cover.max.y, gait->snap + body.radius);
        gait->lift = 0;
      }
      broadPhase_.boxes.set(body.node, cover);
      scene_.paces[body.node] = Pace::of(body.wanted);
    }
    pairs_.clear();
    broadPhase_.findPairs([&](std::span<const Pair> pairs) {
      if (pairs_.size() + pairs.size() > mostBodyPairs) {
        throw Error(
            fmt::format("more than {} pairs of bodies and solids are near each other: "
                        "spread the bodies out",
                        mostBodyPairs));
      }
      pairs_.insert(pairs_.end(), pairs.begin(), pairs.end());
    });
    scene_.mutual.clear();
    scene_.solid.clear();
    for (auto pair = pairs_.begin(); pair != pairs_.end();) {
      const Mass& body = scene_.bodies[pair->first];
      near_.clear();
      for (; pair != pairs_.end() && pair->first == body.node; ++pair) {
        if (pair->second < scene_.stillNode()) {
          BarrierFinder::between(scene_, colliders, body, scene_.bodies[pair->second]);
        } else {
          near_.push_back(&partyAt(pair->second));
        }
      }
      if (!near_.empty())
        finder_.amongSolids(scene_, *world_, colliders, body, broadPhase_.boxes[body.node], near_);
    }
  }

  Distance strayOf(const Mass& body) const {
    const Way beyond = wayOutOf(body.leash, scene_.moves[body.node].way().toVec2());
    return std::max(std::abs(beyond.x), std::abs(beyond.y));
  }

  /// Holding a body back a little for one tick does not show, unless a solid is pushing.
  Strays findStrays() const {
    Strays worst = Strays::none;
    for (const Mass& body : scene_.bodies) {
      const Distance stray = strayOf(body);
      if (stray > (body.gait == Mass::noGait ? body.radius / 2 : 0)) return Strays::far;
      if (stray > 0) worst = Strays::near;
    }
    const auto isPushing = [&](const Barrier& barrier) {
      return (scene_.isMovingSolid(barrier.b) && barrier.presses()) ||
             barrier.gap < -2 * barrier.slack;
    };
    return worst == Strays::near && std::ranges::any_of(scene_.solid, isPushing) ? Strays::far
                                                                                 : worst;
  }

  void lengthenLeash(Mass& body) const {
    const Distance stray = strayOf(body);
    if (stray == 0) return;
    const Vec2 move = scene_.moves[body.node].way().toVec2();
    const Distance margin = body.radius / 4 + stray / 4;
    body.leash = joined(body.leash, grown({move, move}, margin, margin));
  }

  void store(const Colliders& colliders) {
    rememberPressures(scene_);
    detail::SpriteStore& store = world_->store();
    const Starts& starts = Starts::of(*world_);
    for (const Mass& body : scene_.bodies) {
      const std::size_t row = body.id.index;
      const Vec2 position = moved(starts.at(store, row), scene_.moves[body.node].way().toVec2());
      store.columns.write(position, row, detail::SpriteStore::x);
      world_->get<detail::BodyPressures>(body.id) = body.pressures;
      if (body.gait != Mass::noGait) continue;
      const Way change = scene_.paces[body.node].way() - body.wanted;
      store.columns.write(moved(velocityAt(store, row), change.toVec2()), row,
                          detail::SpriteStore::velocityX);
    }
    if (!scene_.gaits.empty()) storeWalkers(colliders);
  }

  void storeWalkers(const Colliders& colliders) {
    std::vector<std::vector<const Party*>> near(scene_.gaits.size());
    for (const auto [first, second] : pairs_) {
      for (const auto& [own, other] : {Pair{first, second}, Pair{second, first}}) {
        if (own < scene_.stillNode() && scene_.bodies[own].gait != Mass::noGait)
          near[scene_.bodies[own].gait].push_back(&partyAt(other));
      }
    }
    for (const Mass& body : scene_.bodies) {
      if (body.gait == Mass::noGait) continue;
      const Vec2 velocity = finishWalking(scene_, *world_, colliders, body, near[body.gait]);
      world_->store().columns.write(velocity, body.id.index, detail::SpriteStore::velocityX);
    }
  }

  World* world_ = nullptr;
  BodyScene scene_;
  BroadPhase broadPhase_;
  std::vector<Pair> pairs_;
  std::vector<const Party*> near_;
  BarrierFinder finder_;
  Guard guard_;
};

}  // namespace

std::vector<Touch> BodyCollisionVisitor::getTouches(const World& world) {
  return foundByAny<Touch>(world, bodyKind);
}

std::vector<Touch> BodyCollisionVisitor::getTouches(const World& world, Group bodies,
                                                    Group solids) {
  return foundBy<Touch>(world, {bodyKind, bodies.mask(world), solids.mask(world)});
}

std::vector<BodyCollisionVisitor::Crush> BodyCollisionVisitor::getCrushes(const World& world) {
  return foundByAny<Crush>(world, bodyKind);
}

std::vector<BodyCollisionVisitor::Crush> BodyCollisionVisitor::getCrushes(const World& world,
                                                                          Group bodies,
                                                                          Group solids) {
  return foundBy<Crush>(world, {bodyKind, bodies.mask(world), solids.mask(world)});
}

detail::Mask BodyCollisionVisitor::prepare(World& world) const {
  bodies_.declare(world);
  solids_.declare(world);
  only<SimplePhysicsComponent, detail::BodyPressures>.declare(world);
  return Visitor::prepare(world);
}

void BodyCollisionVisitor::visitBatch(World& world, const Batch& batch) const {
  const Finder finder{bodyKind, bodies_.mask(world), solids_.mask(world)};
  auto& tick = world.scratch<BodyTick>(this);
  tick.run(world, finder.first | world.maskOf<SimplePhysicsComponent>() | batch.filter,
           finder.second | batch.filter);
  tick.report(world, finder);
}

}  // namespace tickwire
