#pragma once

#include <algorithm>
#include <array>
#include <atomic>

#include <tickwire/protocol/Network.hpp>

namespace tickwire {

/// Any thread may add to it and read it.
class Counter {
 public:
  void add(std::uint64_t more = 1) { count_.fetch_add(more, std::memory_order_relaxed); }
  std::uint64_t operator()() const { return count_.load(std::memory_order_relaxed); }

 private:
  std::atomic<std::uint64_t> count_ = 0;
};

/// How many delays fell in each range.
struct DelayHistogram {
  static constexpr std::array boundsInMilliseconds{1, 2, 4, 8, 16, 32, 64, 128, 256};

  void add(Duration delay) {
    const auto isBelow = [&](int bound) { return std::chrono::milliseconds{bound} < delay; };
    counts[static_cast<std::size_t>(std::ranges::count_if(boundsInMilliseconds, isBelow))].add();
    nanoseconds.add(static_cast<std::uint64_t>(std::chrono::nanoseconds{delay}.count()));
  }

  /// Up to each bound from the one before, and then past the last.
  std::array<Counter, boundsInMilliseconds.size() + 1> counts;
  /// The sum of all.
  Counter nanoseconds;
};

/// Totals since the server started.
struct ServerStats {
  /// Datagrams that were malformed, forged, repeated, of no known session, or too many at once.
  Counter garbage;
  Counter refusals;
  /// Those that resumed count as opened, and those whose game failed as closed.
  Counter roomsOpened;
  Counter roomsClosed;
  Counter roomsFailed;

  Counter ticks;
  /// Those that started more than half a period after they were due.
  Counter ticksLate;
  DelayHistogram tickLateness;
  /// Times that a room fell too far behind to catch up.
  Counter overruns;

  /// Of inputs that changed something: applied on their tick, and after it.
  Counter inputsOnTime;
  Counter inputsLate;
  /// For a tick too far from the present.
  Counter inputsDropped;
};

}  // namespace tickwire
