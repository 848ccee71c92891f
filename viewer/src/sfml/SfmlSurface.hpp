#pragma once

#include <map>
#include <memory>
#include <vector>

#include <SFML/Graphics/Font.hpp>
#include <SFML/Graphics/RenderTarget.hpp>
#include <SFML/Graphics/Shader.hpp>
#include <SFML/Graphics/Texture.hpp>

#include "picture/Surface.hpp"

namespace tickwire::viewer {

class SystemFonts;

/// A window or a texture of SFML's, with the embedded font.
class SfmlSurface final : public Surface {
 public:
  /// Throws if the driver has no shaders.
  explicit SfmlSurface(sf::RenderTarget& target);

  Vec2i size() const override;

  std::optional<ImageId> upload(const Bitmap& bitmap) override;
  void patch(ImageId image, Vec2i corner, const Bitmap& part) override;
  void release(ImageId image) override { images_.erase(image); }

  Glyph glyph(char32_t letter, unsigned size) override;
  float kerning(char32_t first, char32_t second, unsigned size) override {
    return font_.getKerning(first, second, size);
  }
  void forgetGlyphs() override;
  std::optional<Typeface::Letter> borrow(char32_t letter) override;
  const sf::Texture& glyphPage(unsigned size) const { return font_.getTexture(size); }

  void clear() override { target_.clear(); }
  void setView(RectI clip) override;
  void cover(Color color) override;
  void draw(Ink ink, std::span<const Quad> quads) override;

 private:
  struct Uploaded {
    sf::Texture pixels;
    Sheet sheet;
  };

  /// Valid until the next call.
  sf::RenderStates statesFor(Ink ink);

  sf::RenderTarget& target_;
  sf::Shader plain_;
  sf::Shader textured_;
  sf::Shader glyphs_;
  sf::Font font_;
  std::shared_ptr<SystemFonts> systemFonts_;
  std::map<ImageId, Uploaded> images_;
  std::uint32_t uploads_ = 0;
  /// It only grows, and is kept to spare each call the allocation.
  std::vector<sf::Vertex> vertices_;
};

}  // namespace tickwire::viewer
