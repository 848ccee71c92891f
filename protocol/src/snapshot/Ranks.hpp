#pragma once

#include <algorithm>
#include <limits>

#include <tickwire/sim/Table.hpp>

// A viewer's frame keeps the order of painting as an item's layer times `ranks`, plus its rank.
namespace tickwire::snapshot {

inline constexpr Word ranks = 1 << 22;
static_assert(ranks > maxSprites);
/// A layer nearer to 0 than this shares a word with a rank.
inline constexpr Word roomyLayers = std::numeric_limits<Word>::max() / ranks;

/// In front of every other item of that layer.
constexpr Word topOfLayer(Word layer) {
  return std::clamp(layer, -roomyLayers, roomyLayers - 1) * ranks + ranks - 1;
}

}  // namespace tickwire::snapshot
