#include "collision/NarrowPhase.hpp"

#include <algorithm>
#include <cstdlib>

namespace tickwire {
namespace {

/// Stands for any time before the tick.
constexpr Time longAgo{-1, 1};

/// Whether a box covers no area on this way.
bool sweepsALine(const Box& box, Vec2 way) {
  return (box.min.x == box.max.x || way.y == 0) && (box.min.y == box.max.y || way.x == 0);
}

/// Whether a piece has a corner to the left of a line, and to its right.
std::array<bool, 2> sidesOf(const Box& piece, Vec2 from, Vec2 way) {
  std::array<bool, 2> sides{};
  for (const Fixed x : {piece.min.x, piece.max.x}) {
    for (const Fixed y : {piece.min.y, piece.max.y}) {
      const auto side = way.x.raw() * fromTo(from.y, y) <=> way.y.raw() * fromTo(from.x, x);
      if (side != 0) sides[side < 0 ? 0 : 1] = true;
    }
  }
  return sides;
}

}  // namespace

bool passesBy(const Box& box, Vec2 way, const Box& piece) {
  const auto offsetOn = [&](Axis axis) {
    return (fromTo(box.min.*axis, piece.min.*axis) + fromTo(box.max.*axis, piece.max.*axis)) >> 3;
  };
  const auto reachOn = [&](Axis axis) {
    return ((extentOf(box, axis) + extentOf(piece, axis)) >> 3) + 2;
  };
  return std::abs(way.x.raw() * offsetOn(&Vec2::y) - way.y.raw() * offsetOn(&Vec2::x)) >
         magnitudeOf(way.x) * reachOn(&Vec2::y) + magnitudeOf(way.y) * reachOn(&Vec2::x);
}

void FirstContact::offer(SpriteId target, const Body& body, Vec2 velocity) {
  const Vec2 way = wayBetween(velocity, leg_.velocity);
  if (body.tiles == nullptr) {
    return body.isPlain ? offerPiece(target, body.box, way)
                        : offerPiece(target, body.figure(), way);
  }
  if (body.isEmpty) return;
  // It goes about a tile at a time, so a long ray tests only the tiles along it, up to the first.
  const auto stridesOn = [&](Axis axis, int tiles) {
    const Distance stride = std::max(extentOf(body.box, axis), extentOf(leg_.box, axis) * tiles);
    return magnitudeOf(way.*axis) * tiles / stride;
  };
  const Distance strides =
      1 + std::min<Distance>(std::max(stridesOn(&Vec2::x, body.tiles->columns()),
                                      stridesOn(&Vec2::y, body.tiles->rows())),
                             TileMap::maxSide);
  Box last = leg_.box;
  for (Time reached{1, strides}; reached <= wholeTick; ++reached.distance) {
    const Box next = moved(leg_.box, wayAfter(way, reached));
    const auto take = [&](const auto& tile) {
      offerPiece(target, tile, way);
      return false;
    };
    body.anyPiece(grown(joined(std::exchange(last, next), next), 1, 1), take, take);
    if (first_.time < reached) break;
  }
}

void FirstContact::offerPiece(SpriteId target, const Figure& piece, Vec2 way) {
  if (passesBy(leg_.box, way, piece.box)) return;
  // A line is made a little thick, so that rounding lets it through no seam.
  constexpr Distance rounding = 4;
  const Vec2 before = wayAfter(way, leg_.from);
  Body shape = mover_ != nullptr ? *mover_ : Body{};
  shape.box = moved(leg_.box, before);
  const Distance girth = hasArea(leg_.box) ? 0 : rounding + 1;
  shape.box = grown(shape.box, girth, girth);
  const Figure mover = shape.figure();
  const Way rest = Way::of(way) - Way::of(before);
  const bool isInside = partingOf(mover, piece).gap < -rounding - 2 * girth;
  const auto [parting, share] = passageOf(mover, rest, piece, 0);
  if (!share || (!isInside && parting.normal.dot(rest) >= -rounding) ||
      !holdsBack(piece, mover, parting, rounding + 2 * girth))
    return;
  constexpr Distance whole = Passage::wholeWay;
  const Distance start = leg_.from.distance * whole / leg_.from.speed;
  const Time time{start + *share * (whole - start) / whole, whole};
  const Contact contact{time, false, parting.normal.toVec2(), target};
  if (time < leg_.until && contact.precedes(first_)) first_ = contact;
}

void FirstContact::offerPiece(SpriteId target, const Box& piece, Vec2 way) {
  if (mover_ != nullptr) return offerPiece(target, Figure{piece}, way);
  if (!passesBy(leg_.box, way, piece)) sweepBox(target, piece, way);
}

void FirstContact::sweepBox(SpriteId target, const Box& piece, Vec2 way) {
  Contact contact{.time = longAgo, .target = target};
  Time leave = leg_.until;
  bool skims = false;
  // Where neither has any thickness, they cross in an instant.
  Time crossing = wholeTick;
#pragma GCC unroll 2
  for (const Axis axis : bothAxes) {
    const Distance speed = (way.*axis).raw();
    const Distance near = fromTo(leg_.box.max.*axis, piece.min.*axis);
    const Distance far = fromTo(leg_.box.min.*axis, piece.max.*axis);
    if (speed == 0) {
      if (near > 0 || far < 0) return;
      skims = skims || near == 0 || far == 0;
      continue;
    }
    const Distance sense = speed > 0 ? 1 : -1;
    const Time entry{std::min(sense * near, sense * far), sense * speed};
    contact.atCorner = entry == contact.time;
    if (entry > contact.time) {
      contact.time = entry;
      contact.normal = unitAlong(axis, -speed);
    }
    Time& exit = near == far ? crossing : leave;
    exit = std::min(exit, Time{std::max(sense * near, sense * far), entry.speed});
  }
  const Time start = std::max(contact.time, leg_.from);
  if (start >= leg_.until || leave < start || crossing < start) return;

  const bool isAtStart = start.distance == 0;
  if (isAtStart && !hasArea(leg_.box) && touches_++ == 0) touched_ = target;
  if (skims || leave == start || (crossing == start && contact.atCorner))
    return noteGraze(contact, std::min(leave, crossing), piece, way);
  if (isAtStart && contact.time.distance < 0 && !overlapped_) overlapped_ = target;
  contact.time = start;
  if (contact.precedes(first_)) first_ = contact;
}

void FirstContact::noteGraze(const Contact& contact, Time leave, const Box& piece, Vec2 way) {
  if (hasArea(leg_.box)) return;
  const Time time = std::max(contact.time, leg_.from);
  for (const Axis axis : bothAxes) {
    const Distance speed = (way.*axis).raw();
    if (speed == 0) continue;
    const Fixed front = (speed > 0 ? leg_.box.max : leg_.box.min).*axis;
    const auto reaches = [&](Vec2 corner) {
      return Time::toCover(fromTo(front, corner.*axis), speed);
    };
    const Time near = reaches(speed > 0 ? piece.min : piece.max);
    const Time far = reaches(speed > 0 ? piece.max : piece.min);
    if (extentOf(leg_.box, across(axis)) == 0 && near <= time && time < far)
      faces_.push_back({time, false, unitAlong(axis, -speed), contact.target});
    // It is a line's tip that comes to a joint.
    if (extentOf(leg_.box, axis) != 0) leave = far;
  }
  if (way == Vec2{} || !sweepsALine(leg_.box, way) || leave < leg_.from) return;
  grazes_.push_back({contact, leave, sidesOf(piece, leg_.box.min, way)});
}

Contact FirstContact::firstJoint() {
  std::ranges::stable_sort(
      grazes_, [](const Graze& a, const Graze& b) { return a.contact.precedes(b.contact); });
  std::array touchedUntil{longAgo, longAgo};
  // A line that starts on a face, and leaves it, has the solid behind it.
  bool isLeaving = false;
  for (const auto& [contact, leave, sides] : grazes_) {
    for (std::size_t side = 0; side < sides.size(); ++side) {
      if (sides[side]) touchedUntil[side] = std::max(touchedUntil[side], leave);
    }
    const Time end = std::min(touchedUntil[0], touchedUntil[1]);
    if (end < std::max(contact.time, leg_.from)) continue;
    isLeaving = end == leg_.from && (isLeaving || contact.time < end);
    if (!isLeaving)
      return {std::max(contact.time, leg_.from), contact.atCorner, contact.normal, contact.target};
  }
  return {};
}

std::optional<Contact> FirstContact::find() {
  if (!grazes_.empty()) {
    if (const Contact joint = firstJoint(); joint.time < first_.time) first_ = joint;
  }
  for (const Contact& face : faces_) {
    if (face.time == first_.time && face.precedes(first_)) first_ = face;
  }
  if (first_.time == wholeTick) return {};
  return first_;
}

}  // namespace tickwire
