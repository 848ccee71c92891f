#pragma once

#include <algorithm>
#include <bit>
#include <cstring>

#include <tickwire/sim/Table.hpp>

namespace tickwire::snapshot {

/// As memcmp, but short columns are spared the call.
inline bool same(const Word* a, const Word* b, std::size_t count) {
  constexpr std::size_t step = 4;
  if (count > 8 * step) return a == b || std::memcmp(a, b, count * sizeof(Word)) == 0;
  const auto sameStep = [&](std::size_t at) {
    return std::memcmp(a + at, b + at, step * sizeof(Word)) == 0;
  };
  std::size_t at = 0;
  for (; at + step <= count; at += step) {
    if (!sameStep(at)) return false;
  }
  while (at < count && a[at] == b[at]) ++at;
  return at == count;
}

/// Columns that others hold. Some may lie in a base that several tables share, so that they are
/// neither copied nor compared.
struct ColumnsView {
  /// Only so many of the first columns can be shared.
  static constexpr std::size_t sharable = 64;

  std::size_t width = 0;
  std::size_t rows = 0;
  /// The columns that are not shared, `stride` words apart.
  const Word* own = nullptr;
  std::size_t stride = 0;
  /// Every sharable column, `rows` words apart.
  const Word* base = nullptr;
  /// A bit for each column that is as in `base`.
  std::uint64_t shared = 0;

  static constexpr std::uint64_t bitOf(std::size_t column) {
    return column < sharable ? std::uint64_t{1} << column : 0;
  }

  const Word* operator[](std::size_t column) const {
    if (shared == 0) return own + column * stride;
    if ((shared & bitOf(column)) != 0) return base + column * rows;
    const auto sharedBefore = static_cast<std::size_t>(std::popcount(shared & (bitOf(column) - 1)));
    return own + (column - sharedBefore) * stride;
  }
};

/// A bit for each column that is quickly seen to be the same in both. Others may be so too.
inline std::uint64_t plainlySame(const ColumnsView& a, const ColumnsView& b) {
  if (a.shared != 0 || b.shared != 0) return a.base == b.base ? a.shared & b.shared : 0;
  // Short columns lie end to end, and are compared as one.
  const std::size_t rows = a.rows;
  if (rows == 0 || a.stride != rows || b.stride != rows || b.rows != rows) return 0;
  constexpr std::size_t step = 8;
  const std::size_t words =
      std::min({a.width, b.width, ColumnsView::sharable}) * rows / step * step;
  std::uint64_t columns = ColumnsView::bitOf(words / rows) - 1;
  for (std::size_t at = 0; at < words; at += step) {
    if (std::memcmp(a.own + at, b.own + at, step * sizeof(Word)) == 0) continue;
    columns &= ~(ColumnsView::bitOf((at + step - 1) / rows + 1) - ColumnsView::bitOf(at / rows));
  }
  return columns;
}

/// The words of a table, or of a slice of one.
struct TableView {
  std::span<const Word> globals{};
  ColumnsView columns{};

  static TableView of(const Table& table) {
    const Columns& all = table.columns;
    const Word* first = all[0].data();
    const auto stride = static_cast<std::size_t>(all.width() > 1 ? all[1].data() - first : 0);
    return {table.globals, {all.width(), all.rows(), first, stride}};
  }

  std::size_t bytes() const {
    return (globals.size() + columns.width * columns.rows) * sizeof(Word);
  }
};

}  // namespace tickwire::snapshot
