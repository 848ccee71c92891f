#pragma once

#include <string>
#include <vector>

#include <SFML/Graphics/RenderTarget.hpp>

#include "drawing/Figures.hpp"
#include "drawing/Lettering.hpp"

namespace tickwire::viewer {

/// Figures and text on a target, in pixels. Later ones cover earlier ones.
class Canvas {
 public:
  /// Throws if the driver has no shaders.
  explicit Canvas(sf::RenderTarget& target);
  Canvas(const Canvas&) = delete;
  Canvas& operator=(const Canvas&) = delete;

  sf::IntRect bounds() const { return {{}, sf::Vector2i{target_.getSize()}}; }

  /// Until `end`, nothing is drawn outside `clip`.
  void begin(sf::IntRect clip);
  void end() { batches_.flush(); }

  /// Paints all of the clip. For a large area this is much cheaper than `fill`.
  void cover(Color color);
  void draw(const Figure& figure);
  void fill(sf::FloatRect box, Color color);
  /// Returns the width.
  float write(std::string_view text, const Label& label) { return lettering_.write(text, label).x; }
  sf::Vector2f measure(std::string_view text, const Label& label) {
    return lettering_.measure(text, label);
  }
  /// As much of the text as fits, ending in "…" if that is not all.
  std::string shorten(std::string_view text, float height, float width);
  /// Breaks the text at spaces. A line has at least one word, even if that does not fit.
  std::vector<std::string_view> wrap(std::string_view text, float height, float width);

 private:
  sf::RenderTarget& target_;
  FigureShader shader_;
  Batches batches_;
  Lettering lettering_;
};

}  // namespace tickwire::viewer
