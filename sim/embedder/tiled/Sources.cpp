#include "embedder/tiled/Sources.hpp"

#include <fstream>

#include <fmt/format.h>

#include "drawing/AssetKind.hpp"
#include "embedder/Jpeg.hpp"

namespace tickwire::embedder {

namespace fs = std::filesystem;

std::string Sources::read(const fs::path& file) {
  std::error_code ignored;
  std::ifstream stream;
  if (fs::is_regular_file(file, ignored)) stream.open(file, std::ios::binary);
  if (!stream.is_open()) {
    throw Error(fmt::format("{:?} cannot be opened: check its path and mode", file.string()));
  }
  opened_.insert(file);
  return {std::istreambuf_iterator<char>{stream}, {}};
}

const Element& Sources::document(const fs::path& file, std::string_view tag) {
  const std::pair key{file.lexically_normal(), std::string{tag}};
  if (!documents_.contains(key)) documents_[key] = parseTiledFile(read(key.first), tag);
  return documents_[key];
}

const Bitmap& Sources::bitmap(const Element& image, const fs::path& folder) {
  const std::string source = image.string("source");
  if (source.empty()) throwUnsupported("an image without a file", "save it as a PNG");
  const std::pair key{(folder / source).lexically_normal(), image.color("trans", Color::clear)};
  if (!bitmaps_.contains(key)) bitmaps_[key] = load(key.first, key.second);
  return bitmaps_[key];
}

Bitmap Sources::load(const fs::path& file, Color transparent) {
  const std::string name = file.filename().string();
  const std::string contents = read(file);
  if (assetKindOf("a" + file.extension().string()) != AssetKind::texture) {
    throwUnsupported(fmt::format("the format of {:?}", name), "convert it to PNG");
  }
  const std::vector<std::uint8_t> bytes(contents.begin(), contents.end());
  const Texture texture{name, isJpeg(bytes) ? pngFromJpeg(name, bytes) : bytes};
  Bitmap bitmap{static_cast<int>(texture.width()), static_cast<int>(texture.height())};
  const std::vector<std::uint8_t> rgba = texture.pixels();
  for (std::size_t i = 0; i < rgba.size(); i += 4) {
    const auto hex = static_cast<std::uint32_t>(rgba[i] << 16 | rgba[i + 1] << 8 | rgba[i + 2]);
    const Color pixel = rgb(hex, rgba[i + 3]);
    bitmap.pixels.push_back(pixel == transparent ? Color::clear : pixel);
  }
  // A path that leaves the folder starts with a dot, as a hidden one does.
  const std::string path = file.lexically_relative(assets_.lexically_normal()).generic_string();
  if (transparent == Color::clear && assetKindOf(path) == AssetKind::texture) bitmap.texture = path;
  return bitmap;
}

}  // namespace tickwire::embedder
