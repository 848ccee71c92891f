#pragma once

#include <optional>

#include <tickwire/protocol/Network.hpp>

namespace tickwire {

/// A moment between ticks: 10.5 is halfway from tick 10 to tick 11.
struct Moment {
  double ticks = 0;

  static Moment of(Tick tick) { return {static_cast<double>(tick.count)}; }
  Tick tick() const;
  double fraction() const { return ticks - of(tick()).ticks; }
  auto operator<=>(const Moment&) const = default;
};

/// Learns from arriving snapshots which tick arrives when, and keeps a smooth time that runs a
/// chosen distance from that: behind for interpolation, ahead for inputs.
class ServerClock {
 public:
  explicit ServerClock(int tickRate) : tickRate_(tickRate) {}

  /// `tick` is the newest of those that arrived at `now`.
  void observe(Tick tick, Instant now);
  /// The mean distance of an arrival from its expected time.
  Duration jitter() const { return fromSeconds(jitter_); }

  /// The tick that arrives `distance` after `now`. To follow a change it runs a little fast or
  /// slow, and jumps only if it is far off. Call it only after observe().
  Moment follow(Duration distance, Instant now);

 private:
  // All in seconds. An offset is the server's tick time less the local time.
  double tickRate_;
  std::optional<double> offset_;
  double jitter_ = 0;
  std::optional<Instant> farBehindSince_;
  std::optional<double> followed_;
  Instant followedAt_{};
};

}  // namespace tickwire
