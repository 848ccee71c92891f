#pragma once

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include <tickwire/sim/Presentation.hpp>
#include <tickwire/sim/Sprite.hpp>
#include <tickwire/sim/Table.hpp>

namespace tickwire {

/// What a sprite's components add to its look. Few sprites have any, so a frame keeps it in bits
/// that the look leaves free.
struct ItemStyle {
  /// To the pointer. What `follows` is attached to a pressable sprite.
  enum class Answer : std::uint8_t { none, lights, lifts, follows };

  Flip flip = Flip::none;
  TextStyleComponent text{};
  Answer answer = Answer::none;
  /// The seats that it answers.
  Audience pressers = Audience::nobody;

  static ItemStyle of(const Look& drawn);
  void addTo(Look& drawn) const;
};

/// One thing to draw, in world units. The members mean what they do in a Sprite.
struct DrawItem {
  SpriteId id{};
  Vec2 position{};
  Vec2 size{};
  Fixed angle{};
  Look look{};
  std::int32_t layer = 0;
  std::uint32_t jumps = 0;
  Audience audience = Audience::everyone;
  TICKWIRE_FIELDS(id, position, size, angle, look, layer, jumps, audience)

  /// Whether the point lies in its box or ellipse, as that is turned about its pivot.
  bool covers(Vec2 point) const;

  friend constexpr bool operator==(const DrawItem&, const DrawItem&) = default;
};

/// A sound, as frames go on repeating it so that losing some does not silence it.
struct Echo {
  SoundId sound{};
  /// The low bits of the tick that made it.
  std::uint32_t tick = 0;
  std::optional<Vec2> place{};
  Fixed volume = 1;
  Fixed pitch = 1;
  bool operator==(const Echo&) const = default;
};

/// A MusicPlayerComponent, as a frame has it.
struct PlayingMusic {
  MusicTrackId track{};
  /// The low bits of the tick at which it began, had it always had this pitch.
  std::uint32_t since = 0;
  Fixed volume = 1;
  Fixed pitch = 1;
  bool operator==(const PlayingMusic&) const = default;
};

/// The draw list of one tick: all that a viewer needs besides the Stage.
///
///     for (const DrawItem& item : frame.items()) paint(item, frame.text(item.look.text));
struct Frame {
  /// Where DrawItem's members start among the columns.
  enum Column : std::size_t {
    index = wordOf(&DrawItem::id),
    generation,
    x = wordOf(&DrawItem::position),
    y,
    width = wordOf(&DrawItem::size),
    height,
    angle = wordOf(&DrawItem::angle),
    look = wordOf(&DrawItem::look),
    shape = look + wordOf(&Look::shape),
    color = look + wordOf(&Look::color),
    texture = look + wordOf(&Look::texture),
    textId = look + wordOf(&Look::text),
    pivotX = look + wordOf(&Look::pivot),
    pivotY,
    space = look + wordOf(&Look::space),
    layer = wordOf(&DrawItem::layer),
    jumps = wordOf(&DrawItem::jumps),
    audience = wordOf(&DrawItem::audience),
    columnCount = wordCount<DrawItem>
  };

  /// A DrawItem in the row of each drawn sprite's index. Every other row is all zero.
  Table table{.columns = Columns{columnCount}};
  /// For the drawing visitors.
  detail::TextMemo textMemo{};

  std::size_t rows() const { return table.columns.rows(); }
  bool isDrawn(std::size_t row) const { return table.columns[audience][row] != 0; }
  DrawItem item(std::size_t row) const { return table.columns.read<DrawItem>(row); }
  /// Adds the item, or replaces the one of the same sprite.
  void put(const DrawItem& item);

  /// The first row from `row` on that holds an item for `viewer`, or else rows().
  std::size_t nextSeen(std::size_t row, Audience viewer = Audience::everyone) const;
  /// Leaves this many empty rows. It takes time for what was drawn, and little for the rest.
  void clear(std::size_t rowCount);

  /// What to paint, back to front: the world and then the screen, each by layer and then by index.
  std::vector<DrawItem> items() const;
  /// The part of the world that fills the screen. Of several cameras, the spectators' or else the
  /// first; with none, nothing.
  std::optional<Box> camera() const;
  /// The sounds of the last third of a second. A SoundPicker tells which are new.
  std::vector<Echo> echoes() const;
  std::vector<PlayingMusic> music() const;
  /// Empty for a handle that the frame does not hold.
  std::string_view text(TextId id) const;

  /// A copy without the items, and their texts, that are hidden from `viewer`. Nor does it tell
  /// who else sees the rest.
  Frame seenBy(Audience viewer) const;

  bool operator==(const Frame&) const = default;
};

/// Whether some item is hidden from some viewer, given a frame's audience column.
bool hasSecrets(std::span<const Word> audiences);

/// Picks each sound once from the frames that a viewer shows, though some are lost or shown twice,
/// and though a rollback makes a sound again, or a few ticks sooner or later.
///
///     for (const Echo& echo : picker.fresh(frame)) play(echo);
class SoundPicker {
 public:
  std::vector<Echo> fresh(const Frame& frame);

 private:
  std::vector<Echo> played_;
};

/// Shows frames.
class AbstractRenderer {
 public:
  virtual ~AbstractRenderer() = default;
  virtual void draw(const Frame& frame) = 0;
};

}  // namespace tickwire
