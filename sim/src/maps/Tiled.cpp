#include <tickwire/sim/Tiled.hpp>

#include <algorithm>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "maps/StoredMap.hpp"

namespace tickwire {
namespace {

std::string quotedKey(const std::string& name) { return fmt::format("{:?}", name); }
std::string quotedKey(int number) { return std::to_string(number); }

template <class T, class Name>
[[noreturn]] void throwNoneNamed(const TiledMap& map, const std::vector<T>& list, Name T::* name,
                                 const Name& wanted, std::string_view what,
                                 std::string_view advice = {}) {
  std::set<Name> known;
  for (const T& each : list) known.insert(each.*name);
  known.erase(Name{});
  throw Error(fmt::format("map {:?} has no {} {}: it has {}{}", map.name, what, quotedKey(wanted),
                          known, advice));
}

template <class T, class Name>
const T& onlyOneNamed(const TiledMap& map, const std::vector<T>& list, Name T::* name,
                      const Name& wanted, std::string_view what) {
  const auto count = std::ranges::count(list, wanted, name);
  if (count == 1) return *std::ranges::find(list, wanted, name);
  if (count == 0) throwNoneNamed(map, list, name, wanted, what);
  throw Error(fmt::format("map {:?} has more than one {} {}: give each its own name", map.name,
                          what, quotedKey(wanted)));
}

TextureId addPicture(GameEngine& engine, const StoredMap::Picture& picture) {
  if (picture.png.empty()) return engine.world().texture(picture.name);
  Texture texture{picture.name, std::vector<std::uint8_t>(picture.png.begin(), picture.png.end())};
  texture.setSheet({picture.columns, picture.rows});
  texture.setSharp(true);
  return engine.addTexture(std::move(texture));
}

}  // namespace

TiledProperties::Value TiledProperties::find(std::string_view name, const Value& like) const {
  const auto found = values.find(name);
  if (found == values.end()) {
    std::vector<std::string_view> known;
    known.reserve(values.size());
    for (const auto& each : values) known.emplace_back(each.first);
    throw Error(fmt::format("{} has no property {:?}: it has {}", owner, name, known));
  }
  const Value& value = found->second;
  if (value.index() == like.index()) return value;
  const int* whole = std::get_if<int>(&value);
  if (whole != nullptr && std::holds_alternative<Fixed>(like) &&
      *whole >= Fixed::lowest().floor() && *whole <= Fixed::highest().floor()) {
    return Fixed{*whole};
  }
  constexpr std::array types{"a bool", "an int", "a Fixed", "a string", "a Color"};
  throw Error(fmt::format("property {:?} of {} is {}, and cannot be read as {}", name, owner,
                          types.at(value.index()), types.at(like.index())));
}

const TiledLayer& TiledMap::layer(std::string_view layerName) const {
  return onlyOneNamed(*this, layers, &TiledLayer::name, std::string{layerName}, "layer");
}

const TiledObject& TiledMap::object(std::string_view objectName) const {
  return onlyOneNamed(*this, objects, &TiledObject::name, std::string{objectName}, "object");
}

const TiledObject& TiledMap::object(int number) const {
  return onlyOneNamed(*this, objects, &TiledObject::number, number, "object");
}

std::vector<TiledObject> TiledMap::objectsOf(std::string_view type) const {
  std::vector<TiledObject> found;
  std::ranges::copy_if(objects, std::back_inserter(found),
                       [&](const TiledObject& each) { return each.type == type; });
  return found;
}

MapTile TiledMap::tile(std::string_view type) const {
  const auto found = std::ranges::find(kinds, type, &TiledTile::type);
  if (found != kinds.end()) return {static_cast<int>(found - kinds.begin())};
  throwNoneNamed(
      *this, kinds, &TiledTile::type, std::string{type}, "tile of the class",
      ". If a tileset has one, put it on a layer, and the build says why it is left out");
}

TiledMap detail::loadTiledMap(GameEngine& engine, std::string_view name) {
  World& world = engine.world();
  StoredMap stored = StoredMap::fromBytes(world.file(name, AssetFile::Form::tiledMap));
  std::vector<TextureId> textures{TextureId::none};
  for (const auto& picture : stored.pictures) textures.push_back(addPicture(engine, picture));
  const auto show = [&](SpriteId id, bool visible) {
    if (visible) world.set(id, SpriteGraphicsComponent{});
    return id;
  };
  const auto dress = [&](Look& look) {
    look.texture = textures.at(static_cast<std::size_t>(look.texture));
  };

  TiledMap& map = stored.map;
  auto object = map.objects.begin();
  for (std::size_t index = 0; index < map.layers.size(); ++index) {
    TiledLayer& layer = map.layers[index];
    Sprite& sprite = stored.layers.at(index).sprite;
    dress(sprite.look);
    if (layer.form == TiledLayer::Form::image) {
      layer.id = show(engine.addSprite(sprite), layer.visible);
    } else if (layer.form == TiledLayer::Form::tiles) {
      const TileMap tiles = stored.tilesOf(stored.layers[index]);
      layer.id = show(engine.addTileMap(tiles, sprite.look.texture, 1), layer.visible);
      SpriteEdit placed = world.edit(layer.id);
      placed->position = sprite.position;
      placed->size = sprite.size;
      placed->look.color = sprite.look.color;
    }
    for (; object != map.objects.end() && object->layer == index; ++object) {
      dress(object->sprite.look);
      if (object->form != TiledObject::Form::tile) continue;
      object->id = show(engine.addSprite(object->sprite), object->visible);
    }
  }
  return std::move(map);
}

}  // namespace tickwire
