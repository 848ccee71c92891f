#pragma once

#include <filesystem>

#include "cli/commands/Command.hpp"

namespace tickwire {

struct ShrinkCommand {
  std::vector<std::filesystem::path> paths;
  /// For each file.
  double seconds = 60;
  std::optional<std::size_t> jobs;
  double hangSeconds = 5;
  bool script = false;
  bool force = false;
  bool json = false;
};
/// Writes the smallest failure that it finds in NAME.twr to NAME.min.twr, and NAME.min.tws.
Exit execute(const ShrinkCommand& command, Games games);

}  // namespace tickwire
