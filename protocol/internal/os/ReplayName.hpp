#pragma once

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <string_view>

namespace tickwire {

/// Whether it ends in .twr, in any letter case.
inline bool isReplayName(const std::filesystem::path& file) {
  return std::ranges::equal(file.extension().string(), std::string_view{".twr"}, {},
                            [](unsigned char letter) { return std::tolower(letter); });
}

}  // namespace tickwire
