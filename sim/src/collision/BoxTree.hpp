#pragma once

#include <cmath>
#include <limits>
#include <optional>

#include "collision/Boxes.hpp"
#include "collision/Measures.hpp"

namespace tickwire {

/// The band that a box sweeps, endless both ways. Its test uses floats with a margin far beyond
/// their rounding, so it only ever keeps too much, and no result depends on it.
class Band {
 public:
  /// Of all the plane.
  Band() = default;
  Band(const Box& box, Vec2 way)
      : x_(floatOf(way.x)),
        y_(floatOf(way.y)),
        middle_(x_ * (floatOf(box.min.y) + floatOf(box.max.y)) -
                y_ * (floatOf(box.min.x) + floatOf(box.max.x))),
        width_(reachOf(floatOf(box.max.x) - floatOf(box.min.x) + margin,
                       floatOf(box.max.y) - floatOf(box.min.y) + margin)) {}

  bool mayMeet(Word left, Word top, Word right, Word bottom) const {
    const auto x0 = static_cast<float>(left), x1 = static_cast<float>(right);
    const auto y0 = static_cast<float>(top), y1 = static_cast<float>(bottom);
    return std::abs(x_ * (y0 + y1) - y_ * (x0 + x1) - middle_) <=
           reachOf(x1 - x0, y1 - y0) + width_;
  }

 private:
  static constexpr float margin = Fixed::rawOne / 2.0F;

  static float floatOf(Fixed value) { return static_cast<float>(value.raw()); }
  float reachOf(float width, float height) const {
    return std::abs(x_) * height + std::abs(y_) * width;
  }

  float x_ = 0, y_ = 0, middle_ = 0, width_ = 0;
};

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

  /// The few boxes that a small search finds.
  struct Few {
    static constexpr std::size_t mostNodes = 12;
    std::array<Place, mostNodes * 8> slots;
    std::size_t count;
  };
  /// Finds those that overlap `area` and may meet the band, level by level, with no branch to
  /// mispredict. False if too many nodes of a level would have to be searched.
  bool findFew(const Box& area, const Band& band, Few& few);
  Box boxAt(std::size_t slot) const {
    const Node& node = nodes_[slot / width];
    const std::size_t i = slot % width;
    return fromWords<Box>({node.left[i], node.top[i], node.right[i], node.bottom[i]});
  }
  Place nameAt(std::size_t slot) const { return names_[slot - firstLeaf_ * width]; }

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
  struct alignas(64) Node {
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
