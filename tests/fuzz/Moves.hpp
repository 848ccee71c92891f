#pragma once

#include "tests/fuzz/Target.hpp"
#include "tests/server/BareEnds.hpp"

namespace tickwire::fuzz {

/// What an end that holds a session's keys can do with a part.
enum class Move : std::uint8_t {
  /// Sends it as it is.
  datagram,
  /// Encrypts it as a packet. Its first bytes are the flags and an offset to the packet's number.
  packet,
  message,
  notice,
  /// Lets time pass, for as long as its first byte says.
  wait,
  /// Means something else to each target.
  other,
  count
};

inline Move moveOf(const Part& part) {
  return Move{static_cast<std::uint8_t>(part.kind % static_cast<int>(Move::count))};
}

inline Part partFor(Move move, ByteSpan bytes) {
  return {static_cast<std::uint8_t>(move), {bytes.begin(), bytes.end()}};
}

/// From 4 ms to a minute.
inline Duration pauseOf(const Part& part) {
  const int root = ByteReader{part.bytes}.get<std::uint8_t>() + 2;
  return std::chrono::milliseconds{root * root};
}

inline Bytes sealedPacket(const test::BareEnd& end, Channel::Side side, ByteSpan bytes) {
  ByteReader reader{bytes};
  ByteWriter writer;
  writer.put(reader.get<std::uint8_t>());
  if (side == Channel::Side::client) writer.put(static_cast<std::uint32_t>(end.agreement.id));
  const PacketNumber next = end.channel->nextPacket();
  const auto number = static_cast<std::uint16_t>(next + reader.get<std::uint16_t>());
  const ByteSpan clear = writer.put(number).bytes();
  const std::size_t fitting = std::min(reader.rest().size(), writer.room() - noise::tagBytes);
  writer.put(reader.rest().first(fitting)).extend(noise::tagBytes);
  end.agreement.keys.sending.seal(widen(number, next), clear, writer.bytes().subspan(clear.size()));
  return {writer.bytes().begin(), writer.bytes().end()};
}

/// Makes the moves that send something, and ignores the others.
inline void send(const Part& part, test::BareEnd& end, Channel::Side side, DatagramSink& sink,
                 Instant now) {
  const Move move = moveOf(part);
  const ByteSpan bytes = part.bytes;
  if (move == Move::datagram) sink.send(test::serverEndpoint, bytes);
  if (!end.channel) return;
  if (move == Move::packet) {
    sink.send(test::serverEndpoint, sealedPacket(end, side, bytes));
    // Uses up the packet's number.
    end.channel->send({}, now);
  } else if (move == Move::message) {
    end.channel->send(bytes.first(std::min(bytes.size(), Channel::maxMessageBytes)), now);
  } else if (move == Move::notice) {
    end.channel->sendReliably(std::make_shared<const Bytes>(part.bytes));
    end.channel->flush(now);
  }
}

/// A bare end's own channel objects when the packets that were sealed by hand are acknowledged.
template <class Receive>
void ignoringOwnErrors(Receive receive) {
  try {
    receive();
  } catch (const Error&) {
    return;
  }
}

/// Seeds for Move::packet: an acknowledgement with a bitmap, and a chunk with a proof. The chunk's
/// number is past those of a seed's own notices, or it would take the place of one.
inline std::vector<Part> samplePackets() {
  Bytes chunk{0x8a, 0, 0};
  chunk.resize(chunk.size() + sizeof(Cookie));
  chunk.insert(chunk.end(), {20, 0, 'a', 'b'});
  return {partFor(Move::packet, Bytes{0x84, 0, 0, 1, 0, 5, 1, 0x55}), partFor(Move::packet, chunk)};
}

}  // namespace tickwire::fuzz
