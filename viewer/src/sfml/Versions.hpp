#pragma once

#include <array>
#include <optional>

#include <SFML/Audio/SoundBuffer.hpp>
#include <SFML/Config.hpp>
#include <SFML/Graphics/Font.hpp>
#include <SFML/Graphics/PrimitiveType.hpp>
#include <SFML/Graphics/Texture.hpp>
#include <SFML/Window/Event.hpp>
#include <SFML/Window/VideoMode.hpp>
#include <SFML/Window/Window.hpp>

#include "picture/Surface.hpp"

// What SFML 2 and 3 spell differently, but for the kinds of event: those are in Events.cpp.
namespace tickwire::viewer {

template <class T>
sf::Vector2<T> toSfml(Xy<T> point) {
  return {point.x, point.y};
}
template <class T>
sf::Rect<T> toSfml(Rect<T> box) {
  return {toSfml(box.corner()), toSfml(box.size())};
}
template <class T>
Xy<T> fromSfml(sf::Vector2<T> point) {
  return {point.x, point.y};
}

#if SFML_VERSION_MAJOR >= 3

template <class T>
Rect<T> fromSfml(sf::Rect<T> box) {
  return {fromSfml(box.position), fromSfml(box.size)};
}

inline constexpr sf::PrimitiveType quadPrimitive = sf::PrimitiveType::Triangles;
inline constexpr std::array quadCorners = quadTriangles;

/// Of a texture or a render texture.
[[nodiscard]] bool setSize(auto& texture, Vec2i size) {
  return texture.resize(sf::Vector2u{toSfml(size)});
}
inline void update(sf::Texture& texture, const std::uint8_t* rgba, RectI area) {
  texture.update(rgba, sf::Vector2u{toSfml(area.size())}, sf::Vector2u{toSfml(area.corner())});
}
inline bool load(sf::Font& font, std::span<const std::uint8_t> file) {
  return font.openFromMemory(file.data(), file.size());
}
inline bool load(sf::SoundBuffer& buffer, const Clip& clip) {
  return buffer.loadFromSamples(clip.samples().data(), clip.samples().size(), 1, clip.rate(),
                                {sf::SoundChannel::Mono});
}

inline sf::VideoMode modeOf(sf::Vector2u size) { return sf::VideoMode{size}; }
inline int desktopHeight() { return static_cast<int>(sf::VideoMode::getDesktopMode().size.y); }
inline sf::WindowHandle handleOf(const sf::Window& window) { return window.getNativeHandle(); }
inline std::optional<sf::Event> nextEvent(sf::Window& window) { return window.pollEvent(); }

#else

template <class T>
Rect<T> fromSfml(sf::Rect<T> box) {
  return {box.left, box.top, box.width, box.height};
}

// A third fewer vertices than triangles take, which a software renderer feels.
inline constexpr sf::PrimitiveType quadPrimitive = sf::Quads;
inline constexpr std::array<std::size_t, 4> quadCorners{0, 1, 2, 3};

[[nodiscard]] bool setSize(auto& texture, Vec2i size) {
  const Xy<unsigned> sides{size};
  return texture.create(sides.x, sides.y);
}
inline void update(sf::Texture& texture, const std::uint8_t* rgba, RectI area) {
  const Rect<unsigned> part{area};
  texture.update(rgba, part.width, part.height, part.left, part.top);
}
inline bool load(sf::Font& font, std::span<const std::uint8_t> file) {
  return font.loadFromMemory(file.data(), file.size());
}
inline bool load(sf::SoundBuffer& buffer, const Clip& clip) {
  return buffer.loadFromSamples(clip.samples().data(), clip.samples().size(), 1, clip.rate());
}

inline sf::VideoMode modeOf(sf::Vector2u size) { return {size.x, size.y}; }
inline int desktopHeight() { return static_cast<int>(sf::VideoMode::getDesktopMode().height); }
inline sf::WindowHandle handleOf(const sf::Window& window) { return window.getSystemHandle(); }
inline std::optional<sf::Event> nextEvent(sf::Window& window) {
  sf::Event event{};
  return window.pollEvent(event) ? std::optional{event} : std::nullopt;
}

#endif

}  // namespace tickwire::viewer
