#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>
#include <utility>

#include <SFML/Graphics/Font.hpp>

#include <tickwire/sim/Sprite.hpp>

#include "drawing/Batches.hpp"

namespace tickwire::viewer {

enum class Align { left, center, right };

/// How to set one line of text, in pixels.
struct Label {
  /// Halfway up the capitals, at the side that `align` names.
  sf::Vector2f anchor{};
  float height = 0;
  Color color = Color::white;
  Align align = Align::center;
  /// The text shrinks to fit this, unless it is zero.
  float widest = 0;
  float angle = 0;
};

/// Sets text in the embedded font. Glyphs are made for the size on the screen, and so are crisp;
/// their memory is bounded whatever sizes and characters are asked for.
class Lettering {
 public:
  /// It flushes `batches` before it drops any glyphs.
  explicit Lettering(Batches& batches) : batches_(batches) { forget(); }

  /// Both return the text's extent.
  sf::Vector2f measure(std::string_view text, const Label& label);
  sf::Vector2f write(std::string_view text, const Label& label);

 private:
  /// A text at one size of glyph, from the start of its baseline.
  struct Line {
    float width = 0;
    std::vector<Quad> quads;
  };

  const Line& lineOf(std::string_view text, unsigned size);
  float widthOf(std::string_view text, float height);
  void forget();

  Batches& batches_;
  sf::Font font_;
  std::map<unsigned, std::map<std::string, Line, std::less<>>> lines_;
  std::size_t lineBytes_ = 0;
  /// The sizes and characters that font_ holds, and roughly how many pixels they take.
  std::set<std::pair<unsigned, sf::Uint32>> glyphs_;
  std::size_t glyphPixels_ = 0;
};

}  // namespace tickwire::viewer
