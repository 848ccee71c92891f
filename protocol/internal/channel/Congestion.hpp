#pragma once

#include <tickwire/protocol/Network.hpp>

namespace tickwire {

/// The time a packet and its acknowledgement take.
class RoundTrip {
 public:
  void add(Duration sample, Instant now);

  bool isKnown() const { return least_ != Duration::max(); }
  Duration smoothed() const { return smoothed_; }
  /// The mean distance of a sample from smoothed().
  Duration deviation() const { return deviation_; }
  /// The least of the last ten to twenty seconds: the path with its queues empty.
  Duration base() const { return isKnown() ? std::min(least_, leastBefore_) : smoothed_; }

 private:
  Duration smoothed_ = std::chrono::milliseconds{100};
  Duration deviation_{};
  Duration least_ = Duration::max();
  Duration leastBefore_ = Duration::max();
  Instant leastSince_{};
};

/// Decides how fast to send. The rate follows what the path delivers, and falls when a queue builds
/// or loss is heavy. Light loss alone means nothing: radio links lose packets at any rate.
class Congestion {
 public:
  explicit Congestion(Instant now) : roundStart_(now) {}

  /// Whether a datagram of any size may go now.
  bool allows(Instant now) const { return now >= nextSend(); }
  /// Instant::max() while that depends on an acknowledgement.
  Instant nextSend() const;

  /// For a sender that gets its chance only this often, and so needs longer bursts.
  void setCadence(Duration period) { cadence_ = period; }

  void sent(std::size_t bytes, Instant now);
  void delivered(std::size_t bytes);
  void lost(std::size_t bytes);
  void measured(Duration roundTrip, Instant now);
  /// Call it after each acknowledgement has been taken in.
  void adapt(Instant now);
  /// Starts afresh, but for what is in flight.
  void changePath(Instant now);

  const RoundTrip& roundTrip() const { return roundTrip_; }
  /// The share of the last few dozen packets that was lost.
  double loss() const { return loss_; }
  /// Whether one of the last hundred or so was lost. Only then is it worth sending things twice.
  bool isLossy() const { return loss_ > 0.002; }

 private:
  struct Round {
    std::size_t delivered = 0;
    std::size_t lost = 0;
    Duration quickest = Duration::max();
  };

  void averageLoss(double sample);

  RoundTrip roundTrip_;
  double bytesPerSecond_ = 128e3;
  bool hasMetLimit_ = false;
  std::size_t inFlight_ = 0;
  double loss_ = 0;
  /// Starts above zero so that one early loss does not look like a dead link.
  double lossSamples_ = 8;
  /// When all that was sent would have left, at the rate.
  Instant paidUntil_{};
  Duration cadence_{};
  Instant roundStart_;
  Round round_;
};

}  // namespace tickwire
