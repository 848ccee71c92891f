#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>

#include "app/Host.hpp"

namespace tickwire::viewer {

/// The path in what was typed or pasted: it may be quoted, start with ~, or be a file:// address.
std::filesystem::path pathIn(std::string text);

/// Its replays, the newest first, and then the folders that are not hidden.
Folder listReplays(const std::filesystem::path& folder);

/// Its pictures go to `pictures`, by default STEM-pictures in the current folder.
OpenReplay openReplayFile(const std::filesystem::path& file, std::span<const Game> games,
                          const std::optional<std::filesystem::path>& pictures = {},
                          IfExists ifExists = IfExists::refuse);

/// GAME-DATE-TIME.twr in the current folder.
NewRecording newReplayFile(const std::string& game);

}  // namespace tickwire::viewer
