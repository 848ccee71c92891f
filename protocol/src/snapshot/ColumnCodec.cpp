#include "snapshot/ColumnCodec.hpp"

#include <array>

#include "snapshot/Vectorised.hpp"

namespace tickwire::snapshot {
namespace {

// Words are added as unsigned numbers, which wrap.
using Bits = std::uint32_t;
template <class T>
using Block = std::array<T, blockRows>;

constexpr Bits bitsOf(Word word) { return static_cast<Bits>(word); }
constexpr Word wordOf(Bits bits) { return static_cast<Word>(bits); }
constexpr Bits zigzag(Bits value) { return value << 1 ^ bitsOf(wordOf(value) >> 31); }
constexpr Bits unzigzag(Bits value) { return value >> 1 ^ (0 - (value & 1)); }

/// The nearest multiple of 2^shift.
constexpr Bits nearest(Word word, unsigned shift) {
  const Bits step = Bits{1} << shift;
  return (bitsOf(word) + step / 2) & (0 - step);
}

bool same(const Word* a, const Word* b, std::size_t count) {
  return a == b || std::memcmp(a, b, count * sizeof(Word)) == 0;
}

TICKWIRE_VECTORISED void followLine(ColumnPast past, std::span<Word> column) {
  for (std::size_t row = 0; row < column.size(); ++row) {
    const Bits step = bitsOf(past.newer[row]) - bitsOf(past.older[row]);
    column[row] = wordOf(bitsOf(past.newer[row]) + step * past.slope.whole);
  }
  if (past.slope.fraction == 0) return;
  for (std::size_t row = 0; row < column.size(); ++row) {
    const std::int64_t step = wordOf(bitsOf(past.newer[row]) - bitsOf(past.older[row]));
    const auto part = static_cast<std::uint64_t>(step * past.slope.fraction + (1LL << 31));
    column[row] = wordOf(bitsOf(column[row]) + static_cast<Bits>(part >> 32));
  }
}

/// How many low bits are zero in every word.
TICKWIRE_VECTORISED unsigned sharedZeros(std::span<const Word> column) {
  Bits all = 0;
  for (const Word word : column) all |= bitsOf(word);
  return all == 0 ? 0 : static_cast<unsigned>(std::countr_zero(all));
}

/// The median of up to 15 values, evenly spread. It is as good as the true one, and far quicker.
TICKWIRE_VECTORISED Bits medianOf(std::span<const Bits> values) {
  std::array<Word, 15> sample{};
  const std::size_t count = std::min(values.size(), sample.size());
  const std::size_t stride = values.size() / count;
  for (std::size_t i = 0; i < count; ++i) sample[i] = wordOf(values[i * stride]);
  for (std::size_t i = 0;; ++i) {
    unsigned below = 0;
    unsigned above = 0;
    for (std::size_t other = 0; other < count; ++other) {
      below += sample[other] < sample[i] ? 1U : 0U;
      above += sample[other] > sample[i] ? 1U : 0U;
    }
    if (std::max(below, above) <= count / 2) return bitsOf(sample[i]);
  }
}

TICKWIRE_VECTORISED void subtract(std::span<const Word> column, const Word* guess, unsigned shift,
                                  Bits* residuals) {
  for (std::size_t row = 0; row < column.size(); ++row) {
    residuals[row] = bitsOf(wordOf(bitsOf(column[row]) - nearest(guess[row], shift)) >> shift);
  }
}

/// Turns residuals into codes, which are small near the median. Returns the width of the widest.
TICKWIRE_VECTORISED unsigned center(std::span<Bits> residuals, Bits median) {
  Bits all = 0;
  for (Bits& value : residuals) all |= value = zigzag(value - median);
  return widthOf(all);
}

TICKWIRE_VECTORISED void restore(const Bits* codes, Bits median, unsigned shift,
                                 std::span<Word> guess) {
  for (std::size_t row = 0; row < guess.size(); ++row) {
    guess[row] = wordOf(nearest(guess[row], shift) + ((unzigzag(codes[row]) + median) << shift));
  }
}

TICKWIRE_VECTORISED unsigned countWider(std::span<const Bits> codes, unsigned width) {
  unsigned count = 0;
  for (const Bits code : codes) count += code >> width != 0 ? 1U : 0U;
  return count;
}

TICKWIRE_VECTORISED void markWider(std::span<const Bits> codes, unsigned width,
                                   std::uint8_t* __restrict marks) {
  for (std::size_t row = 0; row < codes.size(); ++row) marks[row] = codes[row] >> width != 0;
}

/// The order of the code for the gaps between `count` rows out of `rows`.
unsigned gapOrder(std::size_t rows, std::size_t count) {
  return std::max(widthOf(rows) - widthOf(count), 1U) - 1;
}

/// A column as codes. The low `width` bits of each are packed, and the few outliers that have more
/// are listed. So a column is zero (neither part), sparse (outliers alone) or packed.
class Residuals {
 public:
  Residuals(std::span<const Word> column, const Word* guess, unsigned shift)
      : rows_(column.size()), shift_(shift) {
    subtract(column, guess, shift, codes_.data());
    median_ = medianOf(codes());
    widest_ = center({codes_.data(), rows_}, median_);
    chooseWidth();
  }

  std::size_t bits() const { return bits_ + widthOf(zigzag(median_)); }

  void write(BitWriter& out) const {
    out.flag(shift_ != 0);
    if (shift_ != 0) out.bits(shift_, 5);
    out.flag(median_ != 0);
    if (median_ != 0) {
      const unsigned tail = widthOf(zigzag(median_)) - 1;
      out.bits(tail, 5);
      out.bits(zigzag(median_), tail);
    }
    out.number(width_);
    if (width_ != 0) out.packed(codes(), width_);
    out.number(outliers_);
    if (outliers_ != 0) writeOutliers(out);
  }

