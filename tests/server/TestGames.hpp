#pragma once

#include <tickwire/games/Games.hpp>
#include <tickwire/games/Pong.hpp>

#include "tests/server/SimulatedNetwork.hpp"

namespace tickwire::test {

inline SpriteId paddleOf(const Match& match, Seat seat) {
  return match.world().state<games::Pong>().sides[seat].paddle;
}

/// Where the server has a Pong player's paddle.
inline Fixed paddleHeight(const SimulatedNetwork& network, SimulatedNetwork::Peer& player) {
  const Match& match = network.matchOf(player);
  return match.world().sprite(paddleOf(match, player->seat().value())).position.y;
}

/// Whether holding Up, or else Down, moves that paddle within `limit`.
inline bool controlsPaddle(SimulatedNetwork& network, SimulatedNetwork::Peer& player,
                           Duration limit = 1s) {
  const Key key = paddleHeight(network, player) > 300 ? Key::Up : Key::Down;
  player.keys.press(key);
  const bool obeyed = network.runUntil(
      [&] {
        const World& world = network.matchOf(player).world();
        return world.occupant(*player->seat()) == Occupant::person &&
               world.input(*player->seat()).held == Keys::of({key}) &&
               world.sprite(paddleOf(network.matchOf(player), *player->seat())).velocity.y != 0;
      },
      limit);
  player.keys.release(key);
  return obeyed;
}

}  // namespace tickwire::test
