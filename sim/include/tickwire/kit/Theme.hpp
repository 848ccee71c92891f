#pragma once

#include <tickwire/sim/Game.hpp>

// The look that the stock games share.
namespace tickwire::kit {

inline constexpr Color backdrop = rgb(0x10141c);
inline constexpr Color panel = rgb(0x252d3d);
inline constexpr Color dim = rgb(0x8a97b0);
inline constexpr PerSeat<Color, 4> seatColors{
    {rgb(0x5cc8ff), rgb(0xffb454), rgb(0x7ee787), rgb(0xff7b9c)}};

inline constexpr SpriteGraphicsComponent drawn;
inline constexpr SimplePhysicsComponent moving;

inline Sprite label(Vec2 position, Vec2 size, Color color, TextId text = {}) {
  return {.position = position, .size = size, .look = {Shape::text, color, {}, text}};
}

}  // namespace tickwire::kit
