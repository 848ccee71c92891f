#include "engine/InputVisitor.hpp"

#include <fmt/format.h>

#include <tickwire/sim/detail/Owners.hpp>

#include "engine/BuiltIns.hpp"

namespace tickwire {
namespace {

Input seek(const World& world, SpriteId seeker, const AIInputComponent& ai) {
  if (!world.contains(ai.target)) return {};
  const Vec2 place = world.sprite(ai.target).position;
  const Vec2 way = place - world.sprite(seeker).position;
  Input input{.pointer = place};
  input.held.set(Key::Left, way.x < -ai.slack);
  input.held.set(Key::Right, way.x > ai.slack);
  input.held.set(Key::Up, way.y < -ai.slack);
  input.held.set(Key::Down, way.y > ai.slack);
  input.sticks.left = {input.axis(Key::Left, Key::Right), input.axis(Key::Up, Key::Down)};
  return input;
}

}  // namespace

void GameEngine::InputVisitor::visitBatch(World& world, const Batch& batch) const {
  const detail::Mask player = world.maskOf<PlayerInputComponent>();
  const detail::Mask ai = world.maskOf<AIInputComponent>();
  // Few sprites have input, so those around them are skipped many at a time.
  const detail::SpriteStore& store = std::as_const(world).store();
  const auto hasInput = [either = (player | ai) & ~detail::SpriteStore::active](detail::Mask mask) {
    return (mask & either) != 0;
  };
  const auto nextPlace = [&](std::size_t place) {
    const auto masks = store.columns[detail::SpriteStore::mask].first(batch.end);
    if (batch.order.empty()) return findWord(masks, place, hasInput);
    while (place < batch.end && !hasInput(masks[batch.order[place]])) ++place;
    return place;
  };
  for (std::size_t place = batch.begin; (place = nextPlace(place)) < batch.end; ++place) {
    const SpriteId id = store.idAt(batch.order.empty() ? place : batch.order[place]);
    if (store.matches(id.index, batch.filter | player)) {
      controlFor(world, id, world.get<PlayerInputComponent>(id).seat);
    } else if (!world.replicaOf_ && store.matches(id.index, batch.filter | ai)) {
      control(world, id, decide(world, id));
    }
  }
}

Input GameEngine::InputVisitor::decide(const World& world, SpriteId id) const {
  const auto& ai = world.get<AIInputComponent>(id);
  if (ai.target != SpriteId{}) return seek(world, id, ai);
  if (!bot_) {
    throw Error(fmt::format("the AIInputComponent of sprite {} has no target, and the game no bot",
                            id.index));
  }
  detail::enterPart("the bot");
  const Input input = bot_(world, ai.seat);
  detail::enterPart(controlPart);
  return world.stage().controls.filter(input);
}

void GameEngine::InputVisitor::controlFor(World& world, SpriteId id, Seat seat) const {
  if (!world.declares<detail::SpawnedBy>()) return control(world, id, world.input(seat));
  const auto& sounds = world.unsaved_.findOrAdd<detail::EventPart<Sound>>().events;
  std::size_t sound = sounds.size(), spawn = world.spawns_.size();
  control(world, id, world.input(seat));
  for (; spawn < world.spawns_.size(); ++spawn)
    world.set(world.spawns_[spawn], detail::SpawnedBy{seat});
  for (; sound < sounds.size(); ++sound) {
    // A missing sound is refused when the tick ends.
    const std::size_t clip = static_cast<std::size_t>(sounds[sound].id) % Stage::maxAssets;
    std::uint8_t& serial = world.state<detail::SoundSerials>().last[seat.index][clip];
    serial = static_cast<std::uint8_t>(serial % 255 + 1);
    world.emit(ControlSound{sound, {seat, serial}});
  }
}

void GameEngine::InputVisitor::control(World& world, SpriteId id, const Input& input) const {
  for (const Control& each : controls_) {
    if (std::as_const(world).store().matches(id.index, each.filter)) each.run(world, id, input);
  }
}

}  // namespace tickwire
