#include "drawing/Canvas.hpp"

#include <SFML/Graphics/RectangleShape.hpp>

namespace tickwire::viewer {

void Canvas::begin(sf::IntRect clip) {
  const sf::FloatRect box{clip};
  const sf::Vector2f whole{target_.getSize()};
  sf::View view{box};
  view.setViewport(
      {box.left / whole.x, box.top / whole.y, box.width / whole.x, box.height / whole.y});
  target_.setView(view);
}

void Canvas::cover(Color color) {
  shapes_.flush();
  const sf::View& view = target_.getView();
  sf::RectangleShape all{view.getSize()};
  all.setPosition(view.getCenter() - view.getSize() / 2.F);
  all.setFillColor(toSfml(color));
  target_.draw(all, sf::BlendNone);
}

void Canvas::fill(sf::FloatRect box, Color color) {
  draw({.center = {box.left + box.width / 2, box.top + box.height / 2},
        .size = {box.width, box.height},
        .color = color});
}

float Canvas::write(std::string_view text, const Label& label) {
  if (text.empty()) return 0;
  shapes_.flush();
  target_.draw(lettering_.set(text, label));
  return lettering_.extent().x;
}

sf::Vector2f Canvas::measure(std::string_view text, const Label& label) {
  lettering_.set(text, label);
  return lettering_.extent();
}

}  // namespace tickwire::viewer
