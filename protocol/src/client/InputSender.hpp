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
  explicit InputSender(const Controls& controls) : codec_(controls) {}

  /// Ticks must rise.
  void add(Tick tick, const Input& input);
  Tick lastTick() const { return newest_.tick; }
  const Input& lastInput() const { return newest_.input; }

  /// Sends a message if one is due.
  void flush(Channel& channel, Instant now);
  void delivered(PacketNumber packet);
  void lost(PacketNumber packet) { inFlight_.erase(packet); }
  /// Call it when the server's newest packet held a snapshot of `tick`. A snapshot leaves as soon
  /// as its tick has run, so it acknowledges exactly the inputs that had arrived by then.
  void judge(Tick tick, InputCounts& counts);

 private:
  struct Stamped {
    Tick tick{};
    Input input{};
  };

  InputCodec codec_;
  Stamped newest_;
  std::deque<Stamped> changes_;
  bool hasUnsentChange_ = false;
  /// The ticks of changes that are not yet known to be on time or late.
  std::deque<Tick> unjudged_;
  Tick deliveredThrough_;
  Tick judgedThrough_;
  /// The last tick in each packet.
  std::map<PacketNumber, Tick> inFlight_;
  Instant lastSend_{};
};

}  // namespace tickwire
