#include "TanksArt.hpp"

#include <tickwire/kit/Kit.hpp>

#include "Tanks.hpp"

namespace tickwire::games {
namespace {

using namespace kit;

/// Square cells, in one row.
Texture strip(std::string name, int side, std::uint32_t cells, const Brush& brush) {
  return paint(std::move(name), side, side, {cells, 1}, brush);
}

bool within(Vec2 point, Fixed halfWidth, Fixed halfHeight) {
  return abs(point.x) < halfWidth && abs(point.y) < halfHeight;
}

/// Pale, so that it takes a tint. Being clear changes no hue, so smoothing leaves no dark fringe.
Color gray(std::uint32_t level, bool shown = true) {
  return rgb(level * 0x010101, shown ? 0xff : 0);
}

/// Ground, a start, a pickup's pad, and a wall.
Color tile(Vec2 at, std::uint32_t kind) {
  if (kind == 3) {
    if (within(at, 0.8, 0.8)) return rgb(0x5a6780);
    return at.x + at.y < 0 ? rgb(0x76849f) : rgb(0x3e485c);
  }
  if (kind == 2 && abs(length(at) - 0.7) < 0.05) return rgb(0x3a4a48);
  return within(at, 0.96, 0.96) ? rgb(0x222c2b) : rgb(0x283332);
}

/// The tracks' links shift from cell to cell.
Color hull(Vec2 at, std::uint32_t cell) {
  if (abs(at.x) > 0.56)
    return gray(((at.y * 8 + 8).floor() + static_cast<int>(cell)) % 3 == 0 ? 0x40 : 0x78,
                within(at, 0.92, 0.94));
  return gray(within(at, 0.44, 0.72) && at.y > -0.55 ? 0xc8 : 0xa4, abs(at.y) < 0.82);
}

/// The dome is in the lower half, and the barrel reaches to the top.
Color turret(Vec2 at, std::uint32_t /*cell*/) {
  const Fixed fromMount = length(at - Vec2{0, 0.5});
  if (fromMount < 0.48) return gray(fromMount < 0.38 && fromMount > 0.12 ? 0xff : 0x70);
  return gray(abs(at.x) < 0.07 ? 0xff : 0x80, abs(at.x) < 0.14 && at.y < 0.5);
}

Color burst(Vec2 at, std::uint32_t cell) {
  constexpr std::array<std::uint32_t, Tanks::blastCells> hues{
      0xffffff, 0xfff2a8, 0xffd060, 0xffa040, 0xf07030, 0xb85030, 0x70483c, 0x484444};
  const Fixed age = Fixed{cell + 1} / static_cast<int>(hues.size());
  const Fixed edge = sqrt(age) * (sin(angleOf(at) * 7 + age * 90) * 0.08 + 0.9);
  const Fixed depth = edge - length(at);
  return rgb(hues.at(cell), alphaOf(min(depth * 8, (Fixed{1.3} - age - depth * age) * 1.5)));
}

/// A cross that repairs, and chevrons for rapid fire.
Color pickup(Vec2 at, std::uint32_t kind) {
  const Fixed slant = at.y - abs(at.x);
  const bool marked = kind == 0 ? within(at, 0.18, 0.55) || within(at, 0.55, 0.18)
                                : abs(at.x) < 0.45 && abs(abs(slant + 0.22) - 0.27) < 0.14;
  return rgb(marked      ? 0x10141c
             : kind == 0 ? 0x7ee787
                         : 0xffe066,
             alphaOf((Fixed{0.96} - length(at)) * 16));
}

/// Stretched to a square as wide as the screen.
Color fog(Vec2 at, std::uint32_t /*cell*/) {
  const Fixed beyond = length(at) * half(Tanks::screen.x) - Tanks::sight;
  return rgb(0x05070b, alphaOf(min(beyond / 60 + 0.6, 0.6)));
}

}  // namespace

void addTanksArt(GameEngine& engine) {
  static const std::array textures{
      strip("tiles", 48, 4, tile),     strip("hull", 64, 3, hull),
      strip("turret", 64, 1, turret),  strip("blast", 48, Tanks::blastCells, burst),
      strip("pickups", 48, 2, pickup), strip("fog", 96, 1, fog)};
  static const std::array sounds{noise("shot", 3000, 120), tone("hit", 200, 90, 90),
                                 noise("blast", 900, 700), tone("pickup", 500, 1400, 160)};
  for (const Texture& texture : textures) engine.addTexture(texture);
  for (const Clip& sound : sounds) engine.addSound(sound);
}

}  // namespace tickwire::games
