#include "embedder/tiled/Tileset.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace tickwire::embedder {
namespace {

constexpr int highestId = 0x0fff'ffff;
constexpr int longest = Texture::maxSide;

/// In pixels from the tile's corner.
std::vector<Vec2> cornersOf(const Element& shape) {
  for (const char* form : {"ellipse", "capsule", "polyline", "point"}) {
    if (shape.child(form) == nullptr) continue;
    throwUnsupported(fmt::format("a collision shape of the form {:?}", form),
                     "draw a rectangle or a convex polygon");
  }
  const Vec2 size{shape.number("width"), shape.number("height")};
  const Element* polygon = shape.child("polygon");
  std::vector<Vec2> corners = polygon != nullptr
                                  ? polygon->points()
                                  : std::vector<Vec2>{{}, {size.x, 0}, size, {0, size.y}};
  for (Vec2& corner : corners) corner = placeIn(shape, corner);
  return corners;
}

std::vector<Vec2> outlineOf(const Element& shape, Vec2 size) {
  std::vector<Vec2> corners = cornersOf(shape);
  // One that is drawn by hand often strays over the edge.
  for (Vec2& at : corners) at = {clamp(at.x / size.x, 0, 1), clamp(at.y / size.y, 0, 1)};
  std::vector<Wide> turns;
  for (std::size_t i = 0; i < corners.size();) {
    const Vec2 in = corners[i] - corners[(i + corners.size() - 1) % corners.size()];
    turns.push_back(dot({-in.y, in.x}, corners[(i + 1) % corners.size()] - corners[i]));
    if (turns[i++] != Wide{}) continue;
    corners.erase(corners.begin() + static_cast<std::ptrdiff_t>(i - 1));
    turns.clear();
    i = 0;
  }
  if (corners.empty()) throw Error("its collision shape covers none of it");
  const auto lefts = std::ranges::count_if(turns, [](Wide turn) { return turn < Wide{}; });
  if (lefts != 0 && lefts != std::ssize(turns)) {
    throwUnsupported("a collision shape that is not convex", "simplify it, or split the tile");
  }
  if (lefts != 0) std::ranges::reverse(corners);
  const auto isOfTile = [](Vec2 at) { return at == Vec2{at.x.floor(), at.y.floor()}; };
  if (corners.size() == 4 && std::ranges::all_of(corners, isOfTile)) corners.clear();
  return corners;
}

}  // namespace

Vec2 shifted(Vec2 place, Vec2 by) {
  const Vec2 sum = place + by;
  if (max(abs(sum.x), abs(sum.y)) <= worldLimit) return sum;
  throw Error(fmt::format("it reaches further than {} pixels from the origin", worldLimit));
}

Vec2 placeIn(const Element& object, Vec2 point) {
  const Fixed angle = object.number("rotation");
  const Vec2 right{cos(angle), sin(angle)};
  return shifted({object.number("x"), object.number("y")},
                 shifted(right * point.x, Vec2{-right.y, right.x} * point.y));
}

Tileset::Tileset(const Element& reference, const std::filesystem::path& folder, Sources& sources)
    : sources_(&sources), element_(&reference), folder_(folder) {
  const std::string source = reference.string("source");
  within(fmt::format("tileset {:?}", reference.string("name", source)), [&] {
    firstGid_ = static_cast<std::uint32_t>(reference.integer("firstgid", 1, highestId));
    if (!source.empty()) {
      element_ = &sources.document(folder / source, "tileset");
      folder_ = (folder / source).parent_path();
    }
    for (const Element* each : element_->all("tile")) {
      described_[each->integer("id", 0, highestId)] = each;
    }
  });
}

Vec2 Tileset::offset() const {
  const Element* shift = element_->child("tileoffset");
  return shift != nullptr ? Vec2{shift->number("x"), shift->number("y")} : Vec2{};
}

std::string Tileset::nameOf(int id) const {
  return fmt::format("tile {} of tileset {:?}", id, element_->string("name"));
}

const Element& Tileset::tile(int id) const {
  static const Element plain;
  const auto found = described_.find(id);
  return found == described_.end() ? plain : *found->second;
}

Cutout Tileset::cutout(int id) const {
  const Element& own = tile(id);
  if (const Element* image = own.child("image")) {
    const Bitmap& bitmap = sources_->bitmap(*image, folder_);
    const int x = own.integer("x", 0, bitmap.width - 1, 0);
    const int y = own.integer("y", 0, bitmap.height - 1, 0);
    return {&bitmap, x, y, own.integer("width", 1, bitmap.width - x, bitmap.width - x),
            own.integer("height", 1, bitmap.height - y, bitmap.height - y)};
  }
  const Element* image = element_->child("image");
  if (image == nullptr) throw Error("the tileset has no such tile");
  const Bitmap& bitmap = sources_->bitmap(*image, folder_);
  const int width = element_->integer("tilewidth", 1, longest);
  const int height = element_->integer("tileheight", 1, longest);
  const int margin = element_->integer("margin", 0, longest, 0);
  const int spacing = element_->integer("spacing", 0, longest, 0);
  // As in Tiled, the image as it is now decides, and the far edges need no margin.
  const int columns = std::max(bitmap.width - margin + spacing, 0) / (width + spacing);
  const int rows = std::max(bitmap.height - margin + spacing, 0) / (height + spacing);
  if (id >= columns * rows) {
    throw Error(fmt::format("its image, of {} by {} pixels, holds only {} tiles", bitmap.width,
                            bitmap.height, columns * rows));
  }
  return {&bitmap, margin + id % columns * (width + spacing),
          margin + id / columns * (height + spacing), width, height};
}

TileTraits Tileset::traits(int id, const TiledProperties& properties) const {
  const Element* group = tile(id).child("objectgroup");
  const auto shapes = group != nullptr ? group->all("object") : std::vector<const Element*>{};
  const bool oneWay = properties.get<bool>("oneWay", false);
  if (!properties.get<bool>("solid", oneWay || !shapes.empty())) return {};
  if (shapes.size() > 1) {
    throwUnsupported("more than one collision shape", "draw one rectangle or convex polygon");
  }
  TileTraits traits{.solid = true, .oneWay = oneWay};
  if (!shapes.empty()) traits.outline = outlineOf(*shapes[0], cutout(id).size());
  // It knows the rest of the rules.
  TileMap::fromTiles(1, std::array{MapTile{}}, {traits});
  return traits;
}

std::pair<const Tileset*, int> findTile(std::span<const Tileset> tilesets, std::uint32_t number) {
  const Tileset* found = nullptr;
  for (const Tileset& each : tilesets) {
    if (each.firstGid() > number) continue;
    if (found == nullptr || each.firstGid() > found->firstGid()) found = &each;
  }
  if (found == nullptr) throw Error(fmt::format("no tileset has its tile number {}", number));
  return {found, static_cast<int>(number - found->firstGid())};
}

}  // namespace tickwire::embedder
