#pragma once

#include <tickwire/sim/Input.hpp>

namespace tickwire::kit {

/// Whether a person takes over from a bot, and so should get a fresh game rather than its score.
/// One who comes back from being away does not. Keeps `isBot`, of the seat's latest player,
/// current.
inline bool displacesBot(const SeatChange& change, bool& isBot) {
  if (change.occupant == Occupant::nobody) return false;
  const bool wasBot = std::exchange(isBot, change.occupant == Occupant::bot);
  return wasBot && change.occupant == Occupant::person;
}

}  // namespace tickwire::kit
