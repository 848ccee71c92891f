#include "picture/Painter.hpp"

#include <algorithm>
#include <cmath>

namespace tickwire::viewer {
namespace {

Vec2f sizeOf(const DrawItem& item, const Viewport& box) {
  return box.toScreenSize({abs(item.size.x), abs(item.size.y)});
}

/// Of what an item shows, given the size of that.
Vec2f centerOf(const DrawItem& item, Vec2f size, const Viewport& box) {
  const Vec2 pivot = item.look.pivot;
  if (pivot == Vec2{}) return box.toScreen(item.position);
  return box.toScreen(item.position) -
         Axes::turned(item.angle.toFloat())
             .toScreen({pivot.x.toFloat() * size.x, pivot.y.toFloat() * size.y});
}

}  // namespace

Painter::Painter(Canvas& canvas, const Stage& stage)
    : canvas_(canvas),
      worldSize_(stage.size),
      background_(withAlpha(stage.background, 0xff)),
      tiles_(stage) {
  for (const Texture& texture : stage.textures) textures_.emplace_back(canvas.surface(), texture);
  for (const Typeface& typeface : stage.typefaces) {
    faces_.push_back(std::make_shared<const Typeface::Letters>(typeface.letters()));
  }
}

Viewport Painter::viewport(Space space) const {
  const Viewport screen{worldSize_, area_.value_or(canvas_.bounds())};
  return camera_ && space == Space::world ? screen.through(*camera_) : screen;
}

void Painter::draw(const Frame& frame, const Pointing& pointing) {
  camera_ = frame.camera();
  tiles_.follow(frame);
  const Viewport world = viewport(Space::world);
  const Viewport screen = viewport(Space::screen);
  canvas_.begin(screen.pixels());
  canvas_.cover(background_);
  std::vector<DrawItem> items = frame.items();
  answerPointer(items, pointing, world, screen);
  for (const DrawItem& item : items) {
    const Viewport& box = item.look.space == Space::world ? world : screen;
    if (item.look.shape == Shape::tiles) {
      tiles_.draw(canvas_, item, imageOf(item), box);
    } else if (item.look.shape == Shape::text) {
      const TextBlock text = textOf(frame, item, box);
      text.draw(centerOf(item, text.size(), box));
    } else {
      const Vec2f size = sizeOf(item, box);
      const Flip flip =
          item.look.flip > Flip::both ? ItemStyle::of(item.look).flip : item.look.flip;
      canvas_.draw({item.look.shape, centerOf(item, size, box), size, item.angle.toFloat(),
                    item.look.color, imageOf(item), item.look.frame, flip});
    }
  }
  canvas_.end();
}

const Image* Painter::imageOf(const DrawItem& item) const {
  const std::size_t index = static_cast<std::size_t>(item.look.texture) - 1;
  return index < textures_.size() ? &textures_[index] : nullptr;
}

TextBlock Painter::textOf(const Frame& frame, const DrawItem& item, const Viewport& box) {
  const std::size_t index = static_cast<std::size_t>(ItemStyle::of(item.look).text.typeface) - 1;
  return {canvas_, frame.text(item.look.text), item,
          index < faces_.size() ? faces_[index] : nullptr, box};
}

Painter::Extent Painter::extentOf(const Frame& frame, const DrawItem& item) {
  const Viewport box = viewport(item.look.space);
  const Vec2f size =
      item.look.shape == Shape::text ? textOf(frame, item, box).size() : sizeOf(item, box);
  return {centerOf(item, size, box), size};
}

std::optional<DrawItem> Painter::itemAt(const Frame& frame, Vec2i pixel, float slack) {
  const Viewport box = viewport();
  if (!box.pixels().contains(pixel)) return {};
  const Vec2f point = Vec2f{pixel} + Vec2f{0.5F, 0.5F};
  std::vector<DrawItem> items = frame.items();
  std::ranges::reverse(items);
  for (const DrawItem& item : items) {
    const auto [center, extent] = extentOf(frame, item);
    if (extent.x == 0 || extent.y == 0 || alphaOf(item.look.color) == 0) continue;
    const Vec2f offset = Axes::turned(-item.angle.toFloat()).toScreen(point - center);
    const float x = std::abs(offset.x) / (extent.x / 2 + slack);
    const float y = std::abs(offset.y) / (extent.y / 2 + slack);
    const bool round = item.look.shape == Shape::ellipse || item.look.shape == Shape::ring;
    if ((round ? std::hypot(x, y) : std::max(x, y)) <= 1) return item;
  }
  return {};
}

}  // namespace tickwire::viewer
