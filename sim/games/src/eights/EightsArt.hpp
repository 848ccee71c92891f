#pragma once

#include "Eights.hpp"

namespace tickwire::games::crazy {

inline constexpr Vec2 cardSize{84, 118};
/// From the middle of a face, which leaves room there for the rank.
inline constexpr Vec2 rankOffset{-24, -40};
/// The sheets "cards" and "chips" have a cell for each suit, and "cards" then has this one.
inline constexpr std::uint32_t backCell = suits.size();

constexpr Color inkOf(Suit suit) {
  return suit == Suit::hearts || suit == Suit::diamonds ? rgb(0xd0303c) : rgb(0x1d2230);
}

/// Adds the textures "cards", "chips" and "felt", and the sounds.
void addArt(GameEngine& engine);

}  // namespace tickwire::games::crazy
