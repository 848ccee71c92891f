#include "channel/Handshake.hpp"

#include <utility>

namespace tickwire {
namespace {

// A datagram's first byte. Those of an open channel have the top bit set.
constexpr std::uint8_t helloKind = 1;
constexpr std::uint8_t challengeKind = 2;
constexpr std::uint8_t otherVersionKind = 3;
constexpr std::uint8_t acceptKind = 4;
constexpr std::uint8_t busyKind = 5;

constexpr ByteArray<4> magic{'T', 'K', 'W', 'R'};
constexpr Duration cookiePeriod = std::chrono::seconds{10};
/// A refusal repeats this much of the client's key, so only who saw the hello can forge one.
constexpr std::size_t echoBytes = 8;

constexpr ByteArray<6> prologue{magic[0], magic[1],           magic[2],
                                magic[3], wireVersion & 0xff, wireVersion >> 8};

ByteSpan echoOf(const Hello& hello) { return std::span{hello.ephemeralKey}.first(echoBytes); }

}  // namespace

Cookie CookieJar::bake(const Endpoint& holder, Instant time) const {
  const auto period = static_cast<std::uint64_t>(time.time_since_epoch() / cookiePeriod);
  return Mac::of(
      secret_,
      ByteWriter{}.put(holder.ip).put(holder.port).put(holder.webSocket).put(period).bytes());
}

bool CookieJar::isValid(const Cookie& cookie, const Endpoint& holder, Instant now) const {
  return cookie == bake(holder, now) || cookie == bake(holder, now - cookiePeriod);
}

void CookieJar::challenge(DatagramSink& sink, const Endpoint& to, Instant now) const {
  sink.send(to, ByteWriter{}.put(challengeKind).put(bake(to, now).bytes).bytes());
}

std::optional<Cookie> readChallenge(ByteSpan datagram) {
  ByteReader reader{datagram};
  if (datagram.size() != 1 + sizeof(Cookie) || reader.get<std::uint8_t>() != challengeKind) {
    return {};
  }
  return Cookie{reader.array<ByteArray<16>>()};
}

std::optional<Hello> Hello::read(ByteSpan datagram) {
  ByteReader reader{datagram};
  if (datagram.size() < size || reader.get<std::uint8_t>() != helloKind ||
      reader.array<ByteArray<4>>() != magic) {
    return {};
  }
  return Hello{.version = reader.get<std::uint16_t>(),
               .ephemeralKey = reader.array<noise::Key>(),
               .cookie = {reader.array<ByteArray<16>>()}};
}

void Hello::send(DatagramSink& sink, const Endpoint& to) const {
  ByteWriter writer;
  writer.put(helloKind).put(magic).put(version).put(ephemeralKey).put(cookie.bytes);
  std::ranges::fill(writer.extend(size - writer.bytes().size()), 0);
  sink.send(to, writer.bytes());
}

void Hello::refuseVersion(DatagramSink& sink, const Endpoint& to, std::uint16_t ours) const {
  sink.send(to,
            ByteWriter{}.put(otherVersionKind).put(ours).put(echoOf(*this)).put(version).bytes());
}

void Hello::refuseBusy(DatagramSink& sink, const Endpoint& to) const {
  sink.send(to, ByteWriter{}.put(busyKind).put(echoOf(*this)).bytes());
}

std::optional<Acceptance> accept(const Hello& hello, const ServerKey& key, ConnectionId id,
                                 const Entropy& entropy, bool asksPassword) {
  const auto response = noise::respond(
      prologue, key.pair(), noise::KeyPair::generate(entropy), hello.ephemeralKey,
      ByteWriter{}.put(static_cast<std::uint32_t>(id)).put(std::uint8_t{asksPassword}).bytes());
  if (!response) return {};
  ByteWriter reply;
  const ByteSpan bytes = reply.put(acceptKind).put(response->message).bytes();
  return Acceptance{.agreement = {id, response->keys}, .reply = {bytes.begin(), bytes.end()}};
}

Dialer::Dialer(std::vector<Endpoint> addresses, DatagramSink& sink, const Entropy& entropy)
    : addresses_(std::move(addresses)),
      sink_(&sink),
      ephemeral_(noise::KeyPair::generate(entropy)),
      hello_{.ephemeralKey = ephemeral_.publicKey} {}

void Dialer::advance(Instant now) {
  if (now < nextHello_) return;
  nextHello_ = now + retryInterval;
  lastTried_ = addresses_.at(hellos_++ % std::max<std::size_t>(addresses_.size(), 1));
  mayAnswerChallenge_ = true;
  hello_.send(*sink_, lastTried_);
}

std::optional<Dialer::Connected> Dialer::receive(const Endpoint& from, ByteSpan datagram) {
  // A server with several addresses may answer from another than the one it was asked at.
  const bool isKnown = std::ranges::find(addresses_, from) != addresses_.end();
  const Endpoint server = isKnown ? from : lastTried_;

  if (const auto cookie = readChallenge(datagram)) {
    hello_.cookie = *cookie;
    // Once for each hello, or forged challenges could make this client flood the server.
    if (std::exchange(mayAnswerChallenge_, false)) hello_.send(*sink_, server);
    return {};
  }

  ByteReader reader{datagram};
  const auto kind = reader.get<std::uint8_t>();
  if (kind == otherVersionKind) {
    const auto version = reader.get<std::uint16_t>();
    const bool isOurs = std::ranges::equal(reader.take(echoBytes), echoOf(hello_));
    // A hello that was damaged on its way is refused too, for a version that it never had.
    if (isOurs && reader.get<std::uint16_t>() == wireVersion && version != wireVersion) {
      otherVersion_ = version;
    }
  }
  if (kind == busyKind && std::ranges::equal(reader.rest(), echoOf(hello_))) isServerBusy_ = true;
  if (kind != acceptKind) return {};

  const auto completion =
      noise::complete(prologue, ephemeral_, noise::initiate(ephemeral_, {}), reader.rest());
  if (!completion) return {};
  ByteReader payload{completion->payload};
  const ConnectionId id{payload.get<std::uint32_t>()};
  return Connected{{id, completion->keys},
                   server,
                   fingerprintOf(completion->responderKey),
                   payload.get<std::uint8_t>() != 0};
}

}  // namespace tickwire
