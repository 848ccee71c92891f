#include <algorithm>

#include <tickwire/sim/DrawingVisitors.hpp>

namespace tickwire {

void AnimationVisitor::visit(Sprite& sprite, AnimationComponent& animation, SpriteId id,
                             World& world) const {
  const std::uint32_t cell = animation.age++ / std::max(animation.ticksEach, 1U);
  if (cell < animation.count) {
    sprite.look.frame = animation.first + cell;
  } else if (animation.loops) {
    sprite.look.frame = animation.first;
    animation.age = 1;
  } else {
    world.remove(id);
  }
}

}  // namespace tickwire
