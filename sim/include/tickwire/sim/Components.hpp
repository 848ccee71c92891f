#pragma once

#include <tickwire/sim/Sprite.hpp>

// A sprite has three optional slots. World::set fills one, replacing what was there:
//
//     world.set(paddle, AIInputComponent{.seat = seat});
namespace tickwire {

struct InputSlot {};
struct PhysicsSlot {};
struct GraphicsSlot {};

/// Gives a seat's input to the control code (GameEngine::addControl).
struct PlayerInputComponent {
  using Slot = InputSlot;
  Seat seat{};
  TICKWIRE_FIELDS(seat)
};

/// Gives the same control code a made-up input. With a target, it holds the arrow keys that lead
/// to that sprite, and points at it. With none, it asks the game's bot what `seat` should do.
struct AIInputComponent {
  using Slot = InputSlot;
  Seat seat{};
  SpriteId target{};
  /// How near, along each axis, is near enough to the target.
  Fixed slack = 4;
  TICKWIRE_FIELDS(seat, target, slack)
};

/// The motion visitors act on the sprites that have this.
struct SimplePhysicsComponent {
  using Slot = PhysicsSlot;
  Fixed mass = 1;
  TICKWIRE_FIELDS(mass)
};

/// The drawing visitors show the look of the sprites that have this.
struct SpriteGraphicsComponent {
  using Slot = GraphicsSlot;
  Audience audience = Audience::everyone;
  TICKWIRE_FIELDS(audience)
};

}  // namespace tickwire
