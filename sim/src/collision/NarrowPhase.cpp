#include "collision/NarrowPhase.hpp"

#include <algorithm>

namespace tickwire {
namespace {

Vec2 tileSizeOf(const Body& body) {
  constexpr Fixed least = Fixed::fromRaw(1);
  return {max(body.box.size().x / body.tiles->columns(), least),
          max(body.box.size().y / body.tiles->rows(), least)};
}

/// Calls `visit(Box)` for each solid tile that `area` overlaps or touches.
template <class Visit>
void forEachSolidTile(const Body& body, const Box& area, Visit visit) {
  const Vec2 size = tileSizeOf(body);
  const auto range = [&](Fixed Vec2::* axis, int count) {
    const auto indexAt = [&](Vec2 point, int nudge) {
      const std::int64_t offset =
          std::int64_t{(point.*axis).raw()} - (body.box.min.*axis).raw() + nudge;
      return static_cast<int>(std::clamp<std::int64_t>(offset / (size.*axis).raw(), 0, count - 1));
    };
    return std::pair{indexAt(area.min, -2), indexAt(area.max, 2)};
  };
  const auto [left, right] = range(&Vec2::x, body.tiles->columns());
  const auto [top, bottom] = range(&Vec2::y, body.tiles->rows());
  for (int row = top; row <= bottom; ++row) {
    for (int column = left; column <= right; ++column) {
      if (!body.tiles->isSolid(column, row)) continue;
      const Vec2 corner = body.box.min + Vec2{size.x * column, size.y * row};
      visit(Box{corner, corner + size});
    }
  }
}

std::optional<Contact> sweepBox(const Leg& leg, const Box& target, Vec2 targetVelocity) {
  Time enter = leg.from - 1;
  Time leave = leg.until;
  Contact contact;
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
    contact.atCorner = entry == enter && enter >= leg.from;
    if (entry > enter) {
      enter = entry;
      contact.normal = {};
      contact.normal.*axis = speed > 0 ? -1 : 1;
    }
    leave = std::min(leave, timeToCover(speed > 0 ? far : near, speed));
  }
  contact.time = std::max(enter, leg.from);
  if (contact.time >= leave) return {};
  const Box there = moved(leg.box, wayAfter(leg.velocity, contact.time));
  contact.point = there.center();
  if (enter >= leg.from) return contact;
  contact.normal = escapeFrom(there, moved(target, wayAfter(targetVelocity, contact.time))).normal;
  if (leg.mayLeave && dot(leg.velocity - targetVelocity, contact.normal) >= Wide{}) return {};
  return contact;
}

}  // namespace

Vec2 wayAfter(Vec2 velocity, Time time) {
  return {Fixed::saturate(velocity.x.raw() * time / wholeTick),
          Fixed::saturate(velocity.y.raw() * time / wholeTick)};
}

std::optional<Escape> overlapTiles(const Body& body, const Body& other) {
  const bool isOthers = other.tiles != nullptr;
  const Box& box = isOthers ? body.box : other.box;
  std::optional<Escape> deepest;
  forEachSolidTile(isOthers ? other : body, box, [&](const Box& tile) {
    const Escape escape = isOthers ? escapeFrom(box, tile) : escapeFrom(tile, box);
    if (box.overlaps(tile) && (!deepest || escape.depth > deepest->depth)) deepest = escape;
  });
  return deepest;
}

std::optional<Contact> sweep(const Leg& leg, const Body& target, Vec2 targetVelocity) {
  if (target.tiles == nullptr) return sweepBox(leg, target.box, targetVelocity);
  // It goes about a tile at a time, so a long ray tests only the tiles along it, up to the first.
  const Vec2 way = leg.velocity - targetVelocity;
  const Vec2 tile = tileSizeOf(target);
  const int steps =
      1 + std::clamp(max(abs(way.x) / tile.x, abs(way.y) / tile.y).floor(), 0, TileMap::maxSide);
  std::optional<Contact> first;
  Box last = moved(leg.box, wayAfter(way, leg.from));
  for (int step = 1; step <= steps; ++step) {
    const Time reached = leg.from + (leg.until - leg.from) * step / steps;
    const Box next = moved(leg.box, wayAfter(way, reached));
    forEachSolidTile(target, joined(std::exchange(last, next), next), [&](const Box& solid) {
      const std::optional<Contact> contact = sweepBox(leg, solid, targetVelocity);
      if (contact && (!first || contact->precedes(*first))) first = contact;
    });
    if (first && first->time < reached) break;
  }
  return first;
}

}  // namespace tickwire
