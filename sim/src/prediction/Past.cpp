#include "prediction/Past.hpp"

#include <tickwire/sim/AsSeatSaw.hpp>
#include <tickwire/sim/Visitor.hpp>
#include <tickwire/sim/detail/Owners.hpp>

namespace tickwire {

using detail::PastBoxes;

void notePast(World& world, detail::Mask group) {
  const detail::SpriteStore& store = std::as_const(world).store();
  Batch{world.maskOf<PastBoxes>(), 0, store.rows()}.forEach(world, [&](SpriteId id) {
    if (!store.matches(id.index, group)) world.unset<PastBoxes>(id);
  });
  Batch{group, 0, store.rows()}.forEach(world, [&](SpriteId id) {
    if (!world.has<PastBoxes>(id)) world.set(id, PastBoxes{});
    auto& past = world.get<PastBoxes>(id);
    const Sprite sprite = world.sprite(id);
    if (std::exchange(past.jumps, sprite.jumps) != sprite.jumps) past.ticks = 0;
    past.ticks = std::min(past.ticks + 1, PastBoxes::length);
    past.at(world.tick()) = {sprite.position, sprite.size};
  });
}

AsSeatSaw::AsSeatSaw(World& world, Seat seat) : world_(world) {
  const std::uint32_t lag = world.input(seat).lag;
  if (lag == 0 || !world.declares<PastBoxes>()) return;
  // A shift may wrap, and comes back all the same.
  const detail::Unwatched unwatched;
  const detail::Owners owners{world};
  for (const SpriteId id : world.all<PastBoxes>()) {
    auto& past = world.get<PastBoxes>(id);
    SpriteEdit sprite = world.edit(id);
    if (owners.of(id.index) == seat || past.ticks == 0 || past.jumps != sprite->jumps) continue;
    const auto ago = [&](std::uint32_t ticks) {
      return past.at(world.tick() - std::min(ticks, past.ticks));
    };
    const auto [position, size] = ago(lag + 1);
    const Vec2 velocity = ago(lag).position - position;
    shifts_.push_back({id, sprite->jumps, position - sprite->position, velocity - sprite->velocity,
                       size - sprite->size});
    sprite->position = position;
    sprite->velocity = velocity;
    sprite->size = size;
  }
}

AsSeatSaw::~AsSeatSaw() {
  const detail::Unwatched unwatched;
  for (const Shift& shift : shifts_) {
    if (!world_.contains(shift.id)) continue;
    SpriteEdit sprite = world_.edit(shift.id);
    if (sprite->jumps == shift.jumps) sprite->position -= shift.position;
    sprite->velocity -= shift.velocity;
    sprite->size -= shift.size;
  }
}

}  // namespace tickwire
