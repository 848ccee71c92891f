#pragma once

#include "app/Host.hpp"

namespace tickwire::web {

enum class SocketId : std::uint32_t {};

/// A Client on the page's WebSocket, which the script opens again whenever it drops.
class SocketConnection : public viewer::Connection, DatagramSink {
 public:
  SocketConnection(viewer::Host& host, const Address& address, ClientOptions options,
                   std::span<const Game> games);
  SocketConnection(const SocketConnection&) = delete;
  SocketConnection& operator=(const SocketConnection&) = delete;
  ~SocketConnection() override;

  /// Throws if the server turns the socket away before the client has joined.
  void poll(AbstractInputWrapper& input) override;
  Client* client() const override { return client_.get(); }
  std::string status() const override { return client_->status(); }

 private:
  void send(const Endpoint& to, ByteSpan datagram) override;

  viewer::Host& host_;
  std::unique_ptr<Client> client_;
  SocketId socket_;
};

/// The browser's.
void fillRandomly(std::span<std::uint8_t> bytes);

}  // namespace tickwire::web
