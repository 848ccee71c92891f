#include "embedder/Folder.hpp"

#include <algorithm>
#include <fstream>
#include <iterator>
#include <map>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <tickwire/sim/Match.hpp>

#include "audio/MusicReader.hpp"
#include "drawing/AssetKind.hpp"
#include "embedder/FontFile.hpp"
#include "embedder/Jpeg.hpp"
#include "embedder/tiled/Element.hpp"
#include "embedder/tiled/Import.hpp"

namespace tickwire::embedder {
namespace {

namespace fs = std::filesystem;

std::set<std::string> assetsIn(const fs::path& folder) {
  std::set<std::string> names;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator{folder}) {
    const std::string name = entry.path().lexically_relative(folder).generic_string();
    if (assetKindOf(name) != AssetKind::hidden && !entry.is_directory()) names.insert(name);
  }
  return names;
}

/// The smallest first, while they fit. The rest may be sources that the game never asks for.
std::set<std::string> plainFilesToKeep(const fs::path& folder, const std::set<std::string>& names) {
  std::multimap<std::uintmax_t, std::string> bySize;
  for (const std::string& name : names) {
    if (assetKindOf(name) != AssetKind::other || !fs::is_regular_file(folder / name)) continue;
    bySize.emplace(fs::file_size(folder / name), name);
  }
  std::set<std::string> kept;
  std::uintmax_t total = 0;
  for (const auto& [size, name] : bySize) {
    total += size;
    if (total <= AssetFile::maxBytes) kept.insert(name);
  }
  return kept;
}

void loadInto(Folder& loaded, const fs::path& folder, const std::string& name) {
  std::ifstream stream{folder / name, std::ios::binary};
  if (!stream) throw Error(fmt::format("{:?} cannot be opened: check its link and mode", name));
  const std::vector<std::uint8_t> file(std::istreambuf_iterator<char>{stream}, {});
  const AssetKind kind = assetKindOf(name);
  if (kind == AssetKind::sound) {
    loaded.stage.sounds.push_back(Clip::decode(name, file));
  } else if (kind == AssetKind::music) {
    MusicReader{loaded.stage.music.emplace_back(name, file)}.readToEnd();
  } else if (kind == AssetKind::typeface) {
    loaded.stage.typefaces.emplace_back(name, FontFile{name, file}.letters());
  } else if (kind == AssetKind::texture) {
    // By its contents, as a downloaded picture often has the other kind's name.
    loaded.stage.textures.emplace_back(name, isJpeg(file) ? pngFromJpeg(name, file) : file);
  } else if (kind == AssetKind::tiledMap) {
    loaded.files.push_back(importTiledMap(folder, name, loaded.mapSources));
  } else {
    loaded.files.push_back({name, std::vector<char>(file.begin(), file.end())});
  }
}

/// Adds each map as a game would, as it shares the limits with the other assets.
void requireMapsFit(const Folder& loaded) {
  Game game{
      .textures = loaded.stage.textures, .sounds = loaded.stage.sounds, .files = loaded.files};
  for (const AssetFile& file : loaded.files) {
    if (file.form != AssetFile::Form::tiledMap) continue;
    game.setup = [&](GameEngine& engine) { addTiledMap(engine, file.name); };
    within(fmt::format("map {:?}", file.name), [&] { return Match{game}; });
  }
}

}  // namespace

Folder loadFolder(const fs::path& folder) {
  Folder loaded;
  std::vector<std::string> troubles;
  const std::set<std::string> names = assetsIn(folder);
  const std::set<std::string> kept = plainFilesToKeep(folder, names);
  for (const std::string& name : names) {
    try {
      if (assetKindOf(name) != AssetKind::other || kept.contains(name)) {
        loadInto(loaded, folder, name);
      } else if (fs::is_regular_file(folder / name)) {
        loaded.files.push_back({.name = name, .form = AssetFile::Form::leftOut});
      }
    } catch (const Error& error) {
      troubles.emplace_back(error.what());
    }
  }
  if (!troubles.empty()) throw Error(fmt::to_string(fmt::join(troubles, "\n")));
  loaded.stage.validate();
  requireMapsFit(loaded);
  return loaded;
}

}  // namespace tickwire::embedder
