// Changed tiles in frames. A patch is a row that is never painted. Its `jumps` is its place, and
// its tiles are packed into seven words of its look: no viewer rounds, interpolates or smooths
// those.

#include "maps/Patches.hpp"

#include <tickwire/sim/ShownTiles.hpp>

namespace tickwire {
namespace {

using detail::TilePatch;

constexpr std::array<std::size_t, 7> patchColumns{Frame::color,
                                                  Frame::texture,
                                                  Frame::look + wordOf(&Look::frame),
                                                  Frame::look + wordOf(&Look::flip),
                                                  Frame::pivotX,
                                                  Frame::pivotY,
                                                  Frame::space};
constexpr int bitsOfChange = 14;

// No kind is so high that it needs the two bits below the flips.
static_assert(TileMap::maxKinds < 0x800 && MapTile{0, Flip::horizontal}.bits() == 0x2000);
std::uint64_t squeezed(std::uint64_t change) { return (change & 0x7ff) | (change >> 2 & 0x3800); }
std::uint16_t unsqueezed(std::uint64_t bits) {
  return static_cast<std::uint16_t>((bits & 0x7ff) | (bits & 0x3800) << 2);
}

void packPatch(const TilePatch& patch, Columns& frame, std::size_t row) {
  frame.write(patch.place, row, Frame::jumps);
  std::uint64_t held = 0;
  int heldBits = 0;
  std::size_t word = 0;
  for (const std::uint16_t change : patch.tiles) {
    held |= squeezed(change) << heldBits;
    heldBits += bitsOfChange;
    if (heldBits < 32) continue;
    frame[patchColumns.at(word++)][row] = static_cast<Word>(held);
    held >>= 32;
    heldBits -= 32;
  }
}

TilePatch unpackPatch(const Columns& frame, std::size_t row) {
  TilePatch patch{frame.read<detail::PatchPlace>(row, Frame::jumps)};
  std::uint64_t held = 0;
  int heldBits = 0;
  std::size_t word = 0;
  for (std::uint16_t& change : patch.tiles) {
    if (heldBits < bitsOfChange) {
      held |= std::uint64_t{frame.read<std::uint32_t>(row, patchColumns.at(word++))} << heldBits;
      heldBits += 32;
    }
    change = unsqueezed(held);
    held >>= bitsOfChange;
    heldBits -= bitsOfChange;
  }
  return patch;
}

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

void drawPatches(const World& world, std::span<const Sight> sights, Frame& frame,
                 std::vector<DrawItem>& maps) {
  if (!world.declares<TilePatch>()) return;
  const detail::SpriteStore& store = world.store();
  const auto& patches = world.components<TilePatch>();
  if (store.mostMatches(patches.bit) == 0) return;
  const std::vector<DrawItem> before = std::exchange(maps, {});
  forEachDrawn(frame, Shape::tiles, [&](std::size_t row) { maps.push_back(frame.item(row)); });
  if (maps == before) return;
  const std::size_t end = store.rows();
  for (std::size_t row = 0; (row = store.nextMatch(row, end, patches.bit)) < end; ++row) {
    const TilePatch& patch = patches[row];
    Audience viewers = Audience::nobody;
    for (const DrawItem& shown : maps) {
      if (shown.look.frame != patch.place.map) continue;
      viewers = viewers | viewersOf(patch, world.tiles(patch.place.map), shown, sights);
    }
    if (viewers == Audience::nobody) continue;
    frame.put({.id = store.idAt(row), .look = {Shape::patch}, .audience = viewers});
    packPatch(patch, frame.table.columns, row);
  }
}

void ShownTiles::follow(const Frame& frame) {
  if (maps_.empty()) return;
  for (const detail::PatchPlace place : patched_) {
    TilePatch{place}.applyTo(maps_[place.map], originals_[place.map]);
  }
  patched_.clear();
  forEachDrawn(frame, Shape::patch, [&](std::size_t row) {
    const TilePatch patch = unpackPatch(frame.table.columns, row);
    const std::size_t map = patch.place.map;
    if (map >= maps_.size() || !patch.suits(maps_[map])) return;
    patch.applyTo(maps_[map], originals_[map]);
    patched_.push_back(patch.place);
  });
}

}  // namespace tickwire
