#pragma once

#include <vector>

#include "channel/Acks.hpp"
#include "channel/Congestion.hpp"
#include "channel/Handshake.hpp"
#include "channel/Stream.hpp"

namespace tickwire {

/// What a Channel tells its owner. The bytes are 8-aligned, and last until the call returns.
class ChannelEvents {
 public:
  virtual ~ChannelEvents() = default;
  /// At most once each, in any order.
  virtual void onMessage(ByteSpan message) = 0;
  /// Exactly once each, in order.
  virtual void onReliableMessage(ByteSpan message) = 0;
  /// Each packet that held a message gets one of these two. A lost one may still have arrived.
  virtual void onDelivered(PacketNumber packet) = 0;
  virtual void onLost(PacketNumber packet) = 0;
};

/// One end of an encrypted connection: messages that may be lost, one reliable stream, and the
/// acknowledgements and pacing that both share.
///
///     channel.receive(datagram, now, events);
///     if (channel.maySend(now)) channel.send(message, now);
///     channel.flush(now);
class Channel {
 public:
  static constexpr std::size_t maxMessageBytes = Chunk::capacity;
  static constexpr Duration keepAliveInterval = std::chrono::milliseconds{250};

  enum class Side : std::uint8_t { client, server };
  /// A lazy acknowledgement waits for a packet that goes anyway, if only a keep-alive.
  enum class Acking : std::uint8_t { prompt, lazy };

  struct Setup {
    Side side{};
    Agreement agreement{};
    Endpoint peer{};
    /// The largest reliable message to take from the peer.
    std::size_t reliableLimit = 0;
    /// Of packets and chunks, at both ends.
    PacketNumber firstNumber = 0;
  };

  /// A datagram that the peer really sent, and that was not seen before.
  struct Arrival {
    /// Later than all others so far.
    bool isNewest = false;
    std::optional<Cookie> proof{};
  };

  Channel(const Setup& setup, DatagramSink& sink, Instant now);

  /// Whose datagram a server has received, if it claims to be a channel's.
  static std::optional<ConnectionId> addressee(ByteSpan datagram);

  /// Nothing for a forged, damaged or repeated datagram. Throws if the peer breaks the protocol.
  std::optional<Arrival> receive(ByteSpan datagram, Instant now, ChannelEvents& events);

  /// Whether the path has room. Only keep-alives should be sent if it has none.
  bool maySend(Instant now) const { return congestion_.allows(now); }
  void setCadence(Duration period) { congestion_.setCadence(period); }
  PacketNumber nextPacket() const { return nextPacket_; }
  void send(ByteSpan message, Instant now, Acking acking = Acking::prompt);
  void sendReliably(std::shared_ptr<const Bytes> message) { outgoing_.push(std::move(message)); }
  /// Zero once the peer has every reliable message.
  std::size_t streamBacklog() const { return outgoing_.backlog(); }
  /// Sends a message in place of a keep-alive.
  void keepAlive(ByteSpan message, Instant now);
  /// Sends what is due of the stream, acknowledgements and keep-alives.
  void flush(Instant now);
  /// When flush() next has work, if nothing arrives before.
  Instant nextDeadline() const;
  /// When flush() will send a keep-alive, unless a message goes first.
  Instant keepAliveDue() const;

  /// The next packet will carry the cookie with which a server challenged a new address.
  void prove(const Cookie& cookie) { proof_ = cookie; }
  const Agreement& agreement() const { return agreement_; }
  const Endpoint& peer() const { return peer_; }
  void moveTo(const Endpoint& peer, Instant now);

  /// How long since the peer showed that it hears us.
  Duration silence(Instant now) const { return now - lastDelivery_; }
  double incomingLoss() const { return received_.loss(); }
  const Congestion& path() const { return congestion_; }

 private:
  enum class Content : std::uint8_t { nothing, message, chunk, lastChunk };

  struct Sent {
    PacketNumber packet;
    Instant time;
    std::uint64_t chunk;
    std::uint16_t bytes;
    Content content;
    bool isSettled = false;
  };

  void transmit(Content content, const Chunk& body, Acking acking, Instant now);
  Duration ackDelayFor(Content content, Acking acking) const;
  bool isInDoubt() const;
  void settle(const Ack& ack, Instant now, ChannelEvents& events);
  void report(Sent& sent, bool arrived, ChannelEvents& events);

  Side side_;
  Agreement agreement_;
  Endpoint peer_;
  DatagramSink* sink_;

  PacketNumber nextPacket_;
  /// From `firstUnsettled_` on. A deque would take a kilobyte for the usual handful.
  std::vector<Sent> sent_;
  std::size_t firstUnsettled_ = 0;
  /// The fate of the packets before this is wanted soon.
  PacketNumber awaitedEnd_ = 0;
  Congestion congestion_;
  StreamSender outgoing_;
  Instant lastSend_;
  Instant lastDelivery_;
  std::optional<Cookie> proof_;

  ReceivedPackets received_;
  StreamReceiver incoming_;
  Instant ackDue_ = Instant::max();
  std::size_t unacknowledgedBytes_ = 0;
};

}  // namespace tickwire
