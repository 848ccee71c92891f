#include "codec/ColumnCodec.hpp"

#include <limits>

#include <tickwire/sim/detail/RowsWhere.hpp>
#include <tickwire/sim/detail/Vectorised.hpp>

namespace tickwire::snapshot {
namespace {

template <class T>
using Block = std::array<T, blockRows>;

/// The nearest multiple of 2^shift.
constexpr Bits nearest(Word word, unsigned shift) {
  const Bits step = Bits{1} << shift;
  return (bitsOf(word) + step / 2) & (0 - step);
}

/// About what a difference costs as an outlier. Its length is a float's exponent, as that
/// vectorises.
constexpr unsigned roughCost(Bits difference) {
  const Bits exponent = std::bit_cast<Bits>(static_cast<float>(wordOf(difference))) >> 23 & 255;
  return std::max(exponent, 120U) - 120;
}

void followLine(const ColumnPast& past, std::size_t rows, Word* __restrict line) {
  const Slope slope = past.trend.slope;
  const auto stepOf = [newer = past.newer, older = past.older,
                       steady = past.trend.steady->data()](std::size_t row) {
    return (bitsOf(newer[row]) - bitsOf(older[row])) & bitsOf(steady[row]);
  };
  for (std::size_t row = 0; row < rows; ++row) {
    line[row] = wordOf(bitsOf(past.newer[row]) + stepOf(row) * slope.whole);
  }
  if (slope.fraction == 0) return;
  for (std::size_t row = 0; row < rows; ++row) {
    const std::int64_t step = wordOf(stepOf(row));
    const auto part = static_cast<std::uint64_t>(step * slope.fraction + (1LL << 31));
    line[row] = wordOf(bitsOf(line[row]) + static_cast<Bits>(part >> 32));
  }
}

unsigned costOfMisses(std::span<const Word> column, const Word* guess, const RowMask& coded) {
  unsigned cost = 0;
  for (std::size_t row = 0; row < column.size(); ++row) {
    cost += roughCost((bitsOf(column[row]) - bitsOf(guess[row])) & bitsOf(coded[row]));
  }
  return cost;
}

/// How many low bits are zero in every word.
unsigned sharedZeros(std::span<const Word> column) {
  Bits all = 0;
  for (const Word word : column) all |= bitsOf(word);
  return all == 0 ? 0 : static_cast<unsigned>(std::countr_zero(all));
}

/// The median of what up to 15 codes stand for, evenly spread. It is as good as the true one, and
/// far quicker.
Bits medianOf(std::span<const Bits> values) {
  constexpr std::size_t lanes = 16;
  const std::size_t count = std::min(values.size(), lanes - 1);
  const std::size_t stride = values.size() / count;
  std::array<Word, lanes> sample{};
  for (std::size_t i = 0; i < count; ++i) sample[i] = wordOf(unzigzag(values[i * stride]));
  // Every value is ranked at once: the median is the highest with at most half below it.
  std::array<Word, lanes> below{};
  for (std::size_t other = 0; other < count; ++other) {
#pragma GCC unroll 1
    for (std::size_t i = 0; i < lanes; ++i) below[i] += sample[other] < sample[i] ? 1 : 0;
  }
  Word median = std::numeric_limits<Word>::min();
  for (std::size_t i = 0; i < count; ++i) {
    median = std::max(median, below[i] <= static_cast<Word>(count / 2) ? sample[i] : median);
  }
  return bitsOf(median);
}

unsigned countWider(std::span<const Bits> codes, unsigned width) {
  unsigned count = 0;
  for (const Bits code : codes) count += code >> width != 0 ? 1U : 0U;
  return count;
}

/// The rows whose codes have more than `width` bits, in runs that agree on those bits.
class Outliers {
 public:
  Outliers(std::span<const Bits> codes, unsigned width) : rows_(codes.size()) {
    const auto highBits = [width](Bits code) { return code >> width; };
    detail::forEachRowWhere(
        codes, [=](Bits code) { return highBits(code) != 0; },
        [&](std::size_t row) { add(static_cast<std::uint16_t>(row), highBits(codes[row])); });
  }

