#pragma once

#include <vector>

#include <tickwire/sim/Components.hpp>
#include <tickwire/sim/MusicTrack.hpp>
#include <tickwire/sim/Typeface.hpp>

// Components that ask more of a viewer than to draw a look.
namespace tickwire {

class World;

/// How the sprite's text is set.
struct TextStyleComponent {
  /// Unless it is zero, the text is this high, and wraps inside the sprite's box. It keeps to the
  /// sides that the look's pivot lies on. Too much of it shrinks or, if it keeps to the bottom,
  /// loses its first lines, as a log does.
  Fixed lineHeight = 0;
  TypefaceId typeface = TypefaceId::none;
  TICKWIRE_FIELDS(lineHeight, typeface)
};

/// Makes the sprite a button or a card. Viewers light it up under the pointer, and darken it while
/// it is pressed, without asking the server. What is attached to it rises with it.
struct PressableComponent {
  /// The seats that can press it. To others it only covers the pressable sprites beneath it.
  Audience audience = Audience::everyone;
  /// Whether it also rises a little.
  bool lifts = false;
  TICKWIRE_FIELDS(audience, lifts)
};

/// The pressable sprites that the seat clicked in this tick, oldest click first. The game's
/// Controls must take clicks, in the units in which those sprites are drawn.
std::vector<SpriteId> pressedBy(const World& world, Seat seat);

/// Plays a track in a loop for as long as a sprite has this. Whoever joins later comes in where the
/// others are.
///
///     engine.addSprite({}, MusicPlayerComponent{world.music("theme.music.ogg")});
struct MusicPlayerComponent {
  using Slot = GraphicsSlot;
  /// None, for silence. Another track starts from its beginning.
  MusicTrackId track = MusicTrackId::none;
  /// As in a Sound. Both may change as it plays.
  Fixed volume = 1;
  Fixed pitch = 1;
  Audience audience = Audience::everyone;
  /// The engine notes here what is playing. It has come `(now - since) * playingPitch + lead` ticks
  /// into the track, by the low bits of the tick.
  MusicTrackId playing = MusicTrackId::none;
  std::uint32_t since = 0;
  Fixed playingPitch = 1;
  Fixed lead = 0;
  TICKWIRE_FIELDS(track, volume, pitch, audience, playing, since, playingPitch, lead)
};

}  // namespace tickwire
