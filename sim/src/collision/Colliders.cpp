#include "collision/Colliders.hpp"

#include <fmt/format.h>

#include <tickwire/sim/CollisionVisitors.hpp>

namespace tickwire {
namespace {

/// Whether shares of a box make a polygon that is convex and clockwise, but for rounding.
bool isOutline(std::span<const Vec2> corners) {
  const auto isShare = [](Vec2 at) { return min(at.x, at.y) >= 0 && max(at.x, at.y) <= 1; };
  if (corners.size() < 3 || !std::ranges::all_of(corners, isShare)) return false;
  Distance least = 0, most = 0;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const Way edge = Way::of(corners[(i + 1) % corners.size()] - corners[i]);
    for (const Vec2 other : corners) {
      const Way to = Way::of(other - corners[i]);
      least = std::min(least, edge.x * to.y - edge.y * to.x);
      most = std::max(most, edge.x * to.y - edge.y * to.x);
    }
  }
  constexpr Distance rounding = 4 * Distance{Fixed::rawOne};
  return least >= -rounding && most > rounding;
}

}  // namespace

PolygonColliderComponent PolygonColliderComponent::through(std::span<const Vec2> points) {
  Box bounds = points.empty() ? Box{} : Box{points[0], points[0]};
  for (const Vec2 point : points) bounds = joined(bounds, {point, point});
  PolygonColliderComponent polygon;
  for (std::size_t i = 0; i < points.size() && points.size() <= mostCorners && hasArea(bounds);
       ++i) {
    const auto shareOn = [&](Axis axis) {
      return Fixed::saturate(fromTo(bounds.min.*axis, points[i].*axis) * Fixed::rawOne /
                             extentOf(bounds, axis));
    };
    polygon.corners.push_back({shareOn(&Vec2::x), shareOn(&Vec2::y)});
  }
  if (!isOutline(polygon.corners)) std::ranges::reverse(polygon.corners);
  if (isOutline(polygon.corners)) return polygon;
  throw Error(
      fmt::format("these {} points make no collider: it must be convex, with an area and 3 "
                  "to {} corners; cut it into several",
                  points.size(), mostCorners));
}

Box colliderOf(const World& world, SpriteId id) {
  return Colliders{world}.boxAt(world.store().rowOf(id));
}

std::optional<Figure> Body::shapeOf(const Box& tile, GridCell cell) const {
  const TileTraits& traits = tiles->traitsAt(cell);
  if (!isOneWay && !traits.oneWay && traits.outline.empty()) return {};
  const std::vector<Vec2> corners = tiles->outlineAt(cell);
  Figure figure = corners.empty() ? Figure{tile} : Figure::polygon(tile, corners);
  figure.isOneWay = isOneWay || traits.oneWay;
  return figure;
}

Colliders::Colliders(const World& world)
    : world_(world),
      store_(world.store()),
      boxed_(bitOf<BoxColliderComponent>(world)),
      tiled_(bitOf<TileColliderComponent>(world)),
      round_(bitOf<CircleColliderComponent>(world)),
      cornered_(bitOf<PolygonColliderComponent>(world)),
      oneWay_(bitOf<OneWayComponent>(world)) {}

Box Colliders::givenBoxAt(std::size_t row) const {
  const Vec2 position = positionAt(store_, row);
  if (has(row, boxed_)) {
    const BoxColliderComponent box = world_.components<BoxColliderComponent>()[row];
    return boxAround(moved(position, box.offset), box.size);
  }
  const CircleColliderComponent circle = world_.components<CircleColliderComponent>()[row];
  const Vec2 center = moved(position, circle.offset), room = Box::reachOf(sizeAt(store_, row));
  const Distance radius = magnitudeOf(circle.radius != 0 ? circle.radius : min(room.x, room.y));
  return grown({center, center}, radius, radius);
}

Body Colliders::shapedAt(std::size_t row, const Box& box) const {
  Body body{.box = box, .isPlain = false, .isRound = isRound(row), .isOneWay = has(row, oneWay_)};
  if (hasTiles(row)) {
    const Vec2 size = sizeAt(store_, row);
    body.tiles = &tilesAt(row);
    body.isEmpty = size.x <= 0 || size.y <= 0 || !hasArea(box);
    body.isPlain = !body.isOneWay && body.tiles->isPlain();
  } else if (has(row, cornered_)) {
    body.outline = world_.components<PolygonColliderComponent>()[row].corners;
    if (!isOutline(body.outline)) {
      throw Error(
          fmt::format("the PolygonColliderComponent of sprite {} needs three or more "
                      "corners from 0 to 1 that are convex and go clockwise",
                      row));
    }
  }
  return body;
}

void Colliders::requirePlain(detail::Mask solids) const {
  const std::size_t end = store_.rows();
  for (const detail::Mask bit : {tiled_, round_, cornered_, oneWay_}) {
    if (bit == 0 || store_.mostMatches(solids | bit) == 0) continue;
    for (std::size_t row = 0; (row = store_.nextMatch(row, end, solids | bit)) < end; ++row) {
      if (bodyAt(row).isPlain) continue;
      throw Error(
          fmt::format("sprite {} {} one-way, round or sloped, and a SolidCollisionVisitor's "
                      "solids must be whole boxes: use a BodyCollisionVisitor",
                      row, hasTiles(row) ? "has a kind of tile that is" : "is"));
    }
  }
}

const TileMap& Colliders::tilesAt(std::size_t row) const {
  const std::vector<TileMap>& maps = world_.stage().tileMaps;
  const std::uint32_t map = world_.components<TileColliderComponent>()[row].map;
  if (map >= maps.size()) {
    throw Error(
        fmt::format("the TileColliderComponent of sprite {} names tile map {}: the game has {}, "
                    "counted from 0",
                    row, map, maps.size()));
  }
  return world_.tiles(map);
}

void Colliders::throwMovingTiles(std::size_t row) {
  throw Error(
      fmt::format("sprite {} is a tile map, which can be a solid or a target but not a mover: "
                  "leave it out of the collision visitor's first group",
                  row));
}

}  // namespace tickwire
