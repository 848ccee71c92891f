#pragma once

#include "picture/Surface.hpp"

namespace tickwire::web {

/// The page's canvas: WebGL 2, with glyphs from the browser's own fonts.
class WebSurface : public viewer::Surface {
 public:
  WebSurface();

  viewer::Vec2i size() const override { return size_; }
  void resize(viewer::Vec2i size) { size_ = size; }

  std::optional<viewer::ImageId> upload(const viewer::Bitmap& bitmap) override;
  void patch(viewer::ImageId image, viewer::Vec2i corner, const viewer::Bitmap& part) override;
  void release(viewer::ImageId image) override;

  viewer::Glyph glyph(char32_t letter, unsigned size) override;
  /// A browser does not tell it.
  float kerning(char32_t /*first*/, char32_t /*second*/, unsigned /*size*/) override { return 0; }
  void forgetGlyphs() override;

  void clear() override;
  void setView(viewer::RectI clip) override;
  void cover(Color color) override;
  void draw(viewer::Ink ink, std::span<const viewer::Quad> quads) override;

 private:
  viewer::Vec2i size_{1, 1};
  std::uint32_t uploads_ = 0;
};

}  // namespace tickwire::web
