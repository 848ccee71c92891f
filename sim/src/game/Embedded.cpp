#include <tickwire/sim/detail/Embedded.hpp>

#include <tickwire/sim/Game.hpp>

namespace tickwire::detail {
namespace {

std::vector<std::int16_t> samplesIn(std::span<const std::uint8_t> bytes) {
  std::vector<std::int16_t> samples(bytes.size() / 2);
  for (std::size_t i = 0; i < samples.size(); ++i) {
    samples[i] = static_cast<std::int16_t>(bytes[2 * i] | bytes[2 * i + 1] << 8);
  }
  return samples;
}

AssetFile fileOf(const EmbeddedAsset& asset, AssetFile::Form form) {
  return {asset.name, std::vector<char>(asset.bytes.begin(), asset.bytes.end()), form};
}

}  // namespace

Game withAssets(Game game, std::span<const EmbeddedAsset> assets) {
  using Kind = EmbeddedAsset::Kind;
  for (const EmbeddedAsset& asset : assets) {
    switch (asset.kind) {
      case Kind::texture:
        game.textures.emplace_back(asset.name, asset.bytes);
        break;
      case Kind::sound:
        game.sounds.emplace_back(asset.name, asset.rate, samplesIn(asset.bytes));
        break;
      case Kind::typeface:
        game.typefaces.emplace_back(asset.name, asset.bytes);
        break;
      case Kind::music:
        game.music.emplace_back(asset.name, asset.bytes);
        break;
      case Kind::file:
        game.files.push_back(fileOf(asset, AssetFile::Form::plain));
        break;
      case Kind::leftOutFile:
        game.files.push_back(fileOf(asset, AssetFile::Form::leftOut));
        break;
      case Kind::tiledMap:
        game.files.push_back(fileOf(asset, AssetFile::Form::tiledMap));
        break;
    }
  }
  return game;
}

}  // namespace tickwire::detail
