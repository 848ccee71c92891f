#include "snapshot/ColumnCodec.hpp"

#include <array>
#include <limits>
#include <optional>

#include <tickwire/sim/detail/Vectorised.hpp>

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

void followLine(ColumnPast past, std::span<Word> column) {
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
unsigned sharedZeros(std::span<const Word> column) {
  Bits all = 0;
  for (const Word word : column) all |= bitsOf(word);
  return all == 0 ? 0 : static_cast<unsigned>(std::countr_zero(all));
}

/// The median of up to 15 values, evenly spread. It is as good as the true one, and far quicker.
Bits medianOf(std::span<const Bits> values) {
  constexpr std::size_t lanes = 16;
  const std::size_t count = std::min(values.size(), lanes - 1);
  const std::size_t stride = values.size() / count;
  std::array<Word, lanes> sample{};
  for (std::size_t i = 0; i < count; ++i) sample[i] = wordOf(values[i * stride]);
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

void subtract(std::span<const Word> column, const Word* guess, unsigned shift, Bits* residuals) {
  for (std::size_t row = 0; row < column.size(); ++row) {
    residuals[row] = bitsOf(wordOf(bitsOf(column[row]) - nearest(guess[row], shift)) >> shift);
  }
}

/// Turns residuals into codes, which are small near the median. Returns the width of the widest.
unsigned center(std::span<Bits> residuals, Bits median) {
  Bits all = 0;
  for (Bits& value : residuals) all |= value = zigzag(value - median);
  return widthOf(all);
}

void restore(const Bits* codes, Bits median, unsigned shift, std::span<Word> guess) {
  for (std::size_t row = 0; row < guess.size(); ++row) {
    guess[row] = wordOf(nearest(guess[row], shift) + ((unzigzag(codes[row]) + median) << shift));
  }
}

unsigned countWider(std::span<const Bits> codes, unsigned width) {
  unsigned count = 0;
  for (const Bits code : codes) count += code >> width != 0 ? 1U : 0U;
  return count;
}

/// Whether `guess` beats `rival` in so many more rows that the rival need not be costed.
bool isClearlyCloser(std::span<const Word> column, const Word* guess, const Word* rival) {
  unsigned wins = 0;
  unsigned losses = 0;
  for (std::size_t row = 0; row < column.size(); ++row) {
    const Bits miss = zigzag(bitsOf(column[row]) - bitsOf(guess[row]));
    const Bits rivalMiss = zigzag(bitsOf(column[row]) - bitsOf(rival[row]));
    wins += miss < rivalMiss ? 1U : 0U;
    losses += rivalMiss < miss ? 1U : 0U;
  }
  return wins > std::size_t{3} * losses + column.size() / 4;
}

void markWider(std::span<const Bits> codes, unsigned width, std::uint8_t* __restrict marks) {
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

/// Codes a column against the better guess: the line, or the newer baseline. Gives its size.
std::size_t codeColumn(const ColumnPast& past, std::span<const Word> column, BitWriter* out) {
  const unsigned shift = sharedZeros(column);
  std::optional<Residuals> sloped;
  bool tryFlat = true;
  if (!same(past.newer, past.older, column.size())) {
    alignas(32) Block<Word> line{};
    followLine(past, {line.data(), column.size()});
    sloped.emplace(column, line.data(), shift);
    tryFlat = !isClearlyCloser(column, line.data(), past.newer);
  }
  std::optional<Residuals> flat;
  if (tryFlat) flat.emplace(column, past.newer, shift);
  const bool followsLine = !flat || (sloped && sloped->bits() < flat->bits());
  const Residuals& best = followsLine ? *sloped : *flat;
  if (out != nullptr) {
    out->flag(followsLine);
    best.write(*out);
  }
  return best.bits();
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
    detail::vectorised([&] { followLine(past, column); });
  }
}

bool isPredicted(const ColumnPast& past, std::span<const Word> column) {
  const std::size_t rows = column.size();
  if (same(past.newer, past.older, rows)) return same(past.newer, column.data(), rows);
  alignas(32) Block<Word> line;
  detail::vectorised([&] { followLine(past, {line.data(), rows}); });
  return same(line.data(), column.data(), rows);
}

void writeColumn(const ColumnPast& past, std::span<const Word> column, BitWriter& out) {
  detail::vectorised([&] { codeColumn(past, column, &out); });
}

std::size_t columnBits(const ColumnPast& past, std::span<const Word> column) {
  return detail::vectorised([&] { return codeColumn(past, column, nullptr); });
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
  detail::vectorised([&] { restore(codes.data(), median, shift, column); });
}

}  // namespace tickwire::snapshot
