#include "snapshot/Turnover.hpp"

#include <tickwire/protocol/Snapshot.hpp>
#include <tickwire/sim/detail/Vectorised.hpp>

namespace tickwire::snapshot {
namespace {

static_assert(sliceRows == blockRows);

constexpr TableLimits frameLimits{sliceRows, Frame::columnCount};
/// A newcomer is coded against one of the rows just before it.
constexpr unsigned reachBits = 5;
/// The low bits that rounded positions and most sizes lack.
constexpr unsigned coarseBits = 12;

using Row = std::array<Word, Frame::columnCount>;

constexpr Word maskIf(bool condition) { return condition ? ~Word{} : 0; }

/// A frame's columns, found once.
struct Rows {
  explicit Rows(const ColumnsView& view) : count(view.rows) {
    for (std::size_t column = 0; column < columns.size(); ++column) columns[column] = view[column];
  }

  Row operator[](std::size_t row) const {
    if (row >= count) return {};
    Row words;
#pragma GCC unroll 32
    for (std::size_t i = 0; i < words.size(); ++i) words[i] = columns[i][row];
    return words;
  }

  std::array<const Word*, Frame::columnCount> columns{};
  std::size_t count;
};

/// The columns that say which sprite a row holds, if any, and whether it has jumped.
struct Identities {
  explicit Identities(const ColumnsView& view)
      : audience(view[Frame::audience]),
        generation(view[Frame::generation]),
        jumps(view[Frame::jumps]) {}

  const Word* audience;
  const Word* generation;
  const Word* jumps;
};

void markDrawn(Identities now, std::size_t rows, Word* __restrict marks) {
  for (std::size_t row = 0; row < rows; ++row) marks[row] = maskIf(now.audience[row] != 0);
}

void markUnchanged(Identities now, Identities then, std::size_t rows, Word* __restrict marks) {
  for (std::size_t row = 0; row < rows; ++row) {
    marks[row] = maskIf(((now.audience[row] ^ then.audience[row]) |
                         (now.generation[row] ^ then.generation[row]) |
                         (now.jumps[row] ^ then.jumps[row])) == 0);
  }
}

void markReplaced(Identities now, Identities then, std::size_t rows, Word* __restrict marks) {
  for (std::size_t row = 0; row < rows; ++row) {
    marks[row] =
        (now.audience[row] ^ then.audience[row]) | (now.generation[row] ^ then.generation[row]);
  }
}

/// Which rows the columns code, and which are listed apart.
struct Turnover {
  /// At first the columns code what `newer` draws. A sprite that is not in `older`, or has jumped
  /// since, has no line to follow. The slice has at most `mostRows`.
  Turnover(const ColumnsView& newer, const ColumnsView& older, std::size_t mostRows) {
    const std::size_t rows = newer.rows;
    const std::size_t both = std::min(rows, older.rows);
    const Identities now{newer};
    const Identities then{older};
    detail::vectorised([=, isCoded = coded.data(), isSteady = steady.data()] {
      markDrawn(now, rows, isCoded);
      markUnchanged(now, then, both, isSteady);
    });
    for (std::size_t row = rows; row < mostRows; ++row) coded[row] = 0;
    for (std::size_t row = both; row < mostRows; ++row) steady[row] = 0;
  }

  void list(std::size_t row) {
    coded[row] = 0;
    listed[count++] = static_cast<std::uint8_t>(row);
  }

  /// Lists the rows that hold another sprite than in `newer`, or none.
  void find(const ColumnsView& slice, const ColumnsView& newer) {
    const std::size_t both = std::min(slice.rows, newer.rows);
    const Identities now{slice};
    alignas(32) RowMask replaced;
    detail::vectorised([&] {
      markReplaced(now, Identities{newer}, both, replaced.data());
      for (std::size_t row = both; row < slice.rows; ++row) replaced[row] = now.audience[row];
    });
    const std::span<const Word> marks{replaced.data(), slice.rows};
    const auto isSet = [](Word mark) { return mark != 0; };
    for (std::size_t row = 0; (row = findWord(marks, row, isSet)) < marks.size(); ++row) list(row);
  }

