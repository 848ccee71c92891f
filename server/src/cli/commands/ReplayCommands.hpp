#pragma once

#include <filesystem>

#include <tickwire/protocol/Replay.hpp>

#include "cli/commands/Command.hpp"

namespace tickwire {

struct VerifyCommand {
  std::vector<std::filesystem::path> paths;
  std::vector<std::string> ignore;
  std::optional<std::size_t> jobs;
  double hangSeconds = 5;
  bool json = false;
};
/// Re-runs files and folders of them, and sums up which no longer play as they were recorded.
Exit execute(const VerifyCommand& command, Games games);

struct InfoCommand {
  std::vector<std::filesystem::path> paths;
  bool json = false;
};
/// Describes files. It needs no game.
Exit execute(const InfoCommand& command, Games games);

struct DiffCommand {
  std::filesystem::path first;
  std::filesystem::path second;
  std::vector<std::string> ignore;
  double hangSeconds = 5;
  bool json = false;
};
Exit execute(const DiffCommand& command, Games games);

struct UpdateCommand {
  std::vector<std::filesystem::path> paths;
  std::optional<Detail> detail;
  std::optional<std::size_t> jobs;
  double hangSeconds = 5;
  bool json = false;
};
/// Records files again from their inputs.
Exit execute(const UpdateCommand& command, Games games);

}  // namespace tickwire
