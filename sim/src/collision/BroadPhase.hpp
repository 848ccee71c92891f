#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include <tickwire/sim/Geometry.hpp>
#include <tickwire/sim/Ids.hpp>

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

}  // namespace tickwire
