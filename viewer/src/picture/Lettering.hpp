#pragma once

#include <algorithm>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <string_view>
#include <utility>

#include <tickwire/sim/Sprite.hpp>

#include "picture/Atlas.hpp"
#include "picture/Batches.hpp"

namespace tickwire::viewer {

enum class Align { left, center, right };

/// A game's own letters. Null stands for the surface's font, which also gives any that are lacking.
using Face = std::shared_ptr<const Typeface::Letters>;

/// How to set one line of text, in pixels.
struct Label {
  /// Halfway up the capitals, at the side that `align` names.
  Vec2f anchor{};
  float height = 0;
  Color color = Color::white;
  Align align = Align::center;
  /// The text shrinks to fit this, unless it is zero.
  float widest = 0;
  float angle = 0;
  Face face{};
};

/// Sets lines of text. Glyphs are made for the size on the screen, and so are crisp;
/// their memory is bounded whatever sizes and characters are asked for.
class Lettering {
 public:
  /// It flushes `batches` before it drops any glyphs.
  Lettering(Surface& surface, Batches& batches) : surface_(surface), batches_(batches) {}

  /// Both return the text's extent.
  Vec2f measure(std::string_view text, const Label& label);
  Vec2f write(std::string_view text, const Label& label);

 private:
  /// A letter from its pen. Ink{} stands for one that shows nothing.
  struct Stamp {
    float advance = 0;
    Ink ink{};
    Quad quad{};
  };
  /// A text at one size of glyph, from the start of its baseline.
  struct Line {
    float width = 0;
    std::vector<Stamp> stamps;
  };
  /// What has been made in one face and size.
  struct Fount {
    std::map<std::string, Line, std::less<>> lines;
    std::map<char32_t, Stamp> outlined;
  };

  const Line& lineOf(std::string_view text, const Face& face, unsigned size);
  Stamp stampOf(char32_t letter, const Face& face, unsigned size);
  Stamp stampOf(const Typeface::Letter& letter, unsigned size);
  float kerningOf(char32_t first, char32_t second, const Face& face, unsigned size);
  float widthOf(std::string_view text, const Face& face, float height);
  /// Roughly, what the glyphs take of memory or took of time.
  std::size_t load() const { return std::max(glyphPixels_, atlas_.pixels()); }
  void forget();

  Surface& surface_;
  Batches& batches_;
  /// Holds the outlined letters.
  Atlas atlas_{surface_};
  std::map<std::pair<Face, unsigned>, Fount> founts_;
  std::size_t lineBytes_ = 0;
  /// The sizes and characters that surface_ holds, and roughly how many pixels they take.
  std::set<std::pair<unsigned, char32_t>> glyphs_;
  std::size_t glyphPixels_ = 0;
};

}  // namespace tickwire::viewer
