#pragma once

#include <vector>

#include <tickwire/sim/Visitor.hpp>

// What the engine does by itself for attachments, sounds and cameras.
namespace tickwire {

/// It ends the tick, so that no frame shows a sprite apart from its parent, or betrays it.
void followParents(World& world);

/// An event: the tick's Sound of this index came from a seat's controls.
struct ControlSound {
  std::size_t index = 0;
  detail::SoundOrigin origin{};
};

/// Keeps each Sound event for a while as a sprite that no visitor sees. Being state, it outlives a
/// lost snapshot and comes back in a rollback; being drawn, it is as secret as any sprite. These
/// also start and draw music.
void keepEchoes(World& world);
void drawEchoes(const World& world, std::span<const Sight> sights, Frame& frame);

/// Gives nothing if the game has no cameras, and otherwise a sight for every viewer.
std::vector<Sight> drawCameras(const World& world, Frame& frame);

}  // namespace tickwire
