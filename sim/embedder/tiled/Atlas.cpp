#include "embedder/tiled/Atlas.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace tickwire::embedder {
namespace {

StoredMap::Picture packed(std::string name, std::span<const Cutout> cells) {
  const auto width = static_cast<std::size_t>(cells[0].width);
  const auto height = static_cast<std::size_t>(cells[0].height);
  const std::size_t mostColumns = Texture::maxSide / width, mostRows = Texture::maxSide / height;
  const auto rowsFor = [&](std::size_t columns) { return (cells.size() + columns - 1) / columns; };
  std::size_t columns = 1;
  while (columns <= mostColumns &&
         (rowsFor(columns) > mostRows || columns * rowsFor(columns) > Sheet::maxCells)) {
    ++columns;
  }
  if (columns > mostColumns) {
    throw Error(fmt::format(
        "it uses {} tiles of {} by {} pixels, and a sheet holds {}: use fewer or smaller ones",
        cells.size(), width, height, std::min(mostColumns * mostRows, Sheet::maxCells)));
  }
  const std::size_t across = columns * width, rows = rowsFor(columns);
  std::vector<Color> pixels(across * rows * height);
  for (std::size_t cell = 0; cell < cells.size(); ++cell) {
    const Cutout& from = cells[cell];
    for (std::size_t y = 0; y < height; ++y) {
      const int source = (from.y + static_cast<int>(y)) * from.bitmap->width + from.x;
      std::copy_n(from.bitmap->pixels.begin() + source, width,
                  &pixels[(cell / columns * height + y) * across + cell % columns * width]);
    }
  }
  const Texture texture = Texture::fromPixels(name, static_cast<std::uint32_t>(across), pixels);
  return {std::move(name),
          {texture.png().begin(), texture.png().end()},
          static_cast<std::uint32_t>(columns),
          static_cast<std::uint32_t>(rows)};
}

}  // namespace

Look Atlas::add(const std::string& name, const Cutout& cutout, bool isTexture) {
  auto page = std::ranges::find(pages_, name, &Page::name);
  if (page == pages_.end()) page = pages_.insert(page, {name, {}, isTexture});
  page->cells.push_back(cutout);
  return {.texture = static_cast<TextureId>(page - pages_.begin() + 1),
          .frame = static_cast<std::uint32_t>(page->cells.size() - 1)};
}

Look Atlas::addForLayers(const Cutout& tile) { return add("tiles", tile, false); }

Look Atlas::lookOf(const Cutout& cutout) {
  if (const auto known = looks_.find(cutout); known != looks_.end()) return known->second;
  const std::string& texture = cutout.bitmap->texture;
  const bool isTexture = !texture.empty() && cutout == Cutout::whole(*cutout.bitmap);
  const std::string name = isTexture ? texture : fmt::format("{}x{}", cutout.width, cutout.height);
  return looks_[cutout] = add(name, cutout, isTexture);
}

std::vector<StoredMap::Picture> Atlas::pictures(std::string_view mapName) const {
  std::vector<StoredMap::Picture> list;
  list.reserve(pages_.size());
  for (const Page& page : pages_) {
    list.push_back(page.isTexture ? StoredMap::Picture{page.name}
                                  : packed(fmt::format("{}:{}", mapName, page.name), page.cells));
  }
  return list;
}

}  // namespace tickwire::embedder
