#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <new>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <tickwire/sim/Ids.hpp>
#include <tickwire/sim/Schema.hpp>
#include <tickwire/sim/Texts.hpp>

namespace tickwire {

inline constexpr std::size_t maxSprites = std::size_t{1} << 20;
/// Of one text, in bytes of UTF-8.
inline constexpr std::size_t maxTextBytes = 1024;
/// Of the name of an asset, of a key's action or of a player.
inline constexpr std::size_t maxLabelBytes = 256;

namespace detail {

/// Starts storage on a cache line, so that no vector load straddles two.
template <class T>
struct LineAllocator {
  using value_type = T;
  static constexpr std::align_val_t line{64};

  LineAllocator() = default;
  template <class Other>
  explicit LineAllocator(const LineAllocator<Other>& /*unused*/) {}
  T* allocate(std::size_t count) { return static_cast<T*>(operator new(count * sizeof(T), line)); }
  void deallocate(T* storage, std::size_t /*count*/) { operator delete(storage, line); }
  bool operator==(const LineAllocator&) const = default;
};

}  // namespace detail

/// Words in equally long columns, in one allocation.
class Columns {
 public:
  Columns() = default;
  explicit Columns(std::size_t width, std::size_t rows = 0) : width_(width) { resize(rows); }

  std::size_t width() const { return width_; }
  std::size_t rows() const { return rows_; }

  std::span<Word> operator[](std::size_t column) {
    return {words_.data() + column * stride_, rows_};
  }
  std::span<const Word> operator[](std::size_t column) const {
    return {words_.data() + column * stride_, rows_};
  }

  /// Keeps the rows that remain. New rows are zero. Growth is amortised, and
  /// the room of many rows that go is given back.
  void resize(std::size_t rows);

  // These are always inlined and unrolled, so that a field that the caller ignores costs nothing.

  /// The T whose words lie in `row`, from column `first` on.
  template <class T>
  [[gnu::always_inline]] T read(std::size_t row, std::size_t first = 0) const {
    Words<T> words;
#pragma GCC unroll 32
    for (std::size_t i = 0; i != wordCount<T>; ++i) words[i] = words_[(first + i) * stride_ + row];
    return fromWords<T>(words);
  }
  template <class T>
  [[gnu::always_inline]] void write(const T& value, std::size_t row, std::size_t first = 0) {
    const Words<T> words = toWords(value);
#pragma GCC unroll 32
    for (std::size_t i = 0; i != wordCount<T>; ++i) words_[(first + i) * stride_ + row] = words[i];
  }
  /// Writes the words that differ, and so keeps what others wrote since `old` was read. Gives
  /// a column that both changed, or else `count`. In the columns that `mayAgree` has a bit for,
  /// the same change by both does not count.
  template <std::size_t count>
  [[gnu::always_inline]] std::size_t writeChanges(const std::array<Word, count>& old,
                                                  const std::array<Word, count>& words,
                                                  std::size_t row, std::uint32_t mayAgree) {
    std::size_t clash = count;
#pragma GCC unroll 32
    for (std::size_t i = 0; i != count; ++i) {
      if (words[i] == old[i]) continue;
      const Word found = std::exchange(words_[i * stride_ + row], words[i]);
      if (found != old[i] && (found != words[i] || (mayAgree >> i & 1) == 0)) clash = i;
    }
    return clash;
  }

  bool operator==(const Columns& other) const;

 private:
  std::vector<Word, detail::LineAllocator<Word>> words_;
  std::size_t width_ = 0;
  std::size_t rows_ = 0;
  std::size_t stride_ = 0;
};

/// The first row from `row` on whose word passes `test`, or else the column's size. It tests many
/// words at once, so rare ones are found several times faster than by std::find_if.
template <class Test>
std::size_t findWord(std::span<const Word> column, std::size_t row, Test test) {
  constexpr std::size_t block = 32;
  for (; row + block <= column.size() && !test(column[row]); row += block) {
    Word passed = 0;
#pragma GCC unroll 1
    for (std::size_t i = 0; i < block; ++i) passed |= test(column[row + i]) ? ~Word{} : 0;
    if (passed != 0) break;
  }
  while (row < column.size() && !test(column[row])) ++row;
  return row;
}

/// One tick as words. Saved states and frames are both tables, so one codec carries both.
struct Table {
  /// Where a state's parts are. Each component's follows, in the order in which they were declared.
  enum Part : std::size_t { sprites, echoes, firstComponent };

  Tick tick{};
  std::vector<Word> globals{};
  /// Of a frame: a row for each sprite index.
  Columns columns{};
  Texts texts{};
  /// Of a state: a row for each sprite, each recent sound, and each sprite that has a component.
  /// Column 0 is a key that rises: the sprite's index, or the sound's slot.
  std::vector<Columns> parts{};

  /// The size of the words, in bytes.
  std::size_t bytes() const;
  bool operator==(const Table&) const = default;
};

/// The row of a state's part that has this key.
std::optional<std::size_t> findRow(const Columns& part, std::size_t key);

enum class Hash : std::uint64_t {};

/// Equal on every platform for equal tables. Passing the last tick's hash makes a chain.
Hash hashOf(const Table& table, Hash previous = {});
/// Sixteen hex digits.
std::string toString(Hash hash);

}  // namespace tickwire
