#pragma once

#include "bodies/BodyScene.hpp"

// What a walker does besides being a body, in the order in which it does it.
namespace tickwire {

/// Gives the body its gait, and adds its ground's step to its own.
void startWalking(BodyScene& scene, const WalkerComponent& walker, Mass& body);

/// Its step among these solids' barriers. Grounds lift it and take none of its speed.
Way walkAlong(std::span<Barrier> barriers, std::span<const Pace> paces, Way wanted, Gait& gait);

/// Once all have moved: sets it down on whichever of the `near` is its ground, and gives its
/// velocity.
Vec2 finishWalking(BodyScene& scene, World& world, const Colliders& colliders, const Mass& body,
                   std::span<const Party* const> near);

}  // namespace tickwire
