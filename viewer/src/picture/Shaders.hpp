#pragma once

// They draw what quadOf makes of a Figure, and glyphs. They are GLSL 1.10, to which a surface adds
// each `main`.
namespace tickwire::viewer::shaders {

/// Takes a vertex's source and color, and returns its tint.
inline constexpr const char* vertex = R"(
varying vec2 place;
varying vec2 flags;

vec4 unpack(vec2 source, vec4 color) {
  flags = floor(source / 8.0 + 0.5);
  place = source - flags * 8.0;
  return vec4(color.rgb * color.a, color.a);
}
)";

/// Returns a pixel's color, premultiplied. For an image, define TEXTURED and set `cells` to the
/// size of its sheet and `texel` to that divided by its size in pixels.
inline constexpr const char* fragment = R"(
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

vec4 shade(vec4 tint) {
  vec2 across = dFdx(place);
  vec2 down = dFdy(place);
  vec2 radii = inversesqrt(across * across + down * down + 1e-14);
  vec2 point = place * radii;
  vec2 inBox = clamp(radii - abs(point) + 0.5, 0.0, 1.0);
  float cover = inBox.x * inBox.y;
  float sharp = step(2.5, flags.x);
  float shape = flags.x - 3.0 * sharp;
  if (shape > 0.5) {
    cover = inEllipse(point, radii);
    vec2 hole = radii - radii.x / 4.0;
    if (shape > 1.5 && hole.y > 0.0) cover -= inEllipse(point, hole);
  }
  tint *= cover;
#ifdef TEXTURED
  // Kept half a texel in from the cell's edge, and a hair for rounding, so that no neighbour shows.
  vec2 inset = min(texel * 1.004, 1.0);
  float cell = floor(flags.y + 0.5);
  float row = floor((cell + 0.5) / cells.x);
  // Two texels of pixel art blend only in the one pixel that holds their seam.
  vec2 texels = (place * 0.5 + 0.5) / texel;
  vec2 seam = floor(texels + 0.5);
  vec2 crisp = seam + clamp((texels - seam) * max(2.0 * radii * texel, 1.0), -0.5, 0.5);
  vec2 source = mix(place, crisp * texel * 2.0 - 1.0, sharp);
  vec2 within = clamp(source, inset - 1.0, 1.0 - inset) * 0.5 + 0.5;
  tint *= texture2D(image, (vec2(cell - row * cells.x, row) + within) / cells);
#endif
  return tint;
}
)";

/// The same two, for glyphs. Set `texel` to one over the size of their page.
inline constexpr const char* glyphVertex = R"(
varying vec2 place;
vec4 unpack(vec2 source, vec4 color) {
  place = source;
  return vec4(color.rgb * color.a, color.a);
})";

inline constexpr const char* glyphFragment = R"(
uniform sampler2D image;
uniform vec2 texel;
varying vec2 place;
vec4 shade(vec4 tint) { return tint * texture2D(image, place * texel); })";

}  // namespace tickwire::viewer::shaders
