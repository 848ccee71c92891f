#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

#include <tickwire/sim/Fields.hpp>

// Loops for the short columns of a small game. There a call to memcmp, or the ends of a loop that
// the compiler has vectorised, would cost more than the words do.
namespace tickwire::snapshot {

inline constexpr std::size_t quadWords = 4;
using Quad [[gnu::vector_size(quadWords * sizeof(Word))]] = Word;

/// The four words from `words` on.
inline Quad quadAt(const Word* words) {
  Quad quad;
  std::memcpy(&quad, words, sizeof quad);
  return quad;
}

inline bool isZero(Quad quad) {
  const auto halves = std::bit_cast<std::array<std::uint64_t, 2>>(quad);
  return (halves[0] | halves[1]) == 0;
}

/// Whether `wordOf(read)` is zero in each of so many rows. It takes the row's word of a column
/// with `read(column)`, and may be given four rows at once, or a row twice.
template <class WordOf>
[[gnu::always_inline]] inline bool areZero(std::size_t rows, const WordOf& wordOf) {
  if (rows < quadWords) {
    Word any = 0;
    for (std::size_t row = 0; row < rows; ++row) {
      any |= wordOf([row](const Word* column) { return column[row]; });
    }
    return any == 0;
  }
  const auto quadOf = [&](std::size_t row) {
    return wordOf([row](const Word* column) { return quadAt(column + row); });
  };
  Quad any = quadOf(rows - quadWords);
  for (std::size_t row = 0; row + quadWords < rows; row += quadWords) any |= quadOf(row);
  return isZero(any);
}

/// The two do not overlap.
inline void copyWords(const Word* from, std::size_t count, Word* to) {
  if (count > 16 * quadWords) {
    std::copy_n(from, count, to);
  } else if (count >= quadWords) {
    for (std::size_t next = 0; next < count; next += quadWords) {
      const std::size_t at = std::min(next, count - quadWords);
      std::memcpy(to + at, from + at, sizeof(Quad));
    }
  } else if (count > 0) {
    for (const std::size_t at : {std::size_t{0}, count / 2, count - 1}) to[at] = from[at];
  }
}

inline bool same(const Word* a, const Word* b, std::size_t count) {
  if (count > 16 * quadWords) return a == b || std::memcmp(a, b, count * sizeof(Word)) == 0;
  return areZero(count, [=](auto read) { return read(a) ^ read(b); });
}

}  // namespace tickwire::snapshot
