#include "embedder/tiled/Import.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "embedder/tiled/Objects.hpp"
#include "embedder/tiled/TileData.hpp"

namespace tickwire::embedder {
namespace {

/// In cells.
struct CellArea {
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;

  static CellArea of(const Element& part) {
    return {part.integer("x", -worldLimit, worldLimit, 0),
            part.integer("y", -worldLimit, worldLimit, 0),
            part.integer("width", 1, TileMap::maxSide),
            part.integer("height", 1, TileMap::maxSide)};
  }
  std::size_t cells() const {
    return static_cast<std::size_t>(width) * static_cast<std::size_t>(height);
  }
  void takeIn(const CellArea& other) {
    if (width == 0) *this = other;
    const int right = std::max(x + width, other.x + other.width);
    const int bottom = std::max(y + height, other.y + other.height);
    x = std::min(x, other.x);
    y = std::min(y, other.y);
    width = right - x;
    height = bottom - y;
  }
};

void takeInChunks(CellArea& area, const Element& element) {
  if (element.tag == "chunk") within("a chunk", [&] { area.takeIn(CellArea::of(element)); });
  for (const Element& child : element.children) takeInChunks(area, child);
}

class MapReader {
 public:
  MapReader(const std::filesystem::path& file, Sources& sources)
      : sources_(sources),
        folder_(file.parent_path()),
        root_(sources.document(file, "map")),
        project_(file, sources) {}

  StoredMap read(const std::string& name) {
    if (const std::string view = root_.string("orientation"); view != "orthogonal") {
      throwUnsupported(fmt::format("the orientation {:?}", view), "make an orthogonal map");
    }
    TiledMap& map = stored_.map;
    map.name = name;
    map.background = root_.color("backgroundcolor", Color::clear);
    map.properties = project_.propertiesOf(root_, fmt::format("map {:?}", name));
    measure();
    for (const Element* each : root_.all("tileset"))
      tilesets_.emplace_back(*each, folder_, sources_);
    readLayers(root_, {});
    keepTilesWithClasses();
    for (std::size_t i = 0; i < map.layers.size(); ++i) {
      if (map.layers[i].form == TiledLayer::Form::tiles)
        stored_.layers[i].sprite.look.texture = sheet_;
    }
    stored_.pictures = atlas_.pictures(name);
    return std::move(stored_);
  }

 private:
  void measure() {
    const int width = root_.integer("tilewidth", 1, Texture::maxSide);
    const int height = root_.integer("tileheight", 1, Texture::maxSide);
    takeInChunks(area_, root_);
    if (area_.width == 0) area_ = CellArea::of(root_);
    requireAtMost(static_cast<std::size_t>(std::max(area_.width, area_.height)), TileMap::maxSide,
                  "tiles a side");
    const int left = area_.x * width, right = left + area_.width * width;
    const int top = area_.y * height, bottom = top + area_.height * height;
    if (std::max({-left, right, -top, bottom, right - left, bottom - top}) > worldLimit) {
      throw Error(fmt::format(
          "its tiles span {}, {} to {}, {} pixels: neither a side nor a place may be over {}", left,
          top, right, bottom, worldLimit));
    }
    stored_.map.tileSize = {width, height};
    stored_.map.bounds = {{left, top}, {right, bottom}};
  }

  /// So that a game can set a tile that is not on the map at first.
  void keepTilesWithClasses() {
    for (const Tileset& set : tilesets_) {
      for (const auto& [id, tile] : set.described()) {
        const std::string type = tile->type();
        if (type.empty() || std::ranges::count(stored_.map.kinds, type, &TiledTile::type) > 0)
          continue;
        try {
          kindOf(set, id);
        } catch (const Error&) {  // NOLINT(bugprone-empty-catch)
          // It may be meant for objects. On a layer it throws again.
        }
      }
    }
  }

