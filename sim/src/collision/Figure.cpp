#include "collision/Figure.hpp"

#include <limits>

namespace tickwire {
namespace {

constexpr Parting noParting{upward, std::numeric_limits<Distance>::min()};

void keepWider(Parting& best, const Parting& other) {
  if (other.gap > best.gap) best = other;
}

Parting flipped(const Parting& parting) { return {-parting.normal, parting.gap}; }

/// Calls `take(from, to, normal)` for each edge of a polygon that has a length.
template <class Take>
void forEachEdge(const Figure& figure, Take take) {
  if (figure.corners.empty()) return;
  Way from = Way::of(figure.corners.back());
  for (const Vec2 corner : figure.corners) {
    const Way to = Way::of(corner);
    if (to != from) take(from, to, -Heading::of(to - from).turned());
    from = to;
  }
}

/// The vertical wins a tie, so that what lands on a corner stands on it.
Parting partBoxes(const Box& mover, const Box& target, Way shift) {
  Parting best{upward, fromTo(mover.max.y, target.min.y) - shift.y};
  keepWider(best, {-upward, fromTo(target.max.y, mover.min.y) + shift.y});
  keepWider(best, {{-Heading::one, 0}, fromTo(mover.max.x, target.min.x) - shift.x});
  keepWider(best, {{Heading::one, 0}, fromTo(target.max.x, mover.min.x) + shift.x});
  return best;
}

Parting partPolygons(const Figure& mover, const Figure& target, Way shift) {
  Parting best = noParting;
  const auto tryNormal = [&](Heading normal) {
    keepWider(best, {normal, gapAlong(normal, mover, target) + normal.dot(shift)});
  };
  forEachEdge(target, [&](Way /*from*/, Way /*to*/, Heading normal) { tryNormal(normal); });
  forEachEdge(mover, [&](Way /*from*/, Way /*to*/, Heading normal) { tryNormal(-normal); });
  // The handicap outweighs rounding, so that the joint of two slopes has a slope's normal.
  const Parting upright = partBoxes(mover.box, target.box, shift);
  return upright.gap - 4 > best.gap ? upright : best;
}

Parting partPointFromBox(Way point, const Box& box) {
  const Way low = Way::of(box.min), high = Way::of(box.max);
  const Way out =
      point - Way{std::clamp(point.x, low.x, high.x), std::clamp(point.y, low.y, high.y)};
  return out.x != 0 && out.y != 0 ? partCircles(out, 0) : partBoxes({}, box, point);
}

Parting partPointFromPolygon(Way point, const Figure& polygon) {
  Parting face = noParting, corner{upward, std::numeric_limits<Distance>::max()};
  bool isBesideFace = false;
  forEachEdge(polygon, [&](Way from, Way to, Heading normal) {
    const Distance gap = normal.dot(point - from);
    const bool isBeside =
        normal.turned().dot(point - from) >= 0 && normal.turned().dot(point - to) <= 0;
    isBesideFace = isBesideFace || (isBeside && gap >= 0);
    keepWider(face, {normal, gap});
  });
  // One that is squeezed to a line has no face at its ends.
  const bool isInside = face.gap <= 0 && wayOutOf(polygon.box, point.toVec2()) == Way{};
  if (face.gap != noParting.gap && (isInside || isBesideFace)) return face;
  for (const Vec2 each : polygon.corners) {
    if (const Parting next = partCircles(point - Way::of(each), 0); next.gap < corner.gap)
      corner = next;
  }
  return corner;
}

Way shareOfWay(Way way, Distance time) {
  return {way.x * time / Passage::wholeWay, way.y * time / Passage::wholeWay};
}

}  // namespace

Figure Figure::polygon(const Box& frame, std::span<const Vec2> outline) {
  Figure figure{{frame.max, frame.min}};
  for (const Vec2 share : outline) {
    const auto on = [&](Axis axis) {
      return moved(frame.min.*axis, extentOf(frame, axis) * (share.*axis).raw() / Fixed::rawOne);
    };
    const Vec2 corner{on(&Vec2::x), on(&Vec2::y)};
    figure.corners.push_back(corner);
    figure.box = joined(figure.box, {corner, corner});
  }
  return figure;
}

Distance Figure::reach(Heading heading) const {
  if (isRound) return heading.dot(center()) + radius();
  if (corners.empty()) {
    return heading.dot(
        Way::of({(heading.x < 0 ? box.min : box.max).x, (heading.y < 0 ? box.min : box.max).y}));
  }
  Distance most = std::numeric_limits<Distance>::min();
  for (const Vec2 corner : corners) most = std::max(most, heading.dot(Way::of(corner)));
  return most;
}

Parting partingOf(const Figure& mover, const Figure& target, Way shift) {
  if (!mover.isRound)
    return target.isRound ? flipped(partingOf(target, mover, -shift))
                          : partPolygons(mover, target, shift);
  const Way center = mover.center() + shift;
  Parting parting = target.isRound   ? partCircles(center - target.center(), target.radius())
                    : target.isBox() ? partPointFromBox(center, target.box)
                                     : partPointFromPolygon(center, target);
  parting.gap -= mover.radius();
  return parting;
}

Passage passageOf(const Figure& mover, Way way, const Figure& target, Distance skin) {
  // The gap is convex along the way. So no meeting comes before the mover reaches the line that
  // parts them now, and a few such leaps find it.
  constexpr int mostLeaps = 24;
  constexpr Distance closeEnough = 4;
  Parting now = partingOf(mover, target);
  if (now.gap < -skin) return {now, 0};
  Passage latest{now, 0};
  for (int leap = 0; leap < mostLeaps; ++leap) {
    const Distance approach = -now.normal.dot(way);
    if (approach <= 0 && leap > 0) {
      // It has passed a corner, so only a line along the way parts them throughout.
      const Heading side = Heading::of(way).turned();
      Parting beside{side, gapAlong(side, mover, target)};
      keepWider(beside, {-side, gapAlong(-side, mover, target)});
      return beside.gap + skin < -closeEnough ? latest : Passage{beside, {}};
    }
    const Parting atStart{now.normal, now.gap + approach * *latest.time / Passage::wholeWay};
    const Distance room = std::max<Distance>(atStart.gap + skin, 0);
    if (approach <= room) return {atStart, {}};
    latest = {atStart, std::max(*latest.time, room * Passage::wholeWay / approach)};
    if (now.gap + skin <= closeEnough) break;
    now = partingOf(mover, target, shareOfWay(way, *latest.time));
  }
  return latest;
}

bool holdsBack(const Figure& target, const Figure& mover, const Parting& parting, Distance skin) {
  if (!target.isOneWay) return true;
  // A ball that is part of the way through a row of boxes must not catch on a corner.
  return parting.normal.y < -Heading::one / 4 &&
         (target.isBox() ? gapAlong(upward, mover, target) : parting.gap) >= -skin;
}

}  // namespace tickwire
