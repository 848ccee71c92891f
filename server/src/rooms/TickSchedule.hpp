#pragma once

#include <tickwire/protocol/Network.hpp>

namespace tickwire {

/// When a room ticks. Each time is worked out from a count, so rounding never adds up to drift.
class TickSchedule {
 public:
  /// Rooms are spread over this many moments in a period, or their datagrams would all arrive
  /// together and overflow the socket.
  static constexpr std::int64_t phases = 8;
  static constexpr Duration longestCatchUp = std::chrono::milliseconds{250};

  TickSchedule(int tickRate, std::uint64_t roomNumber, Instant now)
      : slotsPerSecond_(phases * tickRate),
        slot_(slotAt(now) / phases * phases + static_cast<std::int64_t>(roomNumber % phases)) {
    if (due() < now) slot_ += phases;
  }

  Instant due() const {
    return Instant{slot_ / slotsPerSecond_ * second +
                   slot_ % slotsPerSecond_ * second / slotsPerSecond_};
  }

  /// Moves on to the next tick. False if that was so long ago that the missed time is given up.
  bool next(Instant now) {
    slot_ += phases;
    if (now - due() <= longestCatchUp) return true;
    slot_ += ((slotAt(now) - slot_) / phases + 1) * phases;
    return false;
  }

 private:
  static constexpr Duration second = std::chrono::seconds{1};

  std::int64_t slotAt(Instant time) const {
    const Duration since = time.time_since_epoch();
    return since / second * slotsPerSecond_ + since % second * slotsPerSecond_ / second;
  }

  std::int64_t slotsPerSecond_;
  std::int64_t slot_;
};

}  // namespace tickwire
