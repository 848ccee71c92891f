#include "codec/TableCodec.hpp"

#include <array>

#include <fmt/format.h>

#include <tickwire/sim/Error.hpp>

#include "codec/BlockCodec.hpp"

namespace tickwire {
namespace snapshot {
namespace {

/// The globals are coded as a table of one column.
ColumnsView globalsOf(const TableView& table) {
  return {1, table.globals.size(), table.globals.data()};
}

std::array<std::size_t, 3> shapeOf(const TableView& table) {
  return {table.globals.size(), table.columns.width, table.columns.rows};
}

const Texts& textsOf(const Table* table) {
  static const Texts none;
  return table != nullptr ? table->texts : none;
}

}  // namespace

void damaged(const char* how) { throw Error(fmt::format("the coded state is damaged: {}", how)); }

Slope slopeOf(Tick older, Tick newer, Tick target) {
  if (older >= newer || newer >= target) return {};
  return {ticksBetween(newer, target), ticksBetween(older, newer)};
}

TablePast pastOf(Baselines baselines, Tick tick) {
  const auto [newer, older] = baselines;
  if (newer == nullptr) return {};
  if (older == nullptr) return {TableView::of(*newer)};
  return {TableView::of(*newer), TableView::of(*older), {slopeOf(older->tick, newer->tick, tick)}};
}

void requireCodable(const Table& table) {
  const auto [globals, width, rows] = shapeOf(TableView::of(table));
  requireAtMost(globals, maxTableGlobals, "words of game state");
  std::size_t columns = width;
  std::size_t longest = rows;
  std::uint64_t cells = std::uint64_t{width} * rows;
  for (const Columns& part : table.parts) {
    if (part.width() == 0) throw Error("a table's part needs a column of keys");
    columns += part.width();
    longest = std::max(longest, part.rows());
    cells += std::uint64_t{part.width()} * part.rows();
  }
  requireAtMost(table.parts.size(), maxTableParts, "types of component");
  requireAtMost(columns, maxTableColumns, "words in a sprite with every component");
  requireAtMost(longest, maxSprites, "sprites");
  requireAtMost(cells, maxTableCells, "words of sprites and components");
  requireAtMost(table.texts.size(), maxSprites, "texts");
}

void requireCodable(std::string_view text) {
  requireAtMost(text.size(), maxTextBytes, "bytes in a text");
}

void writeWords(const TablePast& past, const TableView& table, BitWriter& out) {
  const bool reshaped = shapeOf(table) != shapeOf(past.newer);
  out.flag(reshaped);
  if (reshaped) {
    for (const std::size_t size : shapeOf(table)) out.number(size);
  }
  writeBlocks({globalsOf(past.newer), globalsOf(past.older), {past.trend.slope}}, globalsOf(table),
              out);
  writeBlocks({past.newer.columns, past.older.columns, past.trend}, table.columns, out);
}

void readWords(const TablePast& past, TableLimits limits, Table& table, BitReader& in) {
  auto [globals, width, rows] = shapeOf(past.newer);
  if (in.flag()) {
    globals = in.number(maxTableGlobals);
    width = in.number(limits.columns);
    rows = in.number(limits.rows);
    requireRoomFor(globals + rows, in);
  }
  if (std::uint64_t{width} * rows > maxTableCells) damaged("it claims too many words");
  table.globals.resize(globals);
  if (table.columns.width() != width) table.columns = Columns{width};
  table.columns.resize(rows);
  readBlocks({globalsOf(past.newer), globalsOf(past.older), {past.trend.slope}}, table.globals, in);
  readBlocks({past.newer.columns, past.older.columns, past.trend}, table.columns, 0, in);
}

/// Lists the handles that changed, rising, each as a step from the last; then a step of 0.
void writeTexts(const Texts& before, const Texts& texts, BitWriter& out) {
  std::uint64_t passed = 0;
  for (const TextId id : texts.changedSince(before)) {
    const std::uint64_t next = static_cast<std::uint64_t>(id) + 1;
    out.number(next - std::exchange(passed, next));
    const auto found = texts.find(id);
    if (found == texts.end()) {
      out.number(0);
      continue;
    }
    requireCodable(found->second);
    out.number(found->second.size() + 1);
    for (const char byte : found->second) out.bits(static_cast<std::uint8_t>(byte), 8);
  }
  out.number(0);
}

void readTexts(const Table* newer, Texts& texts, BitReader& in) {
  const Texts& before = textsOf(newer);
  texts = before;
  constexpr std::uint64_t handles = std::uint64_t{1} << 32;
  std::uint64_t passed = 0;
  while (const std::uint64_t step = in.number(handles - passed)) {
    passed += step;
    const auto id = static_cast<TextId>(passed - 1);
    const std::size_t sizePlusOne = in.number(maxTextBytes + 1);
    if (sizePlusOne == 0) {
      texts.erase(id);
      continue;
    }
    std::string& text = texts[id];
    text.resize(sizePlusOne - 1);
    for (char& byte : text) byte = static_cast<char>(in.bits(8));
    if (texts.size() > before.size() + maxSprites) break;
  }
  if (texts.size() > maxSprites) damaged("it has too many texts");
}

}  // namespace snapshot

void encodeTable(const Table& table, Baselines baselines, std::vector<std::uint8_t>& out) {
  snapshot::requireCodable(table);
  snapshot::BitWriter writer{out};
  const snapshot::TablePast past = snapshot::pastOf(baselines, table.tick);
  writeWords(past, snapshot::TableView::of(table), writer);
  writeParts(past, table.parts, writer);
  writeTexts(snapshot::textsOf(baselines.newer), table.texts, writer);
  writer.finish();
}

std::span<const std::uint8_t> decodeTable(std::span<const std::uint8_t> bytes, Tick tick,
                                          Baselines baselines, Table& table) {
  const snapshot::TablePast past = snapshot::pastOf(baselines, tick);
  snapshot::BitReader reader{bytes};
  table.tick = tick;
  readWords(past, {}, table, reader);
  readParts(past, maxTableCells - table.columns.width() * table.columns.rows(), table.parts,
            reader);
  readTexts(baselines.newer, table.texts, reader);
  return reader.rest();
}

}  // namespace tickwire
