#include "script/FieldPath.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <tickwire/sim/detail/SpriteStore.hpp>

#include "Text.hpp"
#include "script/Line.hpp"
#include "state/CellReader.hpp"

namespace tickwire::script {
namespace {

constexpr auto inAnyCase = FieldLayout::Match::inAnyCase;
/// Bounds the search for a SpriteId in a path of many dots.
constexpr std::size_t mostIdName = 512;

/// A sprite's index.
using Index = std::optional<std::size_t>;
using Pick = std::function<Index(Moment&, std::string* whyNot)>;

/// A claim may wait a long time for its sprite, so the words are made only if they are wanted.
template <class... Values>
std::nullopt_t missing(std::string* whyNot, fmt::format_string<Values...> words,
                       Values&&... values) {
  if (whyNot != nullptr) *whyNot = fmt::format(words, std::forward<Values>(values)...);
  return std::nullopt;
}

std::optional<std::size_t> groupNamed(std::string_view name, const Schema& schema) {
  if (equalIgnoringCase(name, "sprite") || equalIgnoringCase(name, "sprites")) {
    return Table::sprites;
  }
  // An exact name wins, as two may differ only in case.
  std::optional<std::size_t> found;
  for (std::size_t part = Table::firstComponent; part < schema.parts.size(); ++part) {
    if (schema.parts[part].name == name) return part;
    if (!found && equalIgnoringCase(schema.parts[part].name, name)) found = part;
  }
  return found;
}

std::vector<std::string> groupNames(const Schema& schema) {
  std::vector<std::string> names{"sprite"};
  for (const FieldLayout& part : std::span{schema.parts}.subspan(Table::firstComponent)) {
    names.push_back(part.name);
  }
  return names;
}

/// Suggests the names that start most like `name`.
[[noreturn]] void throwUnknown(std::string_view what, std::string_view name,
                               std::vector<std::string> known) {
  constexpr std::size_t mostShown = 8;
  const auto shared = [&](std::string_view other) {
    std::size_t size = std::min(name.size(), other.size());
    while (!equalIgnoringCase(name.substr(0, size), other.substr(0, size))) --size;
    return size;
  };
  const std::size_t best = shared(std::ranges::max(known, {}, shared));
  std::erase_if(known, [&](const std::string& other) { return shared(other) < best; });
  const char* more = known.size() > mostShown ? ", ..." : "";
  known.resize(std::min(known.size(), mostShown));
  throw Error(fmt::format("unknown {} {}: try {}{}", what, quoted(name.substr(0, 100)),
                          fmt::join(known, ", "), more));
}

/// An array is named by its first and last cells.
void addNames(const FieldLayout& layout, std::vector<std::string>& names) {
  for (const Field& field : layout.fields) {
    FieldCell cell{&field, field.offset};
    names.push_back(cell.name());
    for (const auto [count, stride] : field.extents) cell.offset += (count - 1) * stride;
    if (cell.start().offset != field.offset) names.push_back(cell.name());
  }
}

using Value = std::optional<FieldValue>;

Value valueOf(const CellReader& reader, const CellReader::WordAt& words, std::string* whyNot) {
  if (!reader.isInUse(words)) {
    if (whyNot != nullptr) *whyNot = reader.whyUnused(words);
    return {};
  }
  if (reader.kind() == FieldKind::text) return FieldValue{.text = reader.text(words)};
  return FieldValue{reader.number(words)};
}

/// A field of the picked sprite, or whether it has a component. Nothing if there is no such name.
std::optional<FieldPath> spriteField(const Pick& pick, std::string_view name,
                                     const Schema& schema) {
  const std::string_view head = name.substr(0, name.find('.'));
  const std::size_t component = groupNamed(head, schema).value_or(Table::sprites);
  const bool isOwn = schema.parts[Table::sprites].find(name).has_value();
  if (equalIgnoringCase(name, "alive") || (component != Table::sprites && head == name && !isOwn)) {
    return FieldPath{FieldKind::boolean, [=](Moment& now, std::string* whyNot) -> Value {
                       const Index index = pick(now, whyNot);
                       if (!index) return {};
                       return FieldValue{findRow(now.state().parts[component], *index) ? 1 : 0};
                     }};
  }
  for (const std::size_t part : {isOwn ? Table::sprites : component, std::size_t{Table::sprites}}) {
    const std::optional<FieldCell> cell = schema.parts[part].find(name, inAnyCase);
    if (!cell) continue;
    const auto read = [=, reader = CellReader{schema.parts[part], *cell},
                       owner = schema.parts[part].name](Moment& now, std::string* whyNot) -> Value {
      const Index index = pick(now, whyNot);
      if (!index) return {};
      const Columns& rows = now.state().parts[part];
      if (const auto row = findRow(rows, *index)) {
        return valueOf(reader, CellReader::row(rows, *row, 1), whyNot);
      }
      return missing(whyNot, "sprite {} has no {}", *index, owner);
    };
    return FieldPath{cell->field->kind, read};
  }
  return {};
}

/// A field of `group` needs no prefix.
FieldPath requireSpriteField(const Pick& pick, std::string_view group, std::string_view name,
                             const Schema& schema) {
  if (auto field = spriteField(pick, fmt::format("{}.{}", group, name), schema)) return *field;
  if (auto field = spriteField(pick, name, schema)) return *field;
  std::vector<std::string> names;
  addNames(schema.parts[Table::sprites], names);
  for (const FieldLayout& part : std::span{schema.parts}.subspan(Table::firstComponent)) {
    names.push_back(part.name);
    addNames(part, names);
  }
  throwUnknown("sprite field", name, std::move(names));
}

Pick byIndex(std::uint64_t index) {
  return [=](Moment& now, std::string* whyNot) -> Index {
    const auto key = static_cast<std::size_t>(index);
    if (index < maxSprites && findRow(now.state().parts[Table::sprites], key)) return key;
    return missing(whyNot, "there is no sprite {}", index);
  };
}

Pick byGroup(std::size_t group, std::string_view groupName, std::optional<std::uint64_t> place) {
  return [=, name = std::string{groupName}](Moment& now, std::string* whyNot) -> Index {
    const std::span<const Word> keys = now.state().parts[group][0];
    if (place ? *place < keys.size() : keys.size() == 1) {
      return static_cast<std::size_t>(keys[static_cast<std::size_t>(place.value_or(0))]);
    }
    if (place || keys.empty()) return missing(whyNot, "the count of {} is {}", name, keys.size());
    return missing(whyNot, "the count of {0} is {1}: pick one, as {0}[0]", name, keys.size());
  };
}

/// Follows the SpriteId whose words start at `global`.
Pick byId(std::size_t global, std::string_view idName) {
  return [=, name = std::string{idName}](Moment& now, std::string* whyNot) -> Index {
    const Table& table = now.state();
    const auto id = fromWords<SpriteId>({table.globals[global], table.globals[global + 1]});
    const Columns& sprites = table.parts[Table::sprites];
    const std::optional<std::size_t> row = findRow(sprites, id.index);
    constexpr std::size_t generation = 1 + detail::SpriteStore::generation;
    if (row && sprites.read<std::uint32_t>(*row, generation) == id.generation) return id.index;
    return missing(whyNot, "{} names no sprite", name);
  };
}

}  // namespace

FieldPath findField(std::string_view path, const Schema& schema) {
  if (const std::optional<FieldCell> cell = schema.globals.find(path, inAnyCase)) {
    return {cell->field->kind,
            [reader = CellReader{schema.globals, *cell}](Moment& now, std::string* whyNot) {
              return valueOf(reader, CellReader::run(now.state().globals), whyNot);
            }};
  }
  for (std::size_t dot = 0; (dot = path.find('.', dot + 1)) < mostIdName;) {
    const std::string_view id = path.substr(0, dot);
    const auto index = schema.globals.find(fmt::format("{}.index", id), inAnyCase);
    const auto generation = schema.globals.find(fmt::format("{}.generation", id), inAnyCase);
    if (index && generation && generation->word() == index->word() + 1) {
      return requireSpriteField(byId(index->word(), id), {}, path.substr(dot + 1), schema);
    }
  }

  const std::string_view head = path.substr(0, path.find('.'));
  const std::string_view name = head.substr(0, head.find('['));
  const auto group = groupNamed(name, schema);
  if (!group) {
    std::vector<std::string> names = groupNames(schema);
    addNames(schema.globals, names);
    throwUnknown("field", path, std::move(names));
  }
  std::optional<std::uint64_t> place;
  if (name != head && head.ends_with(']')) {
    place = parseNatural(head.substr(name.size() + 1, head.size() - name.size() - 2));
  }
  if (head == path || (name != head && !place)) {
    throw Error(fmt::format("{} is no field: write one such as {}[0].position.x",
                            quoted(path.substr(0, 100)), name));
  }
  const Pick pick =
      *group == Table::sprites && place ? byIndex(*place) : byGroup(*group, name, place);
  FieldPath field = requireSpriteField(pick, name, path.substr(head.size() + 1), schema);
  field.place = place.value_or(0);
  return field;
}

std::size_t findGroup(std::string_view name, const Schema& schema) {
  if (const auto group = groupNamed(name, schema)) return *group;
  throwUnknown("group", name, groupNames(schema));
}

}  // namespace tickwire::script
