#pragma once

#include <filesystem>

#include <tickwire/server/Page.hpp>

#include "cli/commands/Command.hpp"

namespace tickwire {

struct SiteCommand {
  std::filesystem::path folder;
  web::PageFiles page;
};

/// Writes the page as static files. It replaces and removes only what an earlier run wrote and
/// nobody has changed since, and writes nothing if another file is in the way.
Exit execute(const SiteCommand& command, Games games);

}  // namespace tickwire
