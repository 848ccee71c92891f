#include <tickwire/sim/Stage.hpp>

#include <fmt/format.h>
#include <png.h>

#include <tickwire/sim/Error.hpp>

namespace tickwire {
namespace {

class PngReader {
 public:
  PngReader(const std::string& name, std::span<const std::uint8_t> png) : name_(name) {
    image_.version = PNG_IMAGE_VERSION;
    require(png_image_begin_read_from_memory(&image_, png.data(), png.size()));
  }
  PngReader(const PngReader&) = delete;
  PngReader& operator=(const PngReader&) = delete;
  ~PngReader() { png_image_free(&image_); }

  std::uint32_t width() const { return image_.width; }
  std::uint32_t height() const { return image_.height; }

  std::vector<std::uint8_t> pixels() {
    image_.format = PNG_FORMAT_RGBA;
    std::vector<std::uint8_t> rgba(std::size_t{4} * width() * height());
    require(png_image_finish_read(&image_, nullptr, rgba.data(), 0, nullptr));
    return rgba;
  }

 private:
  void require(int success) const {
    if (success != 0) return;
    throw Error(fmt::format("texture {:?} is not a readable PNG ({}): export it as PNG again",
                            name_, std::string_view{image_.message}));
  }

  const std::string& name_;
  png_image image_{};
};

void requireAtMost(std::size_t count, std::size_t limit, std::string_view what) {
  if (count > limit)
    throw Error(fmt::format("{} {} are too many: the limit is {}", count, what, limit));
}

}  // namespace

Texture::Texture(std::string name, std::span<const std::uint8_t> png) : name_(std::move(name)) {
  requireAtMost(png.size(), maxBytes, fmt::format("bytes in texture {:?}", name_));
  PngReader reader{name_, png};
  width_ = reader.width();
  height_ = reader.height();
  if (width_ > maxSide || height_ > maxSide) {
    throw Error(fmt::format("texture {:?} is {} by {} pixels: the limit is {} a side", name_,
                            width_, height_, maxSide));
  }
  reader.pixels();
  png_ = std::make_shared<const std::vector<std::uint8_t>>(png.begin(), png.end());
}

std::vector<std::uint8_t> Texture::pixels() const { return PngReader{name_, *png_}.pixels(); }

void Stage::validate() const {
  if (size.x < 1 || size.y < 1 || size.x > worldLimit || size.y > worldLimit) {
    throw Error(fmt::format("a world of {} by {} does not fit Fixed: each side must be 1 to {}",
                            toString(size.x), toString(size.y), worldLimit));
  }
  if (tickRate < 1 || tickRate > maxTickRate) {
    throw Error(
        fmt::format("a tick rate of {} is out of range: use 1 to {}", tickRate, maxTickRate));
  }
  if (controls.units.cellSize <= 0) throw Error("the controls' grid needs a cell size above zero");
  requireAtMost(seats, maxSeats, "seats");
  requireAtMost(controls.bindings.size(), keyCount, "key bindings");
  requireAtMost(textures.size(), maxTextures, "textures");
  std::size_t bytes = 0;
  std::size_t pixels = 0;
  for (const Texture& texture : textures) {
    bytes += texture.png().size();
    pixels += std::size_t{texture.width()} * texture.height();
  }
  requireAtMost(bytes, maxTextureBytes, "bytes of textures");
  requireAtMost(pixels, maxTexturePixels, "pixels of textures");
}

}  // namespace tickwire
