#include "replay/Timeline.hpp"

#include <cmath>

#include "window/Widgets.hpp"

namespace tickwire::viewer {
namespace {

constexpr int row = 1;

}  // namespace

sf::FloatRect Timeline::track() const {
  const sf::FloatRect bar{window_.row(row)};
  const float thickness = std::round(4 * window_.zoom());
  return {1.5F * bar.height, std::round(bar.top + 0.6F * bar.height - thickness / 2),
          std::max(bar.width - 2.2F * bar.height, 1.F), thickness};
}

float Timeline::xOf(Tick tick) const {
  const auto [first, last] = playhead_.range();
  const auto length = static_cast<float>(std::max<std::int64_t>(last - first, 1));
  return track().left + track().width * static_cast<float>(tick - first) / length;
}

void Timeline::seekTo(int x) {
  const auto [first, last] = playhead_.range();
  const double share = std::clamp((static_cast<float>(x) - track().left) / track().width, 0.F, 1.F);
  playhead_.seek(first + std::llround(share * static_cast<double>(last - first)));
}

bool Timeline::handle(const sf::Event& event) {
  if (event.type == sf::Event::MouseButtonReleased || event.type == sf::Event::LostFocus) {
    dragged_ = false;
  }
  if (event.type == sf::Event::MouseMoved && dragged_) seekTo(event.mouseMove.x);

  const sf::IntRect bar = window_.row(row);
  if (event.type != sf::Event::MouseButtonPressed || event.mouseButton.button != sf::Mouse::Left ||
      !bar.contains(event.mouseButton.x, event.mouseButton.y)) {
    return dragged_ && event.type == sf::Event::MouseMoved;
  }
  dragged_ = event.mouseButton.x > bar.height * 9 / 8;
  if (dragged_) {
    seekTo(event.mouseButton.x);
  } else {
    playhead_.toggle();
  }
  return true;
}

void Timeline::draw(const std::optional<TickRange>& marked) {
  Canvas& canvas = window_.canvas();
  const float zoom = window_.zoom();
  const sf::FloatRect line = track();
  const sf::Vector2f knob{xOf(playhead_.tick()), line.top + line.height / 2};
  canvas.begin(window_.row(row));
  canvas.cover(palette::bar);

  const float button = std::round(textHeight * zoom);
  if (playhead_.isPlaying()) {
    for (const float offset : {0.F, std::round(7 * zoom)}) {
      canvas.fill({button + offset, knob.y - 6 * zoom, line.height, 12 * zoom}, palette::text);
    }
  } else {
    canvas.write("▶", {{button, knob.y - zoom}, 16 * zoom, palette::text, Align::left});
  }

  if (marked) {
    const float left = xOf(marked->first) - zoom;
    canvas.fill({left, knob.y - 7 * zoom, xOf(marked->last) + zoom - left, 14 * zoom},
                rgb(0xf2cc60, 0x90));
  }
  canvas.fill(line, palette::track);
  canvas.fill({line.left, line.top, knob.x - line.left, line.height}, palette::accent);
  canvas.draw({Shape::ellipse, knob, {13 * zoom, 13 * zoom}, 0, palette::text});
  canvas.end();
}

}  // namespace tickwire::viewer
