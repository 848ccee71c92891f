#pragma once

// CMake writes the definitions of these.

#include <vector>

#include <tickwire/server/Page.hpp>

namespace tickwire::web {

/// The page with this program's own games, or else gamelessPage(). Only `tickwire` and the programs
/// that tickwire_add_game makes have it.
PageFiles builtPage();

/// The page's own files, and this as its game.wasm.
std::vector<PageFile> pageAround(std::span<const std::uint8_t> gzippedModule);

}  // namespace tickwire::web
