#include <fmt/format.h>

#include <tickwire/sim/Components.hpp>
#include <tickwire/sim/detail/Owners.hpp>

#include "engine/BuiltIns.hpp"

namespace tickwire {
namespace {

Sight sightOf(Vec2 center, Vec2 size, Audience audience, Vec2 lead = {}) {
  const Vec2 extent{min(size.x, worldLimit), min(size.y, worldLimit)};
  return {Box::around(center, extent + extent / 8 + lead * 2), audience};
}

/// A camera that a viewer predicts is ahead of the frames that it shows, by up to about 0.4 s.
Vec2 leadOf(const World& world, SpriteId camera, Vec2 size) {
  if (!detail::Owners{world}.of(camera.index)) return {};
  const bool isAttached = world.has<AttachedComponent>(camera);
  const SpriteId mover = isAttached ? world.get<AttachedComponent>(camera).parent : camera;
  const Vec2 velocity = world.sprite(mover).velocity;
  const auto lead = [ticks = world.stage().tickRate * 2 / 5](Fixed speed, Fixed side) {
    return min(side, worldLimit) / 16 + min(abs(speed), 32) * ticks;
  };
  return {lead(velocity.x, size.x), lead(velocity.y, size.y)};
}

}  // namespace

std::vector<Sight> drawCameras(const World& world, Frame& frame) {
  if (!world.declares<CameraComponent>()) return {};
  std::vector<Sight> sights;
  Audience served = Audience::nobody;
  for (const SpriteId id : world.all<CameraComponent>()) {
    const auto& [audience, zoom] = world.get<CameraComponent>(id);
    if (zoom <= 0)
      throw Error(fmt::format("a camera needs a zoom above zero, not {}", toString(zoom)));
    const Sprite camera = world.sprite(id);
    const Vec2 size = world.stage().size / zoom;
    frame.put({.id = id,
               .position = camera.position,
               .size = size,
               .look = {Shape::camera},
               .jumps = camera.jumps,
               .audience = audience});
    sights.push_back(sightOf(camera.position, size, audience, leadOf(world, id, size)));
    served = served | audience;
  }
  if (served != Audience::everyone)
    sights.push_back(sightOf(world.bounds().center(), world.stage().size, ~served));
  return sights;
}

}  // namespace tickwire
