#pragma once

#include <optional>
#include <span>

#include <tickwire/sim/Frame.hpp>

#include "picture/Viewport.hpp"

namespace tickwire::viewer {

/// The mouse, or a finger, as pressable sprites feel it.
struct Pointing {
  std::optional<Vec2i> pixel{};
  bool isDown = false;
  /// Those whose pointer it is.
  Audience seats = Audience::nobody;
  bool operator==(const Pointing&) const = default;
};

/// Makes the pressable item under the pointer answer it. `items` are back to front.
void answerPointer(std::span<DrawItem> items, const Pointing& pointing, const Viewport& world,
                   const Viewport& screen);

}  // namespace tickwire::viewer
