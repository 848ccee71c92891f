#include "drawing/AssetKind.hpp"

#include <algorithm>
#include <string>

namespace tickwire {

AssetKind assetKindOf(std::string_view path) {
  // Hidden files, such as the ._ship.png that macOS leaves beside ship.png.
  if (path.starts_with('.') || path.find("/.") != std::string_view::npos) return AssetKind::hidden;
  std::string lower{path};
  for (char& letter : lower) {
    if (letter >= 'A' && letter <= 'Z') letter += 'a' - 'A';
  }
  const auto endsIn = [&](std::initializer_list<std::string_view> endings) {
    return std::ranges::any_of(endings, [&](std::string_view end) { return lower.ends_with(end); });
  };
  if (endsIn({".png", ".jpg", ".jpeg"})) return AssetKind::texture;
  if (endsIn({".ttf", ".otf"})) return AssetKind::typeface;
  if (endsIn({".music.ogg", ".music.opus", ".music.mp3", ".music.flac", ".music.wav"})) {
    return AssetKind::music;
  }
  if (endsIn({".wav", ".flac", ".ogg", ".oga", ".opus", ".mp3"})) return AssetKind::sound;
  if (endsIn({".tmx", ".tmj"})) return AssetKind::tiledMap;
  return AssetKind::other;
}

}  // namespace tickwire
