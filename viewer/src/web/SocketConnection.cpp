#include "web/SocketConnection.hpp"

#include <array>

#include <tickwire/protocol/Printable.hpp>

#include "web/Script.hpp"

namespace tickwire::web {

// In page/sockets.js.
namespace sockets {

TICKWIRE_IMPORT(sockets, open) SocketId open();
TICKWIRE_IMPORT(sockets, close) void close(SocketId id);
TICKWIRE_IMPORT(sockets, send) void send(SocketId id, const std::uint8_t* bytes, std::size_t size);
/// Both return how many bytes they wrote: none if there is no more.
TICKWIRE_IMPORT(sockets, receive)
std::size_t receive(SocketId id, std::uint8_t* into, std::size_t room);
TICKWIRE_IMPORT(sockets, refusal) std::size_t refusal(SocketId id, char* into, std::size_t room);
/// Keeps the 16 bytes of an identity for the server of that fingerprint, or replaces them by those
/// that this tab has kept.
TICKWIRE_IMPORT(sockets, recall) void recall(const std::uint8_t* server, std::uint8_t* identity);

}  // namespace sockets

TICKWIRE_IMPORT(wasi_snapshot_preview1, random_get)
int randomBytes(std::uint8_t* into, std::size_t size);

namespace {

/// A socket has one peer, whose address the browser does not tell.
constexpr Endpoint peer{.webSocket = 1};

ClientOptions forThePage(ClientOptions options) {
  if (options.listRooms) return options;
  options.recallIdentity = [](const Fingerprint& server, Identity& identity) {
    sockets::recall(server.bytes.data(), identity.data());
  };
  return options;
}

}  // namespace

void fillRandomly(std::span<std::uint8_t> bytes) {
  if (randomBytes(bytes.data(), bytes.size()) != 0) throw Error("the browser has no randomness");
}

SocketConnection::SocketConnection(viewer::Host& host, const Address& address,
                                   ClientOptions options, std::span<const Game> games)
    : host_(host),
      client_(new Client{
          address, {peer}, forThePage(std::move(options)), games, *this, fillRandomly, host.now()}),
      socket_(sockets::open()) {}

SocketConnection::~SocketConnection() { sockets::close(socket_); }

void SocketConnection::poll(AbstractInputWrapper& input) {
  const Instant now = host_.now();
  std::array<std::uint8_t, maxDatagramBytes> datagram;
  while (const std::size_t size = sockets::receive(socket_, datagram.data(), datagram.size())) {
    client_->receive(peer, std::span{datagram}.first(size), now);
  }
  client_->advance(now, input);
  if (phase() != Client::Phase::connecting) return;
  std::array<char, 128> reason;
  if (const std::size_t size = sockets::refusal(socket_, reason.data(), reason.size())) {
    throw viewer::Failure("the server says: " + printable({reason.data(), size}, reason.size()));
  }
}

void SocketConnection::send(const Endpoint& /*to*/, ByteSpan datagram) {
  sockets::send(socket_, datagram.data(), datagram.size());
}

}  // namespace tickwire::web
