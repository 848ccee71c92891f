#pragma once

#include <tickwire/sim/Components.hpp>

namespace tickwire {

inline constexpr SimplePhysicsComponent moving;
inline constexpr SpriteGraphicsComponent drawn;

}  // namespace tickwire
