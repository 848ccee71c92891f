#pragma once

#include <vector>

#include <tickwire/sim/Visitor.hpp>

#include "collision/Colliders.hpp"

namespace tickwire {

/// Where each row's sprite was before the ForceVisitor. Its step is from there to where it is,
/// whatever moved it.
class Starts {
 public:
  /// Throws unless they were noted in this tick.
  static Starts& of(World& world);
  /// For all the batch's rows.
  static void note(World& world, const Batch& batch);
  /// For just the batch's sprites, which are to take another step.
  void noteAgain(const World& world, const Batch& batch);

  /// One that has jumped since starts where it landed.
  Vec2 at(const detail::SpriteStore& store, std::size_t row) const {
    if (jumps_[row] != store.columns[detail::SpriteStore::jumps][row])
      return positionAt(store, row);
    return {Fixed::fromRaw(xs_[row]), Fixed::fromRaw(ys_[row])};
  }
  /// The first row from this one on whose position has changed, or else one past the last.
  std::size_t nextMoved(const detail::SpriteStore& store, std::size_t row) const;
  /// For the visitor that corrects this step. Throws if another has.
  void claim(std::size_t row);

 private:
  Tick tick_{-1};
  std::vector<Word> xs_, ys_, jumps_;
  std::vector<std::uint8_t> claimed_;
};

}  // namespace tickwire
