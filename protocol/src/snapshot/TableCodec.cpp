#include "snapshot/TableCodec.hpp"

#include <array>

#include <fmt/core.h>

#include <tickwire/sim/Error.hpp>

namespace tickwire {
namespace snapshot {
namespace {

const Table noTable{};

/// Lets the globals be coded as a table of one column.
struct Globals {
  static std::size_t width(const Table& /*table*/) { return 1; }
  static std::size_t rows(const Table& table) { return table.globals.size(); }
  static auto column(auto& table, std::size_t /*index*/) { return std::span{table.globals}; }
};

struct Cells {
  static std::size_t width(const Table& table) { return table.columns.width(); }
  static std::size_t rows(const Table& table) { return table.columns.rows(); }
  static auto column(auto& table, std::size_t index) { return table.columns[index]; }
};

/// Finds the past of one block of rows. What `newer` lacks is zero; what `older` lacks is
/// `newer`'s.
template <class Part>
class BlockPast {
 public:
  BlockPast(const TablePast& past, std::size_t first, std::size_t rows)
      : past_(past), first_(first), rows_(rows) {}

  /// Valid until the next call.
  ColumnPast operator[](std::size_t column) {
    static constexpr Block zeros{};
    const Word* newer = find(past_.newer, column, zeros.data(), paddedNewer_);
    return {newer, find(past_.older, column, newer, paddedOlder_), past_.slope};
  }

 private:
  using Block = std::array<Word, blockRows>;

  const Word* find(const Table& table, std::size_t column, const Word* fallback, Block& padded) {
    if (column >= Part::width(table) || first_ >= Part::rows(table)) return fallback;
    const auto held = Part::column(table, column).subspan(first_);
    if (held.size() >= rows_) return held.data();
    std::copy_n(fallback, rows_, padded.begin());
    std::ranges::copy(held, padded.begin());
    return padded.data();
  }

