#include <algorithm>

#include "collision/Escape.hpp"
#include "collision/NarrowPhase.hpp"
#include "collision/Nearby.hpp"

namespace tickwire {
namespace {

/// More than rounding can move a contact with a circle or a polygon.
constexpr Distance castMargin = 32;

/// All that a leg may touch before a time.
Box coverUntil(const Leg& leg, Time time) {
  return grown(Leg{leg.box, wayAfter(leg.velocity, time)}.cover(), castMargin, castMargin);
}

/// For a leg that may start inside. That depends on the order of the targets, so they are taken by
/// index.
std::optional<Contact> contactFromInside(const Leg& leg, const NearbySprites& near,
                                         const Box& cover) {
  const auto anyByIndex = [&](const Box& area, const auto& take) {
    std::vector<SpriteId> ids;
    near.any(area, [&](SpriteId id, const Body& /*body*/) {
      ids.push_back(id);
      return false;
    });
    std::ranges::sort(ids);
    return std::ranges::any_of(
        ids, [&](SpriteId id) { return take(id, near.colliders().bodyAt(id.index)); });
  };
  FirstContact first{leg};
  anyByIndex(cover, [&](SpriteId id, const Body& body) {
    first.offer(id, body);
    return first.startsInside();
  });
  const auto solid = [&](const Box& area, const TakePiece& take) {
    return anyByIndex(
        area, [&](SpriteId /*id*/, const Body& body) { return body.anyOverlap(area, take); });
  };
  const std::optional<Escape> escape = escapeFrom(leg.box, solid, wayBetween(leg.velocity, {}));
  if (!escape || !first.around()) return first.find();
  return Contact{.time = {}, .normal = escape->normal, .target = *first.around()};
}

}  // namespace

std::optional<Hit> SpriteQuery::castBox(const Box& box, Vec2 way) const {
  const Leg leg{joined(box, {box.max, box.min}), way};
  const NearbySprites near{*this};
  FirstContact first{leg};
  Box cover = coverUntil(leg, wholeTick);
  const Box wide = coverUntil(leg, {});
  const auto rank = [&, start = leg.box.center()](const Box& other) {
    const Way out = wayOutOf(other, start);
    return passesBy(wide, way, other) ? -1 : std::abs(out.x) + std::abs(out.y);
  };
  near.any(cover, Band{wide, way}, rank, [&](SpriteId id, const Body& body) {
    const Time before = first.latest();
    first.offer(id, body);
    // What lies beyond the first contact so far cannot come before it.
    if (first.latest() != before) cover = coverUntil(leg, first.latest());
    return first.startsInside();
  });
  const std::optional<Contact> contact =
      first.around() ? contactFromInside(leg, near, cover) : first.find();
  if (!contact) return {};
  return contact->toHit({}, moved(leg.box.center(), wayAfter(way, contact->time)));
}

std::optional<Hit> RayCastCollisionVisitor::castBox(const World& world, const Box& box, Vec2 way,
                                                    Group targets, SpriteId except) {
  return SpriteQuery{world, targets}.except(except).castBox(box, way);
}

}  // namespace tickwire
