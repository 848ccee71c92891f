#pragma once

#include <tickwire/sim/Table.hpp>

namespace tickwire {

/// While a frame is drawn, the texts of the one before. Most come again, and so need no allocation.
inline thread_local Texts spareTexts;

}  // namespace tickwire
