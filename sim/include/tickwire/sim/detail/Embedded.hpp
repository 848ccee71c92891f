#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

// What tickwire_add_game compiles into a game. It includes little, so that this takes no time.
namespace tickwire {

struct Game;

namespace detail {

struct EmbeddedAsset {
  enum class Kind : std::uint8_t { texture, sound, typeface, music, file, leftOutFile, tiledMap };

  Kind kind;
  const char* name;
  /// A PNG, a sound's samples with the low byte first, Typeface::bytes, or a file's contents.
  std::span<const std::uint8_t> bytes;
  /// Of a sound.
  std::uint32_t rate;
};

/// tickwire-embedder writes it, from the ASSETS folder.
std::span<const EmbeddedAsset> embeddedAssets();

Game withAssets(Game game, std::span<const EmbeddedAsset> assets);

}  // namespace detail
}  // namespace tickwire
