#pragma once

#include <functional>

#include <tickwire/sim/Assets.hpp>

namespace tickwire::kit {

/// The color at a point of a cell, from {-1, -1} at its top left to {1, 1}.
using Brush = std::function<Color(Vec2 point, std::uint32_t cell)>;

/// A sheet whose cells are `width` by `height` pixels.
///
///     paint("dot", 32, 32, {}, [](Vec2 at, std::uint32_t) {
///       return rgb(0xffffff, alphaOf((Fixed{1} - length(at)) * 16));
///     });
Texture paint(std::string name, int width, int height, Sheet sheet, const Brush& brush);

/// From none at 0 or less, to full at 1 or more.
std::uint8_t alphaOf(Fixed share);

constexpr Color faded(Color color, std::uint8_t alpha) {
  return rgb(static_cast<std::uint32_t>(color) >> 8, alpha);
}

/// `top` laid over `bottom`, as far as `share` and its own alpha say.
Color over(Color bottom, Color top, Fixed share = 1);

/// How deep a point lies in a box around {0, 0} with round corners. Outside, it is below zero.
Fixed depthInBox(Vec2 point, Vec2 reach, Fixed radius = 0);

}  // namespace tickwire::kit
