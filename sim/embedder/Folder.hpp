#pragma once

#include <filesystem>
#include <set>

#include <tickwire/sim/Stage.hpp>

namespace tickwire::embedder {

/// What is in or below a folder, in the order of the paths.
struct Folder {
  Stage stage{};
  std::vector<AssetFile> files{};
  /// Every file that its maps were made from. Some may lie outside it.
  std::set<std::filesystem::path> mapSources{};
};

/// Throws, with a line for each file that is unreadable or past a limit, or else if they are past a
/// limit together.
Folder loadFolder(const std::filesystem::path& folder);

}  // namespace tickwire::embedder
