#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include <tickwire/sim/Sprite.hpp>
#include <tickwire/sim/detail/Moves.hpp>
#include <tickwire/sim/detail/Parts.hpp>

namespace tickwire::detail {

/// Every sprite's fields, generation and mask, in columns. A sprite keeps its row for life, and a
/// new one takes the lowest free row, so ids and visit order follow from the saved state alone.
/// A free row is all zero, and the last row is not free.
class SpriteStore {
 public:
  /// Where Sprite's members start, then the store's own columns.
  enum Column : std::size_t {
    x = wordOf(&Sprite::position),
    y,
    velocityX = wordOf(&Sprite::velocity),
    velocityY,
    width = wordOf(&Sprite::size),
    height,
    angle = wordOf(&Sprite::angle),
    look = wordOf(&Sprite::look),
    shape = look + wordOf(&Look::shape),
    color = look + wordOf(&Look::color),
    texture = look + wordOf(&Look::texture),
    text = look + wordOf(&Look::text),
    frame = look + wordOf(&Look::frame),
    space = look + wordOf(&Look::space),
    layer = wordOf(&Sprite::layer),
    jumps = wordOf(&Sprite::jumps),
    generation = wordCount<Sprite>,
    mask,
    columnCount
  };

  /// The id is valid.
  static constexpr Mask exists = 1;
  /// Visitors see it. A sprite spawned during a tick lacks this until the tick ends.
  static constexpr Mask active = 2;
  static constexpr int ownBits = 2;

  std::size_t rows() const { return columns.rows(); }
  std::size_t activeCount() const { return members_[1]; }
  bool matches(std::size_t row, Mask filter) const {
    return (columns[mask][row] & filter) == filter;
  }
  bool allMatch(std::size_t begin, std::size_t end, Mask filter) const;
  /// No more rows than this match.
  std::size_t mostMatches(Mask filter) const;
  /// The first row from `row` on that matches, or else `end`. It skips others many at a time.
  std::size_t nextMatch(std::size_t row, std::size_t end, Mask filter) const {
    return row == end || matches(row, filter) ? row : seek(row, end, filter);
  }
  SpriteId idAt(std::size_t row) const {
    return {static_cast<std::uint32_t>(row), columns.read<std::uint32_t>(row, generation)};
  }
  bool contains(SpriteId id) const {
    return id.index < rows() && idAt(id.index) == id && matches(id.index, exists);
  }
  /// Throws if the id is stale.
  std::size_t rowOf(SpriteId id) const {
    if (!contains(id)) throwStale(id);
    return id.index;
  }

  SpriteId insert(const Sprite& sprite);
  void erase(std::size_t row);
  void changeMask(std::size_t row, Mask add, Mask drop = 0);

  /// Ends an edit. Throws if another has changed one of the same fields.
  [[gnu::always_inline]] void writeBack(SpriteId id, const Sprite& before, const Sprite& after) {
    if (!contains(id)) return;
    // Nothing is added to these, so two edits that set the same value lose nothing.
    constexpr std::uint32_t choices =
        1U << shape | 1U << color | 1U << texture | 1U << text | 1U << space;
    // Not toWords: g++ leaves that as a call where an exception unwinds, and then keeps both
    // sprites in memory on every path, at three times the cost.
    const std::size_t clash =
        columns.writeChanges(std::bit_cast<Words<Sprite>>(before),
                             std::bit_cast<Words<Sprite>>(after), id.index, choices);
    if (before.position != after.position || before.size != after.size) moves.note(id.index);
    if (clash != wordCount<Sprite>) reportClash(id, clash);
  }

  /// The words of a saved sprite.
  static constexpr std::size_t savedWords = mask;
  static FieldLayout layout();
  /// Makes `part` a row of this many words for each sprite with the bit, and fills in its keys.
  void listRows(Mask bit, std::size_t words, Columns& part) const;
  void save(Columns& part) const;
  /// Leaves every sprite without components.
  void restore(const Columns& part);
  /// Gives these rows a bit that no row has.
  void addBit(Mask bit, std::span<const Word> keys);

  /// What the next sprite gets. It differs from that of every sprite that has been removed.
  std::uint32_t nextGeneration = 1;
  /// How many sprites this store has removed. It is no part of the state.
  std::uint64_t erasures = 0;
  Columns columns{columnCount};
  /// Queries, which change no state, keep it.
  mutable Moves moves;

 private:
  std::size_t seek(std::size_t row, std::size_t end, Mask filter) const;
  void findFreeRows();
  /// Throws, unless another exception is on its way.
  static void reportClash(SpriteId id, std::size_t column);
  [[noreturn]] static void throwStale(SpriteId id);

  /// A min-heap. It may also hold rows past the last.
  std::vector<std::uint32_t> freeRows_;
  /// How many rows have each bit.
  std::array<std::uint32_t, 32> members_{};
};

}  // namespace tickwire::detail
