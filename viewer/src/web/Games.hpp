#pragma once

#include <vector>

#include <tickwire/sim/Game.hpp>

namespace tickwire::web {

/// Those that the page can predict and play by itself. Each build of game.wasm defines it.
std::vector<Game> games();

}  // namespace tickwire::web
