#pragma once

#include <filesystem>
#include <set>

#include "embedder/tiled/Element.hpp"

namespace tickwire::embedder {

struct Bitmap {
  int width = 0;
  int height = 0;
  std::vector<Color> pixels{};
  /// The name of the game's texture that has just these pixels, if there is one.
  std::string texture{};
};

/// Reads the files that a map is made from, each once.
class Sources {
 public:
  /// It adds each file to `opened`.
  Sources(std::filesystem::path assets, std::set<std::filesystem::path>& opened)
      : assets_(std::move(assets)), opened_(opened) {}

  const Element& document(const std::filesystem::path& file, std::string_view tag);
  /// That of an `image`, whose source is relative to `folder`.
  const Bitmap& bitmap(const Element& image, const std::filesystem::path& folder);

 private:
  std::string read(const std::filesystem::path& file);
  Bitmap load(const std::filesystem::path& file, Color transparent);

  std::filesystem::path assets_;
  std::set<std::filesystem::path>& opened_;
  std::map<std::pair<std::filesystem::path, std::string>, Element> documents_;
  std::map<std::pair<std::filesystem::path, Color>, Bitmap> bitmaps_;
};

}  // namespace tickwire::embedder
