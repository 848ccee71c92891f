#include "drawing/Figures.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include <fmt/format.h>

#include <tickwire/sim/Error.hpp>

namespace tickwire::viewer {
namespace {

// A vertex's texture coordinates are its place in the figure, whose edges are at -1 and 1. SFML's
// vertices have no room for more, so x also carries the Shape, and y the texture's cell.
constexpr float flagStep = 8;
constexpr const char* vertexShader = R"(
varying vec2 place;
varying vec2 flags;
void main() {
  flags = floor(gl_MultiTexCoord0.xy / 8.0 + 0.5);
  place = gl_MultiTexCoord0.xy - flags * 8.0;
  gl_Position = gl_ModelViewProjectionMatrix * gl_Vertex;
  gl_FrontColor = vec4(gl_Color.rgb * gl_Color.a, gl_Color.a);
})";

constexpr const char* fragmentShader = R"(
uniform sampler2D image;
uniform vec2 cells;
uniform vec2 texel;
varying vec2 place;
varying vec2 flags;

// How much of this pixel lies in an ellipse. All lengths are pixels.
float inEllipse(vec2 point, vec2 radii) {
  vec2 unit = point / radii;
  float reach = length(unit) + 1e-6;
  return clamp(0.5 + (1.0 - reach) * reach / (length(unit / radii) + 1e-12), 0.0, 1.0);
}

void main() {
  vec2 across = dFdx(place);
  vec2 down = dFdy(place);
  vec2 radii = inversesqrt(across * across + down * down + 1e-14);
  vec2 point = place * radii;
  vec2 inBox = clamp(radii - abs(point) + 0.5, 0.0, 1.0);
  float cover = inBox.x * inBox.y;
  if (flags.x > 0.5) {
    cover = inEllipse(point, radii);
    vec2 hole = radii - radii.x / 4.0;
    if (flags.x > 1.5 && hole.y > 0.0) cover -= inEllipse(point, hole);
  }
  gl_FragColor = gl_Color * cover;
#ifdef TEXTURED
  // Kept in from the cell's edge by a texel or a pixel, so that its neighbours never show.
  vec2 inset = min(max(texel, 1.0 / radii), 1.0);
  float cell = floor(flags.y + 0.5);
  float row = floor((cell + 0.5) / cells.x);
  vec2 within = clamp(place, inset - 1.0, 1.0 - inset) * 0.5 + 0.5;
  gl_FragColor *= texture2D(image, (vec2(cell - row * cells.x, row) + within) / cells);
#endif
})";

float flagOf(Shape shape) {
  if (shape == Shape::ellipse) return flagStep;
  return shape == Shape::ring ? 2 * flagStep : 0;
}

}  // namespace

FigureShader::FigureShader() {
  if (!plain_.loadFromMemory(vertexShader, fragmentShader) ||
      !textured_.loadFromMemory(vertexShader, std::string{"#define TEXTURED"} + fragmentShader)) {
    throw Error("the graphics driver has no OpenGL 2 shaders: install Mesa (libgl1-mesa-dri)");
  }
  textured_.setUniform("image", sf::Shader::CurrentTexture);
}

Quad quadOf(const Figure& figure) {
  const sf::Vector2f size{std::abs(figure.size.x), std::abs(figure.size.y)};
  // What is thinner than a pixel is drawn a pixel wide and fainter, so that it does not flicker.
  const sf::Vector2f radii{std::max(size.x, 1.F) / 2, std::max(size.y, 1.F) / 2};
  const float faintness = std::max(std::min(size.x, 1.F) * std::min(size.y, 1.F), 0.25F);
  sf::Color color = toSfml(figure.color);
  color.a = static_cast<sf::Uint8>(static_cast<float>(color.a) * faintness);

  // The quad reaches half a pixel further, to where the edge has faded out.
  const sf::Vector2f reach = radii + sf::Vector2f{0.5F, 0.5F};
  sf::Vector2f right{1, 0};
  if (figure.angle != 0) {
    const float radians = figure.angle * std::numbers::pi_v<float> / 180;
    right = {std::cos(radians), std::sin(radians)};
  }
  sf::Vector2f down{-right.y, right.x};
  if (figure.flip == Flip::horizontal || figure.flip == Flip::both) right = -right;
  if (figure.flip == Flip::vertical || figure.flip == Flip::both) down = -down;
  const Sheet sheet = figure.texture != nullptr ? figure.texture->sheet : Sheet{};
  const std::uint32_t cell = figure.cell % (sheet.columns * sheet.rows);
  const sf::Vector2f flags{flagOf(figure.shape), static_cast<float>(cell) * flagStep};
  const auto corner = [&](float x, float y) {
    return sf::Vertex{figure.center + right * (x * reach.x) + down * (y * reach.y), color,
                      flags + sf::Vector2f{x * reach.x / radii.x, y * reach.y / radii.y}};
  };
  return {corner(-1, -1), corner(1, -1), corner(1, 1), corner(-1, 1)};
}

sf::RenderStates FigureShader::statesFor(const Image* image) {
  const sf::BlendMode premultiplied{sf::BlendMode::One, sf::BlendMode::OneMinusSrcAlpha};
  if (image == nullptr) return {premultiplied, sf::Transform::Identity, nullptr, &plain_};
  const sf::Vector2f cells{sf::Vector2u{image->sheet.columns, image->sheet.rows}};
  const sf::Vector2f size{image->pixels.getSize()};
  textured_.setUniform("cells", cells);
  textured_.setUniform("texel", sf::Vector2f{cells.x / size.x, cells.y / size.y});
  return {premultiplied, sf::Transform::Identity, &image->pixels, &textured_};
}

Image::Image(const Texture& source) : sheet(source.sheet()) {
  // Premultiplied, so that the color of clear pixels never bleeds into a scaled edge.
  std::vector<std::uint8_t> rgba = source.pixels();
  for (std::size_t pixel = 0; pixel < rgba.size(); pixel += 4) {
    for (std::size_t channel = pixel; channel < pixel + 3; ++channel) {
      rgba[channel] = static_cast<std::uint8_t>((rgba[channel] * rgba[pixel + 3] + 127) / 255);
    }
  }
  if (!pixels.create(source.width(), source.height())) {
    throw Error(fmt::format("the graphics driver refused texture {:?}, of {} by {} pixels",
                            source.name(), source.width(), source.height()));
  }
  pixels.update(rgba.data());
  pixels.setSmooth(true);
  pixels.generateMipmap();
}

}  // namespace tickwire::viewer
