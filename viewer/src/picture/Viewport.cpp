#include "picture/Viewport.hpp"

#include <algorithm>
#include <cmath>

namespace tickwire::viewer {
namespace {

float scaleToFit(Fixed units, int pixels) {
  return static_cast<float>(std::max(pixels, 1)) / units.toFloat();
}

}  // namespace

Viewport::Viewport(Vec2 worldSize, RectI area)
    : scale_(std::min(scaleToFit(worldSize.x, area.width), scaleToFit(worldSize.y, area.height))) {
  const Vec2f size = toScreenSize(worldSize);
  pixels_.width = std::max(1, static_cast<int>(std::lround(size.x)));
  pixels_.height = std::max(1, static_cast<int>(std::lround(size.y)));
  pixels_.left = area.left + (area.width - pixels_.width) / 2;
  pixels_.top = area.top + (area.height - pixels_.height) / 2;
}

Viewport Viewport::through(const Box& camera) const {
  Viewport seen = *this;
  seen.scaleWithoutCamera_ = scaleWithoutCamera_.value_or(scale_);
  seen.corner_ = camera.min;
  seen.scale_ = scaleToFit(camera.size().x, pixels_.width);
  return seen;
}

std::optional<Viewport> Viewport::withoutCamera() const {
  if (!scaleWithoutCamera_) return {};
  Viewport screen = *this;
  screen.corner_ = {};
  screen.scale_ = *scaleWithoutCamera_;
  screen.scaleWithoutCamera_.reset();
  return screen;
}

Vec2 Viewport::toWorld(Vec2i pixel) const {
  const auto along = [&](int offset, int length) {
    const double units = (std::clamp(offset, 0, length - 1) + 0.5) / scale_;
    return Fixed::saturate(std::llround(units * Fixed::rawOne));
  };
  return corner_ + Vec2{along(pixel.x - pixels_.left, pixels_.width),
                        along(pixel.y - pixels_.top, pixels_.height)};
}

}  // namespace tickwire::viewer
