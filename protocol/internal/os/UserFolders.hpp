#pragma once

#include <filesystem>
#include <optional>

// Where Tickwire keeps a user's files. Each gives nothing if the user has no home.
namespace tickwire {

/// Under $XDG_STATE_HOME, or else under ~/.local/state.
std::optional<std::filesystem::path> stateFolder();
/// Under $XDG_CONFIG_HOME, or else under ~/.config.
std::optional<std::filesystem::path> configFolder();

}  // namespace tickwire
