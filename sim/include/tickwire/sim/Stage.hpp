#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include <tickwire/sim/Assets.hpp>
#include <tickwire/sim/Input.hpp>
#include <tickwire/sim/MusicTrack.hpp>
#include <tickwire/sim/Sprite.hpp>
#include <tickwire/sim/Typeface.hpp>

namespace tickwire {

/// What stays the same for a whole match. With it and frames, a viewer needs no game code.
struct Stage {
  static constexpr int maxTickRate = 240;
  /// Of each kind: textures, sounds, tile maps, typefaces and music.
  static constexpr std::size_t maxAssets = 64;
  /// Of all assets together.
  static constexpr std::size_t maxAssetBytes = std::size_t{8} << 20;
  static constexpr std::size_t maxTexturePixels = std::size_t{16} << 20;

  /// Of the screen. Without a camera, it shows the world from {0, 0} to here.
  Vec2 size{800, 600};
  Color background = Color::black;
  /// Ticks a second.
  int tickRate = 60;
  /// From 0 to maxSeats.
  std::uint32_t seats = 0;
  Controls controls{};
  std::vector<Texture> textures{};
  std::vector<Clip> sounds{};
  std::vector<TileMap> tileMaps{};
  std::vector<Typeface> typefaces{};
  /// What a server sends has only their names. The files follow as the match is played.
  std::vector<MusicTrack> music{};

  /// Each throws, with the remedy, unless exactly one has that name.
  TextureId texture(std::string_view name) const;
  SoundId sound(std::string_view name) const;
  TypefaceId typeface(std::string_view name) const;
  MusicTrackId musicTrack(std::string_view name) const;

  /// Throws if the look asks for a texture, a cell, a map or a tile's cell that is not there.
  void requireAssetsOf(const Look& look) const;
  /// Throws, naming the limit, unless all are kept.
  void validate() const;
  bool operator==(const Stage&) const = default;
};

}  // namespace tickwire
