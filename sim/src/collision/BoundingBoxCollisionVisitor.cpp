#include <tickwire/sim/CollisionVisitors.hpp>

#include "collision/BroadPhase.hpp"
#include "collision/NarrowPhase.hpp"

namespace tickwire {
namespace {

/// Gives each row the place of the same number, so that a sprite keeps its place as others come and
/// go.
void listRows(const detail::SpriteStore& store, detail::Mask firsts, detail::Mask seconds,
              BroadPhase& broadPhase) {
  broadPhase.resize(store.rows());
  Boxes& boxes = broadPhase.boxes;
  detail::vectorised(
      [=, &store](Role* roles, Word* left, Word* top, Word* right, Word* bottom) {
        for (std::size_t row = 0; row < store.rows(); ++row) {
          const Word role = (store.matches(row, firsts) ? static_cast<Word>(Role::first) : 0) |
                            (store.matches(row, seconds) ? static_cast<Word>(Role::second) : 0);
          const Box box = boxAt(store, row);
          roles[row] = static_cast<Role>(role);
          left[row] = box.min.x.raw();
          top[row] = box.min.y.raw();
          right[row] = box.max.x.raw();
          bottom[row] = box.max.y.raw();
        }
      },
      broadPhase.roles.data(), boxes.left.data(), boxes.top.data(), boxes.right.data(),
      boxes.bottom.data());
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

/// Of a tile map only the solid tiles collide. Corrects the way out, if there still is a collision.
bool holdsAmongTiles(const World& world, const Boxes& boxes, Collision& collision) {
  const Body first{boxes[collision.first.index], tilesOf(world, collision.first.index)};
  const Body second{boxes[collision.second.index], tilesOf(world, collision.second.index)};
  if (first.tiles == nullptr && second.tiles == nullptr) return true;
  const std::optional<Escape> escape = overlapTiles(first, second);
  if (escape) collision = {collision.first, collision.second, escape->normal, escape->depth};
  return escape.has_value();
}

}  // namespace

void BoundingBoxCollisionVisitor::setWatched(World& world, SpriteId id, bool watched) {
  if (watched) {
    world.set(id, Watched{});
  } else {
    world.unset<Watched>(id);
  }
}

detail::Mask BoundingBoxCollisionVisitor::prepare(World& world) const {
  first_.declare(world);
  second_.declare(world);
  return Visitor::prepare(world);
}

void BoundingBoxCollisionVisitor::visitBatch(World& world, const Batch& batch) const {
  const detail::SpriteStore& store = world.store();
  auto& broadPhase = world.scratch<BroadPhase>(this);
  listRows(store, first_.mask(world) | batch.filter, second_.mask(world) | batch.filter,
           broadPhase);

  const bool hasTiles = !world.stage().tileMaps.empty();
  const auto report = [&](std::span<const Pair> pairs) {
    Measured measured;
    for (; !pairs.empty(); pairs = pairs.subspan(measured.count)) {
      measured.take(store, broadPhase.boxes, pairs);
      for (std::size_t i = 0; i < measured.count; ++i) {
        Collision collision = measured[i];
        if (hasTiles && !holdsAmongTiles(world, broadPhase.boxes, collision)) continue;
        if (handler_) {
          handler_(world, collision);
        } else {
          world.emit(collision);
        }
      }
    }
  };
  broadPhase.findPairs(std::cref(report));
}

}  // namespace tickwire
