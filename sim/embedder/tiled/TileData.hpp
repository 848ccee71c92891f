#pragma once

#include "embedder/tiled/Element.hpp"

namespace tickwire::embedder {

/// Tiled's number for a tile among all of a map's tilesets, with its flips. 0 is no tile.
struct Gid {
  std::uint32_t bits = 0;

  std::uint32_t number() const { return bits & 0x0fff'ffffU; }
  Flip flip() const { return Flip{(bits >> 31 & 1U) | (bits >> 29 & 2U)}; }
  bool diagonal() const { return (bits >> 29 & 1U) != 0; }
};

/// The tiles of `part`, which is a layer's `data` or one of its chunks. Throws unless there are
/// exactly `count`.
std::vector<Gid> decodeTiles(const Element& data, const Element& part, std::size_t count);

}  // namespace tickwire::embedder
