#pragma once

#include <array>

#include <tickwire/protocol/Snapshot.hpp>

namespace tickwire {

/// A viewer's end of a link on which each packet is reported six ticks after it was sent.
class DelayedLink {
 public:
  explicit DelayedLink(const SnapshotFeed& feed, Audience audience = Audience::spectators)
      : sender_(feed, audience) {}

  struct Packet {
    std::uint64_t number = 0;
    bool arrives = true;
    Snapshot snapshot;
  };

  /// The packets of the newest tick.
  std::span<Packet> send() {
    std::vector<Packet>& packets = inFlight_[ticks_++ % inFlight_.size()];
    for (const Packet& packet : packets) {
      packet.arrives ? sender_.acked(packet.number) : sender_.lost(packet.number);
    }
    std::size_t count = 0;
    for (; sender_.pending(); ++count) {
      if (count == packets.size()) packets.emplace_back();
      packets[count].number = ++lastPacket_;
      sender_.write(lastPacket_, Snapshot::fullBudget, packets[count].snapshot);
    }
    packets.resize(count);
    return packets;
  }

 private:
  SnapshotSender sender_;
  std::array<std::vector<Packet>, 6> inFlight_;
  std::size_t ticks_ = 0;
  std::uint64_t lastPacket_ = 0;
};

}  // namespace tickwire
