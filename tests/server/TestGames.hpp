#pragma once

#include <tickwire/games/Games.hpp>
#include <tickwire/games/Pong.hpp>

#include "tests/server/SimulatedNetwork.hpp"

namespace tickwire::test {

/// A round trip of 150 ms, and up to 30 ms more each way.
inline constexpr LinkConditions farAway{.lag = 75ms, .jitter = 30ms, .loss = 0.1};

/// Counts the presses and clicks that reach it.
struct Tally {
  int presses = 0;
  int clicks = 0;
  TICKWIRE_FIELDS(presses, clicks)
};

inline Game tally() {
  return {.name = "tally",
          .leastSeats = 1,
          .mostSeats = 1,
          .controls = {.bindings = {{Key::Space, "Count"}}, .clicks = true, .pointer = true},
          .setup =
              [](GameEngine& engine) {
                engine.world().state<Tally>();
                engine.addSprite({.size = {1, 1}}, SpriteGraphicsComponent{});
                engine.addVisitor(SimpleDrawingVisitor{});
              },
          .step =
              [](World& world) {
                world.state<Tally>().presses += world.input(Seat{0}).wasPressed(Key::Space) ? 1 : 0;
                world.state<Tally>().clicks += static_cast<int>(world.input(Seat{0}).clicks.size());
              }};
}

inline ServerOptions pongWithBots(std::size_t bots) {
  ServerOptions options = serving(games::pong());
  options.bots = bots;
  return options;
}

/// What a viewer with these options is told as it is turned away.
inline std::string refusalOf(SimulatedNetwork& network, const ClientOptions& options) {
  SimulatedNetwork::Peer& peer = network.connect(options);
  if (!network.runUntil([&] { return peer->phase() == Client::Phase::closed; })) {
    throw Error("the viewer is not refused, but " + peer->status());
  }
  return peer->status();
}

inline SpriteId paddleOf(const Match& match, Seat seat) {
  return match.world().state<games::Pong>().sides[seat].paddle;
}

/// Where the server has a Pong player's paddle.
inline Fixed paddleHeight(const SimulatedNetwork& network, SimulatedNetwork::Peer& player) {
  const Match& match = network.matchOf(player);
  return match.world().sprite(paddleOf(match, player->seat().value())).position.y;
}

/// Where `viewer` draws the paddle of `seat`.
inline Fixed drawnHeight(const SimulatedNetwork& network, SimulatedNetwork::Peer& viewer,
                         Seat seat) {
  const Match& match = network.matchOf(viewer);
  const Fixed x = match.world().sprite(paddleOf(match, seat)).position.x;
  for (const DrawItem& item : viewer->frame()->items()) {
    if (item.look.shape == Shape::box && item.position.x == x) return item.position.y;
  }
  throw Error("the paddle is not drawn");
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
