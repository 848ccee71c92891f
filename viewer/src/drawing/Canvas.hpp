#pragma once

#include "drawing/Lettering.hpp"
#include "drawing/ShapeBatch.hpp"

namespace tickwire::viewer {

/// Figures and text on a target, in pixels. Later ones cover earlier ones.
class Canvas {
 public:
  explicit Canvas(sf::RenderTarget& target) : target_(target), shapes_(target) {}

  sf::IntRect bounds() const { return {{}, sf::Vector2i{target_.getSize()}}; }

  /// Until `end`, nothing is drawn outside `clip`.
  void begin(sf::IntRect clip);
  void end() { shapes_.flush(); }

  /// Paints all of the clip. For a large area this is much cheaper than `fill`.
  void cover(Color color);
  void draw(const Figure& figure) { shapes_.add(figure); }
  void fill(sf::FloatRect box, Color color);
  /// Returns the width.
  float write(std::string_view text, const Label& label);
  sf::Vector2f measure(std::string_view text, const Label& label);

 private:
  sf::RenderTarget& target_;
  ShapeBatch shapes_;
  Lettering lettering_;
};

}  // namespace tickwire::viewer
