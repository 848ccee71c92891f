#pragma once

#include <tickwire/sim/Assets.hpp>

namespace tickwire {

/// Throws, with the remedy, unless there is one of that name and form.
std::string_view findFile(std::span<const AssetFile> files, std::string_view name,
                          AssetFile::Form form);

}  // namespace tickwire
