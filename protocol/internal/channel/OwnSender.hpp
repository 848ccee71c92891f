#pragma once

#include <tickwire/protocol/Snapshot.hpp>
#include <tickwire/sim/detail/SeatTable.hpp>

#include "channel/Buffers.hpp"

namespace tickwire {

/// Sends a seat's table beside its frames, to a viewer that predicts its own sprites. After the
/// table's globals comes one more: the low bits of the tick of the last input that was applied.
class OwnSender {
 public:
  /// The seat must have a sender on `frames` for as long as this lives.
  OwnSender(const GameEngine& engine, SnapshotFeed frames, Seat seat);

  /// Such a seat gets the frame of every tick that is a multiple of this. Frames show it only what
  /// it cannot steer, so 30 a second are enough, and they are half of what a room costs.
  static int frameStride(int tickRate) { return tickRate >= 60 ? 2 : 1; }
  /// About 15 times a second, with a frame. A table only corrects, so more would cost bytes and
  /// show little.
  static bool isDue(const World& world);

  /// Call it after the tick's frame was published. `state` is `world`, saved. Returns the cause if
  /// the table is past a limit: an empty one then goes, on which the viewer asks for frames alone.
  std::optional<std::string> publish(const World& world, const Table& state, Tick appliedInput);

  /// Whether there is more to send in this tick.
  bool pending(Tick tick) { return tick == published_ && sender_.pending(); }
  /// As SnapshotSender's.
  void write(std::uint64_t packet, std::size_t budget, Bytes& out);
  void acked(std::uint64_t packet) { sender_.acked(packet); }
  void lost(std::uint64_t packet) { sender_.lost(packet); }

 private:
  SnapshotFeed frames_;
  Seat seat_;
  std::shared_ptr<void> thinning_;
  detail::SeatTable table_;
  std::vector<detail::Alias> aliases_;
  SnapshotFeed tables_{SnapshotKind::states};
  SnapshotSender sender_{tables_, Audience::everyone};
  std::optional<Tick> published_;
  bool hasEnded_ = false;
  Snapshot written_;
};

}  // namespace tickwire
