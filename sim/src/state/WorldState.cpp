// Saving and restoring a World. The order here is the order of its schema.

#include <algorithm>
#include <functional>
#include <limits>

#include <fmt/format.h>

#include <tickwire/sim/World.hpp>

namespace tickwire {
namespace {

bool areKeys(std::span<const Word> keys) {
  Word falls = 0;
  for (std::size_t i = 1; i < keys.size(); ++i) falls |= keys[i] <= keys[i - 1] ? 1 : 0;
  return keys.empty() || (falls == 0 && keys.front() >= 0 && keys.back() < Word{maxSprites});
}

bool includes(std::span<const Word> all, std::span<const Word> some) {
  const std::size_t dense = detail::countDenseKeys(all);
  const auto beyond = std::ranges::lower_bound(some, static_cast<Word>(dense));
  return std::ranges::includes(all.subspan(dense), std::span{beyond, some.end()});
}

}  // namespace

using detail::SpriteStore;

Schema World::schema() const {
  Schema names{.parts = {SpriteStore::layout(), layoutOf<detail::KeptSound>("echo")}};
  names.globals.add<Random>("random");
  const auto occupants = static_cast<std::uint32_t>(names.globals.words * sizeof(Word));
  if (stage_->seats != 0) {
    names.globals.fields.push_back(
        {.name = "occupant[]", .offset = occupants, .extents = {{stage_->seats, sizeof(Word)}}});
  }
  names.globals.words += stage_->seats;
  names.globals.add<std::uint32_t>("generation");
  parts_.forEach([&](const detail::Part& part) { part.describe(names); });
  return names;
}

std::vector<Columns> World::defaultParts() const {
  std::vector<Columns> parts{Columns{1 + partWords_[Table::sprites], 1},
                             Columns{1 + partWords_[Table::echoes], 1}};
  parts[Table::sprites].write(Sprite{}, 0, 1);
  parts_.forEach([&](const detail::Part& part) { part.addDefault(parts); });
  return parts;
}

void World::save(Table& table) const {
  table.tick = tick_;
  table.globals.resize(globalWords_);
  if (table.columns.width() != 0) table.columns = {};
  table.parts.resize(partWords_.size());
  table.texts = texts_;

  detail::Cursor at{wordCount<Random>, Table::firstComponent};
  std::ranges::copy(toWords(random_), table.globals.begin());
  for (const Occupant each : occupants_) table.globals[at.global++] = static_cast<Word>(each);
  table.globals[at.global++] = static_cast<Word>(sprites_.nextGeneration);
  sprites_.save(table.parts[Table::sprites]);
  echoes_.save(table.parts[Table::echoes]);
  parts_.forEach([&](const detail::Part& part) { part.save(sprites_, table, at); });
}

Table World::save() const {
  Table table;
  save(table);
  return table;
}

void World::validate(const Table& table) const {
  const auto wordsOf = [](const Columns& part) { return part.width() - 1; };
  if (table.globals.size() != globalWords_ ||
      !std::ranges::equal(table.parts, partWords_, {}, wordsOf)) {
    throw Error("the state is of other rules: its fields or components are not this game's");
  }
  const auto demand = [](bool holds, std::string_view fault) {
    if (!holds) throw Error(fmt::format("the state is damaged: {}", fault));
  };
  demand(table.tick.count >= 0 && table.tick.count < std::numeric_limits<std::int64_t>::max() / 2,
         "its tick is out of range");
  for (const Columns& part : table.parts) {
    demand(areKeys(part[0]), "its sprites are too many, or out of order");
  }
  for (const Columns& part : std::span{table.parts}.subspan(Table::firstComponent)) {
    demand(includes(table.parts[Table::sprites][0], part[0]), "a component has no sprite");
  }
  demand(table.globals[wordCount<Random> + occupants_.size()] != 0, "its generation is 0");
  for (const Word occupant :
       std::span{table.globals}.subspan(wordCount<Random>, occupants_.size())) {
    demand(occupant >= 0 && occupant <= static_cast<Word>(Occupant::away),
           "a seat's occupant is unknown");
  }
  for (const auto& [id, text] : table.texts)
    demand(text.size() <= maxTextBytes, "a text is too long");
  validatePatches(table);
}

void World::restore(const Table& table) {
  validate(table);
  tick_ = table.tick;
  texts_ = table.texts;

  detail::Cursor at{wordCount<Random>, Table::firstComponent};
  unpackWords(table.globals, random_);
  for (Occupant& each : occupants_) each = static_cast<Occupant>(table.globals[at.global++]);
  sprites_.nextGeneration = static_cast<std::uint32_t>(table.globals[at.global++]);
  sprites_.restore(table.parts[Table::sprites]);
  echoes_.restore(table.parts[Table::echoes]);
  parts_.forEach([&](detail::Part& part) { part.restore(sprites_, table, at); });
  restorePatches();

  inTick_ = hasTicked_ = false;
  removals_.clear();
  spawns_.clear();
  std::ranges::fill(inputs_, Input{});
  unsaved_.forEach([](detail::Part& part) { part.forgetTick(); });
}

}  // namespace tickwire
