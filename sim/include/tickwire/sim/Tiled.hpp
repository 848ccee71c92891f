#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include <tickwire/sim/GameEngine.hpp>

// Maps that were made in Tiled. The build converts them, so a game holds no parser.
namespace tickwire {

/// Custom properties. A file is a string, an object is its number, and the members of a class are
/// named as in "stats.speed".
struct TiledProperties {
  using Value = std::variant<bool, int, Fixed, std::string, Color>;

  /// Whose they are, for errors.
  std::string owner{};
  std::map<std::string, Value, std::less<>> values{};

  bool has(std::string_view name) const { return values.contains(name); }
  /// Throws if it is missing or of another type. An int may be read as a Fixed.
  template <class T>
  T get(std::string_view name) const {
    return std::get<T>(find(name, Value{T{}}));
  }
  template <class T>
  T get(std::string_view name, const std::type_identity_t<T>& fallback) const {
    return has(name) ? get<T>(name) : fallback;
  }

 private:
  Value find(std::string_view name, const Value& like) const;
};

struct TiledObject {
  enum class Form { box, ellipse, point, polygon, polyline, tile, text };

  /// Its ID in Tiled.
  int number = 0;
  std::string name{};
  /// Its class. A tile object takes that of its tile, and its properties, unless it has its own.
  std::string type{};
  TiledProperties properties{};
  /// Its index in TiledMap::layers.
  std::size_t layer = 0;
  Form form = Form::box;
  bool visible = true;
  /// Its center, size and angle, and a look. For a polygon or a polyline, the box around it.
  Sprite sprite{};
  /// The corners of a polygon or a polyline, in world units.
  std::vector<Vec2> points{};
  std::string text{};
  /// The sprite that was added for a tile object.
  SpriteId id{};
};

/// The layers of a group are listed in its place, with its offset, tint and properties.
struct TiledLayer {
  enum class Form { tiles, objects, image };

  std::string name{};
  std::string type{};
  TiledProperties properties{};
  Form form = Form::tiles;
  bool visible = true;
  /// The sprite that was added for tiles or an image.
  SpriteId id{};
};

struct TiledTile {
  std::string type{};
  TiledProperties properties{};
};

/// One pixel of Tiled is one unit. Each search throws, listing what there is, unless it finds one.
struct TiledMap {
  std::string name{};
  Box bounds{};
  Vec2 tileSize{};
  /// Clear, if it has none.
  Color background = Color::clear;
  TiledProperties properties{};
  /// Back to front.
  std::vector<TiledLayer> layers{};
  std::vector<TiledObject> objects{};
  /// By MapTile::kind, which all layers share: each tile that is on a layer, or has a class.
  std::vector<TiledTile> kinds{};

  const TiledLayer& layer(std::string_view layerName) const;
  const TiledObject& object(std::string_view objectName) const;
  const TiledObject& object(int number) const;
  /// Those of a class, which may be none.
  std::vector<TiledObject> objectsOf(std::string_view type) const;
  /// The first tile of a class, for World::setTile.
  MapTile tile(std::string_view type) const;
};

namespace detail {
TiledMap loadTiledMap(GameEngine& engine, std::string_view name);
}

/// Adds a sprite for each layer of tiles, each image and each tile object, back to front. Those
/// that are visible in Tiled are drawn. The layers of tiles get the components.
///
///     const TiledMap level = addTiledMap(engine, "cave.tmx", Solid{});
///     for (const TiledObject& coin : level.objectsOf("coin")) world.set(coin.id, Coin{});
template <class... Components>
TiledMap addTiledMap(GameEngine& engine, std::string_view name, const Components&... components) {
  TiledMap map = detail::loadTiledMap(engine, name);
  (engine.world().declare<Components>(), ...);
  for (const TiledLayer& layer : map.layers) {
    if (layer.form == TiledLayer::Form::tiles) (engine.world().set(layer.id, components), ...);
  }
  return map;
}

}  // namespace tickwire