  /// A sprite that has come or gone makes nearly every column differ, though only in its own row.
  std::uint64_t quietColumns(const ColumnsView& slice, const ColumnsView& newer,
                             const ColumnsView& older) const {
    const std::size_t rows = std::min(slice.rows, newer.rows);
    std::uint64_t quiet = plainlySame(slice, newer) & plainlySame(newer, older);
    for (std::size_t column = 0; column < Frame::columnCount; ++column) {
      if ((quiet & ColumnsView::bitOf(column)) != 0) continue;
      const Word *now = slice[column], *last = newer[column], *before = older[column];
      const auto moves = [&](auto read) { return (read(now) ^ read(last)) & read(coded.data()); };
      const auto moved = [&](auto read) {
        return (read(last) ^ read(before)) & read(steady.data());
      };
      if (areZero(rows, moves) && areZero(std::min(rows, older.rows), moved))
        quiet |= ColumnsView::bitOf(column);
    }
    return quiet;
  }

  std::span<const std::uint8_t> rows() const { return {listed.data(), count}; }
  Trend trend(Slope slope) const { return {slope, &steady, &coded}; }

  alignas(32) RowMask steady;
  alignas(32) RowMask coded;
  std::array<std::uint8_t, sliceRows> listed;
  std::size_t count = 0;
};

/// The row `back` rows before `row`; or, for 0, what `row` held in the newer baseline. Sprites of
/// about one age have about one generation, whatever they look like, so that is given apart.
Row modelFor(std::size_t row, std::size_t back, Word generation, const Rows& slice,
             const Rows& newer) {
  Row model = back == 0 ? newer[row] : slice[row - back];
  model[Frame::index] = wordOf(bitsOf(model[Frame::index]) + static_cast<Bits>(back));
  model[Frame::generation] = generation;
  return model;
}

Word highestGeneration(const Rows& rows) {
  return detail::vectorised([&] {
    Bits highest = 0;
    for (const Word each : std::span{rows.columns[Frame::generation], rows.count})
      highest = std::max(highest, bitsOf(each));
    return wordOf(highest);
  });
}

/// How far back the row is that has the most words in common with `words`, which are in `row`.
std::size_t bestModel(const Row& words, std::size_t row, const Rows& slice, const Rows& newer) {
  constexpr Word window = 1 << reachBits;
  const std::size_t first = row - std::min<std::size_t>(row, window - 1);
  // A score's low bits are its place, so that the highest names its row.
  const auto earlier = static_cast<Word>(row - first);
  const auto bestOf = [&](Word count) {
    Word best = 0;
    for (Word i = 0; i < count; ++i) {
      Word matches = 0;
#pragma GCC unroll 32
      for (std::size_t column = Frame::x; column < Frame::columnCount; ++column) {
        matches += (slice.columns[column] + first)[i] == words[column] ? 1 : 0;
      }
      best = std::max(best, (matches * window + i) & maskIf(i < earlier));
    }
    return best;
  };
  // Whole vectors are quicker, though they reach a little too far.
  const Word best = bestOf(slice.count >= window ? window : earlier);
  const Row own = newer[row];
  Word ownMatches = 0;
  for (std::size_t i = Frame::x; i < own.size(); ++i) ownMatches += own[i] == words[i] ? 1 : 0;
  return best / window <= ownMatches ? 0 : bitsOf(earlier - best % window);
}

void writeNewcomer(std::size_t row, Word generation, const Rows& slice, const Rows& newer,
                   BitWriter& out) {
  const Row words = slice[row];
  const std::size_t back = bestModel(words, row, slice, newer);
  const Row model = modelFor(row, back, generation, slice, newer);
  Bits changed = 0;
#pragma GCC unroll 32
  for (std::size_t i = 0; i < words.size(); ++i) changed |= Bits{words[i] != model[i]} << i;
  out.bits(back, reachBits);
  out.bits(changed, Frame::columnCount);
  for (; changed != 0; changed &= changed - 1) {
    const auto column = static_cast<std::size_t>(std::countr_zero(changed));
    const Bits change = bitsOf(words[column]) - bitsOf(model[column]);
    const bool isCoarse = (change & lowBits(coarseBits)) == 0;
    out.flag(isCoarse);
    out.sized(zigzag(isCoarse ? bitsOf(wordOf(change) >> coarseBits) : change));
  }
}

Row readNewcomer(std::size_t row, Word generation, const Rows& slice, const Rows& newer,
                 BitReader& in) {
  const std::size_t back = in.bits(reachBits);
  if (back > row) damaged("a new sprite is like one outside its slice");
  Row words = modelFor(row, back, generation, slice, newer);
  for (Bits changed = in.bits(Frame::columnCount); changed != 0; changed &= changed - 1) {
    Word& word = words[static_cast<std::size_t>(std::countr_zero(changed))];
    const unsigned shift = in.flag() ? coarseBits : 0;
    word = wordOf(bitsOf(word) + (unzigzag(in.sized()) << shift));
  }
  return words;
}

}  // namespace

void writeFrameWords(TablePast past, const TableView& slice, BitWriter& out) {
  Turnover turnover{past.newer.columns, past.older.columns, slice.columns.rows};
  turnover.find(slice.columns, past.newer.columns);
  // Where most rows are new, columns are as small and several times quicker.
  const bool listsRows = turnover.count <= sliceRows / 2;
  out.flag(listsRows);
  if (!listsRows) return writeWords(past, slice, out);

  out.number(turnover.count);
  std::size_t next = 0;
  for (const std::size_t row : turnover.rows()) {
    out.number(row - std::exchange(next, row + 1), 3);
  }
  past.trend = turnover.trend(past.trend.slope);
  // A long slice's columns are compared whole, which is quicker.
  if (slice.columns.rows <= sliceRows / 2)
    past.trend.quiet = turnover.quietColumns(slice.columns, past.newer.columns, past.older.columns);
  writeWords(past, slice, out);
  if (turnover.count == 0) return;

  const Rows rows{slice.columns};
  const Rows newer{past.newer.columns};
  Word generation = highestGeneration(newer);
  for (const std::size_t row : turnover.rows()) {
    const bool isDrawn = rows.columns[Frame::audience][row] != 0;
    out.flag(isDrawn);
    if (!isDrawn) continue;
    detail::vectorised([&] { writeNewcomer(row, generation, rows, newer, out); });
    generation = rows.columns[Frame::generation][row];
  }
}

void readFrameWords(TablePast past, Table& slice, BitReader& in) {
  if (!in.flag()) return readWords(past, frameLimits, slice, in);

  Turnover turnover{past.newer.columns, past.older.columns, sliceRows};
  for (std::size_t left = in.number(sliceRows), row = 0; left > 0; --left, ++row) {
    row += in.number(sliceRows - row - left, 3);
    turnover.list(row);
  }
  past.trend = turnover.trend(past.trend.slope);
  readWords(past, frameLimits, slice, in);
  if (turnover.count == 0) return;

  if (slice.columns.width() != Frame::columnCount ||
      turnover.rows().back() >= slice.columns.rows()) {
    damaged("a new sprite is outside its slice");
  }
  const Rows rows{TableView::of(slice).columns};
  const Rows newer{past.newer.columns};
  Word generation = highestGeneration(newer);
  for (const std::size_t row : turnover.rows()) {
    const bool isDrawn = in.flag();
    slice.columns.write(isDrawn ? readNewcomer(row, generation, rows, newer, in) : Row{}, row);
    if (isDrawn) generation = rows.columns[Frame::generation][row];
  }
}

}  // namespace tickwire::snapshot
