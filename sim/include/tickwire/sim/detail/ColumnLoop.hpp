#pragma once

#include <utility>

#include <tickwire/sim/Visitor.hpp>
#include <tickwire/sim/detail/Vectorised.hpp>

// Turns `visit(Sprite&)` into a loop over columns that compilers vectorise. Each sprite is copied
// to locals and back; once all is inlined, the fields that a visitor leaves alone cost nothing.
namespace tickwire::detail {

template <std::size_t>
using ColumnPointer = Word* __restrict;

template <class Visitor, class Indices = std::make_index_sequence<wordCount<Sprite>>>
struct ColumnLoop;

template <class Visitor, std::size_t... i>
struct ColumnLoop<Visitor, std::index_sequence<i...>> {
  static void run(const Visitor& visitor, SpriteStore& store, const Batch& batch) {
    const std::size_t first = store.nextMatch(batch.begin, batch.end, batch.filter);
    if (first == batch.end) return;
    const Mask* masks =
        store.allMatch(batch.filter) ? nullptr : &store.columns[SpriteStore::mask][first];
    (useAvx2() ? avx2 : baseline)(visitor, batch.end - first, masks, batch.filter,
                                  &store.columns[i][first]...);
  }

 private:
  TICKWIRE_FLAT_LOOP TICKWIRE_AVX2 static void avx2(const Visitor& __restrict visitor,
                                                    std::size_t count, const Mask* __restrict masks,
                                                    Mask filter, ColumnPointer<i>... columns) {
    loop(visitor, count, masks, filter, columns...);
  }

  TICKWIRE_FLAT_LOOP static void baseline(const Visitor& __restrict visitor, std::size_t count,
                                          const Mask* __restrict masks, Mask filter,
                                          ColumnPointer<i>... columns) {
    loop(visitor, count, masks, filter, columns...);
  }

  static void loop(const Visitor& visitor, std::size_t count, const Mask* masks, Mask filter,
                   ColumnPointer<i>... columns) {
    if (masks == nullptr) {
      for (std::size_t row = 0; row < count; ++row) {
        const Words<Sprite> after = visited(visitor, {columns[row]...});
        ((columns[row] = after[i]), ...);
      }
      return;
    }
    // A branch would stop vectorising, so every row is visited. One outside the group borrows the
    // first member's fields, so that `visit` never sees what it was not meant to, and is not
    // written.
    const Words<Sprite> member{columns[0]...};
    for (std::size_t row = 0; row < count; ++row) {
      const Word keep = -static_cast<Word>((masks[row] & filter) == filter);
      const Words<Sprite> before{(member[i] ^ ((columns[row] ^ member[i]) & keep))...};
      const Words<Sprite> after = visited(visitor, before);
      ((columns[row] ^= (before[i] ^ after[i]) & keep), ...);
    }
  }

  static Words<Sprite> visited(const Visitor& visitor, const Words<Sprite>& words) {
    auto sprite = fromWords<Sprite>(words);
    visitor.visit(sprite);
    return toWords(sprite);
  }
};

}  // namespace tickwire::detail
