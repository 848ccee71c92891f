#include "picture/Lettering.hpp"

#include <algorithm>
#include <cmath>

#include "picture/Outlines.hpp"
#include "picture/Scripts.hpp"
#include "picture/Text.hpp"

namespace tickwire::viewer {
namespace {

/// Text between these heights has glyphs of its own size. Other text is scaled from a few sizes.
constexpr float smallestExact = 6;
constexpr float largestExact = 64;
constexpr float largeStep = 16;
constexpr float largest = 256;
constexpr std::size_t mostGlyphPixels = std::size_t{4} << 20;
/// The least that the page of a size takes.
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

Quad quadOf(const Glyph& glyph) {
  const RectF source = glyph.source;
  const RectF box = glyph.bounds;
  const auto corner = [&](float right, float down) {
    // A scaled glyph fades out over the clear pixel around it.
    const Vec2f out{2 * right - 1, 2 * down - 1};
    return Vertex{
        .position = Vec2f{box.left + right * box.width, box.top + down * box.height} + out,
        .source =
            Vec2f{source.left + right * source.width, source.top + down * source.height} + out};
  };
  return {corner(0, 0), corner(1, 0), corner(1, 1), corner(0, 1)};
}

float pixelsOf(int units, unsigned size) {
  return static_cast<float>(units) * static_cast<float>(size) / Typeface::unitsPerHeight;
}

}  // namespace

Vec2f Lettering::measure(std::string_view text, const Label& label) {
  if (load() > mostGlyphPixels) forget();
  float height = std::abs(label.height);
  if (const float widest = std::abs(label.widest); widest > 0) {
    // Guessed from small glyphs, so that large ones are made only if they will be shown.
    constexpr float sample = 32;
    height = std::min(height, widest * sample / std::max(widthOf(text, label.face, sample), 1.F));
    while (height > 1 && widthOf(text, label.face, height) > widest)
      height -= std::max(1.F, height / 32);
  }
  return {widthOf(text, label.face, height), height};
}

Vec2f Lettering::write(std::string_view text, const Label& label) {
  const Vec2f extent = measure(text, label);
  const auto [size, scale] = typeFor(extent.y);
  const Line& line = lineOf(text, label.face, size);
  // On whole pixels, or the glyphs would blur.
  Axes axes = Axes::turned(label.angle, {std::round(label.anchor.x), std::round(label.anchor.y)});
  axes.right = axes.right * scale;
  axes.origin = axes.toScreen({-std::round(static_cast<float>(label.align) / 2 * line.width),
                               std::round(static_cast<float>(size) * capitalHeight / 2)});
  for (auto [advance, ink, quad] : line.stamps) {
    for (Vertex& corner : quad) {
      corner.position = axes.toScreen(corner.position);
      corner.color = label.color;
    }
    batches_.add(ink, quad);
  }
  return extent;
}

float Lettering::widthOf(std::string_view text, const Face& face, float height) {
  const auto [size, scale] = typeFor(height);
  return lineOf(text, face, size).width * scale;
}

const Lettering::Line& Lettering::lineOf(std::string_view text, const Face& face, unsigned size) {
  if (lineBytes_ > mostLineBytes) {
    for (auto& [type, fount] : founts_) fount.lines.clear();
    lineBytes_ = 0;
  }
  auto& lines = founts_[{face, size}].lines;
  if (const auto known = lines.find(text); known != lines.end()) return known->second;

  if (glyphs_.emplace(size, 0).second) glyphPixels_ += pagePixels;
  Line line;
  char32_t previous = 0;
  for (const char32_t letter : asDrawn(lettersOf(showable(text)))) {
    line.width += kerningOf(std::exchange(previous, letter), letter, face, size);
    Stamp stamp = stampOf(letter, face, size);
    // An outline was filled for whole pixels.
    const float pen = stamp.ink.isPage ? std::round(line.width) : line.width;
    for (Vertex& corner : stamp.quad) corner.position.x += pen;
    if (stamp.ink != Ink{}) line.stamps.push_back(stamp);
    line.width += stamp.advance;
  }
  lineBytes_ += text.size() + (line.stamps.capacity() + 2) * sizeof(Stamp);
  return lines.emplace(text, std::move(line)).first->second;
}

Lettering::Stamp Lettering::stampOf(char32_t letter, const Face& face, unsigned size) {
  const bool isOwn = face && face->contains(letter);
  auto& outlined = founts_[{isOwn ? face : nullptr, size}].outlined;
  if (const auto known = outlined.find(letter); known != outlined.end()) return known->second;
  if (isOwn) return outlined[letter] = stampOf(face->at(letter), size);
  if (!glyphs_.contains({size, letter})) {
    if (const auto borrowed = surface_.borrow(letter)) {
      return outlined[letter] = stampOf(*borrowed, size);
    }
    glyphs_.emplace(size, letter);
    glyphPixels_ += std::size_t{size} * size + 64;
  }
  const Glyph glyph = surface_.glyph(letter, size);
  return {glyph.advance, {.glyphSize = glyph.source.width > 0 ? size : 0}, quadOf(glyph)};
}

Lettering::Stamp Lettering::stampOf(const Typeface::Letter& letter, unsigned size) {
  Stamp stamp{pixelsOf(letter.advance, size)};
  const RectI bounds = boundsOf(letter, size);
  // Each point's edge may cross every row, which takes about as long as a column of pixels.
  auto columns = static_cast<std::size_t>(bounds.width);
  for (const Typeface::Contour& contour : letter.contours) columns += contour.size();
  const std::size_t cost = columns * static_cast<std::size_t>(bounds.height) + 256;
  // Glyphs are dropped only between texts, and one text of vast letters must not take all memory.
  if (bounds.width == 0 || load() + cost > 2 * mostGlyphPixels) return stamp;
  glyphPixels_ += cost;
  if (const auto place = atlas_.add(filled(letter, size))) {
    const auto withoutRim = [&](Vec2i corner) {
      return RectF{RectI{corner + Vec2i{1, 1}, bounds.size() - Vec2i{2, 2}}};
    };
    stamp.ink = {.image = place->page, .isPage = true};
    stamp.quad = quadOf(Glyph{0, withoutRim(bounds.corner()), withoutRim(place->corner)});
  }
  return stamp;
}

float Lettering::kerningOf(char32_t first, char32_t second, const Face& face, unsigned size) {
  if (!face) return surface_.kerning(first, second, size);
  const auto left = face->find(first);
  if (left == face->end() || !left->second.kerning.contains(second)) return 0;
  return pixelsOf(left->second.kerning.at(second), size);
}

void Lettering::forget() {
  batches_.flush();
  surface_.forgetGlyphs();
  atlas_.clear();
  founts_.clear();
  glyphs_.clear();
  lineBytes_ = glyphPixels_ = 0;
}

}  // namespace tickwire::viewer
