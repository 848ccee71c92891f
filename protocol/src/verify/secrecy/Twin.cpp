#include "verify/secrecy/Twin.hpp"

#include <algorithm>

#include <fmt/format.h>

#include <tickwire/sim/Presentation.hpp>
#include <tickwire/sim/detail/Owners.hpp>

#include "verify/secrecy/OtherValues.hpp"
#include "verify/secrecy/Renumbering.hpp"

namespace tickwire::secrecy {
namespace {

template <class... Components>
bool isOneOf(const FieldLayout& part) {
  return ((part.name == detail::typeName<Components>()) || ...);
}

/// The least exposure at which a viewer is not told a field. None, if another value could change
/// who sees what.
std::optional<Exposure> exposureHiding(const FieldLayout& part, const Field& field) {
  if (isOneOf<SpriteGraphicsComponent, PlayerInputComponent, TextStyleComponent, detail::TilePatch,
              detail::SpawnedBy>(part) ||
      (isOneOf<CameraComponent, MusicPlayerComponent>(part) && field.name.ends_with(".audience"))) {
    return {};
  }
  if (isOneOf<CameraComponent, MusicPlayerComponent, PressableComponent>(part)) {
    return Exposure::distant;
  }
  if (part.name != "sprite" || field.name.starts_with("velocity.")) return Exposure::drawn;
  if (field.name == "generation" || field.name == "look.text") return {};
  const bool decidesSight = field.name.starts_with("position.") ||
                            field.name.starts_with("size.") || field.name == "look.space";
  return decidesSight ? Exposure::hidden : Exposure::distant;
}

/// A struct has no list of them, but the names of its fields tell.
detail::IdWords idsIn(const FieldLayout& layout) {
  detail::IdWords ids;
  layout.forEachCell([&](FieldCell cell) {
    const std::string& name = cell.field->name;
    if (!name.ends_with(".index") || cell.field == &layout.fields.back()) return;
    const Field& next = *std::next(cell.field);
    if (next.name == name.substr(0, name.rfind('.')) + ".generation" &&
        cell.field->bytes + next.bytes == sizeof(SpriteId)) {
      ids.sprites.push_back(cell.word());
    }
  });
  return ids;
}

/// The cells of each field that is no id.
std::vector<std::vector<FieldCell>> cellsOf(const FieldLayout& layout, const detail::IdWords& ids) {
  std::vector<bool> isId(layout.words);
  for (const std::size_t word : ids.sprites) isId[word] = isId[word + 1] = true;
  for (const std::size_t word : ids.texts) isId[word] = true;
  std::vector<std::vector<FieldCell>> cells(layout.fields.size());
  layout.forEachCell([&](FieldCell cell) {
    if (isId[cell.word()]) return;
    cells[static_cast<std::size_t>(cell.field - layout.fields.data())].push_back(cell);
  });
  std::erase_if(cells, [](const auto& each) { return each.empty(); });
  return cells;
}

void alterGlobal(Table& state, Audience viewer, const Change& change, Chance& chance) {
  const bool isBySeat = change.name.starts_with(detail::typeName<detail::SoundSerials>());
  for (const FieldCell& cell : change.cells) {
    if (isBySeat && audienceOf({cell.indexes().front()}) == viewer) continue;
    alterCell(cell, state.globals[cell.word()], chance);
  }
}

void alterField(Columns& part, const Veil& veil, const Change& change, const Stage& stage,
                const Chance& chance) {
  constexpr std::size_t look = 1 + detail::SpriteStore::look;
  const bool isOfLook = change.part == Table::sprites && change.name.starts_with("look.");
  for (std::size_t row = 0; row < part.rows(); ++row) {
    const auto sprite = part.read<std::uint32_t>(row);
    if (veil.sprites[sprite] < change.hiddenFrom || (veil.told[sprite] & change.bit) != 0) continue;
    Chance own = chance.of(sprite);
    const Look before = isOfLook ? part.read<Look>(row, look) : Look{};
    for (const FieldCell& cell : change.cells) alterCell(cell, part[1 + cell.word()][row], own);
    if (isOfLook && !canReplace(before, part.read<Look>(row, look), stage)) {
      part.write(before, row, look);
    }
  }
}

/// Those that belong to a hidden sprite, and that no other shows.
void alterTexts(Table& state, const Veil& veil, const Chance& chance) {
  const Columns& sprites = state.parts[Table::sprites];
  std::vector<Exposure> owners = veil.sprites;
  for (std::size_t row = 0; row < sprites.rows(); ++row) {
    const std::size_t owner = sprites.read<std::uint32_t>(row, 1 + detail::SpriteStore::text) - 1U;
    if (owner >= owners.size()) continue;
    owners[owner] = std::min(owners[owner], veil.sprites[sprites.read<std::uint32_t>(row)]);
  }
  for (const auto& [id, text] : Texts{state.texts}) {
    const std::size_t owner = static_cast<std::size_t>(id) - 1;
    if (owner < owners.size() && owners[owner] >= Exposure::distant) {
      Chance own = chance.of(owner);
      state.texts[id] = otherText(text, own);
    }
  }
}

/// Each hidden sound goes, or else is replaced by two others, one of which takes a later slot.
void alterSounds(Columns& part, const Veil& veil, bool removes, const Stage& stage,
                 Chance& chance) {
  Columns result{part.width()};
  const auto add = [&](std::size_t slot, const detail::KeptSound& sound) {
    const std::size_t row = result.rows();
    result.resize(row + 1);
    result.write(static_cast<Word>(slot), row);
    result.write(sound, row, 1);
  };
  std::vector<detail::KeptSound> extras;
  for (std::size_t row = 0; row < part.rows(); ++row) {
    const auto slot = part.read<std::uint32_t>(row);
    auto sound = part.read<detail::KeptSound>(row, 1);
    if (sound.origin.serial != 0 && audienceOf(sound.origin.seat) != veil.viewer)
      ++sound.origin.serial;
    if (veil.sounds[slot] < Exposure::distant) {
      add(slot, sound);
    } else if (!removes) {
      add(slot, otherSound(sound, veil.sounds[slot] == Exposure::hidden, stage, chance));
      extras.push_back(otherSound(sound, false, stage, chance));
    }
  }
  for (std::size_t slot = veil.sounds.size(); const auto& sound : extras) add(slot++, sound);
  part = std::move(result);
}

/// What is for some viewers stays so, and stays as it was for this one.
void alterAudiences(Columns& part, std::span<const std::size_t> words, Audience viewer) {
  const Audience other = viewer == Audience::spectators ? audienceOf({0}) : Audience::spectators;
  for (const std::size_t word : words) {
    for (std::size_t row = 0; row < part.rows(); ++row) {
      const Audience was = part.read<Audience>(row, 1 + word) & Audience::everyone;
      if (was == Audience::nobody || was == Audience::everyone) continue;
      const Audience seen = was == viewer ? viewer | other : viewer;
      const Audience unseen = was == other ? ~viewer : other;
      part.write(intersect(was, viewer) ? seen : unseen, row, 1 + word);
    }
  }
}

}  // namespace

TwinMaker::TwinMaker(const World& world)
    : stage_(world.stage()),
      schema_(world.schema()),
      globalIds_(idsIn(schema_.globals)),
      partIds_(schema_.parts.size()) {
  using Kind = Change::Kind;
  changes_ = {{Kind::text, "the text"},
              {Kind::ids, "the id"},
              {Kind::moreSprites, "the number of sprites"},
              {Kind::fewerSprites, "the number of sprites"},
              {Kind::otherSounds, "a sound"},
              {Kind::fewerSounds, "a sound"},
              {Kind::nextDraws, "the random generator"},
              {Kind::gaps, "the ids of sprites"}};
  for (const Seat seat : world.seats()) {
    changes_.push_back({.kind = Kind::input,
                        .name = fmt::format("the input of seat {}", seat.index),
                        .seat = seat});
  }
  addGlobals();
  addFields(Table::sprites, restOfSprite);
  for (std::size_t part = Table::firstComponent; const auto* each : world.parts().components()) {
    each->listIds(partIds_[part]);
    addFields(part++, each->bit);
  }
}

void TwinMaker::addGlobals() {
  for (std::vector<FieldCell>& cells : cellsOf(schema_.globals, globalIds_)) {
    const std::string& name = cells.front().field->name;
    if (name == "occupant[]" || name == "generation") continue;
    changes_.push_back({.kind = Change::Kind::global,
                        .name = name.starts_with("random.") ? "the random generator" : name,
                        .cells = std::move(cells)});
  }
}

void TwinMaker::addFields(std::size_t part, detail::Mask bit) {
  const FieldLayout& layout = schema_.parts[part];
  if (!partIds_[part].audiences.empty() &&
      !isOneOf<CameraComponent, MusicPlayerComponent, PressableComponent>(layout)) {
    changes_.push_back({Change::Kind::audiences, "the audiences of sprites", part});
  }
  for (std::vector<FieldCell>& cells : cellsOf(layout, partIds_[part])) {
    const Field& field = *cells.front().field;
    if (const auto exposure = exposureHiding(layout, field)) {
      changes_.push_back({Change::Kind::field, field.name, part, std::move(cells), *exposure,
                          field.name.starts_with("velocity.") ? velocityPart : bit});
    }
  }
}

void TwinMaker::alter(Moment& twin, const Veil& veil, const Change& change) const {
  using Kind = Change::Kind;
  Table& state = twin.state;
  Chance chance{static_cast<std::uint64_t>(state.tick.count) * changes_.size() +
                static_cast<std::uint64_t>(&change - changes_.data())};
  switch (change.kind) {
    case Kind::field:
      return alterField(state.parts[change.part], veil, change, stage_, chance);
    case Kind::text:
      return alterTexts(state, veil, chance);
    case Kind::otherSounds:
    case Kind::fewerSounds:
      return alterSounds(state.parts[Table::echoes], veil, change.kind == Kind::fewerSounds, stage_,
                         chance);
    case Kind::nextDraws:
      state.globals[schema_.globals.find("random.drawn.low")->word()] ^= 1 + chance.below(1 << 30);
      return;
    case Kind::input:
      twin.inputs[change.seat.index] =
          otherInput(twin.inputs[change.seat.index], stage_.controls, chance);
      return;
    case Kind::global:
      return alterGlobal(state, veil.viewer, change, chance);
    case Kind::audiences:
      return alterAudiences(state.parts[change.part], partIds_[change.part].audiences, veil.viewer);
    case Kind::ids:
    case Kind::moreSprites:
    case Kind::fewerSprites:
    case Kind::gaps:
      // These are the Renumbering's.
      return;
  }
}

Moment TwinMaker::twinOf(const Moment& real, const Veil& veil, const Changes& changes) const {
  Moment twin = real;
  for (const Change* change : changes) alter(twin, veil, *change);
  Renumbering{twin.state, veil, changes}.apply(twin.state, schema_, globalIds_, partIds_);
  return twin;
}

void TwinMaker::shiftForks(Table& state, Word by) const {
  state.globals[schema_.globals.find("random.tick")->word()] ^= by;
}

}  // namespace tickwire::secrecy
