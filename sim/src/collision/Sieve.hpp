#pragma once

#include "collision/Boxes.hpp"

namespace tickwire {

/// Drops most of the many boxes that are far from a few, at a fraction of the cost of a sweep.
class Sieve {
 public:
  /// Gives those of `many` that overlap or are one of `few`, and some others. Valid until the next
  /// call.
  const Places& near(const Boxes& boxes, const Places& few, const Places& many);

 private:
  /// A square grid that wraps around. A cell is marked if a box that starts in it may be near.
  std::vector<std::uint8_t> cells_;
  /// By place. A box too large to go by its cell has one past the grid, which is marked.
  std::vector<std::uint32_t> cellOfBox_;
  Places kept_;
};

}  // namespace tickwire
