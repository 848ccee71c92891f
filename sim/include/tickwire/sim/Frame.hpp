#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include <tickwire/sim/Sprite.hpp>
#include <tickwire/sim/Table.hpp>

namespace tickwire {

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

  friend constexpr bool operator==(const DrawItem&, const DrawItem&) = default;
};

/// The draw list of one tick: all that a viewer needs besides the Stage.
///
///     for (const DrawItem& item : frame.items()) paint(item, frame.text(item.look.text));
struct Frame {
  /// Where DrawItem's members start among the columns.
  enum Column : std::size_t {
    index,
    generation,
    x,
    y,
    width,
    height,
    angle,
    shape,
    color,
    texture,
    textId,
    layer,
    jumps,
    audience,
    columnCount
  };
  static_assert(columnCount == wordCount<DrawItem>);

  /// A DrawItem in the row of each drawn sprite's index. Every other row is all zero.
  Table table{.columns = Columns{columnCount}};

  std::size_t rows() const { return table.columns.rows(); }
  bool isDrawn(std::size_t row) const { return table.columns[audience][row] != 0; }
  DrawItem item(std::size_t row) const { return table.columns.read<DrawItem>(row); }
  /// Adds the item, or replaces the one of the same sprite.
  void put(const DrawItem& item);

  /// Back to front: by layer, then by index.
  std::vector<DrawItem> items() const;
  /// Empty for a handle that the frame does not hold.
  std::string_view text(TextId id) const;

  /// Whether some item is hidden from some viewer.
  bool hasSecrets() const;
  /// A copy without the items, and their texts, that are hidden from `viewer`.
  Frame seenBy(Audience viewer) const;

  bool operator==(const Frame&) const = default;
};

/// Shows frames.
class AbstractRenderer {
 public:
  virtual ~AbstractRenderer() = default;
  virtual void draw(const Frame& frame) = 0;
};

}  // namespace tickwire
