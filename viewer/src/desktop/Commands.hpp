#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>

#include <tickwire/protocol/UdpClient.hpp>
#include <tickwire/sim/Game.hpp>

#include "app/menu/Menus.hpp"
#include "sfml/NativeWindow.hpp"

// Each way to start is a struct of arguments and an `execute` for it, which checks them before it
// needs a window. Only Viewer.cpp knows the flags, because CLI11 is slow to compile.
namespace tickwire::viewer {

struct JoinServer {
  /// With no address, the menu opens, and the rest fills in its fields.
  ServerChoice server{};
  BadLink badLink{};
  bool invites = false;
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
  /// Shows only what this seat saw.
  std::optional<std::uint32_t> seat{};
  /// With it, pictures are written and no window opens.
  std::optional<std::filesystem::path> exportFolder{};
  bool force = false;
};

void execute(const JoinServer& command, const WindowOptions& window, std::span<const Game> games);
void execute(const PlayLocally& command, const WindowOptions& window, std::span<const Game> games);
void execute(const WatchReplay& command, const WindowOptions& window, std::span<const Game> games);

}  // namespace tickwire::viewer
