#pragma once

#include <tickwire/sim/GameEngine.hpp>

#include "verify/secrecy/Twin.hpp"

namespace tickwire::secrecy {

/// All that `frame` does not show the viewer, and that prediction does not need. The stock drawing
/// visitors drew it.
Veil veilOfUnsent(const GameEngine& engine, const Frame& frame, Audience viewer);
/// Only what the game has given to other viewers and not to this one.
Veil veilOfSecrets(const World& world, const Frame& frame, Audience viewer);

}  // namespace tickwire::secrecy
