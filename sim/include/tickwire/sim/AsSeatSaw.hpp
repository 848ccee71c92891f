#pragma once

#include <vector>

#include <tickwire/sim/World.hpp>

namespace tickwire {

/// While it lives, the sprites whose past is kept (GameEngine::keepPast) stand where a seat saw
/// them as it made this tick's input. The seat's own stay where they are.
///
///     const AsSeatSaw past{world, shooter};
///     const auto hit = RayCastCollisionVisitor::castRay(world, muzzle, way, only<Solid>);
///
/// A sprite that has jumped or been spawned since then stands where it did so.
class AsSeatSaw {
 public:
  AsSeatSaw(World& world, Seat seat);
  AsSeatSaw(const AsSeatSaw&) = delete;
  AsSeatSaw& operator=(const AsSeatSaw&) = delete;
  /// What was added to their positions, velocities or sizes meanwhile is kept.
  ~AsSeatSaw();

 private:
  /// From the present to the past.
  struct Shift {
    SpriteId id;
    std::uint32_t jumps;
    Vec2 position;
    Vec2 velocity;
    Vec2 size;
  };

  World& world_;
  std::vector<Shift> shifts_;
};

}  // namespace tickwire
