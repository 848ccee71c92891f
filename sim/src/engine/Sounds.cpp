#include <fmt/format.h>

#include <tickwire/sim/Presentation.hpp>

#include "engine/BuiltIns.hpp"

namespace tickwire {
namespace {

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
    const bool goesOn = std::exchange(player.playing, player.track) == player.track;
    const std::int64_t before = std::exchange(player.playingPitch, player.pitch).raw();
    // The remainder is kept, or a pitch that slides a little in each tick would drift.
    const std::int64_t played = goesOn ? (now - player.since) * before + player.lead.raw() : 0;
    player.since = now - static_cast<std::uint32_t>(played / player.pitch.raw());
    player.lead = Fixed::saturate(played % player.pitch.raw());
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

}  // namespace tickwire
