#include "app/Window.hpp"

#include <algorithm>

namespace tickwire::viewer {

float Window::zoom() const {
  const Vec2f size{canvas_.bounds().size()};
  const Vec2f usual{usualSize(rows_)};
  return std::clamp(std::min(size.x / usual.x, size.y / usual.y), 1.F, 3.F);
}

RectI Window::row(int index) const {
  const RectI all = canvas_.bounds();
  const auto height = static_cast<int>(barHeight_ * zoom());
  return {0, all.height - (index + 1) * height, all.width, height};
}

RectI Window::scene() const {
  const RectI highest = row(rows_ - 1);
  return {0, 0, highest.width, std::max(highest.top, 1)};
}

}  // namespace tickwire::viewer
