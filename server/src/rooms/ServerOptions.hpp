#pragma once

#include <functional>
#include <string>

#include <tickwire/protocol/Network.hpp>
#include <tickwire/protocol/Recorder.hpp>

namespace tickwire {

enum class Severity : std::uint8_t { info, warning };

struct ServerOptions {
  /// Makes the match of each room that opens.
  std::function<Match(Seed)> makeMatch{};
  /// Of the first room; each later room adds one. Without it, each room's is random.
  std::optional<Seed> seed{};
  /// In each room, in seats that no person has.
  std::size_t bots = 0;
  /// Empty for none.
  std::string password{};
  /// Gives each room's recording a place. Without it, nothing is recorded.
  std::function<ReplaySink(const std::string& room)> record{};
  /// What viewers wrote is cleaned before it gets here.
  std::function<void(Severity, const std::string&)> log = [](Severity, const std::string&) {};

  std::size_t mostViewers = 4096;
  /// The server's own machine is exempt.
  std::size_t mostViewersOfOneHost = 64;
  /// Fewer if their states together would pass `mostStateBytes`, but always one.
  std::size_t mostRooms = 2048;
  std::size_t mostStateBytes = std::size_t{64} << 20;
};

/// Totals since the server started.
struct ServerStats {
  /// Datagrams that were malformed, forged, repeated, or of no known session.
  std::uint64_t garbage = 0;
  std::uint64_t refusals = 0;
  std::uint64_t ticks = 0;
  /// Times that a room fell too far behind to catch up.
  std::uint64_t overruns = 0;
  /// Of inputs that changed something: applied on their tick, and after it.
  std::uint64_t inputsOnTime = 0;
  std::uint64_t inputsLate = 0;
  /// For a tick too far from the present.
  std::uint64_t inputsDropped = 0;
};

}  // namespace tickwire
