#pragma once

#include <vector>

#include <tickwire/sim/Game.hpp>

/// The games that ship with Tickwire.
namespace tickwire::games {

Game pong();
Game swarm();

inline std::vector<Game> all() { return {pong(), swarm()}; }

}  // namespace tickwire::games
