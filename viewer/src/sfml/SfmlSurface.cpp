#include "sfml/SfmlSurface.hpp"

#include <SFML/Graphics/RectangleShape.hpp>

#include <tickwire/sim/Error.hpp>

#include "picture/Shaders.hpp"
#include "sfml/SystemFonts.hpp"
#include "sfml/Versions.hpp"

namespace tickwire::embedded {
std::span<const std::uint8_t> viewerFont();
}

namespace tickwire::viewer {
namespace {

/// Member by member, because SFML 2's constructors are calls into its library.
void assign(sf::Color& to, Color color) {
  const auto rgba = static_cast<std::uint32_t>(color);
  to.r = static_cast<std::uint8_t>(rgba >> 24);
  to.g = static_cast<std::uint8_t>(rgba >> 16);
  to.b = static_cast<std::uint8_t>(rgba >> 8);
  to.a = static_cast<std::uint8_t>(rgba);
}

void compile(sf::Shader& shader, const std::string& vertex, const std::string& fragment) {
  constexpr const char* vertexMain = R"(void main() {
    gl_Position = gl_ModelViewProjectionMatrix * gl_Vertex;
    gl_FrontColor = unpack(gl_MultiTexCoord0.xy, gl_Color);
  })";
  constexpr const char* fragmentMain = "void main() { gl_FragColor = shade(gl_Color); }";
  if (shader.loadFromMemory(vertex + vertexMain, fragment + fragmentMain)) return;
  throw Error("the graphics driver has no OpenGL 2 shaders: install Mesa (libgl1-mesa-dri)");
}

}  // namespace

SfmlSurface::SfmlSurface(sf::RenderTarget& target) : target_(target) {
  compile(plain_, shaders::vertex, shaders::fragment);
  compile(textured_, shaders::vertex, std::string{"#define TEXTURED"} + shaders::fragment);
  compile(glyphs_, shaders::glyphVertex, shaders::glyphFragment);
  textured_.setUniform("image", sf::Shader::CurrentTexture);
  glyphs_.setUniform("image", sf::Shader::CurrentTexture);
  forgetGlyphs();
}

Vec2i SfmlSurface::size() const { return Vec2i{fromSfml(target_.getSize())}; }

std::optional<ImageId> SfmlSurface::upload(const Bitmap& bitmap) {
  sf::Texture pixels;
  if (!setSize(pixels, bitmap.size)) return {};
  pixels.update(bitmap.rgba.data());
  pixels.setSmooth(true);
  const ImageId id{++uploads_};
  images_[id].pixels.swap(pixels);
  images_[id].sheet = bitmap.sheet;
  return id;
}

void SfmlSurface::patch(ImageId image, Vec2i corner, const Bitmap& part) {
  update(images_.at(image).pixels, part.rgba.data(), {corner, part.size});
}

Glyph SfmlSurface::glyph(char32_t letter, unsigned size) {
  const sf::Glyph& made = font_.getGlyph(letter, size, false);
  return {made.advance, fromSfml(made.bounds), RectF{fromSfml(made.textureRect)}};
}

std::optional<Typeface::Letter> SfmlSurface::borrow(char32_t letter) {
  if (letter < 0x80) return {};
  if (!systemFonts_) systemFonts_ = std::make_shared<SystemFonts>(embedded::viewerFont());
  return systemFonts_->borrow(letter);
}

void SfmlSurface::forgetGlyphs() {
  if (!load(font_, embedded::viewerFont())) {
    throw Error("the embedded font is unreadable: build again with a good TICKWIRE_FONT");
  }
}

void SfmlSurface::setView(RectI clip) {
  const RectF box{clip};
  const Vec2f whole{size()};
  sf::View view{toSfml(box)};
  view.setViewport(toSfml(
      RectF{box.left / whole.x, box.top / whole.y, box.width / whole.x, box.height / whole.y}));
  target_.setView(view);
}

void SfmlSurface::cover(Color color) {
  const sf::View& view = target_.getView();
  sf::RectangleShape all{view.getSize()};
  all.setPosition(view.getCenter() - view.getSize() / 2.F);
  all.setFillColor(sf::Color{static_cast<std::uint32_t>(color)});
  target_.draw(all, sf::BlendNone);
}

void SfmlSurface::draw(Ink ink, std::span<const Quad> quads) {
  const std::size_t count = quads.size() * quadCorners.size();
  if (vertices_.size() < count) vertices_.resize(count);
  auto next = vertices_.begin();
  for (const Quad& quad : quads) {
    for (const std::size_t corner : quadCorners) {
      next->position = toSfml(quad[corner].position);
      assign(next->color, quad[corner].color);
      next->texCoords = toSfml(quad[corner].source);
      ++next;
    }
  }
  target_.draw(vertices_.data(), count, quadPrimitive, statesFor(ink));
}

sf::RenderStates SfmlSurface::statesFor(Ink ink) {
  if (ink.glyphSize != 0) return &glyphPage(ink.glyphSize);
  using Factor = sf::BlendMode::Factor;
  sf::RenderStates states{sf::BlendMode{Factor::One, Factor::OneMinusSrcAlpha}};
  states.shader = &plain_;
  if (ink.image == ImageId::none) return states;

  const Uploaded& image = images_.at(ink.image);
  const sf::Vector2f cells{sf::Vector2u{image.sheet.columns, image.sheet.rows}};
  const sf::Vector2f sides{image.pixels.getSize()};
  sf::Shader& shader = ink.isPage ? glyphs_ : textured_;
  if (!ink.isPage) shader.setUniform("cells", cells);
  shader.setUniform("texel", sf::Vector2f{cells.x / sides.x, cells.y / sides.y});
  states.shader = &shader;
  states.texture = &image.pixels;
  return states;
}

}  // namespace tickwire::viewer
