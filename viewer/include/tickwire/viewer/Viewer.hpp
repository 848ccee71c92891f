#pragma once

#include <functional>
#include <vector>

#include <tickwire/sim/Game.hpp>

namespace tickwire {

/// The whole viewer program, with its menus. It joins any server and plays any replay; the games
/// that `makeGames` gives can also be played locally and predicted. Returns the exit status. An
/// error, also from `makeGames`, is printed as one line.
///
///     int main(int argc, char** argv) { return runViewer(argc, argv, games::all); }
int runViewer(int argc, const char* const* argv,
              const std::function<std::vector<Game>()>& makeGames);

}  // namespace tickwire
