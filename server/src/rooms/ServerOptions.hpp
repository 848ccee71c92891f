#pragma once

#include <functional>
#include <memory>
#include <string>

#include <tickwire/sim/Match.hpp>

#include "rooms/Journal.hpp"
#include "rooms/ServerLimits.hpp"

namespace tickwire {

enum class Severity : std::uint8_t { info, warning };
using Log = std::function<void(Severity, const std::string&)>;

/// Its functions are called from any of the server's threads.
struct ServerOptions {
  /// Makes the match of each room that opens.
  std::function<Match(Seed)> makeMatch{};
  /// Of the first room; each later room adds one. Without it, each room's is random.
  std::optional<Seed> seed{};
  /// In each room, in seats that no person has.
  std::size_t bots = 0;
  /// Empty for none.
  std::string password{};
  /// Gives a new room its journal. A room without one is not recorded.
  std::function<std::shared_ptr<Journal>(const std::string& room)> record{};
  /// Waits a while for the journals to reach the disk. Only a stopping server calls
  /// it.
  std::function<void()> flush = [] {};
  /// What viewers wrote is cleaned before it gets here.
  Log log = [](Severity, const std::string&) {};
  ServerLimits limits{};
  /// What viewers build invitations on. Unless it is public, only those on this machine are told
  /// it: the others have an address that is known to work.
  std::string link{};
  bool isLinkPublic = false;
};

}  // namespace tickwire
