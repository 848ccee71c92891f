#pragma once

#include <tickwire/sim/Game.hpp>

namespace tickwire::test {

/// Moving sprites in a world so large that about 500 are in the spectators' sight.
inline Game sparseWorld(int sprites) {
  const auto setup = [sprites](GameEngine& engine) {
    const Fixed side = sqrt(Wide{sprites / 100, 120}) * 32;
    const Box bounds{{}, {side, side}};
    Random& random = engine.world().random();
    for (int left = sprites; left > 0; --left) {
      engine.addSprite({.position = random.within(bounds),
                        .velocity = direction(random.between(0, 360)) * 4,
                        .size = {4, 4}},
                       SimplePhysicsComponent{}, SpriteGraphicsComponent{});
    }
    engine.addSprite({.position = bounds.center()}, CameraComponent{});
    engine.addVisitor(ForceVisitor{});
    engine.addVisitor(BounceBoundsVisitor{bounds});
    engine.addVisitor(SimpleDrawingVisitor{});
  };
  return {.name = "sparse", .setup = setup};
}

}  // namespace tickwire::test
