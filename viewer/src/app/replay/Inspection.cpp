#include "app/replay/Inspection.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

#include <fmt/format.h>

#include <tickwire/sim/Sprite.hpp>

#include "state/CellReader.hpp"

namespace tickwire::viewer {
namespace {

/// Each number of an array has its line up to this many. A longer one shows several to a line, and
/// only its first lines.
constexpr std::size_t mostLinesOfArray = 128;
constexpr std::size_t numbersInLine = 8;

/// Bounds the search for the few values in a vast array of optionals.
constexpr std::size_t mostCellsTried = 4 * mostLinesOfArray * numbersInLine;

/// A text is one value.
std::span<const FieldExtent> valueExtents(const Field& field) {
  return std::span{field.extents}.first(field.extents.size() -
                                        (field.kind == FieldKind::text ? 1 : 0));
}

std::size_t valueCount(std::span<const FieldExtent> extents) {
  std::size_t count = 1;
  for (const FieldExtent extent : extents) count *= extent.count;
  return count;
}

FieldCell nthValue(const Field& field, std::size_t number) {
  FieldCell cell{&field, field.offset};
  for (const auto [count, stride] : std::views::reverse(valueExtents(field))) {
    cell.offset += static_cast<std::uint32_t>(number % count) * stride;
    number /= count;
  }
  return cell;
}

/// Lists the fields in some words of a state.
class Listing {
 public:
  Listing(const FieldLayout& layout, std::span<const Word> words, const Texts& texts,
          std::vector<Panel::Line>& lines)
      : layout_(layout), words_(CellReader::run(words)), texts_(texts), lines_(lines) {}

  void add() {
    std::vector<Values> entries;
    for (const Field& field : layout_.fields) {
      Values all = valuesOf(field);
      if (all.isLong()) {
        entries.push_back(std::move(all));
        continue;
      }
      for (const std::size_t number : all.numbers) entries.push_back({&field, {number}});
    }
    std::ranges::sort(entries, {}, [](const Values& each) { return each.first().offset; });
    for (const Values& each : entries) each.isLong() ? addLong(each) : addCell(each.first());
  }

 private:
  /// The first values of a field that are in use.
  struct Values {
    const Field* field;
    std::vector<std::size_t> numbers{};
    /// How many places follow those that were looked at.
    std::size_t more = 0;

    bool isLong() const { return numbers.size() > mostLinesOfArray || more != 0; }
    FieldCell first() const { return nthValue(*field, numbers.empty() ? 0 : numbers.front()); }
  };

  Values valuesOf(const Field& field) const {
    const std::span<const FieldExtent> extents = valueExtents(field);
    const std::size_t count = valueCount(extents);
    Values values{&field};
    std::size_t number = 0;
    for (std::size_t tries = 0; number < count && tries < mostCellsTried &&
                                values.numbers.size() < mostLinesOfArray * numbersInLine;
         ++tries) {
      const CellReader reader{layout_, nthValue(field, number)};
      if (reader.isInUse(words_)) {
        values.numbers.push_back(number++);
      } else {
        const std::size_t unused =
            valueCount(extents.subspan(std::min(reader.unusedDepth(words_), extents.size())));
        number = (number / unused + 1) * unused;
      }
    }
    values.more = count - number;
    return values;
  }

  std::string valueOf(FieldCell cell) const {
    const CellReader reader{layout_, cell};
    const Word word = reader.number(words_);
    if (cell.field->name == "look.shape") return nameOf(static_cast<Shape>(word));
    if (const auto text = texts_.find(static_cast<TextId>(word));
        cell.field->name == "look.text" && text != texts_.end()) {
      return fmt::format("\"{}\"", text->second);
    }
    return reader.show(words_);
  }

  /// A y shares the line of its x.
  void addCell(FieldCell cell) {
    const std::string name = cell.name();
    const std::string stem = name.substr(0, name.rfind('.'));
    if (!lines_.empty() && name == stem + ".y" && lines_.back().name == stem + ".x") {
      lines_.back() = {stem, fmt::format("{}, {}", lines_.back().value, valueOf(cell))};
    } else {
      lines_.push_back({name, valueOf(cell)});
    }
  }

  void addLong(const Values& values) {
    const Field& field = *values.field;
    std::size_t inLine = 0;
    std::size_t next = 0;
    for (const std::size_t number : values.numbers) {
      const FieldCell cell = nthValue(field, number);
      if (std::exchange(next, number + 1) != number) inLine = 0;
      if (inLine++ % numbersInLine == 0) {
        lines_.push_back({cell.name() + "…", valueOf(cell)});
      } else {
        lines_.back().value += ' ' + valueOf(cell);
      }
    }
    if (values.more != 0) lines_.push_back({field.name, fmt::format("{} more", values.more)});
  }

  const FieldLayout& layout_;
  CellReader::WordAt words_;
  const Texts& texts_;
  std::vector<Panel::Line>& lines_;
};

/// The words after the key, if the part has that row.
std::optional<std::vector<Word>> wordsIn(const Columns& part, std::size_t key) {
  const std::optional<std::size_t> row = findRow(part, key);
  if (!row) return {};
  std::vector<Word> words(part.width() - 1);
  for (std::size_t word = 0; word < words.size(); ++word) words[word] = part[1 + word][*row];
  return words;
}

}  // namespace

Panel inspectSprite(const Schema& schema, const Table& state, SpriteId id) {
  const FieldLayout& names = schema.parts[Table::sprites];
  const auto sprite = wordsIn(state.parts[Table::sprites], id.index);
  const std::optional<FieldCell> generation = names.find("generation");
  if (!sprite || !generation || (*sprite)[generation->word()] != static_cast<Word>(id.generation)) {
    return {fmt::format("Sprite {} is not in this tick", id.index)};
  }
  Panel panel{fmt::format("Sprite {}", id.index)};
  Listing{names, *sprite, state.texts, panel.lines}.add();
  for (std::size_t part = Table::firstComponent; part < schema.parts.size(); ++part) {
    const auto component = wordsIn(state.parts[part], id.index);
    if (!component) continue;
    panel.lines.push_back({schema.parts[part].name, "✓"});
    Listing{schema.parts[part], *component, state.texts, panel.lines}.add();
  }
  return panel;
}

Panel inspectGame(const Schema& schema, const Table& state) {
  Panel panel{"Game state"};
  Listing{schema.globals, state.globals, state.texts, panel.lines}.add();
  return panel;
}

}  // namespace tickwire::viewer
