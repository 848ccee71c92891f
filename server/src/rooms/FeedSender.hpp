#pragma once

#include "channel/Channel.hpp"
#include "rooms/InputLog.hpp"

namespace tickwire {

/// Keeps one player's copy of the game up to date: a state to start from, and then the inputs.
///
/// A message goes when there is something that the viewer cannot foresee, and else at each beat.
/// It repeats what is not yet acknowledged, so one that arrives makes up for those that did not.
class FeedSender {
 public:
  /// `log` must outlive it.
  FeedSender(const InputLog& log, Seat seat) : log_(&log), seat_(seat) {}

  Seat seat() const { return seat_; }

  /// Queues a state, if the viewer needs one. Throws if that is too large.
  void sendState(Channel& channel, Instant now);
  /// Call it whenever the viewer has every notice that was queued.
  void streamArrived() { isStateUnderWay_ = false; }
  bool hasStarted() const { return acked_ && !isStateUnderWay_; }
  /// Whether its link is too slow for the inputs, or for a state that is still of use.
  bool isHopeless() const { return cannotKeepUp_ || fruitlessStates_ > mostFruitlessStates; }
  bool awaitsState() const { return wantsRepair_ || isStateUnderWay_ || isOverrun(); }
  void askForRepair() { wantsRepair_ = true; }

  /// Call it after each tick.
  void sendInputs(Channel& channel, std::uint8_t lateInputs, Instant now);
  void delivered(PacketNumber packet);
  void lost(PacketNumber packet);
  /// It needs the log's ticks after this.
  Tick needsAfter() const { return isOverrun() ? log_->newest() : *acked_; }

 private:
  static constexpr int mostFruitlessStates = 2;

  /// The ticks after `from`, up to `through`, that a packet holds.
  struct Flight {
    PacketNumber packet;
    Tick from;
    Tick through;
    bool isDelivered = false;
  };

  bool isOverrun() const { return !acked_ || *acked_ < log_->start(); }
  void sendMessage(Channel& channel, Instant now);
  void findCovered();
  void judgePace();

  const InputLog* log_;
  Seat seat_;
  /// The viewer has every tick up to this, or else the state of this tick is on its way.
  std::optional<Tick> acked_;
  /// Every tick up to this has arrived, or still may.
  Tick covered_;
  /// By `from`.
  std::vector<Flight> flights_;
  /// How many more ticks in a row get a message, for the last surprise.
  int sendsLeft_ = 0;
  /// The size of the last changes that were sent for the first time.
  std::size_t newsBytes_ = 0;
  std::uint8_t lateInputs_ = 0;

  bool isStateUnderWay_ = false;
  bool wantsRepair_ = false;
  int fruitlessStates_ = 0;
  Instant nextState_{};
  /// Since this tick, all that arrived was seconds old.
  std::optional<Tick> behindSince_;
  bool cannotKeepUp_ = false;
};

}  // namespace tickwire
