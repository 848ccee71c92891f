#include "verify/secrecy/Veils.hpp"

#include <algorithm>

#include <tickwire/sim/Bodies.hpp>
#include <tickwire/sim/Presentation.hpp>
#include <tickwire/sim/detail/Owners.hpp>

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
            .told = std::vector<detail::Mask>(store.rows()),
            .freeIndex = std::max(store.rows(), frame.rows())};
  for (std::size_t row = 0; row < store.rows(); ++row) {
    if (const SpriteId id = store.idAt(row); world.contains(id))
      veil.sprites[row] = judgeSprite(id);
  }
  for (const detail::KeptSound& sound : world.echoes().slots()) {
    veil.sounds.push_back(sound.sound == SoundId::none ? Exposure::open : judgeSound(sound));
  }
  // A camera takes in more as it speeds up.
  if (!world.declares<CameraComponent>()) return veil;
  for (const SpriteId id : world.all<CameraComponent>()) {
    if (!intersect(world.get<CameraComponent>(id).audience, viewer)) continue;
    const SpriteId mover =
        world.has<AttachedComponent>(id) ? world.get<AttachedComponent>(id).parent : id;
    if (world.contains(mover)) veil.told[mover.index] |= velocityPart;
  }
  return veil;
}

detail::Mask collidersOf(const World& world) {
  detail::Mask bits = world.bitOf<OneWayComponent>() | world.bitOf<MaterialComponent>();
  for (const detail::Membership* part : world.parts().components()) {
    bits |= part->slot == detail::typeKey<ColliderSlot>() ? part->bit : 0;
  }
  return bits;
}

/// Whether a sprite that a seat owns, and that is not drawn, is kept from that seat too.
bool isWithheld(const World& world, SpriteId id, const Veil& veil) {
  const auto couldBeDrawn = [&](SpriteId each) {
    return world.has<SpriteGraphicsComponent>(each) || world.has<CameraComponent>(each) ||
           world.has<MusicPlayerComponent>(each);
  };
  if (couldBeDrawn(id)) return true;
  if (world.has<PlayerInputComponent>(id)) return false;
  if (detail::Owners{world}.ofSpawn(id.index)) return true;
  const SpriteId parent = world.get<AttachedComponent>(id).parent;
  return couldBeDrawn(parent) && veil.sprites[parent.index] != Exposure::drawn;
}

/// Leaves out of the veil what a viewer is told in order to predict its own sprites.
void liftForPrediction(Veil& veil, const World& world, const detail::PredictionPlan& plan) {
  const detail::Mask colliders = collidersOf(world);
  const detail::Mask ofOwn = restOfSprite | velocityPart | plan.named | colliders |
                             world.bitOf<AttachedComponent>() | world.bitOf<WalkerComponent>() |
                             world.bitOf<SimplePhysicsComponent>();
  const detail::Owners owners{world};
  for (const SpriteId id : world.all()) {
    Exposure& exposure = veil.sprites[id.index];
    const std::optional<Seat> owner = owners.of(id.index);
    const auto isIn = [&](detail::Mask group) { return world.store().matches(id.index, group); };
    if (owner && audienceOf(*owner) == veil.viewer) {
      if (exposure != Exposure::drawn && isWithheld(world, id, veil)) continue;
      exposure = Exposure::drawn;
      veil.told[id.index] |= ofOwn;
    } else if (exposure == Exposure::drawn && std::ranges::any_of(plan.shared, isIn)) {
      // It is also told whether the sprite moves, which only a change to so slow a one would alter.
      const Vec2 velocity = world.sprite(id).velocity;
      const bool isStill = max(abs(velocity.x), abs(velocity.y)) <= Fixed::fromRaw(1);
      veil.told[id.index] |= colliders | (isStill ? velocityPart : 0);
    }
  }
}

/// Whether it has some viewers and not this one.
bool excludes(Audience audience, Audience viewer) {
  return intersect(audience, Audience::everyone) && !intersect(audience, viewer);
}

}  // namespace

Veil veilOfUnsent(const GameEngine& engine, const Frame& frame, Audience viewer) {
  const World& world = engine.world();
  const std::vector<Echo> heard = frame.seenBy(viewer).echoes();
  Veil veil = veilOf(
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
  if (engine.predictionPlan().isOn) liftForPrediction(veil, world, engine.predictionPlan());
  return veil;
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

}  // namespace tickwire::secrecy
