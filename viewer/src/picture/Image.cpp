#include "picture/Image.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include <tickwire/sim/Error.hpp>

namespace tickwire::viewer {
namespace {

/// So that the color of clear pixels never bleeds into a scaled edge.
Bitmap premultiplied(const Texture& source) {
  std::vector<std::uint8_t> rgba = source.pixels();
  for (std::size_t pixel = 0; pixel < rgba.size(); pixel += 4) {
    for (std::size_t channel = pixel; channel < pixel + 3; ++channel) {
      rgba[channel] = static_cast<std::uint8_t>((rgba[channel] * rgba[pixel + 3] + 127) / 255);
    }
  }
  return {Vec2i{Xy{source.width(), source.height()}}, std::move(rgba), source.sheet()};
}

Xy<std::size_t> cellSizeOf(const Bitmap& bitmap) {
  const Xy<std::size_t> size{bitmap.size};
  return {size.x / bitmap.sheet.columns, size.y / bitmap.sheet.rows};
}

/// The bytes are runs of `from` items, each of `itemBytes`. Each run becomes `to` items, which are
/// the means of what they cover.
std::vector<std::uint8_t> shrinkRuns(std::span<const std::uint8_t> bytes, std::size_t itemBytes,
                                     std::size_t from, std::size_t to) {
  std::vector<std::uint8_t> shrunk(bytes.size() / from * to);
  std::vector<std::size_t> sums(itemBytes);
  // Along the bytes, an old item is `to` long and a new one `from`, so the runs' ends coincide.
  const std::uint8_t* old = bytes.data();
  std::size_t unused = to;
  for (auto next = shrunk.begin(); next != shrunk.end();) {
    std::ranges::fill(sums, from / 2);
    for (std::size_t wanted = from; wanted > 0;) {
      const std::size_t share = std::min(wanted, unused);
      for (std::size_t i = 0; i < itemBytes; ++i) sums[i] += old[i] * share;
      wanted -= share;
      unused -= share;
      if (unused > 0) continue;
      old += itemBytes;
      unused = to;
    }
    for (const std::size_t sum : sums) *next++ = static_cast<std::uint8_t>(sum / from);
  }
  return shrunk;
}

Bitmap halved(const Bitmap& bitmap) {
  const Xy<std::size_t> cell = cellSizeOf(bitmap);
  const Xy half{(cell.x + 1) / 2, (cell.y + 1) / 2};
  const std::size_t rowBytes = 4 * cell.x * bitmap.sheet.columns;
  return {Vec2i{Xy{half.x * bitmap.sheet.columns, half.y * bitmap.sheet.rows}},
          shrinkRuns(shrinkRuns(bitmap.rgba, rowBytes, cell.y, half.y), 4, cell.x, half.x),
          bitmap.sheet};
}

}  // namespace

Image::Image(Surface& surface, const Texture& source)
    : cells_(source.sheet().cells()), isSharp_(source.isSharp()) {
  for (Bitmap bitmap = premultiplied(source);; bitmap = halved(bitmap)) {
    const std::optional<ImageId> id = surface.upload(bitmap);
    if (!id) {
      throw Error(fmt::format("the graphics driver refused texture {:?}, of {} by {} pixels",
                              source.name(), source.width(), source.height()));
    }
    const auto leastFor = [](std::size_t texels) {
      return texels == 1 ? 0 : static_cast<float>(texels) / 1.5F;
    };
    const Xy<std::size_t> cell = cellSizeOf(bitmap);
    levels_.push_back(
        std::make_unique<Level>(surface, *id, Vec2f{leastFor(cell.x), leastFor(cell.y)}));
    if (cell.x == 1 && cell.y == 1) return;
  }
}

ImageId Image::levelFor(Vec2f size) const {
  for (const auto& level : levels_) {
    if (std::abs(size.x) >= level->smallest.x && std::abs(size.y) >= level->smallest.y) {
      return level->id;
    }
  }
  return levels_.back()->id;
}

}  // namespace tickwire::viewer
