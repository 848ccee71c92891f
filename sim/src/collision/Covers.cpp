#include "collision/Covers.hpp"

#include <tickwire/sim/detail/Vectorised.hpp>

namespace tickwire {

void Covers::start(std::size_t most) {
  broadPhase_.resize(most);
  ids_.resize(most);
  size_ = movers_ = 0;
  scenery_.reset();
}

void Covers::addTargets(const detail::SpriteStore& store, const Colliders& colliders,
                        detail::Mask filter) {
  const std::size_t rows = store.rows();
  std::size_t end = movers_;
  for (std::size_t row = 0; (row = store.nextMatch(row, rows, filter)) < rows; ++row)
    ids_[end++] = store.idAt(row);
  size_ = end;
  std::fill_n(broadPhase_.roles.data() + movers_, end - movers_, Role::second);

  Boxes& boxes = broadPhase_.boxes;
  detail::vectorised(
      [&store, begin = std::size_t{movers_}, end, ids = ids_.data()](Word* left, Word* top,
                                                                     Word* right, Word* bottom) {
        for (std::size_t place = begin; place < end; ++place) {
          const Box box = ownBoxAt(store, ids[place].index);
          left[place] = box.min.x.raw();
          top[place] = box.min.y.raw();
          right[place] = box.max.x.raw();
          bottom[place] = box.max.y.raw();
        }
      },
      boxes.left.data(), boxes.top.data(), boxes.right.data(), boxes.bottom.data());
  for (std::size_t place = movers_; colliders.givenBits() != 0 && place < end; ++place)
    boxes.set(place, colliders.boxAt(ids_[place].index));
}

void Covers::growMovers(Distance x, Distance y) {
  Boxes& boxes = broadPhase_.boxes;
  for (Place mover = 0; mover < movers_; ++mover) boxes.set(mover, grown(boxes[mover], x, y));
}

void Covers::forEachMover(const std::function<void(const Near&)>& visit) {
  Place next = 0;
  near_.clear();
  const auto visitUpTo = [&](Place end) {
    for (; next < end; ++next) {
      visit({*this, next, near_});
      near_.clear();
    }
  };
  const auto gather = [&](std::span<const Pair> pairs) {
    for (const auto [mover, target] : pairs) {
      visitUpTo(mover);
      if (ids_[target] != ids_[mover]) near_.push_back(target);
    }
  };
  broadPhase_.resize(size_);
  broadPhase_.findPairs(std::cref(gather));
  visitUpTo(movers_);
}

const Places& Covers::scenery() {
  if (scenery_) return *scenery_;
  scenery_.emplace();
  const auto movers = std::span{ids_}.first(movers_);
  for (Place target = movers_; target < size_; ++target) {
    if (!std::ranges::binary_search(movers, ids_[target])) scenery_->push_back(target);
  }
  return *scenery_;
}

}  // namespace tickwire
