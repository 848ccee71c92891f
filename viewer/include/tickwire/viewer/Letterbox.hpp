#pragma once

#include <SFML/Graphics/Rect.hpp>

#include <tickwire/sim/Geometry.hpp>

namespace tickwire {

/// Where a world lies on the screen: as large as fits an area, in its middle, and never stretched.
///
///     const Letterbox letterbox{stage.size, {0, 0, 1920, 1080}};
///     const Vec2 clicked = letterbox.toWorld({event.mouseButton.x, event.mouseButton.y});
class Letterbox {
 public:
  Letterbox(Vec2 worldSize, sf::IntRect area);

  /// The same pixels, showing the part of the world that a camera takes in.
  Letterbox through(const Box& camera) const;

  /// Those that the world covers.
  sf::IntRect pixels() const { return pixels_; }
  /// Pixels to a world unit.
  float scale() const { return scale_; }

  sf::Vector2f toScreen(Vec2 point) const {
    return sf::Vector2f{sf::Vector2i{pixels_.left, pixels_.top}} + toScreenSize(point) -
           toScreenSize(corner_);
  }
  sf::Vector2f toScreenSize(Vec2 size) const {
    return {size.x.toFloat() * scale_, size.y.toFloat() * scale_};
  }
  /// The middle of the nearest pixel that the world covers.
  Vec2 toWorld(sf::Vector2i pixel) const;

 private:
  float scale_;
  sf::IntRect pixels_;
  /// What lies at the top left.
  Vec2 corner_;
};

}  // namespace tickwire
