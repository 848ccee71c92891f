#pragma once

#include <cstdint>
#include <type_traits>

#include <tickwire/sim/Geometry.hpp>
#include <tickwire/sim/Ids.hpp>

namespace tickwire {

/// 0xRRGGBBAA.
enum class Color : std::uint32_t { clear = 0, black = 0x000000ff, white = 0xffffffff };

constexpr Color rgb(std::uint32_t hex, std::uint8_t alpha = 0xff) {
  return Color{hex << 8 | alpha};
}
constexpr FieldKind kindOf(Color /*unused*/) { return FieldKind::bits; }

enum class Shape : std::uint32_t { box, ellipse, ring, text };

/// A box or an ellipse fills the sprite's size, with the texture, if any, tinted by the color.
/// A ring is an ellipse's outline, an eighth of its width thick.
/// Text is centered, `size.y` high, and shrinks to fit `size.x` unless that is zero.
struct Look {
  Shape shape = Shape::box;
  Color color = Color::white;
  TextureId texture = TextureId::none;
  TextId text = TextId::none;
  TICKWIRE_FIELDS(shape, color, texture, text)

  friend constexpr bool operator==(const Look&, const Look&) = default;
};

/// Plain data: visitors and components give it behaviour.
struct Sprite {
  /// The center.
  Vec2 position{};
  /// Units a tick.
  Vec2 velocity{};
  Vec2 size{};
  /// Turns the look. Collisions use the upright box.
  Fixed angle{};
  Look look{};
  std::int32_t layer = 0;
  /// Viewers never draw a position between two frames in which this differs.
  std::uint32_t jumps = 0;
  TICKWIRE_FIELDS(position, velocity, size, angle, look, layer, jumps)

  constexpr Box box() const { return Box::around(position, size); }

  /// Moves at once: viewers do not show the way there.
  constexpr void jumpTo(Vec2 place) {
    position = place;
    ++jumps;
  }

  friend constexpr bool operator==(const Sprite&, const Sprite&) = default;
};

static_assert(std::is_trivially_copyable_v<Sprite>);

/// Who may see a sprite: a bit for each seat, and one for spectators.
enum class Audience : std::uint32_t { nobody = 0, spectators = 1U << maxSeats, everyone = 0x1ffff };

constexpr Audience audienceOf(Seat seat) { return Audience{1U << (seat.index % maxSeats)}; }
constexpr Audience operator|(Audience a, Audience b) {
  return Audience{static_cast<std::uint32_t>(a) | static_cast<std::uint32_t>(b)};
}
constexpr bool intersect(Audience a, Audience b) {
  return (static_cast<std::uint32_t>(a) & static_cast<std::uint32_t>(b)) != 0;
}
constexpr FieldKind kindOf(Audience /*unused*/) { return FieldKind::bits; }

}  // namespace tickwire
