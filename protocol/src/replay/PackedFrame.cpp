#include "replay/PackedFrame.hpp"

#include <algorithm>

namespace tickwire::replay {
namespace {

static_assert(Frame::index == 0, "A part's first column is its key.");

std::size_t rowOf(Word key) { return static_cast<std::uint32_t>(key); }

bool isPacked(const Table& stored) { return !stored.parts.empty(); }

}  // namespace

bool isWorthPacking(const Frame& frame, const Table& last) {
  // Changing over costs a whole frame, so the way back lies further off.
  const std::size_t leastEmpty = (256 + frame.rows()) / (isPacked(last) ? 4 : 2);
  if (frame.rows() < leastEmpty) return false;
  std::size_t empty = 0;
  for (const Word audience : frame.table.columns[Frame::audience]) empty += audience == 0 ? 1 : 0;
  return empty >= leastEmpty;
}

void packFrame(const Frame& frame, Table& packed) {
  const Table& table = frame.table;
  packed.tick = table.tick;
  packed.globals = table.globals;
  packed.globals.push_back(static_cast<Word>(frame.rows()));
  packed.texts = table.texts;
  if (!isPacked(packed)) packed.parts.emplace_back(Frame::columnCount);

  std::vector<Word> keys;
  for (std::size_t row = 0; (row = frame.nextSeen(row)) < frame.rows(); ++row) {
    keys.push_back(static_cast<Word>(row));
  }
  Columns& drawn = packed.parts.front();
  drawn.resize(keys.size());
  std::ranges::copy(keys, drawn[Frame::index].begin());
  for (std::size_t column = 1; column < Frame::columnCount; ++column) {
    std::ranges::transform(keys, drawn[column].begin(),
                           [all = table.columns[column]](Word key) { return all[rowOf(key)]; });
  }
}

bool isStoredFrame(const Table& table) {
  if (!isPacked(table)) return table.columns.width() == Frame::columnCount;
  if (table.globals.empty() || table.columns.width() != 0 || table.parts.size() != 1) return false;
  const std::size_t rows = rowOf(table.globals.back());
  const Columns& drawn = table.parts.front();
  return rows <= maxSprites && drawn.width() == Frame::columnCount &&
         (drawn.rows() == 0 || rowOf(drawn[Frame::index].back()) < rows);
}

void unpackFrame(const Table& stored, Frame& frame) {
  Table& table = frame.table;
  if (!isPacked(stored)) {
    table = stored;
    return;
  }
  frame.clear(rowOf(stored.globals.back()));
  table.tick = stored.tick;
  table.globals.assign(stored.globals.begin(), stored.globals.end() - 1);
  table.texts = stored.texts;
  const Columns& drawn = stored.parts.front();
  for (std::size_t row = 0; row < drawn.rows(); ++row) {
    table.columns.write(drawn.read<Words<DrawItem>>(row), rowOf(drawn[Frame::index][row]));
  }
}

}  // namespace tickwire::replay
