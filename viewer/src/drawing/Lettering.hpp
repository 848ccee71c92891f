#pragma once

#include <set>
#include <string_view>
#include <utility>

#include <SFML/Graphics/Font.hpp>
#include <SFML/Graphics/Text.hpp>

#include <tickwire/sim/Sprite.hpp>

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

/// The characters of UTF-8 text that are fit to show: no control, direction or zero-width ones.
std::string showable(std::string_view text);
sf::String toSfml(std::string_view text);

/// Sets text in the embedded font. Glyphs are made for the size on the screen, and so are crisp;
/// their memory is bounded whatever sizes and characters are asked for.
class Lettering {
 public:
  Lettering() { forgetGlyphs(); }

  /// Ready to draw, until the next call.
  const sf::Text& set(std::string_view text, const Label& label);
  /// Of the text that was set last.
  sf::Vector2f extent() const { return extent_; }

 private:
  /// Returns the width.
  float resize(float height);
  void forgetGlyphs();

  sf::Font font_;
  sf::Text text_;
  sf::Vector2f extent_;
  /// The sizes and characters that font_ holds, and roughly how many pixels they take.
  std::set<std::pair<unsigned, sf::Uint32>> glyphs_;
  std::size_t glyphPixels_ = 0;
};

}  // namespace tickwire::viewer
