#pragma once

#include <tickwire/sim/Visitor.hpp>

namespace tickwire {

/// Adds the changed tiles of each map that the frame shows, for those who see that part of it.
void drawPatches(const World& world, std::span<const Sight> sights, Frame& frame);

}  // namespace tickwire
