#include "codec/BlockCodec.hpp"

#include <array>

namespace tickwire::snapshot {
namespace {

using BlockWords = std::array<Word, blockRows>;

/// Where a baseline holds the rows of one block.
class Alignment {
 public:
  Alignment(const ColumnsView& baseline, std::size_t rows) : baseline_(baseline), rows_(rows) {}

  void pairByPlace(std::size_t first) {
    if (first < baseline_.rows) add({0, first, std::min(rows_, baseline_.rows - first)});
  }

  void pairByKey(std::span<const Word> keys, std::span<const Word> held) {
    auto from = static_cast<std::size_t>(std::ranges::lower_bound(held, keys[0]) - held.begin());
    if (held.size() - from >= rows_ && same(keys.data(), &held[from], rows_)) {
      return add({0, from, rows_});
    }
    for (std::size_t row = 0; row < rows_ && from < held.size();) {
      if (keys[row] != held[from]) {
        ++(keys[row] < held[from] ? row : from);
        continue;
      }
      const auto rest = keys.subspan(row);
      const auto count = static_cast<std::size_t>(
          std::ranges::mismatch(rest, held.subspan(from)).in1 - rest.begin());
      add({row, from, count});
      row += count;
      from += count;
    }
  }

  /// A row that the baseline lacks is `fallback`'s, or else like the row before if `repeats`.
  /// Valid until the next call.
  const Word* find(std::size_t column, const Word* fallback, bool repeats) {
    if (column >= baseline_.width || count_ == 0) return fallback;
    const Word* held = baseline_[column];
    return runs_[0].count == rows_ ? held + runs_[0].from : gather(held, fallback, repeats);
  }

 private:
  /// So many rows of the block, from `row` on, lie in the baseline from `from` on.
  struct Run {
    std::size_t row;
    std::size_t from;
    std::size_t count;
  };

  void add(Run run) { runs_[count_++] = run; }

  const Word* gather(const Word* held, const Word* fallback, bool repeats) {
    std::size_t row = 0;
    const auto fillUpTo = [&](std::size_t end) {
      for (; row < end; ++row) words_[row] = repeats && row > 0 ? words_[row - 1] : fallback[row];
    };
    for (const Run& run : std::span{runs_}.first(count_)) {
      fillUpTo(run.row);
      copyWords(held + run.from, run.count, &words_[row]);
      row += run.count;
    }
    fillUpTo(rows_);
    return words_.data();
  }

  const ColumnsView& baseline_;
  std::size_t rows_;
  std::size_t count_ = 0;
  std::array<Run, blockRows> runs_;
  BlockWords words_;
};

/// Finds the past of one block of rows. What `older` lacks is `newer`'s. What `newer` lacks is
/// zero, but a new key is expected to be like its neighbour, as sprites are.
class BlockPast {
 public:
  BlockPast(const ColumnsPast& past, std::size_t first, std::size_t rows)
      : past_(past), newer_(past.newer, rows), older_(past.older, rows) {
    if (past.keys == nullptr) {
      newer_.pairByPlace(first);
      older_.pairByPlace(first);
    } else {
      newer_.pairByKey(past.keys->table.subspan(first, rows), past.keys->newer);
      older_.pairByKey(past.keys->table.subspan(first, rows), past.keys->older);
    }
  }

  /// Valid until the next call.
  ColumnPast operator[](std::size_t column) {
    static constexpr BlockWords zeros{};
    const Word* newer = newer_.find(column, zeros.data(), past_.keys != nullptr);
    return {newer, older_.find(column, newer, false), past_.trend};
  }

