#pragma once

#include <limits>
#include <optional>

#include "collision/Boxes.hpp"
#include "collision/Measures.hpp"

namespace tickwire {

/// Named boxes in a tree whose nodes each bound eight others. Neighbours share a node, so a search
/// costs the logarithm of their count, however they are spread.
class BoxTree {
 public:
  void build(const Boxes& boxes, const Places& names);
  /// Adds, moves or, with no box, removes one. Nodes only grow meanwhile, so searches slow down.
  /// False if there is no room for it.
  bool put(Place name, const std::optional<Box>& box);
  /// Whether searches since a change have cost more than building anew would.
  bool isWorn() const { return isChanged_ && visits_ > 8 * names_.size(); }
  bool isChanged() const { return isChanged_; }

  /// Calls `take(name, box)` until it gives true, for the boxes that overlap `area`, which it may
  /// make smaller meanwhile.
  template <class Take>
  bool any(const Box& area, Take& take, std::size_t node = 0) {
    for (unsigned lanes = visit(node, area); lanes != 0; lanes &= lanes - 1) {
      const std::size_t slot = node * width + static_cast<std::size_t>(std::countr_zero(lanes));
      if (node >= firstLeaf_ ? take(nameAt(slot), boxAt(slot)) : any(area, take, slot + 1))
        return true;
    }
    return false;
  }

  /// The same, but it goes first where `rank(box)` is least, and not where that is negative.
  template <class Take, class Rank>
  bool anyByRank(const Box& area, Take& take, const Rank& rank, std::size_t node = 0) {
    std::array<Distance, width> order;
    std::size_t count = 0;
    for (unsigned lanes = visit(node, area); lanes != 0; lanes &= lanes - 1) {
      const int lane = std::countr_zero(lanes);
      const Distance key = rank(boxAt(node * width + static_cast<std::size_t>(lane))) * 8 + lane;
      if (key < 0) continue;
      std::size_t at = count++;
      for (; at > 0 && order[at - 1] > key; --at) order[at] = order[at - 1];
      order[at] = key;
    }
    for (std::size_t i = 0; i < count; ++i) {
      const std::size_t slot = node * width + static_cast<std::size_t>(order[i]) % width;
      if (!boxAt(slot).overlaps(area)) continue;
      if (node >= firstLeaf_ ? take(nameAt(slot), boxAt(slot))
                             : anyByRank(area, take, rank, slot + 1))
        return true;
    }
    return false;
  }

 private:
  static constexpr std::size_t width = 8;
  static constexpr Place nowhere = std::numeric_limits<Place>::max();
  /// It overlaps nothing, and adds nothing to a box that it is joined to.
  static constexpr Box nothing{{Fixed::highest(), Fixed::highest()},
                               {Fixed::lowest(), Fixed::lowest()}};

  /// A slot is a lane of a node, counted through all nodes. Slot N bounds node N + 1.
  struct Node {
    Node();
    std::array<Word, width> left, top, right, bottom;
  };

  /// A bit for each lane that overlaps the area.
  unsigned visit(std::size_t index, const Box& area) {
    static constexpr std::array<unsigned, width> laneBits{1, 2, 4, 8, 16, 32, 64, 128};
    const auto ifLess = [](Word a, Word b) { return a < b ? ~0U : 0U; };
    const Node& node = nodes_[index];
    unsigned lanes = 0;
#pragma GCC unroll 1
    for (std::size_t i = 0; i < width; ++i) {
      lanes |= laneBits[i] & ifLess(node.left[i], area.max.x.raw()) &
               ifLess(area.min.x.raw(), node.right[i]) & ifLess(node.top[i], area.max.y.raw()) &
               ifLess(area.min.y.raw(), node.bottom[i]);
    }
    ++visits_;
    return lanes;
  }
  Box boxAt(std::size_t slot) const {
    const Node& node = nodes_[slot / width];
    const std::size_t i = slot % width;
    return fromWords<Box>({node.left[i], node.top[i], node.right[i], node.bottom[i]});
  }
  Place nameAt(std::size_t slot) const { return names_[slot - firstLeaf_ * width]; }
  void set(std::size_t slot, const Box& box);
  void sortAlongCurve(const Boxes& boxes);

  std::vector<Node> nodes_;
  std::size_t firstLeaf_ = 0;
  /// By the leaves' slots; and by name, the place in that list.
  Places names_, places_;
  bool isChanged_ = false;
  std::size_t visits_ = 0;

  /// A key and a box.
  std::vector<Pair> order_;
  PairSorter sorter_;
};

}  // namespace tickwire
