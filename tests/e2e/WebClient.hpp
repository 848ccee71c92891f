#pragma once

#include <tickwire/protocol/UdpClient.hpp>

#include "tests/e2e/Sockets.hpp"

namespace tickwire::e2e {

/// The real Client on a plain WebSocket to loopback, as a page has it.
struct WebClient : DatagramSink {
  static constexpr Endpoint server{.webSocket = 1};

  WebClient(const Address& address, const ClientOptions& options, std::span<const Game> games,
            const std::string& headers = "")
      : socket(std::in_place, address.port, headers),
        client(address, {server}, options, games, *this, systemEntropy(), Instant::clock::now()) {}

  void send(const Endpoint& /*to*/, ByteSpan datagram) override {
    socket->send(std::string(datagram.begin(), datagram.end()));
  }

  void poll(AbstractInputWrapper& keys) {
    while (const auto message = socket->connection.hasInput() ? socket->receive() : std::nullopt)
      client.receive(server, Bytes(message->begin(), message->end()), Instant::clock::now());
    client.advance(Instant::clock::now(), keys);
  }

  std::optional<WebSocket> socket;
  Client client;
};

}  // namespace tickwire::e2e
