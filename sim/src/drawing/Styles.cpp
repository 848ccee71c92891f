#include "drawing/Styles.hpp"

#include <fmt/format.h>

namespace tickwire {
namespace {

/// A run of bits in a drawn look's `flip`.
struct StyleBits {
  int first;
  int count;

  std::uint32_t in(Flip word) const {
    return static_cast<std::uint32_t>(word) >> first & ((1U << count) - 1);
  }
  std::uint32_t of(auto value) const {
    return (static_cast<std::uint32_t>(value) & ((1U << count) - 1)) << first;
  }
};

constexpr StyleBits flipBits{0, 2};
constexpr StyleBits answerBits{4, 2};
/// If it is set, the look's `frame` is the height of a line.
constexpr StyleBits wrapBits{6, 1};
constexpr StyleBits typefaceBits{8, 8};
constexpr StyleBits presserBits{16, maxSeats};

/// Calls `change(style, id, component)` for each drawn sprite of the batch that has the component.
template <class Component, class Change>
void restyle(const World& world, const Batch& batch, Frame& frame, Change change) {
  if (!world.declares<Component>()) return;
  const Batch styled{batch.filter | world.maskOf<Component>(), batch.begin, batch.end};
  styled.forEach(world, [&](SpriteId id) {
    if (!frame.isDrawn(id.index)) return;
    auto look = frame.table.columns.read<Look>(id.index, Frame::look);
    if (look.shape > Shape::text) return;
    ItemStyle style = ItemStyle::of(look);
    change(style, id, world.get<Component>(id));
    style.addTo(look);
    frame.table.columns.write(look, id.index, Frame::look);
  });
}

}  // namespace

ItemStyle ItemStyle::of(const Look& drawn) {
  if (drawn.shape > Shape::text) return {};
  const bool wraps = drawn.shape == Shape::text && wrapBits.in(drawn.flip) != 0;
  return {.flip = Flip{flipBits.in(drawn.flip)},
          .text = {wraps ? std::bit_cast<Fixed>(drawn.frame) : Fixed{},
                   TypefaceId{typefaceBits.in(drawn.flip)}},
          .answer = static_cast<Answer>(answerBits.in(drawn.flip)),
          .pressers = Audience{presserBits.in(drawn.flip)}};
}

void ItemStyle::addTo(Look& drawn) const {
  const bool wraps = drawn.shape == Shape::text && text.lineHeight != 0;
  if (wraps) drawn.frame = std::bit_cast<std::uint32_t>(text.lineHeight);
  drawn.flip = Flip{flipBits.of(flip) | answerBits.of(answer) | wrapBits.of(wraps) |
                    typefaceBits.of(text.typeface) | presserBits.of(pressers)};
}

void drawStyles(const World& world, const Batch& batch, const Grid& grid, Frame& frame) {
  using Answer = ItemStyle::Answer;
  restyle<TextStyleComponent>(world, batch, frame, [&](ItemStyle& style, SpriteId id, auto text) {
    const Vec2 size = world.sprite(id).size;
    if (text.lineHeight != 0 && (text.lineHeight < 0 || size.x <= 0 || size.y <= 0)) {
      throw Error(fmt::format(
          "sprite {}: a text that wraps needs a line height, a width and a height above zero",
          id.index));
    }
    if (static_cast<std::size_t>(text.typeface) > world.stage().typefaces.size()) {
      throw Error(fmt::format(
          "sprite {}: its text has a missing typeface: take handles from World::typeface",
          id.index));
    }
    style.text = {text.lineHeight * grid.cellSize, text.typeface};
  });
  if (!world.declares<PressableComponent>()) return;
  restyle<AttachedComponent>(world, batch, frame, [&](ItemStyle& style, SpriteId, auto attached) {
    if (world.has<PressableComponent>(attached.parent)) style.answer = Answer::follows;
  });
  restyle<PressableComponent>(world, batch, frame, [](ItemStyle& style, SpriteId, auto pressable) {
    style.answer = pressable.lifts ? Answer::lifts : Answer::lights;
    style.pressers = pressable.audience;
  });
}

}  // namespace tickwire
