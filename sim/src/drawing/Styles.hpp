#pragma once

#include <tickwire/sim/Visitor.hpp>

namespace tickwire {

/// Gives the items that were just drawn of a batch their ItemStyle.
void drawStyles(const World& world, const Batch& batch, const Grid& grid, Frame& frame);

}  // namespace tickwire
