#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>

#include <tickwire/protocol/Password.hpp>
#include <tickwire/protocol/UdpClient.hpp>
#include <tickwire/sim/Game.hpp>

#include "window/WindowOptions.hpp"

// Each way to start is a struct of arguments and an `execute` for it, which checks them before it
// opens a window. Only Viewer.cpp knows the flags, because CLI11 is slow to compile.
namespace tickwire::viewer {

struct JoinServer {
  std::string address;
  ClientOptions client;
  PasswordSource password;
  BadLink badLink;
};

struct PlayLocally {
  std::string game;
  /// By default one, if the game has a seat.
  std::optional<std::uint32_t> people;
  /// By default a random one.
  std::optional<std::uint64_t> seed;
  Settings settings;
  std::optional<std::filesystem::path> record;
  bool force = false;
};

struct WatchReplay {
  std::filesystem::path file;
  std::optional<std::int64_t> at;
  std::optional<std::int64_t> to;
  /// With it, pictures are written and no window opens.
  std::optional<std::filesystem::path> exportFolder;
  bool force = false;
};

void execute(const JoinServer& command, const WindowOptions& options, std::span<const Game> games);
void execute(const PlayLocally& command, const WindowOptions& options, std::span<const Game> games);
void execute(const WatchReplay& command, const WindowOptions& options, std::span<const Game> games);

}  // namespace tickwire::viewer