  Cutout layerCutout(const Tileset& set, int id) const {
    const Cutout cutout = set.cutout(id);
    if (cutout.size() != stored_.map.tileSize) {
      throwUnsupported(fmt::format("a tile of {} by {} pixels on a grid of another size",
                                   cutout.width, cutout.height),
                       "place it as a tile object");
    }
    if (set.offset() != Vec2{}) {
      throwUnsupported("a tileset's drawing offset on a layer of tiles", "offset the layer");
    }
    return cutout;
  }

  /// A kind's number is that of its cell.
  std::uint16_t addKind(const Cutout& cutout, TileTraits traits, TiledTile tile) {
    requireAtMost(stored_.kinds.size() + 1, TileMap::maxKinds, "kinds of tile in one map");
    sheet_ = atlas_.addForLayers(cutout).texture;
    stored_.kinds.push_back(std::move(traits));
    stored_.map.kinds.push_back(std::move(tile));
    return static_cast<std::uint16_t>(stored_.kinds.size() - 1);
  }

  std::vector<TileTraits::Frame> animationOf(const Tileset& set, int id) {
    const Element* animation = set.tile(id).child("animation");
    if (animation == nullptr) return {};
    requireAtMost(animation->children.size(), TileTraits::maxFrames, "frames");
    std::vector<TileTraits::Frame> frames;
    for (const Element* frame : animation->all("frame")) {
      const int time = within("a frame", [&] { return frame->integer("duration", 1, 0xffff); });
      const Cutout cutout = layerCutout(set, frame->integer("tileid", 0, 0x0fff'ffff));
      if (!frameCells_.contains(cutout)) frameCells_[cutout] = addKind(cutout, {}, {});
      frames.push_back({frameCells_[cutout], static_cast<std::uint16_t>(time)});
    }
    return frames;
  }

  int kindOf(const Tileset& set, int id) {
    const std::uint32_t number = set.firstGid() + static_cast<std::uint32_t>(id);
    if (const auto known = kinds_.find(number); known != kinds_.end()) return known->second;
    const int kind = within(set.nameOf(id), [&] {
      const Cutout cutout = layerCutout(set, id);
      const TiledProperties properties = project_.propertiesOf(set.tile(id), set.nameOf(id));
      TileTraits traits = set.traits(id, properties);
      traits.animation = animationOf(set, id);
      return addKind(cutout, traits, {set.tile(id).type(), properties});
    });
    return kinds_[number] = kind;
  }

  void copyTiles(const Element& data, const Element& part, CellArea area, StoredMap::Layer& layer) {
    const std::vector<Gid> gids = decodeTiles(data, part, area.cells());
    auto gid = gids.begin();
    for (int row = area.y - area_.y; gid != gids.end(); ++row) {
      const int first = row * area_.width + area.x - area_.x;
      for (int cell = first; cell < first + area.width; ++cell, ++gid) {
        if (gid->number() == 0) continue;
        const auto [set, id] = findTile(tilesets_, gid->number());
        layer.tiles.at(static_cast<std::size_t>(cell)) =
            MapTile{kindOf(*set, id), gid->flip(), gid->diagonal()}.bits();
      }
    }
  }

  StoredMap::Layer readTiles(const Element& element, const Surroundings& around) {
    const Box bounds = stored_.map.bounds;
    StoredMap::Layer layer{
        .sprite = {.position = shifted(bounds.center(), around.offset), .size = bounds.size()},
        .columns = area_.width,
        .tiles = std::vector(area_.cells(), MapTile{}.bits()),
        .allOpen = !around.properties.get<bool>("solid", true),
        .allSolid = around.properties.get<bool>("solid", false),
        .allOneWay = around.properties.get<bool>("oneWay", false)};
    const Element* data = element.child("data");
    if (data == nullptr) throw Error("it has no data");
    for (const Element* chunk : data->all("chunk")) {
      copyTiles(*data, *chunk, CellArea::of(*chunk), layer);
    }
    if (!root_.flag("infinite")) copyTiles(*data, *data, area_, layer);
    return layer;
  }

  StoredMap::Layer readImage(const Element& element, const Surroundings& around) {
    if (element.flag("repeatx") || element.flag("repeaty")) {
      throwUnsupported("an image that repeats", "use tiles, or a larger image");
    }
    const Cutout image = Cutout::whole(sources_.bitmap(*element.child("image"), folder_));
    return {.sprite = {.position = shifted(placeIn(element, half(image.size())), around.offset),
                       .size = image.size(),
                       .look = atlas_.lookOf(image)}};
  }

  void readLayer(const Element& element, const Surroundings& outer) {
    if (element.number("parallaxx", 1) != 1 || element.number("parallaxy", 1) != 1) {
      throwUnsupported("parallax", "set its factors to 1");
    }
    if (const std::string mode = element.string("mode", "normal"); mode != "normal") {
      throwUnsupported(fmt::format("the blend mode {:?}", mode), "choose Normal");
    }
    const std::string name = element.string("name");
    Surroundings around = outer.shadedBy(element);
    around.offset = shifted(outer.offset, {element.number("offsetx"), element.number("offsety")});
    around.properties = project_.propertiesOf(element, fmt::format("layer {:?}", name));
    around.properties.values.insert(outer.properties.values.begin(), outer.properties.values.end());
    if (element.tag == "group") return readLayers(element, around);

    TiledLayer layer{name, element.type(), around.properties, TiledLayer::Form::objects,
                     around.visible};
    StoredMap::Layer contents;
    const Element* image = element.child("image");
    if (element.tag == "layer") {
      layer.form = TiledLayer::Form::tiles;
      contents = readTiles(element, around);
    } else if (image != nullptr && (!image->string("source").empty() || !image->children.empty())) {
      layer.form = TiledLayer::Form::image;
      contents = readImage(element, around);
    }
    contents.sprite.look.color = around.tint;
    const ObjectReader objects{sources_, project_, atlas_, folder_, tilesets_};
    for (TiledObject& object : objects.readAll(element, around)) {
      object.layer = stored_.layers.size();
      stored_.map.objects.push_back(std::move(object));
    }
    stored_.map.layers.push_back(std::move(layer));
    stored_.layers.push_back(std::move(contents));
  }

  void readLayers(const Element& parent, const Surroundings& around) {
    constexpr std::array layers{"layer", "objectgroup", "imagelayer", "group"};
    constexpr std::array others{"tileset", "properties", "editorsettings"};
    for (const Element& each : parent.children) {
      if (std::ranges::find(others, each.tag) != others.end()) continue;
      within(fmt::format("layer {:?}", each.string("name")), [&] {
        if (std::ranges::find(layers, each.tag) == layers.end()) {
          throwUnsupported(fmt::format("the type {:?}", each.tag), "remove it");
        }
        readLayer(each, around);
      });
    }
  }

  Sources& sources_;
  std::filesystem::path folder_;
  const Element& root_;
  Project project_;
  std::vector<Tileset> tilesets_;
  /// All layers have this one, so that their cells agree.
  CellArea area_;
  Atlas atlas_;
  TextureId sheet_ = TextureId::none;
  /// By Tiled's number.
  std::map<std::uint32_t, int> kinds_;
  std::map<Cutout, std::uint16_t> frameCells_;
  StoredMap stored_;
};

}  // namespace

AssetFile importTiledMap(const std::filesystem::path& folder, const std::string& name,
                         std::set<std::filesystem::path>& opened) {
  return within(fmt::format("map {:?}", name), [&] {
    Sources sources{folder, opened};
    const std::string bytes = MapReader{folder / name, sources}.read(name).toBytes();
    return AssetFile{name, std::vector<char>(bytes.begin(), bytes.end()),
                     AssetFile::Form::tiledMap};
  });
}

}  // namespace tickwire::embedder