 private:
  const ColumnsPast& past_;
  Alignment newer_;
  Alignment older_;
};

/// Some of the columns that are the same in both. Long ones are compared whole and in turn, as
/// memory gives that far faster than a block of each.
std::uint64_t sameColumns(const ColumnsView& a, const ColumnsView& b) {
  if (a.rows <= blockRows || b.rows != a.rows) return plainlySame(a, b);
  std::uint64_t columns = 0;
  for (std::size_t i = 0; i < std::min({a.width, b.width, ColumnsView::sharable}); ++i) {
    if (same(a[i], b[i], a.rows)) columns |= ColumnsView::bitOf(i);
  }
  return columns;
}

/// Some of the columns that have no line to follow.
std::uint64_t stillColumns(const ColumnsPast& past) {
  return past.keys == nullptr ? sameColumns(past.newer, past.older) : 0;
}

/// Finds the columns that may be off their line.
class MovingColumns {
 public:
  MovingColumns(const ColumnsPast& past, const ColumnsView& table)
      : past_(past), table_(table), still_(past.trend.quiet) {
    const auto isLikeTable = [&](const ColumnsView& each) {
      return each.shared == 0 && each.width == table.width && each.rows == table.rows &&
             each.stride == table.stride;
    };
    constexpr std::size_t shortRows = 32;
    isFlat_ = still_ == 0 && past.keys == nullptr && table.width > 1 && table.shared == 0 &&
              table.stride >= table.rows && table.stride <= shortRows && isLikeTable(past.newer) &&
              isLikeTable(past.older);
    if (isFlat_ || still_ != 0) return;
    still_ = stillColumns(past);
    if (still_ != 0) still_ &= sameColumns(table, past.newer);
  }

  /// The first from `column` on. Past the last, any number that is no less than the width.
  std::size_t next(std::size_t column) const {
    if (isFlat_) return nextFlat(column);
    if (column >= ColumnsView::sharable) return column;
    return column + static_cast<std::size_t>(std::countr_one(still_ >> column));
  }

 private:
  /// Short columns lie end to end, and are compared as one.
  std::size_t nextFlat(std::size_t column) const {
    const Word *now = table_.own, *newer = past_.newer.own, *older = past_.older.own;
    const std::size_t end = (table_.width - 1) * table_.stride + table_.rows;
    std::size_t at = column * table_.stride;
    for (; at + quadWords <= end; at += quadWords) {
      const Quad last = quadAt(newer + at);
      if (!isZero((quadAt(now + at) ^ last) | (quadAt(older + at) ^ last))) break;
    }
    return at < end ? at / table_.stride : table_.width;
  }

  const ColumnsPast& past_;
  const ColumnsView& table_;
  std::uint64_t still_;
  bool isFlat_ = false;
};

/// `wordsOf` gives a whole column of `table` to fill.
template <class WordsOf>
void fillBlocks(const ColumnsPast& known, const ColumnsView& table, BitReader& in,
                const WordsOf& wordsOf) {
  const std::uint64_t still = stillColumns(known);
  for (std::size_t first = 0; first < table.rows; first += blockRows) {
    const std::size_t rows = std::min(blockRows, table.rows - first);
    BlockPast block{known, first, rows};
    // Counted from 1, so that 0 names no column.
    std::size_t listed = in.number(table.width);
    for (std::size_t column = 0; column < table.width; ++column) {
      const std::span<Word> words = wordsOf(column).subspan(first, rows);
      const ColumnPast past = block[column];
      if (listed == column + 1) {
        readColumn(past, words, in);
        listed += in.number(table.width - listed);
      } else if ((still & ColumnsView::bitOf(column)) != 0 || same(past.newer, past.older, rows)) {
        std::copy_n(past.newer, rows, words.begin());
      } else {
        predictColumn(past, words);
      }
    }
  }
}

}  // namespace

/// Each block lists the columns that are not as predicted: a step to each, and then a step of 0.
void writeBlocks(const ColumnsPast& past, const ColumnsView& table, BitWriter& out) {
  if (table.rows == 0) return;
  const MovingColumns moving{past, table};
  for (std::size_t first = 0; first < table.rows; first += blockRows) {
    const std::size_t rows = std::min(blockRows, table.rows - first);
    BlockPast block{past, first, rows};
    std::size_t passed = 0;
    for (std::size_t column = 0; (column = moving.next(column)) < table.width; ++column) {
      const Word* words = table[column] + first;
      const ColumnPast known = block[column];
      if (same(words, known.newer, rows) && same(words, known.older, rows)) continue;
      if (writeColumn(known, {words, rows}, column + 1 - passed, out)) passed = column + 1;
    }
    out.number(0);
  }
}

void readBlocks(const ColumnsPast& past, Columns& table, std::size_t first, BitReader& in) {
  fillBlocks(past, {table.width() - first, table.rows()}, in,
             [&](std::size_t column) { return table[first + column]; });
}

void readBlocks(const ColumnsPast& past, std::span<Word> column, BitReader& in) {
  fillBlocks(past, {1, column.size()}, in, [&](std::size_t /*only*/) { return column; });
}

}  // namespace tickwire::snapshot
