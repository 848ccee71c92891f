#pragma once

#include <optional>

#include <tickwire/sim/Sprite.hpp>
#include <tickwire/sim/detail/Parts.hpp>

// A sprite has four optional slots. World::set fills one, replacing what was there:
//
//     world.set(paddle, AIInputComponent{.seat = seat});
namespace tickwire {

struct InputSlot {};
struct PhysicsSlot {};
struct GraphicsSlot {};
struct ColliderSlot {};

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

/// Makes the sprite a camera: `audience` sees the world around its position, and is sent no more
/// than that. Once a game has cameras, a viewer without one sees from {0, 0} to the stage's size.
struct CameraComponent {
  using Slot = GraphicsSlot;
  Audience audience = Audience::everyone;
  /// At 1, the screen spans the stage's size. At 2, half of that.
  Fixed zoom = 1;
  TICKWIRE_FIELDS(audience, zoom)
};

/// The sprite collides as this upright box, in place of its own.
struct BoxColliderComponent {
  using Slot = ColliderSlot;
  Vec2 size{};
  /// From the sprite's position to the box's center.
  Vec2 offset{};
  TICKWIRE_FIELDS(size, offset)
};

/// The sprite collides as the solid tiles of a map that fills its box. GameEngine::addTileMap sets
/// it.
struct TileColliderComponent {
  using Slot = ColliderSlot;
  /// Its index in Stage::tileMaps.
  std::uint32_t map = 0;
  TICKWIRE_FIELDS(map)
};

/// Keeps the sprite at an offset from another, which is not itself attached. It jumps and is
/// removed with that parent and, if that has graphics, is seen only by those in both audiences.
struct AttachedComponent {
  SpriteId parent{};
  Vec2 offset{};
  /// The parent's count when last followed. It starts at none, so that attaching is a jump.
  std::uint32_t parentJumps = ~0U;
  TICKWIRE_FIELDS(parent, offset, parentJumps)
};

/// An event that plays a sound, once, for each viewer of its audience:
///
///     world.emit(Sound{world.sound("hit.wav")});
struct Sound {
  SoundId id{};
  /// If given, it is heard only where a camera has that place in sight, and from that side.
  std::optional<Vec2> place{};
  Audience audience = Audience::everyone;
  /// From 0 to 1.
  Fixed volume = 1;
  /// From 0.25 to 4. At 2 it is an octave higher, and half as long.
  Fixed pitch = 1;
};

// Compiled once, so that a game builds sooner.
extern template class detail::ComponentPart<PlayerInputComponent>;
extern template class detail::ComponentPart<AIInputComponent>;
extern template class detail::ComponentPart<SimplePhysicsComponent>;
extern template class detail::ComponentPart<SpriteGraphicsComponent>;
extern template class detail::ComponentPart<CameraComponent>;
extern template class detail::ComponentPart<AttachedComponent>;

}  // namespace tickwire
