#include "app/Host.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace tickwire::viewer {
namespace {

void useOneOf(std::span<const Game> games, ReplayReader& replay, std::string_view name) {
  const auto game = std::ranges::find(games, replay.header().game, &Game::name);
  if (game == games.end()) {
    throw Error(
        fmt::format("{:?} holds only inputs, and this viewer lacks the game {:?}: open it in "
                    "that game's viewer, or record with --detail full",
                    name, replay.header().game));
  }
  replay.useGame(*game);
}

}  // namespace

void supplyGame(ReplayReader& replay, std::string_view name, std::span<const Game> games) {
  if (!replay.needsGame()) return;
  try {
    useOneOf(games, replay, name);
    // Under other fields, the inspector could not read the recorded states.
    if (replay.schema() == replay.header().schema) return;
  } catch (const Error&) {
    if (!replay.lastFullTick()) throw;
  }
  replay.keepFullPart();
}

}  // namespace tickwire::viewer
