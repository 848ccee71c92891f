#include "window/Window.hpp"

#include <algorithm>
#include <csignal>

#include <fmt/core.h>

namespace tickwire::viewer {
namespace {

volatile std::sig_atomic_t interrupted = 0;

void interrupt(int number) {
  interrupted = 1;
  std::signal(number, SIG_DFL);
}

sf::VideoMode modeFor(const WindowOptions& options, int rows) {
  // Grows by halves, from a desktop of 1,350 lines on.
  const int halves = std::max(2, static_cast<int>(sf::VideoMode::getDesktopMode().height) / 450);
  const sf::Vector2i usual{Window::sceneWidth, Window::sceneHeight + rows * Window::rowHeight};
  const sf::Vector2u size{options.size.value_or(usual * halves / 2)};
  return {size.x, size.y};
}

/// Closes the screen even if the display goes away, so that a recording is whole.
class Rescue {
 public:
  explicit Rescue(Screen& screen) {
    Display::whenLost([&screen] {
      try {
        screen.close();
      } catch (const Error& error) {
        fmt::print(stderr, "{}\n", error.what());
      }
    });
  }
  Rescue(const Rescue&) = delete;
  Rescue& operator=(const Rescue&) = delete;
  ~Rescue() { Display::whenLost({}); }
};

}  // namespace

Window::Window(const WindowOptions& options, int rows)
    : window_(modeFor(options, rows), "Tickwire"),
      canvas_(window_),
      rows_(rows),
      period_(Clock::duration{std::chrono::seconds{1}} / options.fps) {
  window_.setVerticalSyncEnabled(true);
  // On a wide desktop SFML 2.5 can open a window partly below the bottom edge.
  const int spare = static_cast<int>(sf::VideoMode::getDesktopMode().height) -
                    static_cast<int>(window_.getSize().y);
  const sf::Vector2i corner = window_.getPosition();
  if (corner.y > spare) window_.setPosition({corner.x, std::max(spare / 2, 0)});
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

void Window::run(Screen& screen) {
  const Rescue rescue{screen};
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
    // Under nohup, a closed terminal must not end it.
    if (std::signal(number, interrupt) == SIG_IGN && number == SIGHUP) std::signal(number, SIG_IGN);
  }
  std::string title;
  Clock::time_point last = Clock::now();
  while (interrupted == 0 && !screen.isOver() && dispatchEvents(screen)) {
    const Clock::time_point now = Clock::now();
    screen.advance(now - std::exchange(last, now));
    window_.clear();
    screen.draw();
    window_.display();
    if (screen.title() != title) {
      title = screen.title();
      window_.setTitle(toSfml(title + " - Tickwire"));
    }
    screen.idle(now + period_);
  }
  screen.close();
}

bool Window::dispatchEvents(Screen& screen) {
  for (sf::Event event{}; window_.pollEvent(event);) {
    if (event.type == sf::Event::Closed) return false;
    screen.handle(event);
  }
  return true;
}

}  // namespace tickwire::viewer
