#include "picture/Atlas.hpp"

#include <algorithm>
#include <utility>

namespace tickwire::viewer {
namespace {

constexpr int leastPageSide = 512;

}  // namespace

std::optional<Atlas::Place> Atlas::add(const Bitmap& bitmap) {
  const auto [width, height] = bitmap.size;
  if (row_.width + width > size_.x) row_ = {0, row_.top + row_.height, 0, 0};
  if (width > size_.x || row_.top + height > size_.y) {
    const Vec2i size{std::max(width, leastPageSide), std::max(height, leastPageSide)};
    const std::size_t area = static_cast<std::size_t>(size.x) * static_cast<std::size_t>(size.y);
    const auto page = surface_.upload({size, std::vector<std::uint8_t>(4 * area)});
    if (!page) return {};
    pages_.push_back(*page);
    pixels_ += area;
    size_ = size;
    row_ = {};
  }
  const Place place{pages_.back(), {row_.width, row_.top}};
  surface_.patch(place.page, place.corner, bitmap);
  row_.width += width;
  row_.height = std::max(row_.height, height);
  return place;
}

void Atlas::clear() {
  for (const ImageId page : std::exchange(pages_, {})) surface_.release(page);
  pixels_ = 0;
  size_ = {};
}

}  // namespace tickwire::viewer
