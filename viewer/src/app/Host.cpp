#include "app/Host.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace tickwire::viewer {

void supplyGame(ReplayReader& replay, std::string_view name, std::span<const Game> games) {
  if (!replay.needsGame()) return;
  const auto game = std::ranges::find(games, replay.header().game, &Game::name);
  if (game == games.end()) {
    throw Error(
        fmt::format("{:?} holds only inputs, and this viewer lacks the game {:?}: open it in "
                    "that game's viewer, or record with --detail full",
                    name, replay.header().game));
  }
  replay.useGame(*game);
}

}  // namespace tickwire::viewer
