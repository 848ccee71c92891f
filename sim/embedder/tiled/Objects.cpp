#include "embedder/tiled/Objects.hpp"

#include <algorithm>
#include <limits>

#include <fmt/format.h>

#include "embedder/tiled/TileData.hpp"

namespace tickwire::embedder {
namespace {

using Form = TiledObject::Form;

std::string nameOfObject(const Element& object) {
  const std::string name = object.string("name");
  return fmt::format("object {}{}", object.string("id"),
                     name.empty() ? "" : fmt::format(" {:?}", name));
}

Color multiplied(Color a, Color b) {
  std::uint32_t product = 0;
  for (const int shift : {0, 8, 16, 24}) {
    const auto byteOf = [&](Color color) {
      return static_cast<std::uint32_t>(color) >> shift & 0xff;
    };
    product |= (byteOf(a) * byteOf(b) + 127) / 255 << shift;
  }
  return Color{product};
}

/// The template's object, with what the instance says in place of what that says.
Element instanceOf(Element object, const Element& instance) {
  for (const auto& [name, value] : instance.attributes) object.attributes[name] = value;
  for (const Element& part : instance.children) {
    const bool addsToThem = part.tag == "properties";
    object.children.insert(addsToThem ? object.children.end() : object.children.begin(), part);
  }
  return object;
}

/// From a tile object's origin to its center, in shares of its size.
Vec2 centerFor(std::string_view alignment) {
  if (alignment == "unspecified") alignment = "bottomleft";
  const auto toward = [](bool isFirst, bool isLast) {
    return Fixed{int{isFirst} - int{isLast}} / 2;
  };
  return {toward(alignment.ends_with("left"), alignment.ends_with("right")),
          toward(alignment.starts_with("top"), alignment.starts_with("bottom"))};
}

void shapeAsLine(TiledObject& object, const Element& element, const Element& line, Vec2 offset) {
  object.form = line.tag == "polygon" ? Form::polygon : Form::polyline;
  for (const Vec2 point : line.points()) {
    object.points.push_back(shifted(placeIn(element, point), offset));
  }
  const auto [left, right] = std::ranges::minmax(object.points, {}, &Vec2::x);
  const auto [top, bottom] = std::ranges::minmax(object.points, {}, &Vec2::y);
  const Box box{{left.x, top.y}, {right.x, bottom.y}};
  object.sprite = {.position = box.center(), .size = box.size()};
}

void shapeAsFigure(TiledObject& object, const Element& element) {
  if (element.child("capsule") != nullptr) {
    throwUnsupported("a capsule", "use a rectangle or an ellipse");
  }
  if (element.child("point") != nullptr) object.form = Form::point;
  if (element.child("ellipse") != nullptr) {
    object.form = Form::ellipse;
    object.sprite.look.shape = Shape::ellipse;
  }
  if (const Element* text = element.child("text")) {
    object.form = Form::text;
    object.text = text->text;
  }
  object.sprite.size = {element.number("width"), element.number("height")};
  object.sprite.position = placeIn(element, half(object.sprite.size));
}

}  // namespace

Surroundings Surroundings::shadedBy(const Element& element) const {
  const int alpha = (clamp(element.number("opacity", 1), 0, 1) * 255).round();
  const Color own = multiplied(element.color("tintcolor", Color::white),
                               rgb(0xffffff, static_cast<std::uint8_t>(alpha)));
  return {offset, multiplied(tint, own), visible && element.flag("visible", true), properties};
}

void ObjectReader::shapeAsTile(TiledObject& object, const Element& element,
                               std::span<const Tileset> sets) const {
  const Gid gid{static_cast<std::uint32_t>(
      element.whole("gid", 1, std::numeric_limits<std::uint32_t>::max()))};
  const auto found = findTile(sets, gid.number());
  const Tileset& set = *found.first;
  const int id = found.second;
  const Cutout cutout = within(set.nameOf(id), [&] {
    object.properties = project.withDefaults(set.tile(id).properties({}), set.tile(id), {});
    return set.cutout(id);
  });
  if (set.tile(id).child("animation") != nullptr) {
    throwUnsupported("an animated tile as an object",
                     "put it on a layer of tiles, or use a still one and an AnimationComponent");
  }
  if (gid.diagonal()) throwUnsupported("a diagonal flip of an object", "rotate it");
  const Vec2 size{element.number("width", cutout.width), element.number("height", cutout.height)};
  if (set.element().string("fillmode", "stretch") != "stretch" &&
      Wide{size.x, cutout.height} != Wide{size.y, cutout.width}) {
    throwUnsupported("a fill mode that keeps the aspect ratio", "choose Stretch");
  }
  const Vec2 center = centerFor(set.element().string("objectalignment", "unspecified")) +
                      Vec2{set.offset().x / cutout.width, set.offset().y / cutout.height};
  object.form = Form::tile;
  object.type = set.tile(id).type();
  object.sprite = {.position = placeIn(element, {center.x * size.x, center.y * size.y}),
                   .size = size,
                   .look = atlas.lookOf(cutout)};
  object.sprite.look.flip = gid.flip();
}

TiledObject ObjectReader::read(const Element& own, const Surroundings& around) const {
  Element element = own;
  std::vector<Tileset> borrowed;
  if (own.has("template")) {
    const std::filesystem::path file = folder / own.string("template");
    within(fmt::format("template {:?}", own.string("template")), [&] {
      const Element& pattern = sources.document(file, "template");
      if (pattern.child("object") == nullptr) throw Error("it has no object");
      element = instanceOf(*pattern.child("object"), own);
      const Element* tileset = pattern.child("tileset");
      if (tileset != nullptr && !own.has("gid")) {
        borrowed.emplace_back(*tileset, file.parent_path(), sources);
      }
    });
  }

  TiledObject object{.number = element.integer("id", 0, std::numeric_limits<int>::max(), 0),
                     .name = element.string("name")};
  const Element* line = element.child(element.child("polygon") != nullptr ? "polygon" : "polyline");
  if (line != nullptr) {
    shapeAsLine(object, element, *line, around.offset);
  } else {
    if (element.has("gid")) {
      shapeAsTile(object, element, borrowed.empty() ? tilesets : borrowed);
    } else {
      shapeAsFigure(object, element);
    }
    object.sprite.position = shifted(object.sprite.position, around.offset);
    object.sprite.angle = element.number("rotation");
  }
  const Surroundings shaded = around.shadedBy(element);
  object.visible = shaded.visible;
  object.sprite.look.color = shaded.tint;
  if (!element.type().empty()) object.type = element.type();
  object.properties = project.withDefaults(
      element.properties(nameOfObject(element), object.properties), element, object.type);
  return object;
}

std::vector<TiledObject> ObjectReader::readAll(const Element& group,
                                               const Surroundings& around) const {
  const bool isTopDown = group.string("draworder", "topdown") == "topdown";
  // Those of one depth stay in the order of the file.
  std::multimap<Fixed, TiledObject> byDepth;
  for (const Element* each : group.all("object")) {
    within(nameOfObject(*each),
           [&] { byDepth.emplace(isTopDown ? each->number("y") : Fixed{}, read(*each, around)); });
  }
  std::vector<TiledObject> objects;
  objects.reserve(byDepth.size());
  for (auto& [depth, object] : byDepth) objects.push_back(std::move(object));
  return objects;
}

}  // namespace tickwire::embedder
