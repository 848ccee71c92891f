#pragma once

#include <span>

#include <tickwire/sim/Game.hpp>

#include "os/Console.hpp"

// Each command is a struct of arguments and an `execute` for it. Only the files directly in cli/
// know the flags, because CLI11 is slow to compile.
namespace tickwire {

using Games = std::span<const Game>;

}  // namespace tickwire
