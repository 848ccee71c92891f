#include <tickwire/viewer/SFMLRenderer.hpp>

#include <algorithm>
#include <cmath>

#include "drawing/Canvas.hpp"

namespace tickwire {
namespace {

using namespace viewer;

Label labelOf(const DrawItem& item, const Letterbox& letterbox) {
  const sf::Vector2f size = letterbox.toScreenSize(item.size);
  return {.anchor = letterbox.toScreen(item.position),
          .height = size.y,
          .color = item.look.color,
          .widest = size.x,
          .angle = item.angle.toFloat()};
}

}  // namespace

SFMLRenderer::SFMLRenderer(sf::RenderTarget& target, const Stage& stage)
    : canvas_(std::make_unique<Canvas>(target)),
      worldSize_(stage.size),
      background_(rgb(static_cast<std::uint32_t>(stage.background) >> 8)),
      textures_(stage.textures.size()) {
  for (std::size_t i = 0; i < textures_.size(); ++i) upload(stage.textures[i], textures_[i]);
}

SFMLRenderer::~SFMLRenderer() = default;

Letterbox SFMLRenderer::letterbox() const {
  return {worldSize_, area_.value_or(canvas_->bounds())};
}

void SFMLRenderer::draw(const Frame& frame) {
  const Letterbox box = letterbox();
  canvas_->begin(box.pixels());
  canvas_->cover(background_);
  for (const DrawItem& item : frame.items()) {
    if (item.look.shape == Shape::text) {
      canvas_->write(frame.text(item.look.text), labelOf(item, box));
      continue;
    }
    const std::size_t texture = static_cast<std::size_t>(item.look.texture) - 1;
    canvas_->draw({.shape = item.look.shape,
                   .center = box.toScreen(item.position),
                   .size = box.toScreenSize(item.size),
                   .angle = item.angle.toFloat(),
                   .color = item.look.color,
                   .texture = texture < textures_.size() ? &textures_[texture] : nullptr});
  }
  canvas_->end();
}

sf::Vector2f SFMLRenderer::extentOf(const Frame& frame, const DrawItem& item) {
  const Letterbox box = letterbox();
  if (item.look.shape != Shape::text) return box.toScreenSize({abs(item.size.x), abs(item.size.y)});
  return canvas_->measure(frame.text(item.look.text), labelOf(item, box));
}

std::optional<DrawItem> SFMLRenderer::itemAt(const Frame& frame, sf::Vector2i pixel, float slack) {
  const Letterbox box = letterbox();
  if (!box.pixels().contains(pixel)) return {};
  const sf::Vector2f point = sf::Vector2f{pixel} + sf::Vector2f{0.5F, 0.5F};
  std::vector<DrawItem> items = frame.items();
  std::ranges::reverse(items);
  for (const DrawItem& item : items) {
    const sf::Vector2f extent = extentOf(frame, item);
    if (extent.x == 0 || extent.y == 0 || toSfml(item.look.color).a == 0) continue;
    const sf::Vector2f offset = sf::Transform{}
                                    .rotate(-item.angle.toFloat())
                                    .transformPoint(point - box.toScreen(item.position));
    const float x = std::abs(offset.x) / (extent.x / 2 + slack);
    const float y = std::abs(offset.y) / (extent.y / 2 + slack);
    const bool round = item.look.shape == Shape::ellipse || item.look.shape == Shape::ring;
    if ((round ? std::hypot(x, y) : std::max(x, y)) <= 1) return item;
  }
  return {};
}

}  // namespace tickwire
