#include "picture/Soundtrack.hpp"

namespace tickwire::viewer {

std::vector<Cue> Soundtrack::cuesOf(const Frame& frame) {
  std::vector<Cue> cues;
  if (clips_ == 0) return cues;
  for (const Echo& echo : picker_.fresh(frame)) {
    const std::size_t clip = static_cast<std::size_t>(echo.sound) - 1;
    const bool isPast = start_ && static_cast<std::int32_t>(echo.tick - start_->count) < 0;
    if (clip >= clips_ || isPast) continue;
    const Box view = frame.camera().value_or(screen_);
    const Fixed side = echo.place ? (echo.place->x - view.center().x) / view.size().x : 0;
    cues.push_back({clip, clamp(side, -0.5, 0.5).toFloat(), Voicing::of(echo.volume, echo.pitch)});
  }
  return cues;
}

void Soundtrack::jumpTo(Tick tick) {
  picker_ = {};
  start_ = tick;
}

}  // namespace tickwire::viewer
