#pragma once

#include <vector>

#include <tickwire/sim/Game.hpp>

/// The games that ship with Tickwire.
namespace tickwire::games {

Game pong();
Game swarm();
Game tictactoe();
Game quoridor();
Game tanks();
Game blast();
Game eights();
Game football();

std::vector<Game> all();

}  // namespace tickwire::games
