#pragma once

#include <tickwire/sim/Assets.hpp>

namespace tickwire::kit {

/// A square wave that slides between two pitches, in hertz, as it fades.
Clip tone(std::string name, int fromPitch, int toPitch, int milliseconds);

/// Noise that fades. The lower the pitch, the deeper its rumble.
Clip noise(std::string name, int pitch, int milliseconds);

}  // namespace tickwire::kit
