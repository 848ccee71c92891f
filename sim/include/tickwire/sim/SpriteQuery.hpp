#pragma once

#include <optional>
#include <vector>

#include <tickwire/sim/CollisionVisitors.hpp>

namespace tickwire {

/// Finds sprites by where their colliders are now, at a cost that follows what is near.
///
///     for (const SpriteId crate : SpriteQuery{world, only<Crate>}.within(blast, 80)) ...
///     const auto prey = SpriteQuery{world, only<Fish>}.except(id).nearest(shark.position);
///
/// It holds no results, so it may be kept while sprites move. It finds the sprites that visitors
/// see. Of a tile map it finds the solid tiles.
class SpriteQuery {
 public:
  explicit SpriteQuery(const World& world, Group group = everySprite)
      : world_(&world), filter_(group.mask(world)) {}

  /// The same, less one sprite.
  SpriteQuery except(SpriteId id) const;
  /// The same, less those whose graphics are missing or not for this seat.
  SpriteQuery seenBy(Seat seat) const;

  /// Those that overlap the circle or the box, by index. Touching is not enough.
  std::vector<SpriteId> within(Vec2 center, Fixed radius) const;
  std::vector<SpriteId> within(const Box& box) const;
  /// The one whose edge is nearest, if nearer than `reach`. Of equals, the lowest index.
  std::optional<SpriteId> nearest(Vec2 point, Fixed reach = Fixed::highest()) const;
  /// Of those that hold the point, such as a click, the one that is painted on top.
  std::optional<SpriteId> at(Vec2 point) const;

  /// The first on the way from `from` to `from + way`.
  std::optional<Hit> castRay(Vec2 from, Vec2 way) const { return castBox({from, from}, way); }
  std::optional<Hit> castBox(const Box& box, Vec2 way) const;

 private:
  friend class NearbySprites;

  const World* world_;
  detail::Mask filter_;
  SpriteId except_{};
  std::optional<Audience> viewers_;
};

}  // namespace tickwire