 private:
  std::span<const Bits> codes() const { return {codes_.data(), rows_}; }

  void chooseWidth() {
    width_ = widest_;
    bits_ = rows_ * widest_;
    if (widest_ == 0) return;
    const unsigned changed = consider(0);
    if (changed <= rows_ / 8) return;
    // Bisects toward the width that leaves an eighth of the rows as outliers.
    for (unsigned low = 0, high = widest_; high - low > 1;) {
      const unsigned middle = (low + high) / 2;
      (consider(middle) > rows_ / 8 ? low : high) = middle;
    }
    if (width_ + 1 < widest_) consider(width_ + 1);
  }

  /// Takes `width` if it is the best so far. Returns how many outliers it has.
  unsigned consider(unsigned width) {
    const unsigned outliers = countWider(codes(), width);
    const std::size_t each = widest_ - width + gapOrder(rows_, outliers) + 3;
    const std::size_t bits = rows_ * width + outliers * each + 5;
    if (bits < bits_) {
      bits_ = bits;
      width_ = width;
      outliers_ = outliers;
    }
    return outliers;
  }

  void writeOutliers(BitWriter& out) const {
    out.bits(widest_ - width_ - 1, 5);
    const unsigned order = gapOrder(rows_, outliers_);
    Block<std::uint8_t> marks{};
    markWider(codes(), width_, marks.data());
    std::size_t next = 0;
    for (std::size_t first = 0; first < rows_; first += 8) {
      std::uint64_t eight = 0;
      std::memcpy(&eight, &marks[first], sizeof eight);
      for (; eight != 0; eight &= eight - 1) {
        const std::size_t row = first + static_cast<std::size_t>(std::countr_zero(eight)) / 8;
        out.number(row - next, order);
        out.bits(codes_[row] >> width_, widest_ - width_);
        next = row + 1;
      }
    }
  }

  alignas(32) Block<Bits> codes_;
  std::size_t rows_;
  std::size_t bits_ = 0;
  unsigned shift_;
  Bits median_ = 0;
  unsigned widest_ = 0;
  unsigned width_ = 0;
  unsigned outliers_ = 0;
};

/// Calls `use(followsLine, residuals)` with the better guess: the line, or the newer baseline.
template <class Use>
auto withResiduals(const ColumnPast& past, std::span<const Word> column, Use use) {
  const unsigned shift = sharedZeros(column);
  const Residuals flat{column, past.newer, shift};
  if (flat.bits() == 0 || same(past.newer, past.older, column.size())) return use(false, flat);
  alignas(32) Block<Word> line;
  followLine(past, {line.data(), column.size()});
  const Residuals sloped{column, line.data(), shift};
  return sloped.bits() < flat.bits() ? use(true, sloped) : use(false, flat);
}

void readOutliers(std::span<Bits> codes, unsigned width, BitReader& in) {
  const std::size_t count = in.number(codes.size());
  if (count == 0) return;
  const unsigned extra = in.bits(5) + 1;
  if (width + extra > 32) damaged("a value is wider than a word");
  const unsigned order = gapOrder(codes.size(), count);
  for (std::size_t left = count, row = 0; left > 0; --left, ++row) {
    row += in.number(codes.size() - row - left, order);
    codes[row] |= in.bits(extra) << width;
  }
}

}  // namespace

Slope::Slope(std::uint64_t ahead, std::uint64_t apart) {
  __extension__ using Huge = unsigned __int128;
  const auto ratio = static_cast<std::uint64_t>(((Huge{ahead} << 32) + apart / 2) / apart);
  // Rounding the whole part keeps the fraction in 32 signed bits, which vectors multiply.
  whole = static_cast<Bits>((ratio + (1ULL << 31)) >> 32);
  fraction = static_cast<std::int32_t>(ratio);
}

void predictColumn(const ColumnPast& past, std::span<Word> column) {
  if (same(past.newer, past.older, column.size())) {
    std::memcpy(column.data(), past.newer, column.size_bytes());
  } else {
    followLine(past, column);
  }
}

bool isPredicted(const ColumnPast& past, std::span<const Word> column) {
  const std::size_t rows = column.size();
  if (same(past.newer, past.older, rows)) return same(past.newer, column.data(), rows);
  alignas(32) Block<Word> line;
  followLine(past, {line.data(), rows});
  return same(line.data(), column.data(), rows);
}

void writeColumn(const ColumnPast& past, std::span<const Word> column, BitWriter& out) {
  withResiduals(past, column, [&](bool followsLine, const Residuals& residuals) {
    out.flag(followsLine);
    residuals.write(out);
  });
}

std::size_t columnBits(const ColumnPast& past, std::span<const Word> column) {
  return withResiduals(past, column, [](bool, const Residuals& best) { return best.bits(); });
}

void readColumn(const ColumnPast& past, std::span<Word> column, BitReader& in) {
  predictColumn(in.flag() ? past : ColumnPast{past.newer, past.newer}, column);
  const unsigned shift = in.flag() ? in.bits(5) : 0;
  Bits median = 0;
  if (in.flag()) {
    const unsigned tail = in.bits(5);
    median = unzigzag(Bits{1} << tail | in.bits(tail));
  }
  alignas(32) Block<Bits> storage;
  const std::span codes{storage.data(), column.size()};
  const auto width = static_cast<unsigned>(in.number(32));
  if (width == 0) {
    std::ranges::fill(codes, 0);
  } else {
    in.packed(codes, width);
  }
  readOutliers(codes, width, in);
  restore(codes.data(), median, shift, column);
}

}  // namespace tickwire::snapshot
