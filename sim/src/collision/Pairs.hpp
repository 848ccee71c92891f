#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <utility>
#include <vector>

namespace tickwire {

/// Where a box is in a list.
using Place = std::uint32_t;
using Places = std::vector<Place>;

/// Ordered by `first`, then by `second`.
struct Pair {
  Place first;
  Place second;
  friend auto operator<=>(Pair, Pair) = default;
};

/// Keeps the items that pass, with no branch to mispredict. `from` may be `into`.
template <class From, class T, class Test>
void select(const From& from, std::vector<T>& into, Test test) {
  into.resize(from.size());
  T* next = into.data();
#pragma GCC unroll 4
  for (const T item : from) {
    *next = item;
    next += test(item) ? 1 : 0;
  }
  into.resize(static_cast<std::size_t>(next - into.data()));
}

/// A stable radix sort that reuses its memory.
class PairSorter {
 public:
  /// Sorts by the lowest `bits` bits of one member.
  template <Place Pair::* member>
  void sortBy(std::vector<Pair>& pairs, int bits) {
    const int mostBits = std::clamp(static_cast<int>(std::bit_width(pairs.size())) + 1, 4, 12);
    const int passes = (bits + mostBits - 1) / mostBits;
    if (passes == 0) return;
    const int digitBits = (bits + passes - 1) / passes;
    const Place lastDigit = (Place{1} << digitBits) - 1;
    sorted_.resize(pairs.size());
    for (int shift = 0; shift < bits; shift += digitBits) {
      const auto digitOf = [=](Pair pair) { return pair.*member >> shift & lastDigit; };
      next_.assign(lastDigit + 1, 0);
#pragma GCC unroll 4
      for (const Pair pair : pairs) ++next_[digitOf(pair)];
      Place start = 0;
#pragma GCC unroll 8
      for (Place& next : next_) start += std::exchange(next, start);
#pragma GCC unroll 4
      for (const Pair pair : pairs) sorted_[next_[digitOf(pair)]++] = pair;
      pairs.swap(sorted_);
    }
  }

 private:
  std::vector<Pair> sorted_;
  Places next_;
};

}  // namespace tickwire
