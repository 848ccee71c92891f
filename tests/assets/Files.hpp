#pragma once

#include <cstdint>
#include <fstream>
#include <string>
#include <vector>

#include "embedder/Folder.hpp"
#include "tests/e2e/Process.hpp"

namespace tickwire {

using File = std::vector<std::uint8_t>;

/// An ASSETS folder.
struct AssetFolder : e2e::Scratch {
  void put(const std::string& name, const File& file) const {
    std::filesystem::create_directories((path() / name).parent_path());
    std::ofstream{path() / name, std::ios::binary} << std::string(file.begin(), file.end());
  }
  Stage load() const { return embedder::loadFolder(path()).stage; }
};

/// What a folder with only this file gives.
inline Stage loadedAlone(const std::string& name, const File& file) {
  const AssetFolder folder;
  folder.put(name, file);
  return folder.load();
}

}  // namespace tickwire
