#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include <tickwire/protocol/Address.hpp>
#include <tickwire/server/Page.hpp>

#include "cli/commands/Command.hpp"
#include "os/Password.hpp"
#include "rooms/ServerLimits.hpp"

namespace tickwire {

struct ServeCommand {
  std::optional<std::string> game;
  std::string bind = "127.0.0.1";
  std::uint16_t port = Address::defaultPort;
  std::optional<std::string> publicAddress;
  std::optional<std::filesystem::path> key;
  PasswordSource password;

  web::PageFiles page;
  bool noBrowser = false;
  std::optional<std::string> publicUrl;
  std::vector<std::string> trustedProxies;

  std::optional<std::uint64_t> seed;
  Settings settings;
  std::size_t bots = 0;
  std::optional<std::filesystem::path> record;
  std::optional<std::filesystem::path> from;
  std::optional<std::int64_t> at;

  std::size_t threads = 1;
  ServerLimits limits;
  std::optional<int> socketBuffer;
  double watchdogSeconds = 5;

  std::optional<std::uint16_t> httpPort;
  std::string httpBind = "127.0.0.1";
  bool agones = false;
  double agonesPatienceSeconds = 30;
};

/// Prints the address to join as the only line on stdout, and serves until SIGINT, which ends
/// the matches, or SIGTERM, which leaves those that are recorded to resume.
Exit execute(const ServeCommand& command, Games games);

}  // namespace tickwire
