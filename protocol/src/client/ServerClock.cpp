#include "client/ServerClock.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace tickwire {
namespace {

/// In seconds. A larger error is a new situation and not noise.
constexpr double farOff = 0.2;
/// A tick cannot come early, but it can be held up: lateness must last this long to be believed.
constexpr Duration patience = std::chrono::milliseconds{400};
constexpr double smoothing = 16;
/// The followed time closes its gap in about this many seconds, within this change of speed.
constexpr double settlingTime = 0.25;
constexpr double mostSpeedChange = 0.1;

}  // namespace

Tick Moment::tick() const { return {std::llround(std::floor(ticks))}; }

void ServerClock::observe(Tick tick, Instant now) {
  const double sample = Moment::of(tick).ticks / tickRate_ - toSeconds(now.time_since_epoch());
  const double error = sample - offset_.value_or(sample);
  if (error < -farOff) {
    if (!farBehindSince_) farBehindSince_ = now;
    if (now - *farBehindSince_ < patience) return;
  }
  farBehindSince_.reset();

  if (!offset_ || std::abs(error) > farOff) {
    offset_ = sample;
  } else {
    *offset_ += error / smoothing;
    jitter_ += (std::abs(error) - jitter_) / smoothing;
  }
}

Moment ServerClock::follow(Duration distance, Instant now) {
  const double target = offset_.value() + toSeconds(distance);
  const double elapsed = std::min(toSeconds(now - std::exchange(followedAt_, now)), settlingTime);
  if (!followed_ || std::abs(target - *followed_) > farOff) followed_ = target;
  *followed_ +=
      elapsed * std::clamp((target - *followed_) / settlingTime, -mostSpeedChange, mostSpeedChange);
  return {(toSeconds(now.time_since_epoch()) + *followed_) * tickRate_};
}

}  // namespace tickwire
