#pragma once

#include <utility>
#include <vector>

#include "Tanks.hpp"

namespace tickwire::games {

enum class TanksSpectators { blind, all };

inline constexpr Option<TanksSpectators> tanksSpectators{
    "spectators", "Whether they see tanks while people play", TanksSpectators::blind, "blind|all"};

/// Tells who sees a place, for as long as no tank moves.
class TanksLookout {
 public:
  explicit TanksLookout(const World& world) : walls_(world, only<Walls>) {
    bool peoplePlay = false;
    for (const Seat seat : world.seats()) {
      if (world.occupant(seat) == Occupant::nobody) continue;
      peoplePlay = peoplePlay || world.occupant(seat) != Occupant::bot;
      const Tanks::Player& player = world.state<Tanks>().players[seat];
      const SpriteId eye = world.contains(player.tank) ? player.tank : player.camera;
      eyes_.emplace_back(seat, world.sprite(eye).position);
    }
    // Otherwise a player could see through the fog by watching too.
    if (peoplePlay && world.option(tanksSpectators) == TanksSpectators::blind)
      always_ = Audience::nobody;
  }

  /// Each player within sight of it with no wall between, and perhaps spectators.
  Audience witnessesOf(Vec2 place) const {
    Audience witnesses = always_;
    for (const auto& [seat, eye] : eyes_) {
      if (squaredLength(place - eye) > squared(Tanks::sight)) continue;
      if (place == eye || !walls_.castRay(eye, place - eye))
        witnesses = witnesses | audienceOf(seat);
    }
    return witnesses;
  }

 private:
  SpriteQuery walls_;
  std::vector<std::pair<Seat, Vec2>> eyes_;
  Audience always_ = Audience::spectators;
};

}  // namespace tickwire::games
