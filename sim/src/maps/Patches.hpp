#pragma once

#include <tickwire/sim/Visitor.hpp>

namespace tickwire {

/// Adds the changed tiles of each map that the frame shows, for those who see that part of it.
/// `maps` are those for which this frame has them already, and are kept current.
void drawPatches(const World& world, std::span<const Sight> sights, Frame& frame,
                 std::vector<DrawItem>& maps);

}  // namespace tickwire
