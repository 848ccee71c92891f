#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>

#include <tickwire/protocol/UdpClient.hpp>
#include <tickwire/sim/Game.hpp>

#include "window/Shell.hpp"

// Each way to start is a struct of arguments and an `execute` for it, which checks them before it
// needs a window. The command line and the menus both fill them in. Only Viewer.cpp knows the
// flags, because CLI11 is slow to compile.
namespace tickwire::viewer {

struct JoinServer {
  std::string address{};
  ClientOptions client{};
  BadLink badLink{};
};

struct PlayLocally {
  std::string game{};
  /// By default one, if the game has a seat.
  std::optional<std::uint32_t> people{};
  /// By default a random one.
  std::optional<std::uint64_t> seed{};
  Settings settings{};
  std::optional<std::filesystem::path> record{};
  bool force = false;
};

struct WatchReplay {
  std::filesystem::path file{};
  std::optional<std::int64_t> at{};
  std::optional<std::int64_t> to{};
  /// With it, pictures are written and no window opens.
  std::optional<std::filesystem::path> exportFolder{};
  bool force = false;
};

struct OpenMenu {
  /// What the page for a server starts with.
  JoinServer server{};
};

/// Whether it ends in .twr, in any letter case.
bool isReplayName(const std::filesystem::path& file);

void execute(const OpenMenu& command, Shell& shell, std::span<const Game> games);
void execute(const JoinServer& command, Shell& shell, std::span<const Game> games);
void execute(const PlayLocally& command, Shell& shell, std::span<const Game> games);
void execute(const WatchReplay& command, Shell& shell, std::span<const Game> games);

}  // namespace tickwire::viewer
