#include <tickwire/sim/detail/Replica.hpp>

#include <tickwire/sim/detail/Owners.hpp>
#include <tickwire/sim/detail/SeatTable.hpp>

#include "engine/BuiltIns.hpp"
#include "prediction/Past.hpp"
#include "visitors/MergedMotion.hpp"

namespace tickwire::detail {

void Replica::keepPredicted(GameEngine& engine) {
  const auto isServers = [](const auto& pass) { return !pass.isPredicted; };
  std::erase_if(engine.passes_, isServers);
  std::erase_if(engine.drawingPasses_, isServers);
  engine.mergedPasses_ = mergeMotion(engine.passes_);
  engine.step_ = {};
  engine.plan_.past = 0;
}

Replica::Replica(GameEngine engine, std::shared_ptr<const Stage> stage, Seat seat)
    : engine_(std::move(engine)), seat_(seat) {
  World& world = engine_.world_;
  if (!engine_.plan_.isOn || stage->seats != world.stage().seats ||
      stage->tileMaps.empty() != world.stage().tileMaps.empty()) {
    throw Error(
        "the server's game is of other rules: its stage or its prediction is not this one's");
  }
  keepPredicted(engine_);
  inputs_.inputs.resize(stage->seats);
  world.tileMaps_ = stage->tileMaps;
  world.patches_.clear();
  world.withheld_ = {};
  world.stage_ = std::move(stage);
  world.parts_.keepComponentsAnd(world.parts_.find<StatePart<SoundSerials>>());
  world.globalWords_ = wordCount<Random> + world.stage().seats + 1 + wordCount<SoundSerials>;
  world.replicaOf_ = seat;
}

void Replica::restore(const Table& table) {
  World& world = engine_.world_;
  if (!table.parts.empty() && table.parts[Table::sprites].width() > 0) {
    for (const Word key : table.parts[Table::sprites][0])
      requireAtMost(static_cast<std::uint32_t>(key), SeatTable::mostRows - 1,
                    "rows in a seat's table");
  }
  world.restore(table);
  restored_ = table.tick;
  requireBounded();
  // So a spawn that the server has yet to confirm is never taken for one of an earlier guess.
  world.sprites_.nextGeneration = SeatTable::firstPredictedGeneration | ++restores_ << 12;
  if (world.declares<AttachedComponent>()) followParents(world);

  shared_.clear();
  const Owners owners{world};
  for (const SpriteId id : world.all()) {
    if (owners.of(id.index) == seat_) continue;
    shared_.push_back({id, world.sprite(id)});
    if (shared_.back().sprite.jumps != 0)
      world.set(id, PastBoxes{.ticks = PastBoxes::length, .jumps = 1});
  }
}

void Replica::requireBounded() const {
  requireAtMost(world().spriteCount(), SeatTable::mostOwn + SeatTable::mostShared,
                "sprites in a seat's table");
  if (!world().echoes().slots().empty()) throw Error("a seat's table has sounds");
}

void Replica::placeShared(const Shared& shared, Tick watched, const Sightings& seen) {
  World& world = engine_.world_;
  // Whatever predicted code did to it, the viewer knows no better than the table.
  SpriteEdit sprite = world.edit(shared.id);
  *sprite = shared.sprite;
  if (!world.has<PastBoxes>(shared.id)) return;

  const SpriteId shown = SeatTable::shownIdOf(shared.id);
  std::optional<Vec2> place;
  for (const Tick tick : {watched, watched - 1}) {
    place = seen(shown, tick).value_or(place.value_or(sprite->position));
    world.get<PastBoxes>(shared.id).at(tick) = {*place, sprite->size};
  }
  // It is taken to go on as it went, or one who follows it would keep running into where it was.
  const std::optional<Vec2> from = seen(shown, restored_), to = seen(shown, restored_ + 1);
  const auto ticks = std::min<std::int64_t>(world.tick() + 1 - restored_, maxLagTicks);
  if (from && to) sprite->position += (*to - *from) * static_cast<int>(ticks);
}

void Replica::step(const Input& input, const Sightings& seen) {
  const Tick watched = world().tick() + 1 - std::min(input.lag, world().stage().controls.mostLag);
  for (const Shared& shared : shared_) {
    if (world().contains(shared.id)) placeShared(shared, watched, seen);
  }
  inputs_.inputs.at(seat_.index) = input;
  engine_.step(inputs_);

  // Frames bring what the seat does not own, and so it would show twice.
  World& world = engine_.world_;
  const Owners owners{world};
  for (const SpriteId id : world.all()) {
    if (id.generation >= SeatTable::firstPredictedGeneration && owners.ofSpawn(id.index) != seat_)
      world.remove(id);
  }
}

}  // namespace tickwire::detail
