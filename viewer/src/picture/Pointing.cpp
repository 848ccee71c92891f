#include "picture/Pointing.hpp"

#include <algorithm>

#include "picture/Figures.hpp"

namespace tickwire::viewer {
namespace {

using Answer = ItemStyle::Answer;

/// Bounds the search for what a follower lies on.
constexpr std::size_t mostNeighbours = 64;

bool isPressable(const DrawItem& item) {
  const Answer answer = ItemStyle::of(item.look).answer;
  return answer == Answer::lights || answer == Answer::lifts;
}

/// Moves a color by a share of the way to another, and keeps its alpha.
Color mixed(Color color, Color toward, std::uint32_t percent) {
  std::uint32_t hex = 0;
  for (const int shift : {24, 16, 8}) {
    const auto channel = [shift](Color of) {
      return static_cast<std::uint32_t>(of) >> shift & 0xff;
    };
    hex = hex << 8 | (channel(color) * (100 - percent) + channel(toward) * percent) / 100;
  }
  return rgb(hex, alphaOf(color));
}

/// What is nearly white, as a texture's tint mostly is, can only grow warmer.
Color litUp(Color color) {
  const bool isPale = (static_cast<std::uint32_t>(color) & 0xc0c0c000) == 0xc0c0c000;
  return mixed(color, isPale ? rgb(0xffd84d) : Color::white, 25);
}

/// Frames name no parents, so a follower goes with the last pressable item beneath it.
void lift(std::span<DrawItem> fromHovered) {
  const DrawItem hovered = fromHovered.front();
  const Fixed rise = min(abs(hovered.size.x), abs(hovered.size.y)) / 6;
  const auto raise = [rise](DrawItem& item) {
    item.position.y = saturatingSubtract(item.position.y, rise);
  };
  raise(fromHovered.front());
  std::vector<DrawItem> above;
  for (DrawItem& item : fromHovered.subspan(1)) {
    if (isPressable(item) && above.size() < mostNeighbours) above.push_back(item);
    const auto isBeneath = [&](const DrawItem& other) {
      return other.look.space == item.look.space && other.covers(item.position);
    };
    if (ItemStyle::of(item.look).answer == Answer::follows && isBeneath(hovered) &&
        std::ranges::none_of(above, isBeneath)) {
      raise(item);
    }
  }
}

}  // namespace

void answerPointer(std::span<DrawItem> items, const Pointing& pointing, const Viewport& world,
                   const Viewport& screen) {
  if (!pointing.pixel || !screen.pixels().contains(*pointing.pixel)) return;
  const auto front = std::find_if(items.rbegin(), items.rend(), [&](const DrawItem& item) {
    const Viewport& viewport = item.look.space == Space::world ? world : screen;
    return item.look.flip > Flip::both && isPressable(item) &&
           item.covers(viewport.toWorld(*pointing.pixel));
  });
  if (front == items.rend()) return;
  const ItemStyle style = ItemStyle::of(front->look);
  if (!intersect(style.pressers, pointing.seats)) return;
  Color& color = front->look.color;
  color = pointing.isDown ? mixed(color, Color::black, 25) : litUp(color);
  if (style.answer == Answer::lifts) lift({std::prev(front.base()), items.end()});
}

}  // namespace tickwire::viewer
