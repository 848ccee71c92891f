#include "sfml/NativeWindow.hpp"

#include <algorithm>

#include <SFML/Audio/Listener.hpp>
#include <SFML/Graphics/RenderWindow.hpp>
#include <SFML/Window/Clipboard.hpp>

#include "picture/Text.hpp"
#include "sfml/Display.hpp"
#include "sfml/Events.hpp"
#include "sfml/Gamepads.hpp"
#include "sfml/KeyPlaces.hpp"
#include "sfml/SfmlSpeaker.hpp"
#include "sfml/SfmlSurface.hpp"
#include "sfml/Versions.hpp"

namespace tickwire::viewer {
namespace {

sf::VideoMode modeFor(const WindowOptions& options, Vec2i usual) {
  // Grows by halves, from a desktop of 1,350 lines on.
  const int halves = std::max(2, desktopHeight() / 450);
  const Vec2i grown{usual.x * halves / 2, usual.y * halves / 2};
  return modeOf(sf::Vector2u{toSfml(options.size.value_or(grown))});
}

class SfmlWindow final : public NativeWindow {
 public:
  SfmlWindow(const WindowOptions& options, Vec2i usualSize)
      : window_(modeFor(options, usualSize), "Tickwire"),
        surface_(window_),
        keys_(handleOf(window_)) {
    window_.setVerticalSyncEnabled(true);
    // On a wide desktop SFML 2.5 can open a window partly below the bottom edge.
    const int spare = desktopHeight() - surface_.size().y;
    const sf::Vector2i corner = window_.getPosition();
    if (corner.y > spare) window_.setPosition({corner.x, std::max(spare / 2, 0)});
    if (options.fullScreen) setFullScreen(FullScreen::on);
  }

  std::vector<Event> takeEvents() override {
    std::vector<Event> events;
    while (const auto event = nextEvent(window_)) events.push_back(keys_.place(fromSfml(*event)));
    for (const Event& event : events) {
      if (isAny<FocusLost>(event)) hasFocus_ = false;
    }
    hasFocus_ = hasFocus_ || window_.hasFocus();
    pads_.poll(hasFocus_, events);
    return events;
  }

  Surface& surface() override { return surface_; }

  void present(const std::string& title) override {
    window_.display();
    if (title == title_) return;
    title_ = title;
    const std::string shown = showable(title + " - Tickwire");
    window_.setTitle(sf::String::fromUtf8(shown.begin(), shown.end()));
  }

  void setFullScreen(FullScreen wish) override { display_.setFullScreen(handleOf(window_), wish); }

  std::string clipboard() override {
    const sf::String text = sf::Clipboard::getString();
    return toUtf8(std::u32string(text.begin(), text.end()));
  }

  void setClipboard(const std::string& text) override {
    sf::Clipboard::setString(sf::String::fromUtf8(text.begin(), text.end()));
  }

  const Keycaps& keycaps() override { return keys_.caps(); }

  std::unique_ptr<Speaker> speakerFor(std::span<const Clip> clips) override {
    return std::make_unique<SfmlSpeaker>(clips);
  }

  std::unique_ptr<Melody> playMusic(const MusicTrack& track, double seconds) override {
    return streamMusic(track, seconds);
  }

  void setMuted(bool muted) override { sf::Listener::setGlobalVolume(muted ? 0 : 100); }

 private:
  Display display_;
  sf::RenderWindow window_;
  SfmlSurface surface_;
  KeyPlaces keys_;
  Gamepads pads_;
  /// Kept, as asking takes a round trip to the display.
  bool hasFocus_ = false;
  std::string title_;
};

}  // namespace

std::unique_ptr<NativeWindow> NativeWindow::open(const WindowOptions& options, Vec2i usualSize) {
  return std::make_unique<SfmlWindow>(options, usualSize);
}

}  // namespace tickwire::viewer
