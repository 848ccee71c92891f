#pragma once

#include <deque>

#include <tickwire/protocol/Client.hpp>

#include "channel/Channel.hpp"
#include "channel/InputCodec.hpp"
#include "channel/Messages.hpp"

namespace tickwire {

/// Repeats each input that changes something until the server has it.
class InputSender {
 public:
  explicit InputSender(const Stage& stage) : codec_(stage.controls), tickRate_(stage.tickRate) {}

  /// Ticks must rise.
  void add(Tick tick, const Input& input);
  Tick lastTick() const { return newest_.tick; }
  const Input& lastInput() const { return newest_.input; }

  /// The typed lines for later ticks that the server is not known to have.
  std::vector<TypedLine> linesAfter(Tick tick) const;

  /// Sends a message if one is due. With a feed of inputs, the server sends too seldom for a prompt
  /// acknowledgement to ride on anything.
  void flush(Channel& channel, Channel::Acking acking, Instant now);
  void delivered(PacketNumber packet);
  void lost(PacketNumber packet) { inFlight_.erase(packet); }
  /// Call it when the server's newest packet held a snapshot of `tick`. A snapshot leaves as soon
  /// as its tick has run, so it acknowledges exactly the inputs that had arrived by then.
  void judge(Tick tick, InputCounts& counts);
  /// The same for a message of the feed, which counts those that were late.
  void judge(Tick tick, std::uint8_t lateSoFar, InputCounts& counts);

 private:
  struct Stamped {
    Tick tick{};
    Input input{};
  };

  Duration intervalOn(const Congestion& path, Channel::Acking acking) const;

  InputCodec codec_;
  std::int64_t tickRate_;
  Stamped newest_;
  std::deque<Stamped> changes_;
  bool hasUnsentChange_ = false;
  /// The tick of the last change, or else of the first input.
  Tick activeAt_;
  /// The ticks of changes that are not yet known to be on time or late.
  std::deque<Tick> unjudged_;
  Tick deliveredThrough_;
  Tick judgedThrough_;
  std::uint8_t judgedLate_ = 0;
  /// The last tick in each packet.
  std::map<PacketNumber, Tick> inFlight_;
  Instant lastSend_{};
};

}  // namespace tickwire
