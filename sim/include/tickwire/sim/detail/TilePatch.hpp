#pragma once

#include <array>
#include <compare>
#include <cstdint>

#include <tickwire/sim/TileMap.hpp>

namespace tickwire::detail {

/// Counted in patches.
struct PatchPlace {
  std::uint8_t map = 0;
  std::uint8_t row = 0;
  std::uint8_t column = 0;
  TICKWIRE_FIELDS(map, row, column)

  friend constexpr auto operator<=>(const PatchPlace&, const PatchPlace&) = default;
};

/// The changes to one square of a map. It is the component of a sprite that no visitor sees, so it
/// is saved, sent and rolled back as any other, and keeps its row of the frame.
struct TilePatch {
  static constexpr int side = 4;
  /// Row by row: 0 for the tile that the map began with, or else the new one's bits plus 1.
  using Tiles = std::array<std::uint16_t, std::size_t{side} * side>;

  PatchPlace place{};
  Tiles tiles{};
  TICKWIRE_FIELDS(place, tiles)

  GridCell cellOf(std::size_t index) const {
    const int at = static_cast<int>(index);
    return {place.column * side + at % side, place.row * side + at / side};
  }
  /// Whether all its changes are of cells and to kinds that the map has.
  bool suits(const TileMap& map) const;
  /// Gives its square of `map` these changes to `original`, and no others. It must suit them.
  void applyTo(TileMap& map, const TileMap& original) const;
};

}  // namespace tickwire::detail
