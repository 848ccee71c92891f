#pragma once

#include <array>
#include <cstdint>
#include <type_traits>

#include <tickwire/sim/Error.hpp>
#include <tickwire/sim/Geometry.hpp>
#include <tickwire/sim/Ids.hpp>

namespace tickwire {

/// 0xRRGGBBAA.
enum class Color : std::uint32_t { clear = 0, black = 0x000000ff, white = 0xffffffff };

constexpr Color rgb(std::uint32_t hex, std::uint8_t alpha = 0xff) {
  return Color{hex << 8 | alpha};
}
constexpr FieldKind kindOf(Color /*unused*/) { return FieldKind::bits; }

/// The values are stored in replay files. The engine makes those from `tiles` on: see
/// GameEngine::addTileMap, CameraComponent, Sound, World::setTile and MusicPlayerComponent.
enum class Shape : std::uint32_t { box, ellipse, ring, text, tiles, camera, sound, patch, music };

/// "unknown" for any other value.
constexpr const char* nameOf(Shape shape) {
  constexpr std::array names{"box",    "ellipse", "ring",  "text", "tiles",
                             "camera", "sound",   "patch", "music"};
  const auto index = static_cast<std::size_t>(shape);
  return index < names.size() ? names[index] : "unknown";
}

enum class Flip : std::uint32_t { none, horizontal, vertical, both };

/// Screen space is the stage, from {0, 0} to its size, wherever the camera is.
enum class Space : std::uint32_t { world, screen };

/// Pivots that align a text, or a bar, by one end.
inline constexpr Vec2 alignLeft{-0.5, 0};
inline constexpr Vec2 alignRight{0.5, 0};

/// A box or an ellipse fills the sprite's size, with the texture, if any, tinted by the color.
/// A ring is an ellipse's outline, an eighth of its width thick.
/// Text is `size.y` high, and shrinks to fit `size.x` unless that is zero.
struct Look {
  Shape shape = Shape::box;
  Color color = Color::white;
  TextureId texture = TextureId::none;
  TextId text = TextId::none;
  /// The cell of the texture's sheet, row by row. Of tiles or a sound, its index in the Stage.
  std::uint32_t frame = 0;
  /// Mirrors the texture.
  Flip flip = Flip::none;
  /// The point of the look that lies at the sprite's position, and about which it turns: a share
  /// of its size from its center, from -0.5 to 0.5. It does not move the box that collides.
  Vec2 pivot{};
  Space space = Space::world;
  TICKWIRE_FIELDS(shape, color, texture, text, frame, flip, pivot, space)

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

  TICKWIRE_INLINE constexpr Box box() const { return Box::around(position, size); }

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

constexpr Audience audienceOf(Seat seat) {
  if (seat.index >= maxSeats) throw Error("audienceOf was given a seat that no game has");
  return Audience{1U << seat.index};
}
constexpr Audience operator|(Audience a, Audience b) {
  return Audience{static_cast<std::uint32_t>(a) | static_cast<std::uint32_t>(b)};
}
constexpr Audience operator&(Audience a, Audience b) {
  return Audience{static_cast<std::uint32_t>(a) & static_cast<std::uint32_t>(b)};
}
/// Everyone else.
constexpr Audience operator~(Audience a) {
  return Audience{~static_cast<std::uint32_t>(a)} & Audience::everyone;
}
constexpr bool intersect(Audience a, Audience b) { return (a & b) != Audience::nobody; }
constexpr FieldKind kindOf(Audience /*unused*/) { return FieldKind::bits; }

}  // namespace tickwire
