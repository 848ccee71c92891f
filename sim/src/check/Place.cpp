#include "check/Place.hpp"

#include <algorithm>
#include <bit>

#include <fmt/format.h>

#include "state/CellReader.hpp"

namespace tickwire {
namespace {

/// The first cell in which two unequal words differ. `find` gives the layout's words in any table,
/// if it has them.
Place placeOf(const std::string& prefix, const FieldLayout& layout, std::size_t word,
              Word difference, std::function<CellReader::WordAt(const Table&)> find) {
  const auto byte =
      static_cast<std::size_t>(std::countr_zero(static_cast<std::uint32_t>(difference)) / 8);
  const FieldCell cell = layout.cellAt(word * sizeof(Word) + byte).value();
  return {prefix + cell.name(),
          [reader = CellReader{layout, cell}, find = std::move(find)](const Table& table) {
            const CellReader::WordAt words = find(table);
            return words ? reader.show(words) : "missing";
          }};
}

std::optional<Place> inPart(const Table& a, const Table& b, std::size_t part,
                            const FieldLayout& layout) {
  const Columns &first = a.parts[part], &second = b.parts[part];
  const char* const owner = part == Table::echoes ? "sounds" : "sprite";
  for (std::size_t row = 0; row < std::max(first.rows(), second.rows()); ++row) {
    const auto keyIn = [row](const Columns& rows) {
      return row < rows.rows() ? static_cast<std::size_t>(rows[0][row]) : maxSprites;
    };
    const std::size_t key = std::min(keyIn(first), keyIn(second));
    const std::string prefix = fmt::format("{}[{}]", owner, key);
    if (keyIn(first) != keyIn(second)) {
      return Place{part < Table::firstComponent ? prefix : prefix + '.' + layout.name,
                   [=](const Table& table) {
                     return findRow(table.parts[part], key) ? "there" : "missing";
                   }};
    }
    for (std::size_t word = 0; word < layout.words; ++word) {
      const Word difference = first[1 + word][row] ^ second[1 + word][row];
      if (difference == 0) continue;
      return placeOf(prefix + '.', layout, word, difference, [=](const Table& table) {
        const std::optional<std::size_t> found = findRow(table.parts[part], key);
        return found ? CellReader::row(table.parts[part], *found, 1) : nullptr;
      });
    }
  }
  return {};
}

std::optional<Place> inTexts(const Table& a, const Table& b) {
  const std::vector<TextId> changed = b.texts.changedSince(a.texts);
  if (changed.empty()) return {};
  return Place{"a text", [id = changed.front()](const Table& table) {
                 return fmt::format("{:?}", table.texts.of(id));
               }};
}

}  // namespace

Place firstDifference(const Table& a, const Table& b, const Schema& schema) {
  // The generation follows from the sprites, which tell more.
  const std::size_t generation = schema.globals.find("generation").value().word();
  const auto global = [&](std::size_t word) {
    return placeOf({}, schema.globals, word, a.globals[word] ^ b.globals[word],
                   [](const Table& table) { return CellReader::run(table.globals); });
  };
  for (std::size_t word = 0; word < a.globals.size(); ++word) {
    if (a.globals[word] != b.globals[word] && word != generation) return global(word);
  }
  for (std::size_t part = 0; part < a.parts.size(); ++part) {
    if (a.parts[part] != b.parts[part]) return inPart(a, b, part, schema.parts[part]).value();
  }
  const std::optional<Place> text = inTexts(a, b);
  return text ? *text : global(generation);
}

Place firstDifference(const Frame& a, const Frame& b) {
  for (std::size_t row = 0; row < std::min(a.rows(), b.rows()); ++row) {
    for (std::size_t word = 0; word < Frame::columnCount; ++word) {
      const Word difference = a.table.columns[word][row] ^ b.table.columns[word][row];
      if (difference == 0) continue;
      return placeOf(fmt::format("sprite[{}].", row), layoutOf<DrawItem>(), word, difference,
                     [=](const Table& table) { return CellReader::row(table.columns, row, 0); });
    }
  }
  return inTexts(a.table, b.table).value_or(Place{"the number of rows", [](const Table& table) {
                                                    return std::to_string(table.columns.rows());
                                                  }});
}

}  // namespace tickwire
