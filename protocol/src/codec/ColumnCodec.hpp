#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include <tickwire/sim/Fields.hpp>

#include "codec/Bits.hpp"

namespace tickwire::snapshot {

/// The most words that are coded as one column.
inline constexpr std::size_t blockRows = 256;

/// Words are added as unsigned numbers, which wrap.
using Bits = std::uint32_t;
constexpr Bits bitsOf(Word word) { return static_cast<Bits>(word); }
constexpr Word wordOf(Bits bits) { return static_cast<Word>(bits); }

/// How far a line through two baselines is carried on: `whole + fraction / 2^32` times the step
/// between them. Steady motion is predicted exactly, at any distances.
struct Slope {
  Slope() = default;
  /// The newer baseline is `ahead` ticks before the target and `apart` ticks after the older.
  Slope(std::uint64_t ahead, std::uint64_t apart);

  std::uint32_t whole = 0;
  std::int32_t fraction = 0;
};

/// For each row of a block, a word of all ones or all zeros.
using RowMask = std::array<Word, blockRows>;

inline constexpr RowMask everyRow = [] {
  RowMask mask{};
  mask.fill(~Word{});
  return mask;
}();

/// How words are expected to go on from their baselines.
struct Trend {
  Slope slope{};
  /// The rows that follow the slope. The others are expected to stay as they are.
  const RowMask* steady = &everyRow;
  /// The rows that are coded. The others come out as predicted, or as zero.
  const RowMask* coded = &everyRow;
  /// A writer's hint: a bit for some of the columns whose coded rows are all as predicted.
  std::uint64_t quiet = 0;
};

/// What both sides know of a column. Both baselines are as long as it is.
struct ColumnPast {
  const Word* newer;
  const Word* older;
  const Trend& trend;
};

// A column has from 1 to blockRows words.

void predictColumn(const ColumnPast& past, std::span<Word> column);
/// Writes the number `step` and then the column, unless predictColumn gives it. Says which.
bool writeColumn(const ColumnPast& past, std::span<const Word> column, std::size_t step,
                 BitWriter& out);
/// Reads what follows the step.
void readColumn(const ColumnPast& past, std::span<Word> column, BitReader& in);

}  // namespace tickwire::snapshot
