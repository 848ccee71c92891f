#pragma once

#include "embedder/tiled/Sources.hpp"

namespace tickwire::embedder {

/// A rectangle of a bitmap.
struct Cutout {
  const Bitmap* bitmap = nullptr;
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;

  static Cutout whole(const Bitmap& of) { return {&of, 0, 0, of.width, of.height}; }
  Vec2 size() const { return {width, height}; }
  auto operator<=>(const Cutout&) const = default;
};

/// One image that is cut into tiles, or an image for each.
class Tileset {
 public:
  /// `reference` is a map's or a template's `tileset`, in a file of `folder`.
  Tileset(const Element& reference, const std::filesystem::path& folder, Sources& sources);

  std::uint32_t firstGid() const { return firstGid_; }
  const Element& element() const { return *element_; }
  /// Of the whole tileset: by how much its tiles are drawn off their places.
  Vec2 offset() const;
  /// The tiles about which it says something.
  const std::map<int, const Element*>& described() const { return described_; }

  // These take a tile's id in this tileset.

  /// Such as `tile 3 of tileset "cave"`.
  std::string nameOf(int id) const;
  /// Throws if there is no such tile.
  Cutout cutout(int id) const;
  /// Empty, if the tileset says nothing of it.
  const Element& tile(int id) const;
  /// All but its animation. Throws for a collision shape that an outline cannot be.
  TileTraits traits(int id, const TiledProperties& properties) const;

 private:
  Sources* sources_;
  std::uint32_t firstGid_;
  const Element* element_;
  std::filesystem::path folder_;
  std::map<int, const Element*> described_;
};

/// The one that has the tile, and its id there. Throws if none can.
std::pair<const Tileset*, int> findTile(std::span<const Tileset> tilesets, std::uint32_t number);

/// A point of an object, given from its origin, after its rotation.
Vec2 placeIn(const Element& object, Vec2 point);
/// Throws if the sum lies beyond worldLimit.
Vec2 shifted(Vec2 place, Vec2 by);

}  // namespace tickwire::embedder
