#pragma once

#include <functional>
#include <memory>
#include <span>

#include <tickwire/sim/Ids.hpp>

#include "collision/Boxes.hpp"

namespace tickwire {

/// Where in a pair a box may stand.
enum class Role : Word { none, first, second, either };

/// Finds the overlapping pairs among some boxes. It remembers the last call, and where few boxes
/// have changed since, searches only around those. The result is the same either way.
class BroadPhase {
 public:
  using Report = std::function<void(std::span<const Pair>)>;

  BroadPhase();
  ~BroadPhase();

  /// By place.
  Boxes boxes;
  std::vector<Role> roles;

  void resize(std::size_t count) {
    boxes.resize(count);
    roles.resize(count);
  }

  /// Reports every pair, in order, in runs of at most about `runLimit`, which bounds the memory. If
  /// either of two could be first, the earlier is.
  void findPairs(const Report& report, std::size_t runLimit = std::size_t{1} << 22);

 private:
  class Search;
  /// Made only once there are more than a few boxes.
  std::unique_ptr<Search> search_;
};

/// A broad phase over all that some sprites cover in a tick. A sprite may be added in both roles.
class Covers {
 public:
  /// Forgets all, and makes room for so many.
  void start(std::size_t most) {
    broadPhase_.resize(most);
    ids_.resize(most);
    size_ = 0;
  }
  void add(SpriteId id, const Box& cover, Role role) {
    broadPhase_.boxes.set(size_, cover);
    broadPhase_.roles[size_] = role;
    ids_[size_++] = id;
  }
  std::size_t size() const { return size_; }
  SpriteId operator[](std::size_t place) const { return ids_[place]; }

  void findPairs(const BroadPhase::Report& report) {
    broadPhase_.resize(size_);
    broadPhase_.findPairs(report);
  }

 private:
  BroadPhase broadPhase_;
  std::vector<SpriteId> ids_;
  std::size_t size_ = 0;
};

}  // namespace tickwire
