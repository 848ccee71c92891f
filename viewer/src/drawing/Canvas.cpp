#include "drawing/Canvas.hpp"

#include <algorithm>

#include <SFML/Graphics/RectangleShape.hpp>

#include "Text.hpp"

namespace tickwire::viewer {

Canvas::Canvas(sf::RenderTarget& target)
    : target_(target),
      batches_([this](Ink ink, std::span<const sf::Vertex> corners) {
        target_.draw(corners.data(), corners.size(), sf::Quads,
                     ink.glyphs != nullptr ? ink.glyphs : shader_.statesFor(ink.image));
      }),
      lettering_(batches_) {}

void Canvas::begin(sf::IntRect clip) {
  const sf::FloatRect box{clip};
  batches_.setClip(box);
  const sf::Vector2f whole{target_.getSize()};
  sf::View view{box};
  view.setViewport(
      {box.left / whole.x, box.top / whole.y, box.width / whole.x, box.height / whole.y});
  target_.setView(view);
}

void Canvas::cover(Color color) {
  batches_.flush();
  const sf::View& view = target_.getView();
  sf::RectangleShape all{view.getSize()};
  all.setPosition(view.getCenter() - view.getSize() / 2.F);
  all.setFillColor(toSfml(color));
  target_.draw(all, sf::BlendNone);
}

void Canvas::draw(const Figure& figure) {
  if (figure.size.x != 0 && figure.size.y != 0) batches_.add({figure.texture}, quadOf(figure));
}

void Canvas::fill(sf::FloatRect box, Color color) {
  draw({.center = {box.left + box.width / 2, box.top + box.height / 2},
        .size = {box.width, box.height},
        .color = color});
}

std::string Canvas::shorten(std::string_view text, float height, float width) {
  const auto fits = [&](std::string_view line) {
    return measure(line, {.height = height}).x <= width;
  };
  if (fits(text)) return std::string{text};
  const sf::String letters = toSfml(text);
  const auto cutAt = [&](std::size_t count) { return toUtf8(letters.substring(0, count)) + "…"; };
  const auto firstLost =
      std::partition_point(letters.begin(), letters.end(), [&](const sf::Uint32& letter) {
        return fits(cutAt(static_cast<std::size_t>(&letter - letters.getData()) + 1));
      });
  const auto kept = static_cast<std::size_t>(firstLost - letters.begin());
  return kept == 0 ? "" : cutAt(kept);
}

std::vector<std::string_view> Canvas::wrap(std::string_view text, float height, float width) {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    std::size_t end = std::min(text.find(' '), text.size());
    while (end < text.size()) {
      const std::size_t next = std::min(text.find(' ', end + 1), text.size());
      if (measure(text.substr(0, next), {.height = height}).x > width) break;
      end = next;
    }
    lines.push_back(text.substr(0, end));
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return lines;
}

}  // namespace tickwire::viewer
