#pragma once

#include <algorithm>
#include <bit>
#include <cstring>
#include <memory>

#include <tickwire/sim/Table.hpp>
#include <tickwire/sim/detail/Vectorised.hpp>

#include "codec/Quads.hpp"

namespace tickwire::snapshot {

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

  /// The columns from `first` on.
  static ColumnsView of(const Columns& all, std::size_t first = 0) {
    const auto stride =
        static_cast<std::size_t>(all.width() > 1 ? all[1].data() - all[0].data() : 0);
    return {all.width() - first, all.rows(), all[first].data(), stride};
  }

  static constexpr std::uint64_t bitOf(std::size_t column) {
    return column < sharable ? std::uint64_t{1} << column : 0;
  }

  const Word* operator[](std::size_t column) const {
    if (shared == 0) return own + column * stride;
    if ((shared & bitOf(column)) != 0) return base + column * rows;
    return own + (column - countOf(shared & (bitOf(column) - 1))) * stride;
  }

  /// As std::popcount, which is a call where the target may lack the instruction.
  static constexpr std::size_t countOf(std::uint64_t bits) {
    constexpr std::uint64_t ones = ~std::uint64_t{};
    bits -= bits >> 1 & ones / 3;
    bits = (bits & ones / 5) + (bits >> 2 & ones / 5);
    return static_cast<std::size_t>(((bits + (bits >> 4)) & ones / 17) * (ones / 255) >> 56);
  }
};

/// A bit for each column that is quickly seen to be the same in both. Others may be so too.
inline std::uint64_t plainlySame(const ColumnsView& a, const ColumnsView& b) {
  if (a.shared != 0 || b.shared != 0) return a.base == b.base ? a.shared & b.shared : 0;
  // Short columns lie end to end, and are compared several at once.
  constexpr std::size_t step = 32;
  const std::size_t stride = a.stride;
  const std::size_t width = std::min({a.width, b.width, ColumnsView::sharable});
  const std::size_t words = width * stride;
  if (stride > step || words < step || b.stride != stride || b.rows != a.rows) return 0;
  return detail::vectorised([=, first = a.own, second = b.own] {
    std::uint64_t columns = ColumnsView::bitOf(width) - 1;
    for (std::size_t next = 0; next < words; next += step) {
      const std::size_t at = std::min(next, words - step);
      Word difference = 0;
#pragma GCC unroll 1
      for (std::size_t i = 0; i < step; ++i) difference |= first[at + i] ^ second[at + i];
      if (difference == 0) continue;
      columns &=
          ~(ColumnsView::bitOf((at + step - 1) / stride + 1) - ColumnsView::bitOf(at / stride));
    }
    return columns;
  });
}

/// As ==, but quicker for short columns, which lie end to end.
inline bool same(const Columns& a, const Columns& b) {
  if (a.width() != b.width() || a.rows() != b.rows()) return false;
  if (&a == &b || a.rows() == 0 || a.width() == 0) return true;
  const ColumnsView first = ColumnsView::of(a);
  const ColumnsView second = ColumnsView::of(b);
  const std::size_t words = (a.width() - 1) * first.stride + a.rows();
  return first.stride == second.stride
             ? std::memcmp(first.own, second.own, words * sizeof(Word)) == 0
             : a == b;
}

/// A table's own parts, or parts that several tables share.
class PartsView {
 public:
  PartsView() = default;
  PartsView(const std::vector<Columns>& own) : own_(own) {}
  PartsView(const std::vector<std::shared_ptr<Columns>>& shared) : shared_(shared) {}

  std::size_t size() const { return own_.size() + shared_.size(); }
  const Columns& operator[](std::size_t index) const {
    return shared_.empty() ? own_[index] : *shared_[index];
  }
  /// Whether there are as many, and each pair passes `test`.
  template <class Test>
  bool matches(PartsView other, Test test) const {
    if (size() != other.size()) return false;
    for (std::size_t index = 0; index < size(); ++index) {
      if (!test((*this)[index], other[index])) return false;
    }
    return true;
  }

 private:
  std::span<const Columns> own_;
  std::span<const std::shared_ptr<Columns>> shared_;
};

/// The words of a table, or of a slice of one.
struct TableView {
  std::span<const Word> globals{};
  ColumnsView columns{};
  PartsView parts{};

  static TableView of(const Table& table) {
    return {table.globals, ColumnsView::of(table.columns), table.parts};
  }

  std::size_t bytes() const {
    std::size_t words = globals.size() + columns.width * columns.rows;
    for (std::size_t i = 0; i < parts.size(); ++i) words += parts[i].width() * parts[i].rows();
    return words * sizeof(Word);
  }
};

}  // namespace tickwire::snapshot
