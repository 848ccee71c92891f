#include "verify/secrecy/Veils.hpp"

#include <tickwire/sim/Presentation.hpp>

namespace tickwire::secrecy {
namespace {

/// Wherever the cameras are.
Audience audienceOfSprite(const World& world, SpriteId id) {
  if (world.has<MusicPlayerComponent>(id)) return world.get<MusicPlayerComponent>(id).audience;
  if (!world.has<SpriteGraphicsComponent>(id)) return Audience::nobody;
  const Audience own = world.get<SpriteGraphicsComponent>(id).audience;
  if (!world.has<AttachedComponent>(id)) return own;
  const SpriteId parent = world.get<AttachedComponent>(id).parent;
  if (!world.contains(parent) || !world.has<SpriteGraphicsComponent>(parent)) return own;
  return own & world.get<SpriteGraphicsComponent>(parent).audience;
}

/// The judges are given a sprite's id, and a sound.
Veil veilOf(const World& world, const Frame& frame, Audience viewer, auto judgeSprite,
            auto judgeSound) {
  const detail::SpriteStore& store = world.store();
  Veil veil{.viewer = viewer,
            .sprites = std::vector<Exposure>(store.rows()),
            .freeIndex = std::max(store.rows(), frame.rows())};
  for (std::size_t row = 0; row < store.rows(); ++row) {
    if (const SpriteId id = store.idAt(row); world.contains(id))
      veil.sprites[row] = judgeSprite(id);
  }
  for (const detail::KeptSound& sound : world.echoes().slots()) {
    veil.sounds.push_back(sound.sound == SoundId::none ? Exposure::open : judgeSound(sound));
  }
  return veil;
}

}  // namespace

bool excludes(Audience audience, Audience viewer) {
  return intersect(audience, Audience::everyone) && !intersect(audience, viewer);
}

Veil veilOfUnsent(const World& world, const Frame& frame, Audience viewer) {
  const std::vector<Echo> heard = frame.seenBy(viewer).echoes();
  return veilOf(
      world, frame, viewer,
      [&](SpriteId id) {
        if (intersect(frame.table.columns.read<Audience>(id.index, Frame::audience), viewer)) {
          return Exposure::drawn;
        }
        return intersect(audienceOfSprite(world, id), viewer) ? Exposure::distant
                                                              : Exposure::hidden;
      },
      [&](const detail::KeptSound& sound) {
        if (!intersect(sound.audience, viewer)) return Exposure::hidden;
        const bool isNear =
            sound.space == Space::screen ||
            std::ranges::count(heard, std::optional{sound.place}, &Echo::place) != 0;
        return isNear ? Exposure::open : Exposure::distant;
      });
}

Veil veilOfSecrets(const World& world, const Frame& frame, Audience viewer) {
  const auto judge = [&](Audience audience) {
    return excludes(audience, viewer) ? Exposure::hidden : Exposure::open;
  };
  Veil veil = veilOf(
      world, frame, viewer, [&](SpriteId id) { return judge(audienceOfSprite(world, id)); },
      [&](const detail::KeptSound& sound) { return judge(sound.audience); });
  veil.isPadded = true;
  return veil;
}

std::vector<Audience> audiencesOfMaps(const World& world) {
  std::vector<Audience> audiences(world.stage().tileMaps.size());
  if (audiences.empty()) return audiences;
  for (const SpriteId id : world.all<>()) {
    const Look look = world.sprite(id).look;
    if (look.shape != Shape::tiles || look.frame >= audiences.size()) continue;
    audiences[look.frame] = audiences[look.frame] | audienceOfSprite(world, id);
  }
  return audiences;
}

}  // namespace tickwire::secrecy
