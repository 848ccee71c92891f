#include "drawing/Lettering.hpp"

#include <algorithm>
#include <cmath>
#include <span>

#include <tickwire/protocol/Printable.hpp>
#include <tickwire/sim/Error.hpp>

#include "drawing/ShapeBatch.hpp"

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

}  // namespace

std::string showable(std::string_view text) {
  // Word by word, because runs of spaces are a game's means of layout, and must stay.
  std::string shown;
  for (std::size_t space = 0; (space = text.find(' ')) != std::string_view::npos;) {
    shown += printable(text.substr(0, space), space) + ' ';
    text.remove_prefix(space + 1);
  }
  return shown + printable(text, text.size());
}

sf::String toSfml(std::string_view text) {
  const std::string shown = showable(text);
  return sf::String::fromUtf8(shown.begin(), shown.end());
}

const sf::Text& Lettering::set(std::string_view text, const Label& label) {
  if (glyphPixels_ > mostGlyphPixels) forgetGlyphs();
  text_.setString(toSfml(text));
  float height = std::abs(label.height);
  if (const float widest = std::abs(label.widest); widest > 0) {
    // Guessed from small glyphs, so that large ones are made only if they will be shown.
    constexpr float sample = 32;
    height = std::min(height, widest * sample / std::max(resize(sample), 1.F));
    while (height > 1 && resize(height) > widest) height -= std::max(1.F, height / 32);
  }
  extent_ = {resize(height), height};

  const float scale = text_.getScale().x;
  const auto size = static_cast<float>(text_.getCharacterSize());
  const float before = static_cast<float>(label.align) / 2 * extent_.x / scale;
  // On whole pixels, or the glyphs would blur. SFML puts the baseline at `size`.
  text_.setOrigin(std::round(before), std::round(size - size * capitalHeight / 2));
  text_.setPosition(std::round(label.anchor.x), std::round(label.anchor.y));
  text_.setRotation(label.angle);
  text_.setFillColor(toSfml(label.color));
  return text_;
}

float Lettering::resize(float height) {
  const bool exact = height >= smallestExact && height <= largestExact;
  const float rung = height > largestExact ? std::ceil(height / largeStep) * largeStep : height;
  const float size = std::clamp(std::round(rung), smallestExact, largest);
  const float scale = exact ? 1 : std::max(height, 0.01F) / size;
  const auto pixels = static_cast<unsigned>(size);
  text_.setCharacterSize(pixels);
  text_.setScale(scale, scale);

  if (glyphs_.emplace(pixels, 0).second) glyphPixels_ += pagePixels;
  const sf::String& letters = text_.getString();
  float width = 0;
  sf::Uint32 previous = 0;
  for (const sf::Uint32 letter : letters) {
    if (glyphs_.emplace(pixels, letter).second) glyphPixels_ += std::size_t{pixels} * pixels + 64;
    width += font_.getKerning(std::exchange(previous, letter), letter, pixels);
    width += font_.getGlyph(letter, pixels, false).advance;
  }
  return width * scale;
}

void Lettering::forgetGlyphs() {
  const auto file = embedded::viewerFont();
  if (!font_.loadFromMemory(file.data(), file.size())) {
    throw Error("the embedded font is unreadable: build again with a good TICKWIRE_FONT");
  }
  text_ = sf::Text{{}, font_};
  glyphs_.clear();
  glyphPixels_ = 0;
}

}  // namespace tickwire::viewer
