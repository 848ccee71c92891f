#pragma once

#include <tickwire/protocol/Invitation.hpp>

#include "cli/commands/ServeCommand.hpp"
#include "host/RoomThreads.hpp"
#include "http/HttpMonitor.hpp"
#include "http/site/PageServer.hpp"

namespace tickwire {

/// Null unless the command asks for one.
std::unique_ptr<HttpMonitor> listenForMonitor(const ServeCommand& command);

/// The port at which viewers reach a server: over UDP, and for browsers over TCP.
class ServerPorts : public DatagramSink {
 public:
  /// Browsers are served until it is reset or ends.
  using Serving = std::unique_ptr<HttpServer, void (*)(HttpServer*)>;

  /// Throws if it cannot have the UDP port, and goes without browsers if it cannot have the other.
  ServerPorts(const ServeCommand& command, const Fingerprint& fingerprint);

  UdpSocket& udp() { return *udp_; }
  void send(const Endpoint& to, ByteSpan datagram) override;
  std::size_t browserConnections() const { return page_ ? page_->http().connections() : 0; }

  /// The line to join.
  const Address& address() const { return address_; }
  /// Without a URL if browsers cannot play.
  Invitation link() const;
  /// Says where it listens, and what would let more people in.
  void advise(const Log& log) const;
  Serving serveBrowsers(RoomThreads& threads, const std::string& game, bool hasPassword);

 private:
  const ServeCommand& command_;
  std::optional<Invitation> publicLink_;
  std::optional<UdpSocket> udp_;
  std::unique_ptr<PageServer> page_;
  std::error_code tcpFailure_;
  Address address_;
};

}  // namespace tickwire