  void write(BitWriter& out) const {
    if (count_ == 0) return out.number(0);
    const unsigned order = std::min(widths_ / runCount_, 31U);
    const bool inRuns = (count_ - runCount_) * (order + 4) > 2 * runCount_;
    const unsigned listed = inRuns ? runCount_ : count_;
    const unsigned gaps = gapOrder(rows_, listed);
    constexpr std::size_t mostBytesEach = 16;
    out.burst((listed + 1) * mostBytesEach, [&](BitWriter::Burst& burst) {
      burst.number(listed);
      burst.bits(order, 5);
      burst.bits(inRuns ? 1 : 0, 1);
      std::size_t next = 0;
      for (const Run run : std::span{runs_}.first(runCount_)) {
        for (std::size_t row = run.row; row < run.end; row = next) {
          burst.number(row - next, gaps);
          burst.number(run.value - 1, order);
          next = inRuns ? run.end : row + 1;
          if (inRuns) burst.number(next - row - 1, 1);
        }
      }
    });
  }

 private:
  struct Run {
    Bits value;
    std::uint16_t row;
    std::uint16_t end;
  };

  void add(std::uint16_t row, Bits value) {
    ++count_;
    if (runCount_ == 0 || runs_[runCount_ - 1].end != row || runs_[runCount_ - 1].value != value) {
      runs_[runCount_++] = {value, row, row};
      widths_ += widthOf(value - 1);
    }
    ++runs_[runCount_ - 1].end;
  }

  Block<Run> runs_;
  std::size_t rows_;
  unsigned count_ = 0;
  unsigned runCount_ = 0;
  unsigned widths_ = 0;
};

/// A column as codes. The low `width` bits of each are packed, and the few outliers that have more
/// are listed. So a column is zero (neither part), sparse (outliers alone) or packed.
class Residuals {
 public:
  Residuals(std::span<const Word> column, const Word* guess, const RowMask& coded)
      : rows_(column.size()), shift_(sharedZeros(column)) {
    const std::size_t rows = rows_;
    const unsigned shift = shift_;
    unsigned misses = 0;
    for (std::size_t row = 0; row < rows; ++row) {
      const Word miss = wordOf(bitsOf(column[row]) - nearest(guess[row], shift)) & coded[row];
      codes_[row] = zigzag(bitsOf(miss >> shift));
      misses += miss != 0 ? 1U : 0U;
    }
    if (misses <= rows / 4) return;
    center(coded);
    chooseWidth();
  }

  void write(BitWriter& out) const {
    out.burst(BitWriter::mostNumberBytes, [&](BitWriter::Burst& burst) {
      burst.bits(shift_ << 1 | (shift_ != 0 ? 1U : 0U), shift_ != 0 ? 1 + 5 : 1);
      burst.bits(median_ != 0 ? 1 : 0, 1);
      if (median_ != 0) burst.sized(zigzag(median_));
      burst.number(width_);
    });
    if (width_ != 0) out.packed(codes(), width_);
    if (width_ == 32) return out.number(0);
    Outliers{codes(), width_}.write(out);
  }

 private:
  std::span<const Bits> codes() const { return {codes_.data(), rows_}; }

  /// Makes the codes small near the median.
  void center(const RowMask& coded) {
    const Bits median = median_ = medianOf(codes());
    for (std::size_t row = 0, rows = rows_; median != 0 && row < rows; ++row) {
      codes_[row] = zigzag(unzigzag(codes_[row]) - median) & bitsOf(coded[row]);
    }
  }

  void chooseWidth() {
    const std::size_t rows = rows_;
    Bits all = codes_[0];
    unsigned runs = codes_[0] != 0 ? 1 : 0;
    unsigned sparseCost = roughCost(unzigzag(codes_[0]));
    for (std::size_t row = 1; row < rows; ++row) {
      const Bits fresh = codes_[row] != codes_[row - 1] ? codes_[row] : 0;
      all |= fresh;
      runs += fresh != 0 ? 1U : 0U;
      sparseCost += roughCost(unzigzag(fresh));
    }
    if (runs <= rows / 4) return;

    const unsigned widest = widthOf(all);
    std::size_t least = std::min<std::size_t>(sparseCost, rows * widest);
    width_ = least == sparseCost ? 0 : widest;
    // Bisects toward the width that leaves an eighth of the rows as outliers.
    for (unsigned low = 0, high = widest; high - low > 1;) {
      const unsigned width = (low + high) / 2;
      const std::size_t outliers = countWider(codes(), width);
      const std::size_t cost =
          rows * width + outliers * (widest - width + gapOrder(rows, outliers) + 2) + 6;
      if (cost < least) {
        least = cost;
        width_ = width;
      }
      (outliers > rows / 8 ? low : high) = width;
    }
  }

