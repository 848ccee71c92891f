#include "verify/secrecy/Renumbering.hpp"

#include <algorithm>

#include <tickwire/sim/Bodies.hpp>

namespace tickwire::secrecy {
namespace {

constexpr std::size_t generationColumn = 1 + detail::SpriteStore::generation;
constexpr std::size_t textColumn = 1 + detail::SpriteStore::text;
/// No match gets so far, so no id of a removed sprite comes to name another.
constexpr std::uint32_t farGenerations = 1U << 30;

bool includes(const Changes& changes, Change::Kind kind) {
  return std::ranges::count(changes, kind, &Change::kind) != 0;
}

}  // namespace

Renumbering::Renumbering(const Table& state, const Veil& veil, const Changes& changes)
    : fates_(veil.sprites.size()), hasGaps_(includes(changes, Change::Kind::gaps)) {
  const bool moves = includes(changes, Change::Kind::ids);
  const bool copies = includes(changes, Change::Kind::moreSprites);
  const bool removes = includes(changes, Change::Kind::fewerSprites);
  auto next = static_cast<std::uint32_t>(veil.freeIndex) * (hasGaps_ ? 2 : 1);
  const Columns& sprites = state.parts[Table::sprites];
  for (std::size_t row = 0; row < sprites.rows(); ++row) {
    const SpriteId id{sprites.read<std::uint32_t>(row),
                      sprites.read<std::uint32_t>(row, generationColumn)};
    Fate fate{id, renamed(id)};
    if (veil.sprites[id.index] >= Exposure::distant) {
      if (moves) fate.becomes = {next, id.generation + farGenerations};
      if (copies) fate.copy = hasGaps_ ? 2 * id.index : next + 1;
      fate.stays = !removes;
      next += 2;
    }
    fates_[id.index] = fate;
  }
  if (veil.isPadded) padding_ = next;
}

SpriteId Renumbering::renamed(SpriteId id) const {
  if (id.generation == 0) return id;
  if (id.index < fates_.size() && fates_[id.index].was == id) return fates_[id.index].becomes;
  return hasGaps_ ? SpriteId{2 * id.index + 1, id.generation + 1} : id;
}

TextId Renumbering::renamed(TextId id) const {
  const std::size_t owner = static_cast<std::size_t>(id) - 1;
  if (owner >= maxSprites) return id;
  const bool isAlive = owner < fates_.size() && fates_[owner].was != SpriteId{};
  return isAlive ? TextId{fates_[owner].becomes.index + 1} : TextId::none;
}

void Renumbering::renameBodies(Columns& pressures) const {
  for (std::size_t row = 0; row < pressures.rows(); ++row) {
    auto all = pressures.read<detail::BodyPressures>(row, 1);
    for (auto& [key, push, grip] : all.on) {
      if (key == 0 || (key & detail::BodyPressures::Pressure::onSolid) != 0) continue;
      const bool isAlive = key <= fates_.size() && fates_[key - 1].was != SpriteId{};
      key = isAlive ? fates_[key - 1].becomes.index + 1 : 0;
    }
    pressures.write(all, row, 1);
  }
}

Columns Renumbering::moved(const Columns& part) const {
  struct Move {
    std::uint32_t index;
    std::size_t row;
  };
  std::vector<Move> moves;
  for (std::size_t row = 0; row < part.rows(); ++row) {
    const Fate& fate = fates_[part.read<std::uint32_t>(row)];
    if (fate.stays) moves.push_back({fate.becomes.index, row});
    if (fate.copy) moves.push_back({*fate.copy, row});
  }
  std::ranges::sort(moves, {}, &Move::index);
  Columns result{part.width(), moves.size()};
  std::ranges::transform(moves, result[0].begin(), &Move::index);
  for (std::size_t column = 1; column < part.width(); ++column) {
    std::ranges::transform(moves, result[column].begin(),
                           [words = part[column]](Move move) { return words[move.row]; });
  }
  return result;
}

void Renumbering::apply(Table& state, const Schema& schema, const detail::IdWords& globalIds,
                        std::span<const detail::IdWords> partIds) const {
  for (const std::size_t word : globalIds.sprites) {
    const auto id = fromWords<SpriteId>({state.globals[word], state.globals[word + 1]});
    std::ranges::copy(toWords(renamed(id)), &state.globals[word]);
  }

  Columns& sprites = state.parts[Table::sprites];
  for (std::size_t row = 0; row < sprites.rows(); ++row) {
    sprites.write(fates_[sprites.read<std::uint32_t>(row)].becomes.generation, row,
                  generationColumn);
    sprites.write(renamed(sprites.read<TextId>(row, textColumn)), row, textColumn);
  }
  sprites = moved(sprites);
  if (padding_) {
    const std::size_t row = sprites.rows();
    sprites.resize(row + 1);
    sprites.write(*padding_, row);
    sprites.write(farGenerations, row, generationColumn);
  }

  for (std::size_t index = Table::firstComponent; index < state.parts.size(); ++index) {
    Columns& part = state.parts[index];
    for (std::size_t row = 0; row < part.rows(); ++row) {
      for (const std::size_t word : partIds[index].sprites) {
        part.write(renamed(part.read<SpriteId>(row, 1 + word)), row, 1 + word);
      }
      for (const std::size_t word : partIds[index].texts) {
        part.write(renamed(part.read<TextId>(row, 1 + word)), row, 1 + word);
      }
    }
    if (schema.parts[index].name == detail::typeName<detail::BodyPressures>()) renameBodies(part);
    part = moved(part);
  }

  Texts texts;
  for (const auto& [id, text] : state.texts) {
    if (const TextId handle = renamed(id); handle != TextId::none) texts[handle] = text;
  }
  state.texts = std::move(texts);
}

}  // namespace tickwire::secrecy
