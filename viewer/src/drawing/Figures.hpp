#pragma once

#include <SFML/Graphics/RenderStates.hpp>
#include <SFML/Graphics/Shader.hpp>
#include <SFML/Graphics/Texture.hpp>

#include <tickwire/sim/Stage.hpp>

#include "drawing/Batches.hpp"

namespace tickwire::viewer {

/// A texture on the graphics card.
struct Image {
  /// Throws if the driver refuses it.
  explicit Image(const Texture& source);

  sf::Texture pixels;
  Sheet sheet;
};

/// A box, an ellipse or a ring, in pixels.
struct Figure {
  Shape shape = Shape::box;
  sf::Vector2f center{};
  sf::Vector2f size{};
  float angle = 0;
  Color color = Color::white;
  const Image* texture = nullptr;
  /// Of the texture's sheet. Past the last, it counts from the first again.
  std::uint32_t cell = 0;
  Flip flip = Flip::none;
};

/// Each figure is one quad whose smooth outline a FigureShader cuts, which costs a software
/// renderer far less than multisampling or a fan of triangles.
Quad quadOf(const Figure& figure);

class FigureShader {
 public:
  /// Throws if the driver has no shaders.
  FigureShader();

  /// For the figures that have this image, or none. Valid until the next call.
  sf::RenderStates statesFor(const Image* image);

 private:
  sf::Shader plain_;
  sf::Shader textured_;
};

inline sf::Color toSfml(Color color) { return sf::Color{static_cast<sf::Uint32>(color)}; }

}  // namespace tickwire::viewer
