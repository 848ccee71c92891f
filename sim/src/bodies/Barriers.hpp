#pragma once

#include "bodies/BodyScene.hpp"

namespace tickwire {

std::optional<MaterialComponent> materialOf(const World& world, SpriteId id);

/// Finds the lines that bodies must stay behind.
class BarrierFinder {
 public:
  /// Adds the one between two bodies.
  static void between(BodyScene& scene, const Colliders& colliders, const Mass& a, const Mass& b);

  /// Adds those between a body and the solids near it, whose pieces in `cover` count as one solid.
  /// A walker's pace then follows them.
  void amongSolids(BodyScene& scene, const World& world, const Colliders& colliders,
                   const Mass& body, const Box& cover, std::span<const Party* const> solids);

 private:
  struct Piece {
    Figure figure;
    const Party* solid;
    Parting parting{};
    bool holds = false;
    /// When it is met, of Passage::wholeWay.
    Distance time = 0;
  };
  class Search;

  std::vector<Piece> pieces_;
};

}  // namespace tickwire
