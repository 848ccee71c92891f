#include <tickwire/sim/Assets.hpp>

#include <algorithm>

#include <fmt/format.h>
#include <png.h>

#include <tickwire/sim/Error.hpp>

#include "drawing/AssetLimits.hpp"
#include "drawing/PngReader.hpp"

namespace tickwire {

Texture::Texture(std::string name, std::span<const std::uint8_t> png) : name_(std::move(name)) {
  PngReader reader{name_, png};
  width_ = reader.width();
  height_ = reader.height();
  requireTextureFits(name_, width_, height_, png.size());
  reader.pixels();
  png_ = std::vector<std::uint8_t>(png.begin(), png.end());
}

Texture Texture::fromPixels(std::string name, std::uint32_t width, std::span<const Color> pixels) {
  if (width == 0 || pixels.empty() || pixels.size() % width != 0) {
    throw Error(fmt::format("the {} pixels of texture {:?} are not whole rows of {}", pixels.size(),
                            name, width));
  }
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  image.width = width;
  image.height = static_cast<std::uint32_t>(pixels.size() / width);
  image.format = PNG_FORMAT_ABGR;  // A Color's bytes, lowest first.
  std::vector<std::uint8_t> png(2 * pixels.size_bytes() + 1024);
  png_alloc_size_t size = png.size();
  if (png_image_write_to_memory(&image, png.data(), &size, 0, pixels.data(), 0, nullptr) == 0) {
    throw Error(
        fmt::format("texture {:?} cannot be made: {}", name, std::string_view{image.message}));
  }
  return {std::move(name), std::span{png}.first(size)};
}

std::vector<std::uint8_t> Texture::pixels() const { return PngReader{name_, png()}.pixels(); }

bool Texture::looksLike(const Texture& other) const {
  if (width_ != other.width_ || height_ != other.height_ || sheet_ != other.sheet_) return false;
  if (isSharp_ != other.isSharp_) return false;
  if (png_ == other.png_) return true;
  PngReader own{name_, png()};
  PngReader others{other.name_, other.png()};
  const std::span<const std::uint8_t> origin = own.origin();
  return (!origin.empty() && std::ranges::equal(origin, others.origin())) ||
         own.pixels() == others.pixels();
}

void Texture::setSheet(Sheet sheet) {
  if (sheet.columns == 0 || sheet.rows == 0 || width_ % sheet.columns != 0 ||
      height_ % sheet.rows != 0) {
    throw Error(
        fmt::format("texture {:?} is {} by {} pixels, which does not divide into {} by {} cells",
                    name_, width_, height_, sheet.columns, sheet.rows));
  }
  requireAtMost(std::size_t{sheet.columns} * sheet.rows, Sheet::maxCells,
                fmt::format("cells in texture {:?}", name_));
  sheet_ = sheet;
}

Clip::Clip(std::string name, std::uint32_t rate, std::vector<std::int16_t> samples)
    : name_(std::move(name)), rate_(rate), samples_(std::move(samples)) {
  if (rate < leastRate || rate > mostRate) {
    throw Error(fmt::format("sound {:?} has {} samples a second: resample it to {} to {}", name_,
                            rate, leastRate, mostRate));
  }
  if (this->samples().empty()) throw Error(fmt::format("sound {:?} is empty", name_));
  requireSoundFits(name_, rate, this->samples().size());
}

}  // namespace tickwire
