#pragma once

#include <filesystem>
#include <set>

#include <tickwire/sim/Assets.hpp>

namespace tickwire::embedder {

/// Converts a .tmx or .tmj file of the folder, and adds each file that it reads to `opened`.
/// Throws, naming the place, for what is damaged or not supported.
AssetFile importTiledMap(const std::filesystem::path& folder, const std::string& name,
                         std::set<std::filesystem::path>& opened);

}  // namespace tickwire::embedder
