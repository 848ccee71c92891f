#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include <tickwire/sim/Fields.hpp>

#include "snapshot/Bits.hpp"

namespace tickwire::snapshot {

/// The most words that are coded as one column.
inline constexpr std::size_t blockRows = 256;

/// How far a line through two baselines is carried on: `whole + fraction / 2^32` times the step
/// between them. Steady motion is predicted exactly, at any distances.
struct Slope {
  Slope() = default;
  /// The newer baseline is `ahead` ticks before the target and `apart` ticks after the older.
  Slope(std::uint64_t ahead, std::uint64_t apart);

  std::uint32_t whole = 0;
  std::int32_t fraction = 0;
};

/// What both sides know of a column. Both baselines are as long as it is.
struct ColumnPast {
  const Word* newer = nullptr;
  const Word* older = nullptr;
  Slope slope{};
};

void predictColumn(const ColumnPast& past, std::span<Word> column);
/// Whether predictColumn gives the column, so that nothing need be written.
bool isPredicted(const ColumnPast& past, std::span<const Word> column);

/// A column has from 1 to blockRows words.
void writeColumn(const ColumnPast& past, std::span<const Word> column, BitWriter& out);
void readColumn(const ColumnPast& past, std::span<Word> column, BitReader& in);
/// About what writeColumn would write.
std::size_t columnBits(const ColumnPast& past, std::span<const Word> column);

}  // namespace tickwire::snapshot
