#pragma once

#include <map>

#include "channel/Gate.hpp"
#include "rooms/Lobby.hpp"

namespace tickwire {

/// A whole server, but for the socket and the clock.
///
///     Server server{options, key, socket, entropy};
///     while (running) {
///       socket.drain([&](auto from, auto datagram) { server.receive(from, datagram, now()); });
///       server.advance(now());
///       socket.wait(server.nextDeadline());
///     }
///     server.shutDown(now());
class Server {
 public:
  /// Throws if the options make no match.
  Server(ServerOptions options, const ServerKey& key, DatagramSink& sink, Entropy entropy);
  Server(const Server&) = delete;
  Server& operator=(const Server&) = delete;

  /// Any bytes are safe.
  void receive(const Endpoint& from, ByteSpan datagram, Instant now);
  void advance(Instant now);
  /// Instant::max() while it is idle.
  Instant nextDeadline() const;
  /// Tells the viewers, and closes every room and recording.
  void shutDown(Instant now) { lobby_.closeAll("it is shutting down", now); }

  const Lobby& lobby() const { return lobby_; }
  std::size_t sessions() const { return viewers_.size(); }
  const ServerStats& stats() const { return stats_; }

 private:
  void greet(const Hello& hello, const Endpoint& from, Instant now);
  bool deliver(ConnectionId id, const Endpoint& from, ByteSpan datagram, Instant now);
  void admit(const std::shared_ptr<Viewer>& viewer, const wire::Join& join, Instant now);
  void checkPassword(const std::string& guess, const Endpoint& from, Instant now);
  void checkCapacity(const Endpoint& from) const;

  ServerOptions options_;
  ServerStats stats_;
  DatagramSink& sink_;
  Entropy entropy_;
  noise::Key macKey_;
  Gate gate_;
  RateLimit wrongGuesses_;
  Lobby lobby_;
  std::map<ConnectionId, std::shared_ptr<Viewer>> viewers_;
  Instant nextSweep_{};
};

}  // namespace tickwire