  const TablePast& past_;
  std::size_t first_;
  std::size_t rows_;
  Block paddedNewer_;
  Block paddedOlder_;
};

/// Each block lists the columns that are not as predicted: a step to each, and then a step of 0.
template <class Part>
void writeBlocks(const TablePast& past, const Table& table, BitWriter& out) {
  for (std::size_t first = 0; first < Part::rows(table); first += blockRows) {
    const std::size_t rows = std::min(blockRows, Part::rows(table) - first);
    BlockPast<Part> block{past, first, rows};
    for (std::size_t column = 0, step = 1; column < Part::width(table); ++column, ++step) {
      const auto words = Part::column(table, column).subspan(first, rows);
      const ColumnPast known = block[column];
      if (isPredicted(known, words)) continue;
      out.number(std::exchange(step, 0));
      writeColumn(known, words, out);
    }
    out.number(0);
  }
}

template <class Part>
void readBlocks(const TablePast& past, Table& table, BitReader& in) {
  const std::size_t width = Part::width(table);
  for (std::size_t first = 0; first < Part::rows(table); first += blockRows) {
    const std::size_t rows = std::min(blockRows, Part::rows(table) - first);
    BlockPast<Part> block{past, first, rows};
    // Counted from 1, so that 0 names no column.
    std::size_t listed = in.number(width);
    for (std::size_t column = 0; column < width; ++column) {
      const auto words = Part::column(table, column).subspan(first, rows);
      if (listed == column + 1) {
        readColumn(block[column], words, in);
        listed += in.number(width - listed);
      } else {
        predictColumn(block[column], words);
      }
    }
  }
}

std::array<std::size_t, 3> shapeOf(const Table& table) {
  return {table.globals.size(), table.columns.width(), table.columns.rows()};
}

}  // namespace

void damaged(const char* how) { throw Error(fmt::format("the coded state is damaged: {}", how)); }

Slope slopeOf(Tick older, Tick newer, Tick target) {
  if (older >= newer || newer >= target) return {};
  return {ticksBetween(newer, target), ticksBetween(older, newer)};
}

TablePast::TablePast(Baselines baselines, Slope lineSlope)
    : newer(baselines.newer != nullptr ? *baselines.newer : noTable),
      older(baselines.newer != nullptr && baselines.older != nullptr ? *baselines.older : newer),
      slope(lineSlope) {}

TablePast pastOf(Baselines baselines, Tick tick) {
  const auto [newer, older] = baselines;
  if (newer == nullptr || older == nullptr) return {baselines, {}};
  return {baselines, slopeOf(older->tick, newer->tick, tick)};
}

void requireCodable(const Table& table) {
  const auto [globals, width, rows] = shapeOf(table);
  requireAtMost(globals, maxTableGlobals, "words of game state");
  requireAtMost(width, maxTableColumns, "words in a sprite with its components");
  requireAtMost(rows, maxSprites, "sprites");
  requireAtMost(width * rows, maxTableCells, "words of sprites and components");
  requireAtMost(table.texts.size(), maxSprites, "texts");
  for (const auto& [id, text] : table.texts) {
    requireAtMost(text.size(), maxTextBytes, "bytes in a text");
  }
}

void writeWords(const TablePast& past, const Table& table, BitWriter& out) {
  const bool reshaped = shapeOf(table) != shapeOf(past.newer);
  out.flag(reshaped);
  if (reshaped) {
    for (const std::size_t size : shapeOf(table)) out.number(size);
  }
  writeBlocks<Globals>(past, table, out);
  writeBlocks<Cells>(past, table, out);
}

void readWords(const TablePast& past, TableLimits limits, Table& table, BitReader& in) {
  auto [globals, width, rows] = shapeOf(past.newer);
  if (in.flag()) {
    globals = in.number(maxTableGlobals);
    width = in.number(limits.columns);
    rows = in.number(limits.rows);
    if (width * rows > maxTableCells) damaged("it claims too many words");
    // Each block takes a bit at least, so a false size is found before anything is allocated.
    if ((globals + rows) / blockRows > 8 * (in.rest().size() + 1)) damaged("it ends too soon");
  }
  table.globals.resize(globals);
  if (table.columns.width() != width) table.columns = Columns{width};
  table.columns.resize(rows);
  readBlocks<Globals>(past, table, in);
  readBlocks<Cells>(past, table, in);
}

/// Lists the handles that changed, rising, each as a step from the last; then a step of 0.
void writeTexts(const Texts& before, const Texts& texts, BitWriter& out) {
  std::uint64_t passed = 0;
  const auto stepTo = [&](TextId id) {
    const std::uint64_t next = static_cast<std::uint64_t>(id) + 1;
    out.number(next - std::exchange(passed, next));
  };
  auto old = before.begin();
  const auto dropOld = [&] {
    stepTo(old++->first);
    out.number(0);
  };
  for (const auto& [id, text] : texts) {
    while (old != before.end() && old->first < id) dropOld();
    if (old != before.end() && old->first == id) {
      const bool unchanged = old->second == text;
      ++old;
      if (unchanged) continue;
    }
    stepTo(id);
    out.number(text.size() + 1);
    for (const char byte : text) out.bits(static_cast<std::uint8_t>(byte), 8);
  }
  while (old != before.end()) dropOld();
  out.number(0);
}

void readTexts(const Texts& before, Texts& texts, BitReader& in) {
  if (texts != before) texts = before;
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
  const snapshot::TablePast past = snapshot::pastOf(baselines, table.tick);
  snapshot::BitWriter writer{out};
  writeWords(past, table, writer);
  writeTexts(past.newer.texts, table.texts, writer);
  writer.finish();
}

std::span<const std::uint8_t> decodeTable(std::span<const std::uint8_t> bytes, Tick tick,
                                          Baselines baselines, Table& table) {
  const snapshot::TablePast past = snapshot::pastOf(baselines, tick);
  snapshot::BitReader reader{bytes};
  table.tick = tick;
  readWords(past, {}, table, reader);
  readTexts(past.newer.texts, table.texts, reader);
  return reader.rest();
}

}  // namespace tickwire
