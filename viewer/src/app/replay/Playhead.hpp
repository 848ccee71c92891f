#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <utility>

#include <tickwire/sim/Ids.hpp>

#include "app/Screen.hpp"

namespace tickwire::viewer {

/// From `first` to `last`, both included.
struct TickRange {
  Tick first{};
  Tick last{};

  std::int64_t count() const { return last - first + 1; }
  bool contains(Tick tick) const { return first <= tick && tick <= last; }
  /// Throws unless a replay of this range has the tick.
  void require(Tick tick) const;
  bool operator==(const TickRange&) const = default;
};

/// A place in a recording, and how it moves. It never leaves its range.
class Playhead {
 public:
  Playhead(TickRange range, int tickRate)
      : range_(range), tickRate_(tickRate), tick_(range.first) {}

  TickRange range() const { return range_; }
  Tick tick() const { return tick_; }
  /// How far it is toward the next tick, from 0 to 1. Zero while paused.
  double fraction() const { return fraction_; }
  bool isPlaying() const { return playing_; }
  /// Times real time.
  double speed() const { return speed_; }

  /// Pauses or plays. At the end, it starts again.
  void toggle();
  void pause();
  void seek(Tick tick);
  /// Where it was last put by anything but playing, if that was since the last call.
  std::optional<Tick> takeJump() { return std::exchange(jump_, {}); }
  /// Pauses too.
  void step(std::int64_t ticks);
  void faster() { speed_ = std::min(speed_ * 2, 64.0); }
  void slower() { speed_ = std::max(speed_ / 2, 1.0 / 16); }
  /// Pauses at the end.
  void advance(Seconds elapsed);

  /// Such as "1:05.2".
  std::string timeOf(Tick tick) const;

 private:
  TickRange range_;
  int tickRate_;
  Tick tick_;
  std::optional<Tick> jump_;
  double fraction_ = 0;
  double speed_ = 1;
  bool playing_ = true;
};

}  // namespace tickwire::viewer
