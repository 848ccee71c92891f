#pragma once

#include <functional>
#include <vector>

#include <tickwire/server/Page.hpp>
#include <tickwire/sim/Game.hpp>

namespace tickwire {

/// The whole headless program, with every command, for the games that `makeGames` gives.
/// Returns the exit status. An error, also from `makeGames`, is printed as one line.
/// `serve` and `site` hand out `page`.
///
///     int main(int argc, char** argv) { return runProgram(argc, argv, games::all); }
int runProgram(int argc, const char* const* argv,
               const std::function<std::vector<Game>()>& makeGames,
               web::PageFiles page = web::gamelessPage());

}  // namespace tickwire
