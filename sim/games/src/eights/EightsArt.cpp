// A shape is a function that tells how deep a point lies in it, which gives smooth edges.

#include "EightsArt.hpp"

#include <tickwire/kit/Paint.hpp>
#include <tickwire/kit/Synth.hpp>

namespace tickwire::games::crazy {
namespace {

using kit::over;

constexpr Color paper = rgb(0xfcfaf4);

/// How much of a pixel is covered at this depth, in the table's units.
Fixed cover(Fixed depth) { return clamp(depth * 1.5 + 0.5, 0, 1); }

Fixed inDisc(Vec2 at, Vec2 center, Fixed radius) { return radius - length(at - center); }

// These fill about {-1, -1} to {1, 1}, and are given only the right half.

Fixed inHeart(Vec2 at) {
  const Fixed side = (Fixed{0.95} - at.y) * 0.655 - at.x * 0.755;
  const Fixed point = min(side, at.y + Fixed{0.45} - at.x * 0.45);
  return max(inDisc(at, {0.45, -0.38}, 0.53), point);
}

Fixed inStem(Vec2 at) {
  return min(Fixed{0.07} + at.y * at.y * at.y * 0.3 - at.x, min(at.y, Fixed{1} - at.y));
}

Fixed inSuit(Suit suit, Vec2 at) {
  switch (suit) {
    case Suit::spades:
      return max(inHeart(Vec2{at.x, -at.y - 0.17} * 1.12), inStem(at));
    case Suit::hearts:
      return inHeart(at);
    case Suit::clubs:
      return max(max(inDisc(at, {0, -0.53}, 0.45), inDisc(at, {0.5, 0.18}, 0.45)),
                 max(inDisc(at, {}, 0.25), inStem(at)));
    case Suit::diamonds:
      break;
  }
  return (Fixed{1} - abs(at.y) - at.x * 1.28) * 0.62;
}

Color withPip(Color ground, Suit suit, Vec2 fromCenter, Fixed reach) {
  const Vec2 at = Vec2{abs(fromCenter.x), fromCenter.y} / reach;
  if (max(at.x, abs(at.y)) > 1.2) return ground;
  return over(ground, inkOf(suit), cover(inSuit(suit, at) * reach));
}

/// A hand shows only the left or the top of a card, so both have a pip.
Color face(Vec2 at, Suit suit) {
  const Color left = withPip(paper, suit, at - rankOffset - Vec2{0, 25}, 9);
  const Color top = withPip(left, suit, at - Vec2{-rankOffset.x, rankOffset.y}, 9);
  return withPip(top, suit, at - Vec2{5, 23}, 25);
}

/// A lattice, and an 8 on a medallion.
Color back(Vec2 at) {
  constexpr Color navy = rgb(0x27407e);
  constexpr Color trim = rgb(0xf0d48a);
  const auto inThread = [](Fixed across) {
    return Fixed{0.9} - abs(across - (across / 12).round() * 12);
  };
  const auto inRing = [&](Fixed y, Fixed radius, Fixed width) {
    return width - abs(inDisc(at, {0, y}, radius));
  };
  Color cloth = over(navy, rgb(0x5878c0), cover(max(inThread(at.x + at.y), inThread(at.x - at.y))));
  cloth = over(cloth, navy, cover(inDisc(at, {}, 23)));
  cloth = over(cloth, trim,
               cover(max(inRing(0, 23, 1), max(inRing(-7, 6, 1.6), inRing(6.5, 7.5, 1.6)))));
  return over(paper, cloth, cover(kit::depthInBox(at, half(cardSize) - Vec2{6, 6}, 4)));
}

/// Gives a shape a dark edge, which parts it from what lies beneath.
Color edged(Color inside, Fixed depth) {
  return kit::faded(over(rgb(0x4a5258), inside, cover(depth - 1.2)),
                    kit::alphaOf(cover(depth - 0.4)));
}

Color card(Vec2 point, std::uint32_t cell) {
  const Vec2 at{point.x * half(cardSize.x), point.y * half(cardSize.y)};
  return edged(cell == backCell ? back(at) : face(at, suits.at(cell)),
               kit::depthInBox(at, half(cardSize), 8));
}

Color chip(Vec2 point, std::uint32_t cell) {
  const Vec2 at = point * 32;
  return edged(withPip(paper, suits.at(cell), at, 18), inDisc(at, {}, 32));
}

/// As under a lamp.
Color felt(Vec2 point, std::uint32_t /*cell*/) {
  return over(rgb(0x24845a), rgb(0x0c3527), half(point.x * point.x + point.y * point.y));
}

}  // namespace

void addArt(GameEngine& engine) {
  using kit::noise, kit::paint, kit::tone;
  static const std::array textures{paint("cards", 126, 177, {backCell + 1, 1}, card),
                                   paint("chips", 96, 96, {suits.size(), 1}, chip),
                                   paint("felt", 48, 48, {}, felt)};
  static const std::array sounds{noise("play", 2500, 70),    noise("draw", 6000, 90),
                                 tone("turn", 660, 880, 70), tone("hurry", 990, 990, 40),
                                 tone("no", 160, 120, 90),   tone("chat", 1200, 1400, 30),
                                 tone("win", 440, 1320, 400)};
  for (const Texture& texture : textures) engine.addTexture(texture);
  for (const Clip& sound : sounds) engine.addSound(sound);
}

}  // namespace tickwire::games::crazy
