#include <tickwire/sim/CollisionVisitors.hpp>

#include "collision/BroadPhase.hpp"
#include "collision/Colliders.hpp"
#include "collision/Escape.hpp"
#include "collision/Findings.hpp"

namespace tickwire {
namespace {

constexpr std::string_view boundingBoxKind = "BoundingBoxCollisionVisitor";

/// Gives each row the place of the same number, so that a sprite keeps its place as others come and
/// go.
void listRows(const detail::SpriteStore& store, const Colliders& colliders, detail::Mask firsts,
              detail::Mask seconds, BroadPhase& broadPhase) {
  broadPhase.resize(store.rows());
  Boxes& boxes = broadPhase.boxes;
  detail::vectorised(
      [=, &store](Role* roles, Word* left, Word* top, Word* right, Word* bottom) {
        for (std::size_t row = 0; row < store.rows(); ++row) {
          const Word role = (store.matches(row, firsts) ? static_cast<Word>(Role::first) : 0) |
                            (store.matches(row, seconds) ? static_cast<Word>(Role::second) : 0);
          const Box box = ownBoxAt(store, row);
          roles[row] = static_cast<Role>(role);
          left[row] = box.min.x.raw();
          top[row] = box.min.y.raw();
          right[row] = box.max.x.raw();
          bottom[row] = box.max.y.raw();
        }
      },
      broadPhase.roles.data(), boxes.left.data(), boxes.top.data(), boxes.right.data(),
      boxes.bottom.data());
  if (colliders.givenBits() == 0) return;
  const std::span<const Word> masks = store.columns[detail::SpriteStore::mask];
  const auto isGiven = [given = colliders.givenBits()](Word mask) { return (mask & given) != 0; };
  for (std::size_t row = 0; (row = findWord(masks, row, isGiven)) < masks.size(); ++row)
    boxes.set(row, colliders.boxAt(row));
}

/// The collisions of a few pairs. Apart from the handler's calls, working them out vectorises, and
/// their cache misses overlap.
class Measured {
 public:
  void take(const detail::SpriteStore& store, const Boxes& boxes, std::span<const Pair> pairs) {
    count = std::min(pairs.size(), most);
    pairs_ = pairs.data();
    detail::vectorised(
        [&, size = count](Columns* into) {
          const Word* generations = store.columns[detail::SpriteStore::generation].data();
          for (std::size_t i = 0; i < size; ++i) {
            const auto [first, second] = pairs[i];
            const Escape escape = escapeFrom(boxes[first], boxes[second]);
            into->firstGeneration[i] = generations[first];
            into->secondGeneration[i] = generations[second];
            into->normalX[i] = escape.normal.x.raw();
            into->normalY[i] = escape.normal.y.raw();
            into->depth[i] = escape.depth.raw();
          }
        },
        &columns_);
  }

  Collision operator[](std::size_t i) const {
    return {{pairs_[i].first, static_cast<std::uint32_t>(columns_.firstGeneration[i])},
            {pairs_[i].second, static_cast<std::uint32_t>(columns_.secondGeneration[i])},
            fromWords<Vec2>({columns_.normalX[i], columns_.normalY[i]}),
            Fixed::fromRaw(columns_.depth[i])};
  }

  std::size_t count = 0;

 private:
  static constexpr std::size_t most = 128;
  struct Columns {
    std::array<Word, most> firstGeneration, secondGeneration, normalX, normalY, depth;
  };

