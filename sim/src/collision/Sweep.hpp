#pragma once

#include "collision/Bands.hpp"
#include "collision/Sieve.hpp"

namespace tickwire {

/// Finds overlapping pairs, in no order. Boxes are dealt into horizontal bands and sorted roughly
/// by their left edges, and each is tested against those that follow it in its band.
///
/// Places ascend. Both calls add to `pairs`, and give up soon after it has more than `limit`.
class Sweep {
 public:
  /// The lower place comes first.
  void among(const Boxes& boxes, const Places& places, std::vector<Pair>& pairs, std::size_t limit);
  void between(const Boxes& boxes, const Places& allFirsts, const Places& allSeconds,
               std::vector<Pair>& pairs, std::size_t limit);

 private:
  Boxes pickedFirsts_, pickedSeconds_;
  Dealt firsts_, seconds_;
  Sieve sieve_;
};

}  // namespace tickwire
