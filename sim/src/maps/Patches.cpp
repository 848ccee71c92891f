// Changed tiles in frames. A patch is a row that is never painted: its position and width are its
// place, and its tiles fill eight words that nothing rounds or interpolates.

#include "maps/Patches.hpp"

#include <tickwire/sim/ShownTiles.hpp>

namespace tickwire {
namespace {

using detail::TilePatch;

constexpr std::array<std::size_t, wordCount<TilePatch::Tiles>> patchColumns{
    Frame::color,
    Frame::texture,
    Frame::look + wordOf(&Look::frame),
    Frame::look + wordOf(&Look::flip),
    Frame::pivotX,
    Frame::pivotY,
    Frame::space,
    Frame::jumps};

template <class Visit>
void forEachDrawn(const Frame& frame, Shape shape, Visit visit) {
  const auto isWanted = [shape](Word word) { return word == static_cast<Word>(shape); };
  const std::span<const Word> shapes = frame.table.columns[Frame::shape];
  for (std::size_t row = 0; (row = findWord(shapes, row, isWanted)) < shapes.size(); ++row) {
    if (frame.isDrawn(row)) visit(row);
  }
}

Audience viewersOf(const TilePatch& patch, const TileMap& map, const DrawItem& shown,
                   std::span<const Sight> sights) {
  if (sights.empty() || shown.look.space == Space::screen) return shown.audience;
  const Vec2 corner = Box::around(shown.position, shown.size).min;
  const auto placeOf = [&](GridCell cell) {
    const auto along = [](Fixed length, int index, int count) {
      const std::int64_t raw = std::int64_t{length.raw()} * std::min(index, count) / count;
      return Fixed::fromRaw(static_cast<std::int32_t>(raw));
    };
    return corner + Vec2{along(shown.size.x, cell.column, map.columns()),
                         along(shown.size.y, cell.row, map.rows())};
  };
  const GridCell first = patch.cellOf(0);
  const Box area{placeOf(first), placeOf(first + GridCell{TilePatch::side, TilePatch::side})};
  Audience near = Audience::nobody;
  for (const Sight& sight : sights) {
    if (sight.box.overlaps(area)) near = near | sight.audience;
  }
  return near & shown.audience;
}

}  // namespace

void drawPatches(const World& world, std::span<const Sight> sights, Frame& frame) {
  if (!world.declares<TilePatch>()) return;
  const detail::SpriteStore& store = world.store();
  const auto& patches = world.components<TilePatch>();
  if (store.mostMatches(patches.bit) == 0) return;
  std::vector<DrawItem> maps;
  forEachDrawn(frame, Shape::tiles, [&](std::size_t row) { maps.push_back(frame.item(row)); });
  const std::size_t end = store.rows();
  for (std::size_t row = 0; (row = store.nextMatch(row, end, patches.bit)) < end; ++row) {
    const TilePatch& patch = patches[row];
    Audience viewers = Audience::nobody;
    for (const DrawItem& shown : maps) {
      if (shown.look.frame != patch.place.map) continue;
      viewers = viewers | viewersOf(patch, world.tiles(patch.place.map), shown, sights);
    }
    if (viewers == Audience::nobody) continue;
    frame.put({.id = store.idAt(row),
               .position = {int{patch.place.column}, int{patch.place.row}},
               .size = {int{patch.place.map}, 0},
               .look = {Shape::patch},
               .audience = viewers});
    const auto words = toWords(patch.tiles);
    for (std::size_t i = 0; i < words.size(); ++i) {
      frame.table.columns[patchColumns[i]][row] = words[i];
    }
  }
}

void ShownTiles::follow(const Frame& frame) {
  if (maps_.empty()) return;
  for (const detail::PatchPlace place : patched_) {
    TilePatch{place}.applyTo(maps_[place.map], originals_[place.map]);
  }
  patched_.clear();
  forEachDrawn(frame, Shape::patch, [&](std::size_t row) {
    const auto byteOf = [](Fixed value) { return static_cast<std::uint8_t>(value.floor()); };
    const DrawItem item = frame.item(row);
    Words<TilePatch::Tiles> words{};
    for (std::size_t i = 0; i < words.size(); ++i) {
      words[i] = frame.table.columns[patchColumns[i]][row];
    }
    const TilePatch patch{{byteOf(item.size.x), byteOf(item.position.y), byteOf(item.position.x)},
                          fromWords<TilePatch::Tiles>(words)};
    const std::size_t map = patch.place.map;
    if (map >= maps_.size() || !patch.suits(maps_[map])) return;
    patch.applyTo(maps_[map], originals_[map]);
    patched_.push_back(patch.place);
  });
}

}  // namespace tickwire