  const Pair* pairs_ = nullptr;
  Columns columns_;
};

/// The way out of a map's solid tiles. For another map, that of its tile that is in deepest.
std::optional<Escape> escapeFromTiles(const Body& body, const Body& map) {
  const Union tiles = [&](const Box& area, const TakePiece& take) {
    return map.anyOverlap(area, take);
  };
  if (body.tiles == nullptr) return escapeFrom(body.box, tiles);
  std::optional<Escape> deepest;
  const auto keep = [&](const Escape& escape) {
    if (!deepest || escape.depth > deepest->depth) deepest = escape;
    return false;
  };
  body.anyOverlap(map.box, [&](const Box& own) {
    return map.anyOverlap(own, [&](const Box& other) { return keep(escapeFrom(own, other)); });
  });
  return deepest;
}

/// The way out of the piece that is in deepest. To overlap, a one-way piece is like any other.
std::optional<Escape> escapeFromFigures(const Body& body, const Body& other) {
  Parting deepest;
  body.anyFigure(other.box, [&](const Figure& own) {
    return other.anyFigure(own.box, [&](const Figure& piece) {
      if (const Parting parting = partingOf(own, piece); parting.gap < deepest.gap)
        deepest = parting;
      return false;
    });
  });
  if (deepest.gap == 0) return {};
  return Escape{deepest.normal.toVec2(), Fixed::saturate(-deepest.gap)};
}

/// Circles, polygons and tiles fill only part of their boxes. Corrects the way out, if there still
/// is a collision.
bool holdsForShapes(const Colliders& colliders, const Boxes& boxes, Collision& collision) {
  // A handler may have moved them.
  const Body first = colliders.bodyAt(collision.first.index, boxes[collision.first.index]);
  const Body second = colliders.bodyAt(collision.second.index, boxes[collision.second.index]);
  const bool arePlain = first.isPlain && second.isPlain;
  if (arePlain && first.tiles == nullptr && second.tiles == nullptr) return true;
  const bool inSecond = !arePlain || second.tiles != nullptr;
  const std::optional<Escape> escape = !arePlain  ? escapeFromFigures(first, second)
                                       : inSecond ? escapeFromTiles(first, second)
                                                  : escapeFromTiles(second, first);
  if (!escape) return false;
  collision.normal = inSecond ? escape->normal : -escape->normal;
  collision.depth = escape->depth;
  return true;
}

}  // namespace

void BoundingBoxCollisionVisitor::setWatched(World& world, SpriteId id, bool watched) {
  if (watched) {
    world.set(id, Watched{});
  } else {
    world.unset<Watched>(id);
  }
}

std::vector<Collision> BoundingBoxCollisionVisitor::getCollisions(const World& world) {
  return foundByAny<Collision>(world, boundingBoxKind);
}

std::vector<Collision> BoundingBoxCollisionVisitor::getCollisions(const World& world, Group first,
                                                                  Group second) {
  return foundBy<Collision>(world, {boundingBoxKind, first.mask(world), second.mask(world)});
}

detail::Mask BoundingBoxCollisionVisitor::prepare(World& world) const {
  first_.declare(world);
  second_.declare(world);
  return Visitor::prepare(world);
}

void BoundingBoxCollisionVisitor::visitBatch(World& world, const Batch& batch) const {
  const detail::SpriteStore& store = std::as_const(world).store();
  auto& broadPhase = world.scratch<BroadPhase>(this);
  const Colliders colliders{world};
  const Finder finder{boundingBoxKind, first_.mask(world), second_.mask(world)};
  listRows(store, colliders, finder.first | batch.filter, finder.second | batch.filter, broadPhase);

  auto findings = Findings<Collision>::open(world, finder);
  const bool hasShapes = !colliders.areAllBoxes();
  const auto report = [&](std::span<const Pair> pairs) {
    Measured measured;
    for (; !pairs.empty(); pairs = pairs.subspan(measured.count)) {
      measured.take(store, broadPhase.boxes, pairs);
      for (std::size_t i = 0; i < measured.count; ++i) {
        Collision collision = measured[i];
        if (hasShapes && !holdsForShapes(colliders, broadPhase.boxes, collision)) continue;
        if (handler_) {
          handler_(world, collision);
        } else {
          world.emit(collision);
        }
      }
    }
  };
  broadPhase.findPairs(std::cref(report));
  if (!handler_) findings.close(world);
}

}  // namespace tickwire
