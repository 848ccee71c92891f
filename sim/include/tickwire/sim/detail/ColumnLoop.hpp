#pragma once

#include <utility>

#include <tickwire/sim/Visitor.hpp>
#include <tickwire/sim/detail/Vectorised.hpp>

// Turns `visit(Sprite&)` into a loop over columns that compilers vectorise. Each sprite is copied
// to locals and back; once all is inlined, the fields that a visitor leaves alone cost nothing.
namespace tickwire::detail {

/// Changes `word` as from `before` to `after`, if `keep` is all ones. Put this way, it vanishes for
/// a field that a visitor leaves alone, and needs no masked store.
inline void addChange(Word& word, Word before, Word after, Word keep) {
  const Word change = wrappingSubtract(Fixed::fromRaw(after), Fixed::fromRaw(before)).raw() & keep;
  word = wrappingAdd(Fixed::fromRaw(word), Fixed::fromRaw(change)).raw();
}

/// Whether it is this batch's turn to be watched for overflows, which takes several times as long.
/// Turns are rare, spread over the ticks, and in step with no period of a game's.
inline bool hasTurnToBeWatched(Tick tick, const Batch& batch) {
  constexpr std::uint32_t period = 1021;
  return coverage != Coverage::nothing &&
         (static_cast<std::uint32_t>(tick.count) + static_cast<std::uint32_t>(batch.begin)) %
                 period ==
             0;
}

inline bool isWatched(const World& world, const Batch& batch) {
  constexpr std::size_t fewRows = 256;
  return coverage == Coverage::everything ||
         (coverage == Coverage::someVectors && world.store().rows() <= fewRows) ||
         hasTurnToBeWatched(world.tick(), batch);
}

template <class Visitor, class Indices = std::make_index_sequence<wordCount<Sprite>>>
struct ColumnLoop;

template <class Visitor, std::size_t... i>
struct ColumnLoop<Visitor, std::index_sequence<i...>> {
  static void run(const Visitor& visitor, World& world, const Batch& batch) {
    SpriteStore& store = world.store();
    const std::size_t first = store.nextMatch(batch.begin, batch.end, batch.filter);
    if (first == batch.end) return;
    const std::size_t count = batch.end - first;
    const Mask* masks = store.allMatch(first, batch.end, batch.filter)
                            ? nullptr
                            : &store.columns[SpriteStore::mask][first];
    const auto work = [count, filter = batch.filter](auto*... pointers)
                          __attribute__((flatten)) { loop(count, filter, pointers...); };
    if (isWatched(world, batch)) {
      watched(work, &visitor, masks, &store.columns[i][first]...);
    } else {
      vectorised(work, &visitor, masks, &store.columns[i][first]...);
    }
  }

 private:
  template <std::size_t>
  using Column = Word*;

  // clang flattens only one level of calls, so each level asks again. With always_inline here, g++
  // would not flatten `visited` into the loop.
  [[gnu::flatten]] static void loop(std::size_t count, Mask filter, const Visitor* visitor,
                                    const Mask* masks, Column<i>... columns) {
    if (masks == nullptr) {
      for (std::size_t row = 0; row < count; ++row) {
        const Words<Sprite> after = visited(*visitor, {columns[row]...});
        ((columns[row] = after[i]), ...);
      }
      return;
    }
    // A branch would stop vectorising, so every row is visited. One outside the group borrows the
    // first member's fields, so that `visit` never sees what it was not meant to, and keeps
    // its own.
    const Words<Sprite> member{columns[0]...};
    for (std::size_t row = 0; row < count; ++row) {
      const Word keep = -static_cast<Word>((masks[row] & filter) == filter);
      const Words<Sprite> before{pick(keep, columns[row], member[i])...};
      const Words<Sprite> after = visited(*visitor, before);
      (addChange(columns[row], before[i], after[i], keep), ...);
    }
  }

  static Word pick(Word keep, Word ifKept, Word otherwise) {
    return keep != 0 ? ifKept : otherwise;
  }

  [[gnu::flatten]] static Words<Sprite> visited(const Visitor& visitor,
                                                const Words<Sprite>& words) {
    auto sprite = fromWords<Sprite>(words);
    visitor.visit(sprite);
    return toWords(sprite);
  }
};

}  // namespace tickwire::detail
