#include "channel/Channel.hpp"

#include <cstring>
#include <utility>

#include <tickwire/sim/Error.hpp>

namespace tickwire {
namespace {

using namespace std::chrono_literals;

// A packet's first byte. Its low two bits are the Content.
constexpr std::uint8_t channelFlag = 0x80;
constexpr std::uint8_t lazyFlag = 0x10;
constexpr std::uint8_t proofFlag = 0x08;
constexpr std::uint8_t ackFlag = 0x04;
constexpr std::uint8_t contentMask = 0x03;

/// Loss shows only when a later packet arrives, so one follows this soon while any is in doubt.
constexpr Duration probeInterval = 100ms;
/// So too once nothing has been acknowledged for this long, which laziness does not explain.
constexpr Duration worryingSilence = 2 * Channel::keepAliveInterval;
/// A server's acknowledgement waits this long for a snapshot to ride on.
constexpr Duration serverAckDelay = 20ms;
/// A client's acknowledgement of small messages waits this long, for an input to ride on or for
/// more to acknowledge. That spares the server of a small game most of the datagrams it would
/// receive.
constexpr Duration clientAckDelay = 60ms;
constexpr std::size_t mostBytesUnacknowledged = maxDatagramBytes / 2;
/// Word of a packet this old is no sign of life, or a peer could let the unsettled pile up for
/// ever.
constexpr Duration stale = 5s;

}  // namespace

Channel::Channel(const Setup& setup, DatagramSink& sink, Instant now)
    : side_(setup.side),
      agreement_(setup.agreement),
      peer_(setup.peer),
      sink_(&sink),
      nextPacket_(setup.firstNumber),
      congestion_(now),
      outgoing_(setup.firstNumber),
      lastSend_(now),
      lastDelivery_(now),
      received_(setup.firstNumber),
      incoming_(setup.firstNumber, setup.reliableLimit) {}

std::optional<ConnectionId> Channel::addressee(ByteSpan datagram) {
  ByteReader reader{datagram};
  if ((reader.get<std::uint8_t>() & channelFlag) == 0) return {};
  return ConnectionId{reader.get<std::uint32_t>()};
}

std::optional<Channel::Arrival> Channel::receive(ByteSpan datagram, Instant now,
                                                 ChannelEvents& events) {
  ByteReader header{datagram};
  const auto flags = header.get<std::uint8_t>();
  if (side_ == Side::server) header.take(sizeof(ConnectionId));
  const PacketNumber packet = received_.expand(header.get<std::uint16_t>());
  if (!header.ok() || (flags & channelFlag) == 0 || !received_.isFresh(packet)) return {};

  alignas(8) ByteArray<maxDatagramBytes> buffer;
  const ByteSpan clear = datagram.first(datagram.size() - header.rest().size());
  const auto plain = agreement_.keys.receiving.open(packet, clear, header.rest(), buffer);
  if (!plain) return {};
  received_.add(packet, now);

  ByteReader reader{*plain};
  Arrival arrival{.isNewest = received_.isNewest(packet)};
  const Content content{static_cast<std::uint8_t>(flags & contentMask)};
  if ((flags & proofFlag) != 0) arrival.proof = Cookie{reader.array<ByteArray<16>>()};
  Chunk chunk{.endsMessage = content == Content::lastChunk};
  if (content >= Content::chunk) {
    chunk.number = widen(reader.get<std::uint16_t>(), incoming_.nextChunk());
  }
  std::optional<Ack> ack;
  if ((flags & ackFlag) != 0) ack = Ack::read(reader, nextPacket_);
  if (!reader.ok()) throw Error("a packet is cut short");
  chunk.bytes = reader.rest();

  if (ack) settle(*ack, now, events);
  if (content == Content::nothing) return arrival;
  unacknowledgedBytes_ += datagram.size();
  const Acking acking = (flags & lazyFlag) != 0 ? Acking::lazy : Acking::prompt;
  ackDue_ = std::min(ackDue_, now + ackDelayFor(content, acking));
  if (content != Content::message) {
    for (const Bytes& message : incoming_.add(chunk)) events.onReliableMessage(message);
  } else if (!chunk.bytes.empty()) {
    std::memmove(buffer.data(), chunk.bytes.data(), chunk.bytes.size());
    events.onMessage(std::span{buffer}.first(chunk.bytes.size()));
  }
  return arrival;
}

Duration Channel::ackDelayFor(Content content, Acking acking) const {
  const bool mayWait =
      content == Content::message && unacknowledgedBytes_ < mostBytesUnacknowledged;
  if (mayWait && acking == Acking::lazy) return keepAliveInterval;
  if (side_ == Side::server) return serverAckDelay;
  return mayWait ? clientAckDelay : Duration{};
}

void Channel::settle(const Ack& ack, Instant now, ChannelEvents& events) {
  if (ack.newest >= nextPacket_) throw Error("a packet that was never sent is acknowledged");
  const RoundTrip& roundTrip = congestion_.roundTrip();
  const Instant overdue = now - roundTrip.smoothed() - 4 * roundTrip.deviation() - 25ms;

  for (Sent& sent : std::span{sent_}.subspan(firstUnsettled_)) {
    if (sent.packet > ack.newest) break;
    if (sent.isSettled) continue;
    if (ack.covers(sent.packet)) {
      if (sent.packet == ack.newest && ack.delay) {
        congestion_.measured(std::max(now - sent.time - *ack.delay, Duration{}), now);
      }
      if (now - sent.time < stale) lastDelivery_ = now;
      report(sent, true, events);
    } else if (sent.time < overdue) {
      report(sent, false, events);
    }
  }
  while (firstUnsettled_ < sent_.size() && sent_[firstUnsettled_].isSettled) ++firstUnsettled_;
  if (2 * firstUnsettled_ >= sent_.size()) {
    const auto settled = static_cast<std::ptrdiff_t>(std::exchange(firstUnsettled_, 0));
    sent_.erase(sent_.begin(), sent_.begin() + settled);
  }
  congestion_.adapt(now);
}

void Channel::report(Sent& sent, bool arrived, ChannelEvents& events) {
  sent.isSettled = true;
  arrived ? congestion_.delivered(sent.bytes) : congestion_.lost(sent.bytes);
  if (sent.content == Content::message) {
    arrived ? events.onDelivered(sent.packet) : events.onLost(sent.packet);
  } else {
    arrived ? outgoing_.delivered() : outgoing_.lost(sent.chunk);
  }
}

void Channel::send(ByteSpan message, Instant now, Acking acking) {
  transmit(Content::message, {.bytes = message}, acking, now);
  if (acking == Acking::prompt) awaitedEnd_ = nextPacket_;
}

void Channel::keepAlive(ByteSpan message, Instant now) {
  transmit(Content::message, {.bytes = message}, isInDoubt() ? Acking::prompt : Acking::lazy, now);
}

bool Channel::isInDoubt() const {
  return !sent_.empty() && (sent_[firstUnsettled_].packet < awaitedEnd_ || congestion_.isLossy() ||
                            lastSend_ - lastDelivery_ > worryingSilence);
}

void Channel::flush(Instant now) {
  while (outgoing_.hasChunk() && maySend(now)) {
    const Chunk chunk = outgoing_.take();
    transmit(chunk.endsMessage ? Content::lastChunk : Content::chunk, chunk, Acking::prompt, now);
    awaitedEnd_ = nextPacket_;
  }
  if (now >= keepAliveDue()) keepAlive({}, now);
  if (now >= ackDue_) transmit(Content::nothing, {}, Acking::prompt, now);
}

Instant Channel::keepAliveDue() const {
  return lastSend_ + (isInDoubt() ? probeInterval : keepAliveInterval);
}

Instant Channel::nextDeadline() const {
  return std::min(
      {keepAliveDue(), ackDue_, outgoing_.hasChunk() ? congestion_.nextSend() : Instant::max()});
}

void Channel::transmit(Content content, const Chunk& body, Acking acking, Instant now) {
  const PacketNumber packet = nextPacket_++;
  ByteWriter writer;
  writer.put(static_cast<std::uint8_t>(
      channelFlag | (proof_ ? proofFlag : 0) | (received_.any() ? ackFlag : 0) |
      (acking == Acking::lazy ? lazyFlag : 0) | static_cast<std::uint8_t>(content)));
  if (side_ == Side::client) writer.put(static_cast<std::uint32_t>(agreement_.id));
  writer.put(static_cast<std::uint16_t>(packet));
  const ByteSpan clear = writer.bytes();

  if (proof_) writer.put(proof_->bytes);
  if (content >= Content::chunk) writer.put(static_cast<std::uint16_t>(body.number));
  if (received_.any()) {
    received_.writeAck(writer, writer.room() - body.bytes.size() - noise::tagBytes, now);
  }
  writer.put(body.bytes).extend(noise::tagBytes);
  agreement_.keys.sending.seal(packet, clear, writer.bytes().subspan(clear.size()));
  sink_->send(peer_, writer.bytes());
  proof_.reset();
  ackDue_ = Instant::max();
  unacknowledgedBytes_ = 0;

  if (content == Content::nothing) return;
  const auto bytes = static_cast<std::uint16_t>(writer.bytes().size() + Link::headerBytes);
  sent_.push_back({packet, now, body.number, bytes, content});
  congestion_.sent(bytes, now);
  lastSend_ = now;
}

void Channel::moveTo(const Endpoint& peer, Instant now) {
  if (peer.ip != peer_.ip) congestion_.changePath(now);
  peer_ = peer;
}

}  // namespace tickwire
