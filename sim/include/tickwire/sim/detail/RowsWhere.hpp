#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <span>

namespace tickwire::detail {

/// Calls `visit(row)` for each row whose word passes `test`, rising. No branch depends on a single
/// word, so it is far quicker than a findWord for each where those that pass are not rare.
template <class T, class Test, class Visit>
void forEachRowWhere(std::span<const T> column, Test test, Visit visit) {
  constexpr std::size_t block = 32;
  static constexpr auto bits = [] {
    std::array<std::uint32_t, block> each{};
    for (std::size_t i = 0; i < block; ++i) each[i] = std::uint32_t{1} << i;
    return each;
  }();
  const auto marksOf = [&](std::size_t first, std::size_t count) {
    std::uint32_t marks = 0;
#pragma GCC unroll 1
    for (std::size_t i = 0; i < count; ++i) marks |= bits[i] & (test(column[first + i]) ? ~0U : 0U);
    return marks;
  };
  for (std::size_t first = 0; first < column.size(); first += block) {
    // The last block overlaps the one before.
    const std::size_t from = std::min(first, std::max(column.size(), block) - block);
    std::uint32_t marks =
        column.size() < block ? marksOf(0, column.size()) : marksOf(from, block) >> (first - from);
    for (; marks != 0; marks &= marks - 1) {
      visit(first + static_cast<std::size_t>(std::countr_zero(marks)));
    }
  }
}

}  // namespace tickwire::detail
