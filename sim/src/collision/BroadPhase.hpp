#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include <tickwire/sim/Geometry.hpp>
#include <tickwire/sim/detail/SpriteStore.hpp>

namespace tickwire {

/// A box that may be the first of a pair, the second, or either.
struct Candidate {
  Box box;
  SpriteId id;
  bool first = false;
  bool second = false;
};

/// Places in the list of candidates. Ordered by `first`, then by `second`.
struct Pair {
  std::uint32_t first;
  std::uint32_t second;
  friend auto operator<=>(Pair, Pair) = default;
};

/// Reports every overlapping pair, in order, in runs of at most about `runLimit`, which bounds the
/// memory. If either of two could be first, the earlier is.
void findPairs(std::span<const Candidate> candidates,
               const std::function<void(std::span<const Pair>)>& report,
               std::size_t runLimit = std::size_t{1} << 22);

inline Box boxAt(const detail::SpriteStore& store, std::size_t row) {
  return Box::around(store.columns.read<Vec2>(row, detail::SpriteStore::x),
                     store.columns.read<Vec2>(row, detail::SpriteStore::width));
}

/// The shortest step along an axis that takes `box` out of `other`.
struct Escape {
  Vec2 normal;
  Fixed depth;
};

inline Escape escapeFrom(const Box& box, const Box& other) {
  const Vec2 backward = box.max - other.min;
  const Vec2 forward = other.max - box.min;
  const Vec2 depth{min(backward.x, forward.x), min(backward.y, forward.y)};
  if (depth.x <= depth.y) return {{backward.x <= forward.x ? -1 : 1, 0}, depth.x};
  return {{0, backward.y <= forward.y ? -1 : 1}, depth.y};
}

}  // namespace tickwire
