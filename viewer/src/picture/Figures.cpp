#include "picture/Figures.hpp"

#include <algorithm>
#include <cmath>

namespace tickwire::viewer {
namespace {

constexpr float flagStep = 8;

float flagOf(Shape shape) {
  if (shape == Shape::ellipse) return flagStep;
  return shape == Shape::ring ? 2 * flagStep : 0;
}

}  // namespace

Quad quadOf(const Figure& figure) {
  const Vec2f size{std::abs(figure.size.x), std::abs(figure.size.y)};
  // What is thinner than a pixel is drawn a pixel wide and fainter, so that it does not flicker.
  const Vec2f radii{std::max(size.x, 1.F) / 2, std::max(size.y, 1.F) / 2};
  const float faintness = std::max(std::min(size.x, 1.F) * std::min(size.y, 1.F), 0.25F);
  const float alpha = static_cast<float>(alphaOf(figure.color)) * faintness;
  const Color color = withAlpha(figure.color, static_cast<std::uint8_t>(alpha));

  // The quad reaches half a pixel further, to where the edge has faded out.
  const Vec2f reach = radii + Vec2f{0.5F, 0.5F};
  const Axes axes = Axes::turned(figure.angle);
  Vec2f right = axes.right;
  Vec2f down = axes.down();
  if (figure.flip == Flip::horizontal || figure.flip == Flip::both) right = -right;
  if (figure.flip == Flip::vertical || figure.flip == Flip::both) down = -down;
  const std::uint32_t cell = figure.texture != nullptr ? figure.cell % figure.texture->cells() : 0;
  const bool isSharp = figure.texture != nullptr && figure.texture->isSharp();
  const Vec2f flags{flagOf(figure.shape) + (isSharp ? 3 * flagStep : 0),
                    static_cast<float>(cell) * flagStep};
  const auto corner = [&](float x, float y) {
    return Vertex{figure.center + right * (x * reach.x) + down * (y * reach.y), color,
                  flags + Vec2f{x * reach.x / radii.x, y * reach.y / radii.y}};
  };
  return {corner(-1, -1), corner(1, -1), corner(1, 1), corner(-1, 1)};
}

}  // namespace tickwire::viewer
