#include "collision/BoxTree.hpp"

#include <tickwire/sim/detail/Vectorised.hpp>

namespace tickwire {
namespace {

constexpr int curveBits = 14;

/// How far along Hilbert's curve a cell lies. Cells that are near along it are near in the plane.
std::uint32_t alongCurve(std::uint32_t x, std::uint32_t y) {
  std::uint32_t key = 0;
#pragma GCC unroll 14
  for (int bit = curveBits - 1; bit >= 0; --bit) {
    const std::uint32_t isRight = x >> bit & 1, isLow = y >> bit & 1;
    key = key << 2 | isRight << 1 | (isRight ^ isLow);
    const std::uint32_t turn = ((x ^ y) ^ -isRight) & (isLow - 1);
    x ^= turn;
    y ^= turn;
  }
  return key;
}

}  // namespace

BoxTree::Node::Node() {
  left.fill(nothing.min.x.raw());
  right.fill(nothing.max.x.raw());
  top = left;
  bottom = right;
}

void BoxTree::set(std::size_t slot, const Box& box) {
  Node& node = nodes_[slot / width];
  node.left[slot % width] = box.min.x.raw();
  node.top[slot % width] = box.min.y.raw();
  node.right[slot % width] = box.max.x.raw();
  node.bottom[slot % width] = box.max.y.raw();
}

void BoxTree::sortAlongCurve(const Boxes& boxes) {
  order_.resize(boxes.size());
  if (order_.empty()) return;
  const auto sideOf = [&](std::size_t i) {
    return std::max(gap(boxes.left[i], boxes.right[i]), gap(boxes.top[i], boxes.bottom[i]));
  };
  const std::uint32_t usualSide = sample(boxes.size(), sideOf)[4];
  detail::vectorised(
      [&, count = boxes.size()](Pair* order) {
        Word least = Fixed::highest().raw(), most = Fixed::lowest().raw();
        for (std::size_t i = 0; i < count; ++i) {
          least = std::min(least, std::min(boxes.left[i], boxes.top[i]));
          most = std::max(most, std::max(boxes.left[i], boxes.top[i]));
        }
        const int shift =
            std::max(static_cast<int>(std::bit_width(gap(least, most))) - curveBits, 0);
        for (std::size_t i = 0; i < count; ++i) {
          // Large boxes go with their like, as each would stretch a node of small ones.
          const std::uint32_t side = sideOf(i);
          const std::uint32_t rank = std::uint32_t{side >> 3 > usualSide} +
                                     std::uint32_t{side >> 6 > usualSide} +
                                     std::uint32_t{side >> 9 > usualSide};
          const std::uint32_t cell =
              alongCurve(gap(least, boxes.left[i]) >> shift, gap(least, boxes.top[i]) >> shift);
          order[i] = {rank << 2 * curveBits | cell, static_cast<Place>(i)};
        }
      },
      order_.data());
  sorter_.sortBy<&Pair::first>(order_, 2 * curveBits + 2);
}

void BoxTree::build(const Boxes& boxes, const Places& names) {
  sortAlongCurve(boxes);
  // A level of N nodes follows (N - 1) / 7 others. The leaves keep an eighth spare for newcomers.
  std::size_t leaves = 1;
  while (leaves * (width - 1) < names.size()) leaves *= width;
  firstLeaf_ = (leaves - 1) / (width - 1);
  nodes_.assign(firstLeaf_ + names.size() / width + 1, {});
  names_.resize(names.size());
  places_.assign(names.empty() ? 0 : names.back() + 1, nowhere);
  for (Place place = 0; place < names.size(); ++place) {
    names_[place] = names[order_[place].second];
    places_[names_[place]] = place;
    set(firstLeaf_ * width + place, boxes[order_[place].second]);
  }
  for (std::size_t index = nodes_.size() - 1; index > 0; --index) {
    const Node& node = nodes_[index];
    set(index - 1, fromWords<Box>({std::ranges::min(node.left), std::ranges::min(node.top),
                                   std::ranges::max(node.right), std::ranges::max(node.bottom)}));
  }
  isChanged_ = false;
}

bool BoxTree::findFew(const Box& area, const Band& band, Few& few) {
  return detail::vectorised(
      [this, area, band](Few* found) {
        // The slot before the first stands for the root.
        found->slots[0] = nowhere;
        found->count = 1;
        for (bool areLeaves = false; !areLeaves && found->count != 0;) {
          const std::size_t count = std::exchange(found->count, 0);
          if (count > Few::mostNodes) return false;
          visits_ += count;
          // All of a level are tested first, so that none waits for another.
          std::array<Place, Few::mostNodes> indices;
          std::array<std::array<Place, width>, Few::mostNodes> meets;
          for (std::size_t each = 0; each < count; ++each) {
            const Node& node = nodes_[indices[each] = found->slots[each] + 1];
#pragma GCC unroll 1
            for (std::size_t i = 0; i < width; ++i) {
              meets[each][i] =
                  Place{node.left[i] < area.max.x.raw()} & Place{area.min.x.raw() < node.right[i]} &
                  Place{node.top[i] < area.max.y.raw()} & Place{area.min.y.raw() < node.bottom[i]} &
                  Place{band.mayMeet(node.left[i], node.top[i], node.right[i], node.bottom[i])};
            }
          }
          std::size_t end = 0;
          for (std::size_t each = 0; each < count; ++each) {
#pragma GCC unroll 8
            for (std::size_t i = 0; i < width; ++i) {
              found->slots[end] = static_cast<Place>(indices[each] * width + i);
              end += meets[each][i];
            }
          }
          found->count = end;
          areLeaves = indices[0] >= firstLeaf_;
        }
        return true;
      },
      &few);
}

bool BoxTree::put(Place name, const std::optional<Box>& box) {
  if (name >= places_.size()) places_.resize(name + 1, nowhere);
  if (places_[name] == nowhere) {
    if (!box) return true;
    const std::size_t leaf = names_.size() / width;
    if (leaf > firstLeaf_ * (width - 1)) return false;
    nodes_.resize(firstLeaf_ + leaf + 1);
    places_[name] = static_cast<Place>(names_.size());
    names_.push_back(name);
  }
  std::size_t slot = firstLeaf_ * width + places_[name];
  if (boxAt(slot) == box.value_or(nothing)) return true;
  if (!std::exchange(isChanged_, true)) visits_ = 0;
  set(slot, box.value_or(nothing));
  while (box && slot >= width) {
    slot = slot / width - 1;
    set(slot, joined(boxAt(slot), *box));
  }
  return true;
}

}  // namespace tickwire
