#pragma once

#include <tickwire/sim/Input.hpp>

// A game, the wire and a recording must all round a stick's tilt alike.
namespace tickwire::detail {

/// The nearest step, from -stickSteps to stickSteps.
inline int stickStepOf(Fixed tilt) { return (clamp(tilt, -1, 1) * stickSteps).round(); }
inline Fixed tiltOfStep(int step) { return Fixed{step} / stickSteps; }

inline Vec2 onStickSteps(Vec2 way) {
  return {tiltOfStep(stickStepOf(way.x)), tiltOfStep(stickStepOf(way.y))};
}

}  // namespace tickwire::detail