  alignas(32) Block<Bits> codes_;
  std::size_t rows_;
  unsigned shift_;
  Bits median_ = 0;
  unsigned width_ = 0;
};

void restore(const Bits* codes, Bits median, unsigned shift, const RowMask& coded,
             std::span<Word> guess) {
  for (std::size_t row = 0; row < guess.size(); ++row) {
    const Bits miss = (unzigzag(codes[row]) + median) << shift;
    guess[row] = wordOf(nearest(guess[row], shift) + miss) & coded[row];
  }
}

/// Calls `add(row, bits)` for each row that has more than the `width` bits that are packed.
template <class Add>
void readOutliers(std::size_t rows, unsigned width, BitReader& in, const Add& add) {
  const std::size_t count = in.number(width == 32 ? 0 : rows);
  if (count == 0) return;
  const unsigned order = in.bits(5);
  const bool inRuns = in.flag();
  const unsigned gaps = gapOrder(rows, count);
  for (std::size_t left = count, row = 0; left > 0; --left) {
    row += in.number(rows - row - left, gaps);
    const auto bits = static_cast<Bits>((in.number(lowBits(32 - width) - 1, order) + 1) << width);
    const std::size_t end = row + 1 + (inRuns ? in.number(rows - row - left, 1) : 0);
    while (row < end) add(row++, bits);
  }
}

}  // namespace

Slope::Slope(std::uint64_t ahead, std::uint64_t apart) {
  __extension__ using Huge = unsigned __int128;
  const auto ratio = ahead >> 31 == 0
                         ? ((ahead << 32) + apart / 2) / apart
                         : static_cast<std::uint64_t>(((Huge{ahead} << 32) + apart / 2) / apart);
  // Rounding the whole part keeps the fraction in 32 signed bits, which vectors multiply.
  whole = static_cast<Bits>((ratio + (1ULL << 31)) >> 32);
  fraction = static_cast<std::int32_t>(ratio);
}

void predictColumn(const ColumnPast& past, std::span<Word> column) {
  detail::vectorised([&] { followLine(past, column.size(), column.data()); });
}

bool writeColumn(const ColumnPast& past, std::span<const Word> column, std::size_t step,
                 BitWriter& out) {
  return detail::vectorised([&] {
    const RowMask& coded = *past.trend.coded;
    alignas(32) Block<Word> line;
    followLine(past, column.size(), line.data());
    const unsigned lineCost = costOfMisses(column, line.data(), coded);
    if (lineCost == 0) return false;
    const bool followsLine = lineCost < costOfMisses(column, past.newer, coded);
    out.number(step);
    out.flag(followsLine);
    Residuals{column, followsLine ? line.data() : past.newer, coded}.write(out);
    return true;
  });
}

void readColumn(const ColumnPast& past, std::span<Word> column, BitReader& in) {
  const std::size_t rows = column.size();
  if (in.flag()) {
    predictColumn(past, column);
  } else {
    std::copy_n(past.newer, rows, column.begin());
  }
  const unsigned shift = in.flag() ? in.bits(5) : 0;
  const Bits median = in.flag() ? unzigzag(in.sized()) : 0;
  const auto width = in.number(32U);
  if (shift == 0 && median == 0 && width == 0) {
    return readOutliers(rows, 0, in, [&](std::size_t row, Bits code) {
      column[row] = wordOf(bitsOf(column[row]) + unzigzag(code));
    });
  }
  alignas(32) Block<Bits> codes;
  if (width == 0) {
    std::fill_n(codes.begin(), rows, 0);
  } else {
    in.packed({codes.data(), rows}, width);
  }
  readOutliers(rows, width, in, [&](std::size_t row, Bits bits) { codes[row] |= bits; });
  detail::vectorised([&] { restore(codes.data(), median, shift, *past.trend.coded, column); });
}

}  // namespace tickwire::snapshot
