#pragma once

#include <vector>

#include <tickwire/sim/Scene.hpp>

namespace tickwire {

/// Throws if a collision visitor is on the wrong side of a ForceVisitor. If one needs the Starts,
/// makes the ForceVisitors note them.
void arrangeCollisions(std::vector<Pass<Visitor>>& passes, const World& world);

}  // namespace tickwire
