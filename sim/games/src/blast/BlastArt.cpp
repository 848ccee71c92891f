#include <tickwire/kit/Kit.hpp>

#include "Blast.hpp"

namespace tickwire::games {
namespace {

using namespace kit;

constexpr Color ink = rgb(0x141822);

/// Shapes with smooth edges, laid over one point of a cell in turn.
struct Dab {
  Vec2 at;
  Color color = Color::clear;

  Dab& fill(Fixed depth, Color paint) {
    if (depth > -0.03) color = over(color, paint, depth * 24 + 0.5);
    return *this;
  }
  Dab& box(Vec2 center, Vec2 reach, Fixed radius, Color paint) {
    const Vec2 from = at - center;
    if (abs(from.x) > reach.x + 0.03 || abs(from.y) > reach.y + 0.03) return *this;
    return fill(depthInBox(from, reach, radius), paint);
  }
  Dab& disc(Vec2 center, Fixed radius, Color paint) {
    return box(center, {radius, radius}, radius, paint);
  }
  /// With a dark line around it.
  Dab& lined(Vec2 center, Vec2 reach, Fixed radius, Color paint) {
    return box(center, reach + Vec2{0.06, 0.06}, radius + 0.06, ink)
        .box(center, reach, radius, paint);
  }
};

void dabBomb(Dab& dab, Vec2 center, Fixed radius) {
  dab.lined(center - Vec2{0, radius}, Vec2{0.24, 0.16} * radius, 0.03, rgb(0x8a97b0))
      .lined(center, {radius, radius}, radius, rgb(0x2b3347))
      .disc(center - Vec2{0.35, 0.35} * radius, radius / 4, rgb(0x9fb0d0));
}

void dabGift(Dab& dab, std::uint32_t kind) {
  constexpr std::array plates{rgb(0x6fc3ff), rgb(0xd8443c), rgb(0x8a5fe0)};
  dab.lined({}, {0.68, 0.68}, 0.24, Color::white)
      .box({}, {0.6, 0.6}, 0.17, plates.at(kind - Blast::moreBombs));
  const Vec2 at = dab.at;
  if (kind == Blast::moreBombs) dabBomb(dab, {0, 0.08}, 0.33);
  if (kind == Blast::moreReach) {
    dab.fill(Fixed{0.74} - sqrt(abs(at.x)) - sqrt(abs(at.y)) + 0.08, rgb(0xffe066))
        .disc({}, 0.12, Color::white);
  }
  if (kind == Blast::moreSpeed) {
    const Fixed slant = at.x + abs(at.y) * 0.7 - 0.13;
    dab.fill(min(Fixed{0.36} - abs(at.y), Fixed{0.1} - abs(abs(slant) - 0.2)), Color::white);
  }
}

void dabCrate(Dab& dab, Color dark, Color wood, Color light) {
  const Vec2 at = dab.at;
  dab.box({}, {0.97, 0.97}, 0.12, rgb(0x2e1c10)).box({0, 0.02}, {0.91, 0.89}, 0.08, dark);
  dab.box({0, -0.1}, {0.91, 0.81}, 0.08, light).box({0, -0.1}, {0.68, 0.58}, 0, dark);
  for (const Fixed y : {Fixed{-0.47}, Fixed{-0.08}, Fixed{0.31}})
    dab.box({0, y}, {0.65, 0.165}, 0, wood);
  const Fixed inside = depthInBox(at + Vec2{0, 0.1}, {0.7, 0.6});
  const Fixed offBrace = abs(at.y + 0.1 + at.x * 0.85);
  dab.fill(min(inside - 0.03, Fixed{0.23} - offBrace), dark)
      .fill(min(inside, Fixed{0.17} - offBrace), light);
}

Color tile(Vec2 at, std::uint32_t kind) {
  Dab dab{at};
  if (kind <= Blast::clover) {
    dab.color = kind == Blast::grass ? rgb(0x2f6248) : rgb(0x2b5a43);
    const Fixed sense = kind == Blast::grass ? 1 : -1;
    for (const Vec2 tuft : {Vec2{-0.5, -0.4}, Vec2{0.35, 0.5}}) {
      dab.box({tuft.x * sense, tuft.y}, {0.03, 0.09}, 0.03, rgb(0x3d7656));
      dab.box({tuft.x * sense + 0.12, tuft.y + 0.03}, {0.03, 0.06}, 0.03, rgb(0x3d7656));
    }
  } else if (kind < Blast::wall) {
    dabGift(dab, kind);
  } else if (kind == Blast::wall) {
    dab.color = rgb(0x1c2230);
    dab.box({}, {0.96, 0.96}, 0.14, rgb(0x3e485c))
        .box({0, -0.16}, {0.96, 0.8}, 0.14, rgb(0x7d8ba6));
    dab.box({0, -0.12}, {0.88, 0.74}, 0.1, rgb(0x66738d));
  } else if (kind == Blast::crate) {
    dabCrate(dab, rgb(0x6b4223), rgb(0xa86f38), rgb(0xcf9650));
  } else if (kind == Blast::embers) {
    dabCrate(dab, rgb(0xe8602c), rgb(0x3a1d14), rgb(0x5c2a18));
  } else {
    dab.box({0, 0.62}, {0.62, 0.24}, 0.24, rgb(0x000000, 80));
  }
  return dab.color;
}

/// It swells and shrinks, and its spark flickers.
Color bomb(Vec2 at, std::uint32_t cell) {
  const Fixed radius = Fixed{0.6} + sin(Fixed{cell} * 90) * 0.04;
  Dab dab{at};
  dab.box({0, -0.68}, {0.05, 0.14}, 0.03, rgb(0xe8d8b0));
  dabBomb(dab, {0, 0.14}, radius);
  const Fixed spark = Fixed{0.13} + Fixed{cell % 2} * 0.05;
  return dab.disc({0, -0.8}, spark, rgb(0xff8a30))
      .disc({0, -0.8}, half(spark), rgb(0xfff2a8))
      .color;
}

/// The rows are the heart, an arm that runs up and down, and a tip that points up.
Color flame(Vec2 at, std::uint32_t cell) {
  constexpr std::array<Fixed, Blast::flameCells> widths{0.55, 0.8, 0.84, 0.76, 0.58, 0.32};
  const std::uint32_t age = cell % Blast::flameCells, row = cell / Blast::flameCells;
  const auto ripple = [&](Fixed along) {
    return cos(along * 360) * (age % 2 == 0 ? Fixed{0.04} : Fixed{-0.04});
  };
  Fixed distance = abs(at.x) + ripple(at.y);
  if (row == 0) distance = min(min(distance, abs(at.y) + ripple(at.x)), length(at) * 0.62);
  if (row == 2 && at.y < 0) distance = length(at) + ripple(at.y);
  const Fixed width = widths.at(age);
  return Dab{at}
      .fill(width - distance, rgb(0xe8482c))
      .fill(width * 0.8 - distance, rgb(0xff9a30))
      .fill(width * 0.55 - distance, rgb(0xffe066))
      .fill(width * 0.26 - distance, rgb(0xfffbe8))
      .color;
}

/// A robot, pale so that it takes a tint. Its rows face up, right and down, each standing and with
/// either foot up. In the last it bursts.
Color bomber(Vec2 at, std::uint32_t cell) {
  const std::uint32_t row = cell / 3, stride = cell % 3;
  Dab dab{at};
  if (row == 3) {
    const Fixed spread = Fixed{0.34} + Fixed{stride} * 0.23,
                size = Fixed{0.26} - Fixed{stride} * 0.085;
    for (int angle = 0; angle < 360; angle += 45)
      dab.lined(direction(angle) * spread, {size, size}, size, Color::white);
    return dab.color;
  }
  const Fixed swing = stride == 0 ? Fixed{} : stride == 1 ? Fixed{0.08} : Fixed{-0.08};
  const bool isSide = row == 1;
  dab.box({0, 0.82}, {0.55, 0.15}, 0.15, rgb(0x000000, 80));
  for (const int side : {-1, 1}) {
    const Vec2 foot = isSide ? Vec2{swing * 3 * side, 0.76}
                             : Vec2{Fixed{0.22} * side, Fixed{0.74} + swing * side};
    dab.lined(foot, {0.15, 0.09}, 0.08, rgb(0x909090));
    if (!isSide)
      dab.lined({Fixed{0.48} * side, Fixed{0.42} - swing * side}, {0.1, 0.1}, 0.1, Color::white);
  }
  dab.lined({0, 0.42}, {0.32, 0.24}, 0.16, rgb(0xc8c8c8));
  if (isSide) dab.lined({-swing * 2, 0.46}, {0.1, 0.1}, 0.1, Color::white);
  dab.lined({isSide ? Fixed{-0.2} : Fixed{}, -0.8}, {0.1, 0.1}, 0.1, Color::white);
  dab.lined({0, -0.2}, {0.56, 0.46}, 0.34, rgb(0xd4d4d4))
      .box({0, -0.26}, {0.54, 0.4}, 0.32, Color::white);
  if (row == 0) return dab.box({0, -0.08}, {0.22, 0.04}, 0.04, rgb(0x909090)).color;
  const Fixed face = isSide ? Fixed{0.24} : Fixed{};
  dab.box({face, -0.16}, {Fixed{0.42} - half(face), 0.23}, 0.18, ink);
  dab.box({face + 0.16 - half(face) / 2, -0.16}, {0.06, 0.12}, 0.06, Color::white);
  if (!isSide) dab.box({-0.16, -0.16}, {0.06, 0.12}, 0.06, Color::white);
  return dab.color;
}

}  // namespace

void addBlastArt(GameEngine& engine) {
  static const std::array textures{paint("tiles", 48, 48, {Blast::shadow + 1, 1}, tile),
                                   paint("bomb", 48, 48, {4, 1}, bomb),
                                   paint("flame", 48, 48, {Blast::flameCells, 3}, flame),
                                   paint("bomber", 54, 54, {3, 4}, bomber)};
  static const std::array sounds{tone("drop", 220, 110, 70), noise("boom", 800, 550),
                                 tone("gift", 600, 1500, 150), tone("out", 700, 80, 450)};
  for (const Texture& texture : textures) engine.addTexture(texture);
  for (const Clip& sound : sounds) engine.addSound(sound);
}

}  // namespace tickwire::games
