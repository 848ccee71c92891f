#include <fmt/format.h>

#include <tickwire/sim/Components.hpp>

#include "engine/BuiltIns.hpp"

namespace tickwire {

void followParents(World& world) {
  for (const SpriteId id : world.all<AttachedComponent>()) {
    auto& attached = world.get<AttachedComponent>(id);
    if (attached.parent == SpriteId{}) {
      throw Error(fmt::format("sprite {} is attached to a SpriteId that was never set", id.index));
    }
    if (!world.contains(attached.parent)) {
      world.remove(id);
      continue;
    }
    if (world.has<AttachedComponent>(attached.parent)) {
      throw Error(fmt::format(
          "sprite {} is attached to sprite {}, which is attached itself: attach both to one parent",
          id.index, attached.parent.index));
    }
    const Sprite parent = world.sprite(attached.parent);
    SpriteEdit child = world.edit(id);
    child->position = parent.position + attached.offset;
    if (std::exchange(attached.parentJumps, parent.jumps) != parent.jumps) ++child->jumps;
  }
}

}  // namespace tickwire
