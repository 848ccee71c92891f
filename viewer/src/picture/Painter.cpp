#include "picture/Painter.hpp"

#include <algorithm>
#include <cmath>

namespace tickwire::viewer {
namespace {

Label labelOf(const DrawItem& item, const Viewport& viewport) {
  const Vec2f size = viewport.toScreenSize(item.size);
  return {.anchor = viewport.toScreen(item.position),
          .height = size.y,
          .color = item.look.color,
          .widest = size.x,
          .angle = item.angle.toFloat()};
}

}  // namespace

Painter::Painter(Canvas& canvas, const Stage& stage)
    : canvas_(canvas),
      worldSize_(stage.size),
      background_(withAlpha(stage.background, 0xff)),
      tiles_(stage) {
  for (const Texture& texture : stage.textures) textures_.emplace_back(canvas.surface(), texture);
}

Viewport Painter::viewport(Space space) const {
  const Viewport screen{worldSize_, area_.value_or(canvas_.bounds())};
  return camera_ && space == Space::world ? screen.through(*camera_) : screen;
}

void Painter::draw(const Frame& frame) {
  camera_ = frame.camera();
  tiles_.follow(frame);
  const Viewport world = viewport(Space::world);
  const Viewport screen = viewport(Space::screen);
  canvas_.begin(screen.pixels());
  canvas_.cover(background_);
  for (const DrawItem& item : frame.items()) {
    const Viewport& box = item.look.space == Space::world ? world : screen;
    if (item.look.shape == Shape::tiles) {
      tiles_.draw(canvas_, item, imageOf(item), box);
    } else if (item.look.shape == Shape::text) {
      Label label = labelOf(item, box);
      if (item.look.pivot != Vec2{}) label.anchor = extentOf(frame, item, box).center;
      canvas_.write(frame.text(item.look.text), label);
    } else {
      const Extent extent = extentOf(frame, item, box);
      canvas_.draw({item.look.shape, extent.center, extent.size, item.angle.toFloat(),
                    item.look.color, imageOf(item), item.look.frame, item.look.flip});
    }
  }
  canvas_.end();
}

const Image* Painter::imageOf(const DrawItem& item) const {
  const std::size_t index = static_cast<std::size_t>(item.look.texture) - 1;
  return index < textures_.size() ? &textures_[index] : nullptr;
}

Painter::Extent Painter::extentOf(const Frame& frame, const DrawItem& item) {
  return extentOf(frame, item, viewport(item.look.space));
}

Painter::Extent Painter::extentOf(const Frame& frame, const DrawItem& item, const Viewport& box) {
  const Vec2f size = item.look.shape == Shape::text
                         ? canvas_.measure(frame.text(item.look.text), labelOf(item, box))
                         : box.toScreenSize({abs(item.size.x), abs(item.size.y)});
  const Vec2 pivot = item.look.pivot;
  Vec2f center = box.toScreen(item.position);
  if (pivot != Vec2{}) {
    center = center - Axes::turned(item.angle.toFloat())
                          .toScreen({pivot.x.toFloat() * size.x, pivot.y.toFloat() * size.y});
  }
  return {center, size};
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
