#include "os/UserFolders.hpp"

#include <cstdlib>

namespace tickwire {

namespace fs = std::filesystem;

namespace {

std::optional<fs::path> userFolder(const char* variable, const char* belowHome) {
  const auto pathIn = [](const char* name) {
    const char* value = std::getenv(name);
    return fs::path{value != nullptr ? value : ""};
  };
  fs::path folder = pathIn(variable);
  if (!folder.is_absolute()) folder = pathIn("HOME") / belowHome;
  return folder.is_absolute() ? std::optional{folder / "tickwire"} : std::nullopt;
}

}  // namespace

std::optional<fs::path> stateFolder() { return userFolder("XDG_STATE_HOME", ".local/state"); }
std::optional<fs::path> configFolder() { return userFolder("XDG_CONFIG_HOME", ".config"); }

}  // namespace tickwire
