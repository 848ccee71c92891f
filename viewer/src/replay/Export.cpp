#include "replay/Export.hpp"

#include <cerrno>
#include <cstdio>
#include <cstring>

#include <fmt/format.h>
#include <png.h>

namespace tickwire::viewer {
namespace {

void writePng(const sf::Image& image, const std::filesystem::path& path, IfExists ifExists) {
  const auto failure = [&] {
    return Error(fmt::format("cannot write {:?}: {}", path.string(), std::strerror(errno)));
  };
  // SFML's own saving cannot refuse a file that exists, and does not notice a full disk.
  std::FILE* file = std::fopen(path.c_str(), ifExists == IfExists::refuse ? "wbx" : "wb");
  if (file == nullptr) throw failure();
  png_image png{};
  png.version = PNG_IMAGE_VERSION;
  png.width = image.getSize().x;
  png.height = image.getSize().y;
  png.format = PNG_FORMAT_RGBA;
  const int wrote = png_image_write_to_stdio(&png, file, 0, image.getPixelsPtr(), 0, nullptr);
  if (std::fclose(file) != 0 || wrote == 0) throw failure();
}

}  // namespace

std::filesystem::path ExportTarget::fileOf(Tick tick) const {
  return folder / fmt::format("{}-{:06}.png", stem, tick.count);
}

Export::Export(ReplayReader& replay, TickRange ticks, ExportTarget target, sf::Vector2i size)
    : replay_(replay),
      ticks_(ticks),
      next_(ticks.first),
      target_(std::move(target)),
      renderer_(picture_, replay.header().stage) {
  for (Tick tick = ticks.first; tick <= ticks.last; ++tick) {
    permitWriting(target_.fileOf(tick), target_.ifExists == IfExists::overwrite);
  }
  const sf::IntRect fitted = Letterbox{replay.header().stage.size, {{}, size}}.pixels();
  if (!picture_.create(static_cast<unsigned>(fitted.width), static_cast<unsigned>(fitted.height))) {
    throw Error(fmt::format("the graphics driver refused {} by {} pixels: use a smaller --size",
                            fitted.width, fitted.height));
  }
  std::error_code error;
  if (create_directories(target_.folder, error); error) {
    throw Error(
        fmt::format("cannot make the folder {:?}: {}", target_.folder.string(), error.message()));
  }
}

std::filesystem::path Export::writeNext() {
  picture_.clear();
  renderer_.draw(replay_.frameAt(next_));
  picture_.display();
  std::filesystem::path file = target_.fileOf(next_);
  writePng(picture_.getTexture().copyToImage(), file, target_.ifExists);
  ++next_;
  return file;
}

}  // namespace tickwire::viewer
