#pragma once

#include <span>
#include <vector>

#include <tickwire/sim/Scene.hpp>

namespace tickwire {

/// Replaces each ForceVisitor and BounceBoundsVisitor that follow one another for one group, and a
/// GravityVisitor before them, by one pass with the same result that reads each sprite once.
std::vector<Pass<Visitor>> mergeMotion(std::span<const Pass<Visitor>> passes);

}  // namespace tickwire
