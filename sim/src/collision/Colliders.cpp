#include "collision/Colliders.hpp"

#include <fmt/format.h>

#include <tickwire/sim/CollisionVisitors.hpp>

namespace tickwire {

Box colliderOf(const World& world, SpriteId id) {
  return Colliders{world}.boxAt(world.store().rowOf(id));
}

Box Colliders::givenBoxAt(std::size_t row) const {
  const BoxColliderComponent collider = world_.components<BoxColliderComponent>()[row];
  return boxAround(moved(positionAt(store_, row), collider.offset), collider.size);
}

Body Colliders::tilesAt(std::size_t row) const {
  const std::vector<TileMap>& maps = world_.stage().tileMaps;
  const std::uint32_t map = world_.components<TileColliderComponent>()[row].map;
  if (map >= maps.size()) {
    throw Error(
        fmt::format("the TileColliderComponent of sprite {} names tile map {}: the game has {}, "
                    "counted from 0",
                    row, map, maps.size()));
  }
  const Vec2 size = sizeAt(store_, row);
  const Box box = ownBoxAt(store_, row);
  return {box, &world_.tiles(map), size.x <= 0 || size.y <= 0 || !hasArea(box)};
}

void Colliders::throwMovingTiles(std::size_t row) {
  throw Error(
      fmt::format("sprite {} is a tile map, which can be a solid or a target but not a mover: "
                  "leave it out of the collision visitor's first group",
                  row));
}

}  // namespace tickwire
