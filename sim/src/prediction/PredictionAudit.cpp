#include "prediction/PredictionAudit.hpp"

#include <algorithm>
#include <bit>
#include <map>

#include <fmt/format.h>

#include <tickwire/sim/detail/Owners.hpp>

namespace tickwire {
namespace {

using detail::Alias;
using detail::Owners;
using detail::SeatTable;

/// How often what touches a seat's sprites is cleared away, to find a difference that remains.
constexpr int mostClearings = 3;
constexpr std::string_view predictionRemedy =
    "predicted code may use only the seat's own sprites, the components that it takes as "
    "parameters or groups, and what is shared";

std::vector<Alias> aliasesIn(const Frame& frame, const World& world, Seat seat) {
  std::vector<Alias> seen;
  const Audience viewer = audienceOf(seat);
  for (std::size_t row = 0; (row = frame.nextSeen(row, viewer)) < frame.rows(); ++row) {
    const SpriteId id = frame.item(row).id;
    if (world.contains(id)) seen.push_back({id, {static_cast<std::uint32_t>(seen.size()), 1}});
  }
  return seen;
}

/// Numbers what the seat's controls have spawned in the tick after `before`, from `next` on.
void addSpawns(const World& world, const std::vector<SpriteId>& before, Seat seat,
               std::uint32_t next, std::vector<Alias>& aliases) {
  const Owners owners{world};
  for (const SpriteId id : world.all<detail::SpawnedBy>()) {
    if (owners.ofSpawn(id.index) == seat && !std::ranges::binary_search(before, id))
      aliases.push_back({id, {next++, 1}});
  }
  std::ranges::sort(aliases, {}, &Alias::source);
}

void comparePictures(const Frame& real, const Frame& predicted, const World& world,
                     std::span<const Alias> seen, Seat seat) {
  const auto plain = [](DrawItem item) {
    ItemStyle style = ItemStyle::of(item.look);
    style.pressers = Audience::nobody;
    if (item.look.shape <= Shape::text) style.addTo(item.look);
    item.id = {};
    item.look.text = TextId::none;
    item.audience = Audience::everyone;
    return item;
  };
  const Owners owners{world};
  for (const Alias& alias : seen) {
    if (owners.of(alias.source.index) != seat) continue;
    const std::size_t row = SeatTable::idOf(alias).index;
    const DrawItem item = real.item(alias.source.index);
    const DrawItem own = row < predicted.rows() ? predicted.item(row) : DrawItem{};
    if (plain(own) == plain(item) && predicted.text(own.look.text) == real.text(item.look.text))
      continue;
    throw Error(fmt::format(
        "its sprite {} would be drawn otherwise than the server draws it: a drawing visitor that "
        "changes it must return true from isPredicted()",
        alias.source.index));
  }
}

std::vector<DrawItem> ownSoundsOf(const World& world, Seat seat) {
  std::vector<DrawItem> sounds;
  for (const detail::KeptSound& echo : world.echoes().slots()) {
    if (echo.tick != static_cast<std::uint32_t>(world.tick().count) || echo.origin.serial == 0)
      continue;
    sounds.push_back(detail::itemOf(echo, 0));
    sounds.back().audience = echo.audience & audienceOf(seat);
  }
  return sounds;
}

/// All that a sprite may have met in the tick between two worlds.
Box reachOf(const World& before, const World& after, SpriteId id) {
  Box reach{{worldLimit, worldLimit}, {-worldLimit, -worldLimit}};
  for (const World* world : {&before, &after}) {
    if (!world->contains(id)) continue;
    const Vec2 velocity = world->sprite(id).velocity;
    const Vec2 margin{abs(velocity.x) + 2, abs(velocity.y) + 2};
    const Box box = colliderOf(*world, id);
    reach = {{min(reach.min.x, box.min.x - margin.x), min(reach.min.y, box.min.y - margin.y)},
             {max(reach.max.x, box.max.x + margin.x), max(reach.max.y, box.max.y + margin.y)}};
  }
  return reach;
}

/// What may have touched the seat's sprites and no viewer can foresee, as it is hidden or may move.
/// A shared one can do so from afar, as by stopping a ray.
std::vector<SpriteId> unforeseenBy(Seat seat, const World& before, const World& after,
                                   std::span<const Alias> seen,
                                   std::span<const detail::Mask> shared) {
  const detail::Unwatched unwatched;
  const Owners owners{before};
  std::vector<Box> ways;
  std::vector<SpriteId> others;
  for (const SpriteId id : before.all()) {
    if (owners.of(id.index) == seat) {
      ways.push_back(reachOf(before, after, id));
    } else if (!std::ranges::binary_search(seen, id, {}, &Alias::source) || !after.contains(id) ||
               before.has<SimplePhysicsComponent>(id) || before.sprite(id).velocity != Vec2{} ||
               before.sprite(id).box() != after.sprite(id).box()) {
      others.push_back(id);
    }
  }
  std::erase_if(others, [&](SpriteId id) {
    const Box reach = reachOf(before, after, id);
    const auto isIn = [&](detail::Mask group) { return before.store().matches(id.index, group); };
    return std::ranges::none_of(shared, isIn) &&
           std::ranges::none_of(ways, [&](const Box& way) { return way.overlaps(reach); });
  });
  return others;
}

/// As a table does. A viewer then guesses wrong for a tick at most, as when its ground has gone.
void forgetRemoved(World& world) {
  Table state = world.save();
  for (std::size_t index = Table::firstComponent; const auto* each : world.parts().components()) {
    Columns& part = state.parts[index++];
    detail::IdWords ids;
    if (each->bit != world.bitOf<AttachedComponent>()) each->listIds(ids);
    for (const std::size_t word : ids.sprites) {
      for (std::size_t row = 0; row < part.rows(); ++row) {
        if (!world.contains(part.read<SpriteId>(row, 1 + word)))
          part.write(SpriteId{}, row, 1 + word);
      }
    }
  }
  world.restore(state);
}

/// Leaves only the seat's controls to run.
void muteOthers(World& world, Seat seat) {
  for (const SpriteId id : world.all<PlayerInputComponent>()) {
    if (world.get<PlayerInputComponent>(id).seat != seat) world.unset<PlayerInputComponent>(id);
  }
  if (!world.declares<AIInputComponent>()) return;
  for (const SpriteId id : world.all<AIInputComponent>()) world.unset<AIInputComponent>(id);
}

/// The first difference between the server's and the viewer's part, for the sprite of that key.
std::optional<std::string> comparePart(const Schema& schema, std::size_t part, const Table& truth,
                                       const Table& guess, std::size_t key,
                                       const std::string& name) {
  const Columns &a = truth.parts[part], &b = guess.parts[part];
  const FieldLayout& layout = schema.parts[part];
  const std::optional<std::size_t> inA = findRow(a, key), inB = findRow(b, key);
  if (inA.has_value() != inB.has_value()) {
    return fmt::format("{} {} only {}", name,
                       part == Table::sprites ? "exists" : "has " + layout.name,
                       inA ? "on the server" : "in the viewer");
  }
  for (std::size_t word = 0; inA && word < layout.words; ++word) {
    const Word is = a[1 + word][*inA], guessed = b[1 + word][*inB];
    if (is == guessed) continue;
    const auto bits = static_cast<std::uint32_t>(is ^ guessed);
    const auto byte = static_cast<std::size_t>(std::countr_zero(bits) / 8);
    const FieldCell cell = layout.cellAt(word * sizeof(Word) + byte).value();
    return fmt::format("{} of {} is {} on the server and {} in the viewer", cell.name(), name,
                       toString(cell.read(is), cell.field->kind),
                       toString(cell.read(guessed), cell.field->kind));
  }
  return {};
}

}  // namespace

PredictionAudit::PredictionAudit(const Match& match)
    : maker_(match.engine()), schema_(match.world().schema()) {
  const Match stranger{match.game(), Seed{match.seed() == Seed{} ? 1U : 0U}, match.settings()};
  const auto stage = std::make_shared<const Stage>(match.stage());
  for (const Seat seat : match.world().seats())
    replicas_.emplace_back(stranger.engine(), stage, seat);
}

Table PredictionAudit::tableOf(const World& world, Seat seat, const Aliases& seen) {
  return maker_.make(world, world.save(), seat, seen);
}

void PredictionAudit::check(const Match& match, const TickInputs& inputs, Seat seat) try {
  TickInputs prompt{.inputs = inputs.inputs};
  prompt.inputs.resize(match.stage().seats);
  Input& input = prompt.inputs[seat.index];
  input.lag = 0;

  GameEngine start = match.engine();
  const Frame picture = start.draw();
  const Aliases seen = aliasesIn(picture, start.world(), seat);
  detail::Replica::keepPredicted(start);
  detail::Replica& replica = replicas_[seat.index];
  const auto spawned = static_cast<std::uint32_t>(seen.size());

  for (int clearings = 0; clearings <= mostClearings; ++clearings) {
    replica.restore(tableOf(start.world(), seat, seen));
    if (clearings == 0) comparePictures(picture, replica.draw(), start.world(), seen, seat);
    const std::vector<SpriteId> sent = replica.world().all();
    GameEngine real = start;
    try {
      replica.step(input, [](SpriteId /*id*/, Tick /*tick*/) { return std::optional<Vec2>{}; });
      muteOthers(real.world(), seat);
      real.step(prompt);
    } catch (const Error&) {
      // The game may need what was cleared away.
      if (clearings > 0) return;
      throw;
    }

    Aliases realIds = seen, predictedIds;
    for (const Alias& alias : seen) predictedIds.push_back({SeatTable::idOf(alias), alias.shown});
    addSpawns(real.world(), start.world().all(), seat, spawned, realIds);
    addSpawns(replica.world(), sent, seat, spawned, predictedIds);
    const auto difference = compare(real.world(), realIds, replica.world(), predictedIds, seat);
    if (!difference) return;
    const std::vector<SpriteId> unforeseen =
        unforeseenBy(seat, start.world(), real.world(), seen, start.predictionPlan().shared);
    if (unforeseen.empty() && clearings > 0)
      throw Error(fmt::format("{}: {}", *difference, predictionRemedy));
    for (const SpriteId id : unforeseen) start.world().remove(id);
    forgetRemoved(start.world());
  }
} catch (const Error& error) {
  throw Error(fmt::format("seat {} cannot predict this tick: {}", seat.index, error.what()));
}

std::optional<std::string> PredictionAudit::compare(const World& real, const Aliases& realIds,
                                                    const World& predicted,
                                                    const Aliases& predictedIds, Seat seat) {
  if (ownSoundsOf(real, seat) != ownSoundsOf(predicted, seat)) return "its sounds differ";
  const Table truth = tableOf(real, seat, realIds), guess = tableOf(predicted, seat, predictedIds);
  if (truth.texts != guess.texts) return "a text of its sprites differs";

  // By the key that it has in both tables. One without graphics has no index to name it by.
  std::map<std::size_t, std::string> names;
  for (std::size_t key = 0; key < SeatTable::mostUnseen; ++key)
    names[key] = "a sprite without graphics";
  for (const auto& [world, aliases] : {std::pair{&predicted, &predictedIds}, {&real, &realIds}}) {
    const Owners owners{*world};
    for (const Alias& alias : *aliases) {
      if (!world->contains(alias.source) || owners.of(alias.source.index) != seat) continue;
      names[SeatTable::idOf(alias).index] =
          world == &real ? fmt::format("sprite {}", alias.source.index) : "a sprite of its own";
    }
  }
  for (std::size_t part = 0; part < truth.parts.size(); ++part) {
    for (const auto& [key, name] : names) {
      if (auto difference = comparePart(schema_, part, truth, guess, key, name)) return difference;
    }
  }
  return {};
}

}  // namespace tickwire
