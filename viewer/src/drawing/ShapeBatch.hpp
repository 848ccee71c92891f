#pragma once

#include <vector>

#include <SFML/Graphics/RenderTarget.hpp>
#include <SFML/Graphics/Shader.hpp>
#include <SFML/Graphics/Texture.hpp>

#include <tickwire/sim/Stage.hpp>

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

/// Collects figures, and draws a run of them in one call. Each is one quad whose smooth outline a
/// shader cuts, which costs a software renderer far less than multisampling or a fan of triangles.
class ShapeBatch {
 public:
  /// Throws if the driver has no shaders.
  explicit ShapeBatch(sf::RenderTarget& target);

  void add(const Figure& figure);
  void flush();

 private:
  sf::RenderTarget& target_;
  sf::Shader plain_;
  sf::Shader textured_;
  std::vector<sf::Vertex> vertices_;
  const Image* texture_ = nullptr;
};

inline sf::Color toSfml(Color color) { return sf::Color{static_cast<sf::Uint32>(color)}; }

}  // namespace tickwire::viewer
