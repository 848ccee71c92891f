#include "web/WebSurface.hpp"

#include <algorithm>

#include "picture/Shaders.hpp"
#include "web/Script.hpp"

namespace tickwire::web {

using namespace viewer;

// In page/surface.js.
namespace surface {

TICKWIRE_IMPORT(surface, upload)
void upload(ImageId id, const std::uint8_t* rgba, int width, int height, std::uint32_t columns,
            std::uint32_t rows);
TICKWIRE_IMPORT(surface, patch)
void patch(ImageId id, int left, int top, const std::uint8_t* rgba, int width, int height);
TICKWIRE_IMPORT(surface, release) void release(ImageId id);
/// Fills in the nine floats.
TICKWIRE_IMPORT(surface, glyph) void glyph(char32_t letter, unsigned size, Glyph* made);
TICKWIRE_IMPORT(surface, forgetGlyphs) void forgetGlyphs();
TICKWIRE_IMPORT(surface, clear) void clear(int width, int height);
TICKWIRE_IMPORT(surface, setView) void setView(int left, int top, int width, int height);
TICKWIRE_IMPORT(surface, cover) void cover(Color color);
TICKWIRE_IMPORT(surface, draw)
void draw(ImageId image, unsigned glyphSize, bool isPage, const Quad* quads, std::size_t count);

static_assert(sizeof(Glyph) == 9 * sizeof(float) && sizeof(Vertex) == 20);

}  // namespace surface

namespace {

constexpr std::size_t quadsInOneCall = 4096;

/// Both shaders start so, and then may use the words of GLSL 1.10.
constexpr std::string_view dialect = R"(#version 300 es
precision highp float;
#define texture2D texture
)";

Record programOf(const std::string& vertex, const std::string& fragment) {
  return {{"vertex", std::string{dialect} + "#define varying out\n" + vertex + R"(
layout(location = 0) in vec2 position;
layout(location = 1) in vec4 color;
layout(location = 2) in vec2 source;
uniform vec2 screen;
out vec4 vertexTint;
void main() {
  gl_Position = vec4((position / screen * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
  vertexTint = unpack(source, color.abgr);
})"},
          {"fragment", std::string{dialect} + "#define varying in\n" + fragment + R"(
in vec4 vertexTint;
out vec4 pixel;
void main() { pixel = shade(vertexTint); })"}};
}

}  // namespace

WebSurface::WebSurface() {
  tell("shaders", Record{{"plain", programOf(shaders::vertex, shaders::fragment)},
                         {"textured", programOf(shaders::vertex, std::string{"#define TEXTURED"} +
                                                                     shaders::fragment)},
                         {"glyphs", programOf(shaders::glyphVertex, shaders::glyphFragment)},
                         {"quadCorners", Value::List{quadTriangles.begin(), quadTriangles.end()}},
                         {"mostQuads", quadsInOneCall}});
}

// WebGL 2 takes every size that a Texture may have.
std::optional<ImageId> WebSurface::upload(const Bitmap& bitmap) {
  const ImageId id{++uploads_};
  surface::upload(id, bitmap.rgba.data(), bitmap.size.x, bitmap.size.y, bitmap.sheet.columns,
                  bitmap.sheet.rows);
  return id;
}

void WebSurface::patch(ImageId image, Vec2i corner, const Bitmap& part) {
  surface::patch(image, corner.x, corner.y, part.rgba.data(), part.size.x, part.size.y);
}

void WebSurface::release(ImageId image) { surface::release(image); }

Glyph WebSurface::glyph(char32_t letter, unsigned size) {
  Glyph made;
  surface::glyph(letter, size, &made);
  return made;
}

void WebSurface::forgetGlyphs() { surface::forgetGlyphs(); }

void WebSurface::clear() { surface::clear(size_.x, size_.y); }

void WebSurface::setView(RectI clip) {
  surface::setView(clip.left, clip.top, clip.width, clip.height);
}

void WebSurface::cover(Color color) { surface::cover(color); }

void WebSurface::draw(Ink ink, std::span<const Quad> quads) {
  for (std::size_t first = 0; first < quads.size(); first += quadsInOneCall) {
    surface::draw(ink.image, ink.glyphSize, ink.isPage, &quads[first],
                  std::min(quads.size() - first, quadsInOneCall));
  }
}

}  // namespace tickwire::web
