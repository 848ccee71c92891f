#include "engine/BuiltIns.hpp"

#include <fmt/format.h>

#include <tickwire/sim/Presentation.hpp>
#include <tickwire/sim/detail/Owners.hpp>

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

void requireAudible(std::string_view what, Fixed volume, Fixed pitch) {
  if (volume >= 0 && volume <= 1 && pitch >= 0.25 && pitch <= 4) return;
  throw Error(
      fmt::format("{} has volume {} and pitch {}: use a volume of 0 to 1, and a pitch of 0.25 to 4",
                  what, toString(volume), toString(pitch)));
}

void startMusic(World& world, std::uint32_t now) {
  if (!world.declares<MusicPlayerComponent>()) return;
  for (const SpriteId id : world.all<MusicPlayerComponent>()) {
    auto& player = world.get<MusicPlayerComponent>(id);
    if (static_cast<std::size_t>(player.track) > world.stage().music.size()) {
      throw Error("a MusicPlayerComponent has a missing track: take handles from World::music");
    }
    requireAudible("a MusicPlayerComponent", player.volume, player.pitch);
    if (std::exchange(player.playing, player.track) != player.track) player.since = now;
  }
}

void drawMusic(const World& world, Frame& frame) {
  if (!world.declares<MusicPlayerComponent>()) return;
  for (const SpriteId id : world.all<MusicPlayerComponent>()) {
    const auto& player = world.get<MusicPlayerComponent>(id);
    if (player.playing == MusicTrackId::none) continue;
    frame.put(
        {.id = id,
         .size = {player.volume, player.pitch},
         .look = {.shape = Shape::music, .frame = static_cast<std::uint32_t>(player.playing) - 1},
         .jumps = player.since,
         .audience = player.audience});
  }
}

}  // namespace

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

void keepEchoes(World& world) {
  const auto now = static_cast<std::uint32_t>(world.tick().count);
  startMusic(world, now);
  world.echoes().age(now, static_cast<std::uint32_t>(world.stage().tickRate / 3));
  const std::vector<Sound> sounds = world.events<Sound>();
  if (sounds.empty()) return;
  std::vector<detail::SoundOrigin> origins(sounds.size());
  for (const auto& [index, origin] : world.events<ControlSound>()) origins[index] = origin;
  for (auto origin = origins.begin(); const Sound& sound : sounds) {
    if (static_cast<std::uint32_t>(sound.id) - 1 >= world.stage().sounds.size())
      throw Error("a missing sound was emitted: take handles from World::sound");
    requireAudible("a Sound", sound.volume, sound.pitch);
    world.echoes().add({.sound = sound.id,
                        .tick = now,
                        .space = sound.place ? Space::world : Space::screen,
                        .place = sound.place.value_or(Vec2{}),
                        .audience = sound.audience,
                        .volume = sound.volume,
                        .pitch = sound.pitch,
                        .origin = *origin++});
  }
}

void drawEchoes(const World& world, std::span<const Sight> sights, Frame& frame) {
  drawMusic(world, frame);
  auto row = detail::firstEchoRow(static_cast<std::uint32_t>(world.store().rows()));
  for (const detail::KeptSound& echo : world.echoes().slots()) {
    if (row == maxSprites) return;
    Audience near =
        sights.empty() || echo.space == Space::screen ? Audience::everyone : Audience::nobody;
    for (const Sight& sight : sights) {
      if (sight.box.contains(echo.place)) near = near | sight.audience;
    }
    DrawItem item = detail::itemOf(echo, row++);
    item.audience = item.audience & near;
    frame.put(item);
  }
}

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
