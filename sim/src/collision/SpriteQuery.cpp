#include <algorithm>

#include <fmt/format.h>

#include <tickwire/sim/detail/Vectorised.hpp>

#include "collision/Nearby.hpp"

namespace tickwire {
namespace {

/// A distance squared. One that does not fit Fixed counts as the greatest that does.
Distance squareOf(Way way) {
  const auto square = [](Distance part) {
    const Distance kept = std::min<Distance>(std::abs(part), Fixed::highest().raw());
    return kept * kept;
  };
  return square(way.x) + square(way.y);
}

Box reachAround(Vec2 point, Distance reach) { return grown({point, point}, reach, reach); }

/// The square of the distance to a body, or to those of its tiles that lie in `area`.
Distance squareTo(const Body& body, Vec2 point, const Box& area) {
  Distance least = std::numeric_limits<Distance>::max();
  const auto keep = [&](Way way) { return (least = std::min(least, squareOf(way))) == 0; };
  body.anyPiece(
      area, [&](const Box& piece) { return keep(wayOutOf(piece, point)); },
      [&](const Figure& piece) {
        return keep({std::max<Distance>(partingOf(Figure::point(point), piece).gap, 0), 0});
      });
  return least;
}

/// The same, if it is within `reach`. It looks at tiles no further away than it must.
Distance squareWithin(const Body& body, Vec2 point, Distance reach) {
  Distance tried = body.tiles == nullptr
                       ? reach
                       : std::min(reach, 1 + extentOf(body.box, &Vec2::x) / body.tiles->columns());
  for (;; tried = std::min(reach, 2 * tried)) {
    const Distance square = squareTo(body, point, reachAround(point, tried));
    if (tried == reach || square < tried * tried) return square;
  }
}

Distance checkedReach(Fixed reach) {
  if (reach >= 0) return reach.raw();
  throw Error(fmt::format("a query's radius cannot be negative, and {} is", toString(reach)));
}

/// Up to this many are sorted by counting, with no branch to mispredict.
constexpr std::size_t fewIds = 32;

std::vector<SpriteId> sortedByIndex(std::span<const SpriteId> few) {
  std::vector<SpriteId> sorted(few.size());
  detail::vectorised(
      [few](SpriteId* places) {
        std::array<Word, fewIds> indices;
        indices.fill(std::numeric_limits<Word>::max());
        for (std::size_t i = 0; i < few.size(); ++i) indices[i] = static_cast<Word>(few[i].index);
        for (const SpriteId id : few) {
          std::uint32_t below = 0;
#pragma GCC unroll 1
          for (const Word other : indices) below += other < static_cast<Word>(id.index) ? 1U : 0U;
          places[below] = id;
        }
      },
      sorted.data());
  return sorted;
}

template <class Test>
std::vector<SpriteId> listByIndex(const NearbySprites& near, const Box& area, Test test) {
  std::array<SpriteId, fewIds> few;
  std::size_t count = 0;
  std::vector<SpriteId> many;
  const auto spill = [&] {
    const std::span found = std::span{few}.first(std::exchange(count, 0));
    many.insert(many.end(), found.begin(), found.end());
  };
  near.any(area, [&](SpriteId id, const Body& body) {
    few[count] = id;
    count += test(body) ? 1U : 0U;
    if (count == fewIds) spill();
    return false;
  });
  if (many.empty()) return sortedByIndex(std::span{few}.first(count));
  spill();
  std::ranges::sort(many, {}, &SpriteId::index);
  return many;
}

}  // namespace

SpriteQuery SpriteQuery::except(SpriteId id) const {
  if (except_ != SpriteId{}) throw Error("a SpriteQuery leaves out one sprite: call except once");
  SpriteQuery less = *this;
  less.except_ = id;
  return less;
}

SpriteQuery SpriteQuery::seenBy(Seat seat) const {
  SpriteQuery less = *this;
  less.viewers_ = audienceOf(seat);
  return less;
}

std::vector<SpriteId> SpriteQuery::within(Vec2 center, Fixed radius) const {
  const Distance reach = checkedReach(radius);
  const Box area = reachAround(center, reach);
  return listByIndex(NearbySprites{*this}, area, [&](const Body& body) {
    return (body.isPlain && body.tiles == nullptr
                ? squareOf(wayOutOf(body.box, center))
                : squareWithin(body, center, reach)) < reach * reach;
  });
}

std::vector<SpriteId> SpriteQuery::within(const Box& box) const {
  const Box area = joined(box, {box.max, box.min});
  return listByIndex(NearbySprites{*this}, area, [&](const Body& body) {
    return body.anyPiece(
        area, [&](const Box& piece) { return piece.overlaps(thickened(area)); },
        [&](const Figure& piece) { return partingOf({thickened(area)}, piece).gap < 0; });
  });
}

std::optional<SpriteId> SpriteQuery::nearest(Vec2 point, Fixed reach) const {
  Distance radius = checkedReach(reach), least = radius * radius;
  Box area = reachAround(point, radius);
  std::optional<SpriteId> found;
  const auto rank = [&](const Box& box) {
    const Distance square = squareOf(wayOutOf(box, point));
    return square > least + 16 * radius ? -1 : square / 16;
  };
  NearbySprites{*this}.any(area, std::nullopt, rank, [&](SpriteId id, const Body& body) {
    const Distance square = squareWithin(body, point, radius);
    if (square > least || (square == least && (!found || *found < id))) return false;
    found = id;
    least = square;
    // A power of two above the root, which keeps those in reach that may tie.
    const int bits = static_cast<int>(std::bit_width(static_cast<std::uint64_t>(square)));
    radius = std::min(radius, Distance{16} + (Distance{1} << (bits + 1) / 2));
    area = reachAround(point, radius);
    return false;
  });
  return found;
}

std::optional<SpriteId> SpriteQuery::at(Vec2 point) const {
  const auto holds = [&](const Body& body) {
    return body.anyPiece(
        {point, point}, [&](const Box& piece) { return piece.contains(point); },
        [&](const Figure& piece) {
          return piece.box.contains(point) && partingOf(Figure::point(point), piece).gap <= 0;
        });
  };
  const std::vector<SpriteId> ids = listByIndex(NearbySprites{*this}, reachAround(point, 1), holds);
  if (ids.empty()) return {};
  return std::ranges::max(ids, {}, [&](SpriteId id) {
    const Sprite sprite = world_->sprite(id);
    return std::tuple{sprite.look.space, sprite.layer, id.index};
  });
}

}  // namespace tickwire
