#pragma once

#include <tickwire/sim/GameEngine.hpp>

namespace tickwire::games {

/// Adds the textures "tiles", "hull", "turret", "blast", "pickups" and "fog", and the sounds
/// "shot", "hit", "blast" and "pickup".
void addTanksArt(GameEngine& engine);

}  // namespace tickwire::games
