#pragma once

#include "bodies/BodyScene.hpp"

// Shares out momentum, one barrier at a time and round after round, starting from the last tick's.
namespace tickwire {

/// Makes the paces stay behind the barriers, and sets the moves.
void solvePaces(BodyScene& scene);

/// Those that met in this tick stop there, or bounce.
void land(BodyScene& scene);

/// Keeps in each body how hard it pressed.
void rememberPressures(BodyScene& scene);

}  // namespace tickwire
