#pragma once

#include <tickwire/sim/SpriteQuery.hpp>

#include "collision/BoxTree.hpp"
#include "collision/Colliders.hpp"

namespace tickwire {

/// The sprites of one query. The first few queries after a visitor has moved many scan all rows, as
/// that costs less than a tree. Later ones search a tree, and so get the sprites in another order:
/// no result may depend on that.
class NearbySprites {
 public:
  explicit NearbySprites(const SpriteQuery& query);

  const Colliders& colliders() const { return colliders_; }

  /// Calls `take(SpriteId, Body)` until it gives true, for those whose boxes overlap `area`.
  template <class Take>
  bool any(const Box& area, Take take) const {
    auto takeRow = takerOf(take);
    BoxTree::Few few;
    if (tree_ == nullptr) return scan(area, takeRow);
    return tree_->findFew(area, {}, few) ? anyOf(few, takeRow) : tree_->any(area, takeRow);
  }
  /// For a `take` that makes `area` smaller as it goes. Boxes of a lower `rank` tend to come first,
  /// and those of a negative one may be left out. With a band, so may those outside it.
  template <class Rank, class Take>
  bool any(const Box& area, const std::optional<Band>& band, Rank rank, Take take) const {
    auto takeRow = takerOf(take);
    BoxTree::Few few;
    if (tree_ == nullptr) return scan(area, takeRow);
    return band && tree_->findFew(area, *band, few) ? anyOf(few, takeRow)
                                                    : tree_->anyByRank(area, takeRow, rank);
  }

 private:
  auto takerOf(auto& take) const {
    return [this, &take](Place row, const Box& box) {
      const SpriteId id = store_.idAt(row);
      return id != query_.except_ && (!query_.viewers_ || isSeen(id)) &&
             take(id, colliders_.bodyAt(row, box));
    };
  }

  bool anyOf(const BoxTree::Few& few, auto& take) const {
    return std::ranges::any_of(std::span{few.slots}.first(few.count), [&](Place slot) {
      return take(tree_->nameAt(slot), tree_->boxAt(slot));
    });
  }

  bool scan(const Box& area, auto& take) const {
    std::array<Word, 128> near;
    const std::size_t end = store_.rows();
    for (std::size_t begin = 0; (begin = store_.nextMatch(begin, end, query_.filter_)) < end;) {
      const std::span<Word> block = std::span{near}.first(std::min(near.size(), end - begin));
      const std::size_t count = mark(begin, area, block) ? block.size() : 0;
      const auto isMarked = [](Word word) { return word != 0; };
      for (std::size_t i = 0; (i = findWord(block.first(count), i, isMarked)) < count; ++i) {
        const Box box = colliders_.boxAt(begin + i);
        if (box.overlaps(area) && take(static_cast<Place>(begin + i), box)) return true;
      }
      begin += block.size();
    }
    return false;
  }
  /// Marks the rows from `begin` on that match and may overlap `area`. True if any do.
  bool mark(std::size_t begin, const Box& area, std::span<Word> marks) const;
  bool isSeen(SpriteId id) const;

  const SpriteQuery& query_;
  const detail::SpriteStore& store_;
  Colliders colliders_;
  BoxTree* tree_;
};

}  // namespace tickwire
