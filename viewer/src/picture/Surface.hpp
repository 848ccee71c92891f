#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include <tickwire/sim/Assets.hpp>
#include <tickwire/sim/Typeface.hpp>

#include "picture/Pixels.hpp"

namespace tickwire::viewer {

struct Vertex {
  Vec2f position{};
  /// Not premultiplied.
  Color color = Color::white;
  /// Of a glyph, the place in its page, in pixels. Of a figure, see quadOf.
  Vec2f source{};
};

/// Its corners in order around it, in pixels.
using Quad = std::array<Vertex, 4>;
/// The corners of a quad's two triangles.
inline constexpr std::array<std::size_t, 6> quadTriangles{0, 1, 3, 1, 2, 3};

enum class ImageId : std::uint32_t { none };

/// What quads must share to be drawn in one call.
struct Ink {
  ImageId image = ImageId::none;
  /// Unless it is zero, the quads are glyphs from the surface's page of this size.
  unsigned glyphSize = 0;
  /// The quads are glyphs from `image`, and not figures.
  bool isPage = false;
  bool operator==(const Ink&) const = default;
};

struct Bitmap {
  Vec2i size{};
  /// Premultiplied, row by row.
  std::vector<std::uint8_t> rgba{};
  Sheet sheet{};
};

struct Glyph {
  float advance = 0;
  /// From the pen, on the baseline.
  RectF bounds{};
  /// In its page, with a clear pixel all around. Empty for a space.
  RectF source{};
};

/// All that a picture needs of a graphics library: textures, glyphs, a view, and drawing.
class Surface {
 public:
  virtual ~Surface() = default;

  virtual Vec2i size() const = 0;

  /// To be drawn with linear filtering, and no mipmaps. Nothing if the driver refuses it.
  virtual std::optional<ImageId> upload(const Bitmap& bitmap) = 0;
  /// Replaces the pixels that `part` covers from `corner` on, all of which lie in the image.
  virtual void patch(ImageId image, Vec2i corner, const Bitmap& part) = 0;
  virtual void release(ImageId image) = 0;

  /// Each size has one page, in which a glyph keeps its place until forgetGlyphs.
  virtual Glyph glyph(char32_t letter, unsigned size) = 0;
  virtual float kerning(char32_t first, char32_t second, unsigned size) = 0;
  virtual void forgetGlyphs() = 0;
  /// From another of the system's fonts, if `glyph` would give only a box.
  virtual std::optional<Typeface::Letter> borrow(char32_t /*letter*/) { return {}; }

  /// Blackens all of it, whatever the view.
  virtual void clear() = 0;
  /// From now on nothing is drawn outside `clip`. Positions stay those of the whole surface.
  virtual void setView(RectI clip) = 0;
  /// Replaces every pixel of the view.
  virtual void cover(Color color) = 0;
  virtual void draw(Ink ink, std::span<const Quad> quads) = 0;
};

}  // namespace tickwire::viewer
