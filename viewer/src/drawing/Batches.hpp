#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include <SFML/Graphics/Rect.hpp>
#include <SFML/Graphics/Texture.hpp>
#include <SFML/Graphics/Vertex.hpp>

namespace tickwire::viewer {

struct Image;

/// Its corners in order around it, in pixels.
using Quad = std::array<sf::Vertex, 4>;

/// What quads must share to be drawn in one call: a figure's image or none, or a page of glyphs.
struct Ink {
  const Image* image = nullptr;
  const sf::Texture* glyphs = nullptr;
  bool operator==(const Ink&) const = default;
};

/// Sorts quads into few draw calls, and yet gives the picture of drawing them one by one: a quad
/// joins the first batch of its ink that comes no earlier than anything beneath it.
class Batches {
 public:
  using Painter = std::function<void(Ink, std::span<const sf::Vertex>)>;

  explicit Batches(Painter painter) : painter_(std::move(painter)) {}

  /// Flushes. From now on, quads outside `clip` are dropped.
  void setClip(sf::FloatRect clip);
  void add(Ink ink, const Quad& quad);
  /// Hands each batch to the painter.
  void flush();

 private:
  static constexpr std::size_t gridSide = 64;
  using Number = std::uint16_t;

  Number place(Ink ink, sf::Vector2f least, sf::Vector2f most);

  Painter painter_;
  sf::FloatRect clip_;
  /// Of each batch.
  std::vector<Ink> inks_;
  /// The last batch to touch each cell of a grid over the clip.
  std::array<std::array<Number, gridSide>, gridSide> cover_{};
  std::vector<sf::Vertex> vertices_;
  /// Of each quad.
  std::vector<Number> batchOf_;
  std::vector<sf::Vertex> sorted_;
};

}  // namespace tickwire::viewer
