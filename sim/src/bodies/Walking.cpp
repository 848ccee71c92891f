#include "bodies/Walking.hpp"

#include <fmt/format.h>

namespace tickwire {
namespace {

/// How far up or down it must go to close a gap along a normal.
Distance heightOf(Distance gap, Heading normal) { return gap * Heading::one / -normal.y; }

/// A solid's step is known by now. A body's is still to be found, so its last is taken.
Way carryOf(const BodyScene& scene, const WalkerComponent& walker) {
  const auto solid = std::ranges::lower_bound(scene.solids, walker.ground, {}, &Party::id);
  if (solid != scene.solids.end() && solid->id == walker.ground) return solid->wanted;
  return clampedStep(Way::of(walker.groundStep));
}

/// Takes a step that is `excess` beyond a barrier back to it.
Way behind(const Barrier& barrier, Way way, Distance excess, Distance sideways) {
  const Heading normal = barrier.normal;
  // A slope that is too steep stops a run as a wall does, as it would otherwise be climbed.
  if (barrier.isWalked && normal.x != 0) {
    const Distance into = std::max<Distance>(-normal.dot({sideways, 0}), 0);
    const Distance stopped = std::min(excess, into);
    way.x += stopped * Heading::one / normal.x;
    excess -= stopped;
  }
  return way + normal.times(excess);
}

struct Footing {
  const Party* ground = nullptr;
  Heading normal{};
  Distance drop = 0;
};

/// What it would land on, if that can be stood on.
Footing footingOf(const BodyScene& scene, const Colliders& colliders, const Mass& body,
                  const Gait& gait, std::span<const Party* const> near) {
  const Figure walker = colliders.bodyAt(body.id.index).figure();
  Footing best{.drop = std::numeric_limits<Distance>::max()};
  Distance leastDrop = best.drop;
  for (const Party* other : near) {
    const bool isBody = other->node < scene.stillNode();
    const Distance skin = isBody ? skinOf(body, scene.bodies[other->node]) : body.skin();
    const Distance reach = gait.snap + 2 * skin * Heading::one / gait.leastUp;
    const Box area = joined(walker.box, moved(walker.box, along(&Vec2::y, reach)));
    colliders.bodyAt(other->id.index).anyFigure(area, [&](const Figure& piece) {
      const auto [parting, time] = passageOf(walker, {0, reach}, piece, skin);
      const bool isOneWay = piece.isOneWay && !isBody;
      if (!time || parting.normal.y >= 0 ||
          (isOneWay && (gait.dropsThrough || !holdsBack(piece, walker, parting, skin))))
        return false;
      const Distance drop = heightOf(std::max<Distance>(parting.gap, 0), parting.normal);
      leastDrop = std::min(leastDrop, drop);
      if (gait.canStandOn(parting.normal) && drop < best.drop) best = {other, parting.normal, drop};
      return false;
    });
  }
  // At the foot of a steep slope it touches both.
  if (best.ground == nullptr || best.drop > leastDrop + 4 * body.skin()) return {};
  return {best.ground, best.normal, leastDrop};
}

}  // namespace

void startWalking(BodyScene& scene, const WalkerComponent& walker, Mass& body) {
  if (walker.steepest < 0 || walker.steepest > 80) {
    throw Error(
        fmt::format("the WalkerComponent of sprite {} needs a steepest from 0 to 80, not {}",
                    body.id.index, toString(walker.steepest)));
  }
  // A little more, so that a slope of just that angle counts.
  const Fixed steepest = walker.steepest + 0.25;
  Gait gait{.leastUp = Distance{cos(steepest).raw()} * (Heading::one / Fixed::rawOne),
            .fall = sin(steepest) / cos(steepest),
            .dropsThrough = walker.dropsThrough,
            .isRising = body.wanted.y < 0};
  gait.leastRebound = body.radius / 8;
  if (walker.isGrounded()) {
    gait.carry = carryOf(scene, walker);
    // Over a ridge, a step can end as far above the top as the far side falls below it.
    gait.snap = 2 * std::abs(body.wanted.x) * gait.fall.raw() / Fixed::rawOne +
                std::abs(gait.carry.y) + body.radius / 4;
  }
  body.wanted = body.wanted + gait.carry;
  body.gait = static_cast<std::uint32_t>(scene.gaits.size());
  scene.gaits.push_back(gait);
}

Way walkAlong(std::span<Barrier> barriers, std::span<const Pace> paces, Way wanted, Gait& gait) {
  Way way = wanted;
  // It bounces only as it lands hard, or on a slope it would hop for ever and never stand.
  for (Barrier& barrier : barriers) {
    const Distance rebound = Distance{barrier.approach} * barrier.bounce / Fixed::rawOne;
    const bool stays = gait.snap > 0 || rebound < gait.leastRebound;
    if (stays && gait.canStandOn(barrier.normal)) barrier.bounce = 0;
  }
  const auto isGround = [&](const Barrier& barrier) {
    return gait.canStandOn(barrier.normal) && barrier.bounce == 0;
  };
  const auto excessOf = [&](Barrier& barrier) {
    // A ground that it has sunk into a little lifts it out, where mending would push it sideways.
    const bool isShallow = isGround(barrier) && barrier.gap >= -4 * barrier.slack;
    const Distance room = isShallow ? barrier.gap : barrier.room();
    const Distance excess = -room - barrier.normal.dot(way - paces[barrier.b].way());
    barrier.isHeld = barrier.isHeld || excess > 0;
    return std::max<Distance>(excess, 0);
  };
  // Each time, the grounds know better how far the walls let it go.
  constexpr int mostRounds = 12;
  for (int round = 0; round < mostRounds; ++round) {
    const Distance across = way.x;
    way.y = wanted.y;
    for (Barrier& barrier : barriers) {
      if (isGround(barrier)) way.y -= heightOf(excessOf(barrier), barrier.normal);
      way = Pace::of(way).way();
    }
    gait.lift = way.y - wanted.y;
    for (Barrier& barrier : barriers) {
      barrier.isWalked = barrier.normal.y < 0 && barrier.bounce == 0;
      if (!isGround(barrier))
        way = Pace::of(behind(barrier, way, excessOf(barrier), way.x - paces[barrier.b].x)).way();
    }
    if (way.x == across) break;
  }
  return way;
}

Vec2 finishWalking(BodyScene& scene, World& world, const Colliders& colliders, const Mass& body,
                   std::span<const Party* const> near) {
  const Gait& gait = *scene.gaitOf(body);
  const Footing footing = gait.isRising ? Footing{} : footingOf(scene, colliders, body, gait, near);
  auto& walker = world.get<WalkerComponent>(body.id);
  Way change = scene.paces[body.node].way() - body.wanted;
  // What holds it back first takes from the carry, which is no velocity of its own.
  change.x += std::clamp(-change.x, std::min<Distance>(gait.carry.x, 0),
                         std::max<Distance>(gait.carry.x, 0));
  change.y += std::min<Distance>(gait.carry.y, 0) - gait.lift;
  Vec2 velocity = moved(velocityAt(world.store(), body.id.index), change.toVec2());

  walker.ground = footing.ground != nullptr ? footing.ground->id : SpriteId{};
  walker.groundNormal = footing.normal.toVec2();
  walker.groundStep = {};
  if (footing.ground == nullptr) return velocity;
  walker.groundStep = scene.moves[footing.ground->node].way().toVec2();
  const Vec2 position = positionAt(world.store(), body.id.index);
  world.store().columns.write(moved(position.y, footing.drop), body.id.index,
                              detail::SpriteStore::y);
  return {velocity.x, 0};
}

}  // namespace tickwire
