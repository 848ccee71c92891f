#pragma once

#include <vector>

#include <SFML/Graphics/RenderTarget.hpp>
#include <SFML/Graphics/Shader.hpp>
#include <SFML/Graphics/Texture.hpp>

#include <tickwire/sim/Stage.hpp>

namespace tickwire::viewer {

/// A box, an ellipse or a ring, in pixels.
struct Figure {
  Shape shape = Shape::box;
  sf::Vector2f center{};
  sf::Vector2f size{};
  float angle = 0;
  Color color = Color::white;
  /// One that `upload` filled.
  const sf::Texture* texture = nullptr;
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
  const sf::Texture* texture_ = nullptr;
};

/// Throws if the driver refuses the image.
void upload(const Texture& image, sf::Texture& texture);

inline sf::Color toSfml(Color color) { return sf::Color{static_cast<sf::Uint32>(color)}; }

}  // namespace tickwire::viewer
