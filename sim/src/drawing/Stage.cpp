#include <tickwire/sim/Stage.hpp>

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <tickwire/sim/Error.hpp>
#include <tickwire/sim/Table.hpp>

#include "drawing/AssetKind.hpp"
#include "drawing/AssetLimits.hpp"

namespace tickwire {
namespace {

/// Counted from 1, as handles are.
template <class Asset>
std::size_t numberOfAsset(const std::vector<Asset>& assets, std::string_view name, AssetKind kind,
                          std::string_view noun, std::string_view endings) {
  const auto count = std::ranges::count(assets, name, &Asset::name);
  if (count == 1) {
    const auto found = std::ranges::find(assets, name, &Asset::name);
    return static_cast<std::size_t>(found - assets.begin()) + 1;
  }
  if (count > 1) {
    throw Error(fmt::format("{} {}s are named {:?}: give each its own name", count, noun, name));
  }
  std::vector<std::string_view> known(assets.size());
  std::ranges::transform(assets, known.begin(), &Asset::name);
  const std::string remedy =
      assetKindOf(name) == kind
          ? "put it in the game's ASSETS folder"
          : fmt::format(
                "only {} files that are not hidden are loaded, so convert or rename it, and ask by "
                "its whole name",
                endings);
  throw Error(fmt::format("missing {} {:?}: {}. The game has [{}]", noun, name, remedy,
                          fmt::join(known, ", ")));
}

void requireShortLabel(std::string_view label, std::string_view what) {
  if (label.size() <= maxLabelBytes) return;
  requireAtMost(label.size(), maxLabelBytes, fmt::format("bytes in the {} {:?}", what, label));
}

void requireRoomForTheRest(const Stage& stage, std::size_t room) {
  std::size_t typefaceBytes = 0;
  std::size_t musicBytes = 0;
  for (const Typeface& typeface : stage.typefaces) {
    requireShortLabel(typeface.name(), "typeface's name");
    typefaceBytes += typeface.bytes().size();
  }
  for (const MusicTrack& track : stage.music) {
    requireShortLabel(track.name(), "track's name");
    musicBytes += track.file().size();
  }
  if (typefaceBytes + musicBytes <= room) return;
  throw Error(
      fmt::format("music takes {} and typefaces {}, and the other assets leave {} of the limit for "
                  "all, {}: use "
                  "a lower bit rate, or only the letters that the game needs",
                  inMebibytes(musicBytes), inMebibytes(typefaceBytes), inMebibytes(room),
                  inMebibytes(Stage::maxAssetBytes)));
}

void requireAssetsFit(const Stage& stage) {
  std::size_t bytes = 0;
  std::size_t soundBytes = 0;
  std::size_t pixels = 0;
  for (const Texture& texture : stage.textures) {
    requireShortLabel(texture.name(), "texture's name");
    bytes += texture.png().size();
    pixels += std::size_t{texture.width()} * texture.height();
  }
  for (const Clip& clip : stage.sounds) {
    requireShortLabel(clip.name(), "sound's name");
    soundBytes += clip.samples().size_bytes();
  }
  for (const TileMap& map : stage.tileMaps) bytes += map.bytes();
  if (bytes + soundBytes > Stage::maxAssetBytes) {
    double seconds = 0;
    for (const Clip& clip : stage.sounds) {
      seconds += static_cast<double>(clip.samples().size()) / clip.rate();
    }
    throw Error(fmt::format(
        "{:.1f} seconds of sound take {}, and {} pixels of textures, with any maps, take {}: the "
        "limit for all is {}, so use fewer or smaller ones, or resample sounds to a lower rate",
        seconds, inMebibytes(soundBytes), pixels, inMebibytes(bytes),
        inMebibytes(Stage::maxAssetBytes)));
  }
  requireRoomForTheRest(stage, Stage::maxAssetBytes - bytes - soundBytes);
  if (pixels > Stage::maxTexturePixels) {
    throw Error(
        fmt::format("{} pixels of textures are too many: the limit is {}, so scale some down",
                    pixels, Stage::maxTexturePixels));
  }
}

}  // namespace

TextureId Stage::texture(std::string_view name) const {
  return static_cast<TextureId>(
      numberOfAsset(textures, name, AssetKind::texture, "texture", ".png and .jpg"));
}

SoundId Stage::sound(std::string_view name) const {
  return static_cast<SoundId>(
      numberOfAsset(sounds, name, AssetKind::sound, "sound", ".wav, .flac, .ogg, .opus and .mp3"));
}

TypefaceId Stage::typeface(std::string_view name) const {
  return static_cast<TypefaceId>(
      numberOfAsset(typefaces, name, AssetKind::typeface, "typeface", ".ttf and .otf"));
}

MusicTrackId Stage::musicTrack(std::string_view name) const {
  return static_cast<MusicTrackId>(
      numberOfAsset(music, name, AssetKind::music, "track",
                    ".music.ogg, .music.opus, .music.mp3, .music.flac and .music.wav"));
}

void Stage::requireAssetsOf(const Look& look) const {
  const bool isMap = look.shape == Shape::tiles;
  if (isMap && look.frame >= tileMaps.size()) {
    throw Error(fmt::format("a look asks for map {}, and there are {}: use addTileMap's look",
                            look.frame, tileMaps.size()));
  }
  if (look.texture == TextureId::none) return;
  const std::size_t index = static_cast<std::size_t>(look.texture) - 1;
  if (index >= textures.size()) {
    throw Error("a look has a missing texture: take handles from World::texture");
  }
  const Texture& image = textures[index];
  const std::uint32_t cell = isMap ? tileMaps[look.frame].highestCell() : look.frame;
  if (cell < image.sheet().cells()) return;
  throw Error(
      fmt::format("{} {} is beyond texture {:?}, whose last cell is {}: use a lower one, or divide "
                  "the texture with setSheet",
                  isMap ? "tile" : "frame", cell, image.name(), image.sheet().cells() - 1));
}

void Stage::validate() const {
  if (size.x < 1 || size.y < 1 || size.x > worldLimit || size.y > worldLimit) {
    throw Error(fmt::format("a world of {} by {} does not fit Fixed: each side must be 1 to {}",
                            toString(size.x), toString(size.y), worldLimit));
  }
  if (tickRate < 1 || tickRate > maxTickRate) {
    throw Error(
        fmt::format("a tick rate of {} is out of range: use 1 to {}", tickRate, maxTickRate));
  }
  controls.validate();
  requireAtMost(seats, maxSeats, "seats");
  requireAtMost(textures.size(), maxAssets, "textures");
  requireAtMost(sounds.size(), maxAssets, "sounds");
  requireAtMost(tileMaps.size(), maxAssets, "tile maps");
  requireAtMost(typefaces.size(), maxAssets, "typefaces");
  requireAtMost(music.size(), maxAssets, "tracks of music");
  requireAssetsFit(*this);
}

}  // namespace tickwire
