#pragma once

#include <tickwire/sim/GameEngine.hpp>

namespace tickwire::games {

/// Adds the textures and the sounds, and starts the tune.
void addFootballArt(GameEngine& engine);

/// Poses the players, and sounds the bounces of the ball.
void showFootball(World& world);

}  // namespace tickwire::games
