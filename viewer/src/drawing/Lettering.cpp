#include "drawing/Lettering.hpp"

#include <algorithm>
#include <cmath>
#include <span>

#include <SFML/Graphics/Transform.hpp>

#include <tickwire/sim/Error.hpp>

#include "Text.hpp"
#include "drawing/Figures.hpp"

namespace tickwire::embedded {
std::span<const std::uint8_t> viewerFont();
}

namespace tickwire::viewer {
namespace {

/// Text between these heights has glyphs of its own size. Other text is scaled from a few sizes.
constexpr float smallestExact = 6;
constexpr float largestExact = 64;
constexpr float largeStep = 16;
constexpr float largest = 256;
constexpr std::size_t mostGlyphPixels = std::size_t{4} << 20;
/// SFML starts a texture of this many pixels for each size.
constexpr std::size_t pagePixels = std::size_t{128} * 128;
/// Of DejaVu Sans, as a share of its size.
constexpr float capitalHeight = 0.73F;
constexpr std::size_t mostLineBytes = std::size_t{16} << 20;

/// The size of the glyphs for text of some height, and by how much they are scaled.
struct Type {
  unsigned size;
  float scale;
};

Type typeFor(float height) {
  const bool exact = height >= smallestExact && height <= largestExact;
  const float rung = height > largestExact ? std::ceil(height / largeStep) * largeStep : height;
  const float size = std::clamp(std::round(rung), smallestExact, largest);
  return {static_cast<unsigned>(size), exact ? 1 : std::max(height, 0.01F) / size};
}

Quad quadOf(const sf::Glyph& glyph, float pen) {
  const sf::FloatRect source{glyph.textureRect};
  const sf::FloatRect box = glyph.bounds;
  const auto corner = [&](float right, float down) {
    // SFML leaves a clear pixel around each glyph, over which a scaled one fades out.
    const sf::Vector2f out{2 * right - 1, 2 * down - 1};
    return sf::Vertex{
        sf::Vector2f{pen + box.left + right * box.width, box.top + down * box.height} + out,
        sf::Vector2f{source.left + right * source.width, source.top + down * source.height} + out};
  };
  return {corner(0, 0), corner(1, 0), corner(1, 1), corner(0, 1)};
}

}  // namespace

sf::Vector2f Lettering::measure(std::string_view text, const Label& label) {
  if (glyphPixels_ > mostGlyphPixels) forget();
  float height = std::abs(label.height);
  if (const float widest = std::abs(label.widest); widest > 0) {
    // Guessed from small glyphs, so that large ones are made only if they will be shown.
    constexpr float sample = 32;
    height = std::min(height, widest * sample / std::max(widthOf(text, sample), 1.F));
    while (height > 1 && widthOf(text, height) > widest) height -= std::max(1.F, height / 32);
  }
  return {widthOf(text, height), height};
}

sf::Vector2f Lettering::write(std::string_view text, const Label& label) {
  const sf::Vector2f extent = measure(text, label);
  const auto [size, scale] = typeFor(extent.y);
  const Line& line = lineOf(text, size);
  // On whole pixels, or the glyphs would blur.
  sf::Transform place;
  place.translate(std::round(label.anchor.x), std::round(label.anchor.y))
      .rotate(label.angle)
      .scale(scale, scale)
      .translate(-std::round(static_cast<float>(label.align) / 2 * line.width),
                 std::round(static_cast<float>(size) * capitalHeight / 2));
  const Ink ink{.glyphs = &font_.getTexture(size)};
  const sf::Color color = toSfml(label.color);
  for (Quad quad : line.quads) {
    for (sf::Vertex& corner : quad) {
      corner.position = place.transformPoint(corner.position);
      corner.color = color;
    }
    batches_.add(ink, quad);
  }
  return extent;
}

float Lettering::widthOf(std::string_view text, float height) {
  const auto [size, scale] = typeFor(height);
  return lineOf(text, size).width * scale;
}

const Lettering::Line& Lettering::lineOf(std::string_view text, unsigned size) {
  if (lineBytes_ > mostLineBytes) {
    lines_.clear();
    lineBytes_ = 0;
  }
  auto& lines = lines_[size];
  if (const auto known = lines.find(text); known != lines.end()) return known->second;

  if (glyphs_.emplace(size, 0).second) glyphPixels_ += pagePixels;
  Line line;
  sf::Uint32 previous = 0;
  for (const sf::Uint32 letter : toSfml(text)) {
    if (glyphs_.emplace(size, letter).second) glyphPixels_ += std::size_t{size} * size + 64;
    line.width += font_.getKerning(std::exchange(previous, letter), letter, size);
    const sf::Glyph& glyph = font_.getGlyph(letter, size, false);
    if (glyph.textureRect.width > 0) line.quads.push_back(quadOf(glyph, line.width));
    line.width += glyph.advance;
  }
  lineBytes_ += text.size() + (line.quads.capacity() + 2) * sizeof(Quad);
  return lines.emplace(text, std::move(line)).first->second;
}

void Lettering::forget() {
  batches_.flush();
  const auto file = embedded::viewerFont();
  if (!font_.loadFromMemory(file.data(), file.size())) {
    throw Error("the embedded font is unreadable: build again with a good TICKWIRE_FONT");
  }
  lines_.clear();
  glyphs_.clear();
  lineBytes_ = glyphPixels_ = 0;
}

}  // namespace tickwire::viewer
