// A stock game with a folder of assets defines `makeNAME()`, and gets them here as a game of its
// own would from tickwire_add_game:
//
//     namespace tickwire::detail { std::span<const EmbeddedAsset> caveAssets(); }
//     Game cave() { return detail::withAssets(makeCave(), detail::caveAssets()); }

#include <tickwire/games/Games.hpp>

#include <tickwire/sim/detail/Embedded.hpp>

#include "football/Football.hpp"

namespace tickwire::detail {
std::span<const EmbeddedAsset> footballAssets();
}

namespace tickwire::games {

Game football() { return detail::withAssets(makeFootball(), detail::footballAssets()); }

std::vector<Game> all() {
  return {pong(), swarm(), tictactoe(), quoridor(), tanks(), blast(), eights(), football()};
}

}  // namespace tickwire::games
