#pragma once

#include "embedder/tiled/Atlas.hpp"
#include "embedder/tiled/Project.hpp"

namespace tickwire::embedder {

/// What a layer passes on to all that is in it.
struct Surroundings {
  Vec2 offset{};
  Color tint = Color::white;
  bool visible = true;
  TiledProperties properties{};

  /// With the element's own opacity, tint and visibility too.
  Surroundings shadedBy(const Element& element) const;
};

struct ObjectReader {
  Sources& sources;
  const Project& project;
  Atlas& atlas;
  /// The map's.
  std::filesystem::path folder;
  std::span<const Tileset> tilesets;

  /// Those of an `objectgroup`, in the order of painting.
  std::vector<TiledObject> readAll(const Element& group, const Surroundings& around) const;

 private:
  TiledObject read(const Element& own, const Surroundings& around) const;
  void shapeAsTile(TiledObject& object, const Element& element,
                   std::span<const Tileset> sets) const;
};

}  // namespace tickwire::embedder
