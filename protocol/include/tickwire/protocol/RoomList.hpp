#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include <tickwire/sim/Input.hpp>

namespace tickwire {

/// A room as a server shows it to those outside.
struct RoomSummary {
  std::string name{};
  /// Those who have a seat, also if they are away.
  std::size_t people = 0;
  std::size_t spectators = 0;
  /// A bot's seat counts as free.
  std::size_t freeSeats = 0;
  Tick tick{};

  bool operator==(const RoomSummary&) const = default;
};

struct RoomList {
  static constexpr std::size_t longest = 100;

  std::string game{};
  /// In each room.
  std::size_t seats = 0;
  /// Of all open rooms that are not private, listed or not.
  std::size_t total = 0;
  /// Those with a free seat first, and then the liveliest.
  std::vector<RoomSummary> rooms{};
};

struct RosterEntry {
  Occupant occupant = Occupant::nobody;
  std::string name{};

  bool operator==(const RosterEntry&) const = default;
};

/// Who is in each seat of a room, by the seat's index.
using Roster = std::vector<RosterEntry>;

}  // namespace tickwire
