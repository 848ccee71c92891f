#include "window/Window.hpp"

#include <algorithm>

#include "Text.hpp"

namespace tickwire::viewer {
namespace {

sf::VideoMode modeFor(const WindowOptions& options, int rows) {
  // Grows by halves, from a desktop of 1,350 lines on.
  const int halves = std::max(2, static_cast<int>(sf::VideoMode::getDesktopMode().height) / 450);
  const sf::Vector2i usual{Window::sceneWidth, Window::sceneHeight + rows * Window::rowHeight};
  const sf::Vector2u size{options.size.value_or(usual * halves / 2)};
  return {size.x, size.y};
}

}  // namespace

Window::Window(const WindowOptions& options, int rows)
    : window_(modeFor(options, rows), "Tickwire"), canvas_(window_), rows_(rows) {
  window_.setVerticalSyncEnabled(true);
  // On a wide desktop SFML 2.5 can open a window partly below the bottom edge.
  const int spare = static_cast<int>(sf::VideoMode::getDesktopMode().height) -
                    static_cast<int>(window_.getSize().y);
  const sf::Vector2i corner = window_.getPosition();
  if (corner.y > spare) window_.setPosition({corner.x, std::max(spare / 2, 0)});
  if (options.fullScreen) setFullScreen(FullScreen::on);
}

float Window::zoom() const {
  const sf::Vector2f size{window_.getSize()};
  const auto usualHeight = static_cast<float>(sceneHeight + rows_ * rowHeight);
  return std::clamp(std::min(size.x / sceneWidth, size.y / usualHeight), 1.F, 3.F);
}

sf::IntRect Window::row(int index) const {
  const sf::IntRect all = canvas_.bounds();
  const auto height = static_cast<int>(rowHeight * zoom());
  return {0, all.height - (index + 1) * height, all.width, height};
}

sf::IntRect Window::scene() const {
  const sf::IntRect highest = row(rows_ - 1);
  return {0, 0, highest.width, std::max(highest.top, 1)};
}

std::optional<sf::Event> Window::nextEvent() {
  sf::Event event{};
  return window_.pollEvent(event) ? std::optional{event} : std::nullopt;
}

void Window::present(const std::string& title) {
  window_.display();
  if (title == title_) return;
  title_ = title;
  window_.setTitle(toSfml(title + " - Tickwire"));
}

}  // namespace tickwire::viewer
