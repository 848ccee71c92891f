#include "verify/secrecy/Twin.hpp"

#include <algorithm>

#include <fmt/format.h>

#include <tickwire/sim/Presentation.hpp>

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
  if (isOneOf<SpriteGraphicsComponent, PlayerInputComponent, TextStyleComponent, detail::TilePatch>(
          part) ||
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

/// The cells of each field, but for those of SpriteIds, whose first words go to `ids`.
std::vector<std::vector<FieldCell>> cellsOf(const FieldLayout& layout,
                                            std::vector<std::size_t>& ids) {
  std::vector<std::vector<FieldCell>> cells(layout.fields.size());
  layout.forEachCell([&](FieldCell cell) {
    cells[static_cast<std::size_t>(cell.field - layout.fields.data())].push_back(cell);
  });
  for (std::size_t at = 0; at + 1 < cells.size(); ++at) {
    const std::string& name = layout.fields[at].name;
    if (!name.ends_with(".index") ||
        layout.fields[at + 1].name != name.substr(0, name.rfind('.')) + ".generation" ||
        layout.fields[at].bytes + layout.fields[at + 1].bytes != sizeof(SpriteId)) {
      continue;
    }
    for (const FieldCell& cell : std::exchange(cells[at], {})) ids.push_back(cell.word());
    cells[at + 1].clear();
  }
  std::erase_if(cells, [](const auto& each) { return each.empty(); });
  return cells;
}

void alterField(Columns& part, const Veil& veil, const Change& change, const Stage& stage,
                const Chance& chance) {
  constexpr std::size_t look = 1 + detail::SpriteStore::look;
  const bool isOfLook = change.part == Table::sprites && change.name.starts_with("look.");
  for (std::size_t row = 0; row < part.rows(); ++row) {
    const auto sprite = part.read<std::uint32_t>(row);
    if (veil.sprites[sprite] < change.hiddenFrom) continue;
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
    const auto sound = part.read<detail::KeptSound>(row, 1);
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
void alterAudiences(Columns& graphics, Audience viewer) {
  const Audience other = viewer == Audience::spectators ? audienceOf({0}) : Audience::spectators;
  for (std::size_t row = 0; row < graphics.rows(); ++row) {
    const Audience was = graphics.read<Audience>(row, 1) & Audience::everyone;
    if (was == Audience::nobody || was == Audience::everyone) continue;
    const Audience seen = was == viewer ? viewer | other : viewer;
    const Audience unseen = was == other ? ~viewer : other;
    graphics.write(intersect(was, viewer) ? seen : unseen, row, 1);
  }
}

}  // namespace

TwinMaker::TwinMaker(const World& world)
    : stage_(world.stage()), schema_(world.schema()), partIds_(schema_.parts.size()) {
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
  for (std::size_t part = 0; part < schema_.parts.size(); ++part) {
    if (part != Table::echoes) addFields(part);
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

void TwinMaker::addFields(std::size_t part) {
  const FieldLayout& layout = schema_.parts[part];
  if (isOneOf<SpriteGraphicsComponent>(layout)) {
    changes_.push_back({Change::Kind::audiences, "the audiences of sprites", part});
  }
  for (std::vector<FieldCell>& cells : cellsOf(layout, partIds_[part])) {
    const Field& field = *cells.front().field;
    if (const auto exposure = exposureHiding(layout, field)) {
      changes_.push_back({Change::Kind::field, field.name, part, std::move(cells), *exposure});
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
      for (const FieldCell& cell : change.cells)
        alterCell(cell, state.globals[cell.word()], chance);
      return;
    case Kind::audiences:
      return alterAudiences(state.parts[change.part], veil.viewer);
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
  Renumbering{twin.state, veil, changes}.apply(twin.state, globalIds_, partIds_);
  return twin;
}

void TwinMaker::shiftForks(Table& state, Word by) const {
  state.globals[schema_.globals.find("random.tick")->word()] ^= by;
}

}  // namespace tickwire::secrecy
