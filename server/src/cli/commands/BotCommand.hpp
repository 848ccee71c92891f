#pragma once

#include <optional>
#include <string>

#include <tickwire/protocol/UdpClient.hpp>

#include "cli/commands/Command.hpp"
#include "os/Password.hpp"

namespace tickwire {

struct BotCommand {
  std::string address;
  ClientOptions client;
  PasswordSource password;
  BadLink link;
  std::size_t count = 1;
  /// Decoding and predicting cost several times what the session does, and the server sees neither.
  std::size_t decode = 32;
  bool idle = false;
  std::optional<double> seconds;
  bool untilResult = false;
  bool dump = false;
  bool json = false;
};

/// Plays or watches over the network until the time is up, a result comes, or a signal.
Exit execute(const BotCommand& command, Games games);

}  // namespace tickwire
