#pragma once

#include <cstdint>
#include <string_view>

namespace tickwire {

enum class AssetKind : std::uint8_t { other, hidden, texture, sound, typeface, music, tiledMap };

/// What tickwire_add_game makes of the file at this path from the ASSETS folder.
AssetKind assetKindOf(std::string_view path);

}  // namespace tickwire
