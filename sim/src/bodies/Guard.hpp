#pragma once

#include "bodies/BodyScene.hpp"

namespace tickwire {

/// Makes sure of what the impulses only come near, as when a heavy body bears on a light one. A
/// body that a solid holds, by itself or through others, gives no way at all. Afterward no move
/// passes a barrier by more than its slack, but that of a crushed body.
class Guard {
 public:
  /// If `keepsLeashes`, every move also stays within its body's leash.
  void run(BodyScene& scene, bool keepsLeashes);

 private:
  struct Hold {
    /// The way that it was last pushed by what cannot give way, and the node of that solid.
    Heading backing{};
    std::uint32_t backer = 0;
    /// The last resort: at 1 it moves with that solid, and at 2 not at all.
    int halts = 0;
  };

  template <class Correct>
  bool correctAll(bool isBackward, Correct correct);
  void push(Barrier& barrier, Distance excess);
  bool halt(Barrier& barrier);
  void leash(std::uint32_t node);

  BodyScene* scene_ = nullptr;
  bool keepsLeashes_ = false;
  std::vector<Hold> holds_;
};

}  // namespace tickwire
