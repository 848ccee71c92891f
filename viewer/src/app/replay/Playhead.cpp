#include "app/replay/Playhead.hpp"

#include <cmath>

#include <fmt/format.h>

namespace tickwire::viewer {

void TickRange::require(Tick tick) const {
  if (contains(tick)) return;
  throw Error(fmt::format("tick {} is not in the replay: choose from {} to {}", tick.count,
                          first.count, last.count));
}

void Playhead::toggle() {
  if (playing_) return pause();
  if (tick_ == range_.last) seek(range_.first);
  playing_ = true;
}

void Playhead::pause() {
  playing_ = false;
  fraction_ = 0;
}

void Playhead::seek(Tick tick) {
  tick_ = std::clamp(tick, range_.first, range_.last);
  jump_ = tick_;
  fraction_ = 0;
}

void Playhead::step(std::int64_t ticks) {
  pause();
  seek(tick_ + ticks);
}

void Playhead::advance(Seconds elapsed) {
  if (!playing_) return;
  // Or a slow tick would ask for more ticks, which would be slower still.
  constexpr Seconds longest{0.1};
  double whole = 0;
  fraction_ =
      std::modf(fraction_ + std::min(elapsed, longest).count() * speed_ * tickRate_, &whole);
  tick_ = std::min(tick_ + std::llround(whole), range_.last);
  if (tick_ == range_.last) pause();
}

std::string Playhead::timeOf(Tick tick) const {
  const std::int64_t seconds = tick.count / tickRate_;
  return fmt::format("{}:{:02}.{}", seconds / 60, seconds % 60,
                     tick.count % tickRate_ * 10 / tickRate_);
}

}  // namespace tickwire::viewer
