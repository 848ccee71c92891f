#pragma once

#include <vector>

#include "channel/InputCodec.hpp"
#include "channel/LinePace.hpp"
#include "channel/Messages.hpp"
#include "rooms/ServerStats.hpp"

namespace tickwire {

/// One player's inputs, held until their ticks. A late one counts on the next tick.
class InputSchedule {
 public:
  /// `present` is the last tick that the room has run.
  InputSchedule(const Stage& stage, Tick present)
      : codec_(stage.controls),
        reach_(std::int64_t{2} * stage.tickRate),
        present_(present),
        linePace_(stage.tickRate) {}

  /// Throws if the inputs are malformed.
  void add(const wire::Message& message, Instant now, ServerStats& stats);
  /// Call it for every tick, in order.
  Input take(Tick tick, Instant now);
  /// The tick that the last input taken was meant for.
  Tick lastTaken() const { return lastTaken_; }
  /// The same for the last typed line that has arrived.
  Tick lastLine() const { return lastLine_; }
  /// How many changes have come late, modulo 256.
  std::uint8_t lateInputs() const { return lateInputs_; }

 private:
  InputCodec codec_;
  /// How many ticks from the present an input may be.
  std::int64_t reach_;
  Tick present_;

  Tick lastTaken_;
  Tick lastLine_;
  Tick newestTick_;
  Input newestInput_;
  std::uint8_t lateInputs_ = 0;
  Instant lastHeard_{};
  std::vector<std::pair<Tick, Input>> waiting_;
  InputQueue due_;
  LinePace linePace_;
};

}  // namespace tickwire
