#include "drawing/AssetFiles.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "drawing/AssetKind.hpp"
#include "drawing/AssetLimits.hpp"

namespace tickwire {

std::string_view findFile(std::span<const AssetFile> files, std::string_view name,
                          AssetFile::Form form) {
  using Form = AssetFile::Form;
  const auto found = std::ranges::find(files, name, &AssetFile::name);
  if (found != files.end() && found->form == form) {
    return {found->contents.get().data(), found->contents.get().size()};
  }
  const bool isMap = form == Form::tiledMap;
  if (!isMap && found != files.end() && found->form == Form::leftOut) {
    throw Error(
        fmt::format("file {:?} was left out, as plain files may take {} together: shrink it, or "
                    "move others out of the ASSETS folder",
                    name, inMebibytes(AssetFile::maxBytes)));
  }
  std::vector<std::string_view> known;
  for (const AssetFile& file : files) {
    if (file.form == form) known.emplace_back(file.name);
  }
  const char* remedy = isMap ? "only .tmx and .tmj files that are not hidden are maps"
                             : "hidden files are left out, and pictures, sounds and maps are "
                               "converted and have calls of their own";
  if (assetKindOf(name) == (isMap ? AssetKind::tiledMap : AssetKind::other)) {
    remedy = "put it in the game's ASSETS folder";
  }
  throw Error(fmt::format("missing {} {:?}: {}. The game has [{}]", isMap ? "map" : "file", name,
                          remedy, fmt::join(known, ", ")));
}

}  // namespace tickwire
