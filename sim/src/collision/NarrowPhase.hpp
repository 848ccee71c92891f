#pragma once

#include <optional>

#include <tickwire/sim/CollisionVisitors.hpp>

// Exact tests between two bodies that the broad phase brought together.
namespace tickwire {

inline Box boxAt(const detail::SpriteStore& store, std::size_t row) {
  return Box::around(store.columns.read<Vec2>(row, detail::SpriteStore::x),
                     store.columns.read<Vec2>(row, detail::SpriteStore::width));
}

inline const TileMap* tilesOf(const World& world, std::size_t row) {
  const std::vector<TileMap>& maps = world.stage().tileMaps;
  if (maps.empty()) return nullptr;
  const auto look = world.store().columns.read<Look>(row, detail::SpriteStore::look);
  return look.shape == Shape::tiles && look.frame < maps.size() ? &maps[look.frame] : nullptr;
}

/// What is solid of a sprite: its box, or the solid tiles that divide it.
struct Body {
  Body(const Box& whole, const TileMap* map) : box(whole), tiles(map) {}
  Body(const World& world, SpriteId id)
      : Body(boxAt(world.store(), id.index), tilesOf(world, id.index)) {}

  Box box;
  const TileMap* tiles;
};

inline Box moved(const Box& box, Vec2 way) { return {box.min + way, box.max + way}; }

inline Box joined(const Box& a, const Box& b) {
  return {{min(a.min.x, b.min.x), min(a.min.y, b.min.y)},
          {max(a.max.x, b.max.x), max(a.max.y, b.max.y)}};
}

/// The shortest step along an axis that takes one box out of another.
struct Escape {
  Vec2 normal;
  Fixed depth;
};

inline Escape escapeFrom(const Box& box, const Box& other) {
  const Vec2 backward = box.max - other.min;
  const Vec2 forward = other.max - box.min;
  const Vec2 depth{min(backward.x, forward.x), min(backward.y, forward.y)};
  // In bits, because which way it is cannot be predicted.
  const auto ifAtMost = [](Fixed a, Fixed b) { return -Word{a <= b}; };
  const auto sense = [&](Fixed back, Fixed ahead) {
    return (ifAtMost(back, ahead) | 1) * Fixed::rawOne;
  };
  const Word alongX = ifAtMost(depth.x, depth.y);
  return {fromWords<Vec2>(
              {sense(backward.x, forward.x) & alongX, sense(backward.y, forward.y) & ~alongX}),
          min(depth.x, depth.y)};
}

/// For bodies whose boxes overlap, and of which one has tiles.
/// The way out of the solid tile that is entered deepest, if any.
std::optional<Escape> overlapTiles(const Body& body, const Body& other);

/// A share of the tick. Finer than Fixed, so that a long ray still stops within a hair of its
/// target.
using Time = std::int64_t;
inline constexpr int timeBits = 28;
inline constexpr Time wholeTick = Time{1} << timeBits;

inline Time timeToCover(std::int64_t distance, std::int64_t speed) {
  return distance * wholeTick / speed;
}
/// Never beyond the exact way.
Vec2 wayAfter(Vec2 velocity, Time time);

/// A box in straight motion during part of the tick. `box` is where that line has it at time 0.
struct Leg {
  Box box;
  Vec2 velocity;
  Time from = 0;
  Time until = wholeTick;
  /// Whether it meets nothing that it starts in and is not heading further into.
  bool mayLeave = false;

  Box cover() const { return joined(box, moved(box, velocity)); }
};

/// A sprite's way through the whole tick.
inline Leg motionAt(const detail::SpriteStore& store, std::size_t row) {
  return {boxAt(store, row), store.columns.read<Vec2>(row, detail::SpriteStore::velocityX)};
}

struct Contact {
  Time time = wholeTick;
  /// Met corner to corner, so the normal is arbitrary.
  bool atCorner = false;
  Vec2 point{};
  Vec2 normal{};

  /// A face counts first, so that nothing snags on the seam between two solids.
  bool precedes(const Contact& other) const {
    return std::pair{time, atCorner} < std::pair{other.time, other.atCorner};
  }
};

std::optional<Contact> sweep(const Leg& leg, const Body& target, Vec2 targetVelocity = {});

/// Keeps the earliest of the contacts offered; of equals, the first.
class FirstHit {
 public:
  void offer(SpriteId target, const std::optional<Contact>& contact) {
    if (!contact || !contact->precedes(contact_)) return;
    target_ = target;
    contact_ = *contact;
  }

  Time time() const { return contact_.time; }
  std::optional<Hit> of(SpriteId mover) const {
    if (time() == wholeTick) return {};
    return Hit{mover, target_, Fixed::saturate(time() >> (timeBits - Fixed::fractionBits)),
               contact_.point, contact_.normal};
  }

 private:
  SpriteId target_;
  Contact contact_;
};

}  // namespace tickwire
