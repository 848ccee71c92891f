#pragma once

#include <atomic>
#include <unordered_map>

#include "http/Beast.hpp"
#include "http/HttpServer.hpp"

namespace tickwire {

using HttpExecutor = net::io_context::executor_type;
using HttpSocket = net::basic_stream_socket<Tcp, HttpExecutor>;
using HttpStream = beast::basic_stream<Tcp, HttpExecutor, beast::simple_rate_policy>;

/// The kernel holds no more than this that it has not sent. Else a slow client's datagrams would
/// grow stale there, and one that does not read would cost megabytes.
inline constexpr std::size_t unsentBytes = 16 << 10;

class WebSocketLink;

/// What the connections of one HttpServer share, on its thread.
struct Connections {
  HttpServerLimits limits;
  HttpServer::Handler handler{};
  HttpServer::Receiver receiver{};
  std::atomic<std::size_t> count = 0;
  std::map<Endpoint, std::size_t> countByHost{};
  std::unordered_map<std::uint32_t, WebSocketLink*> webSockets{};
  std::uint32_t lastWebSocket = 0;
};

/// Counts one connection for as long as it lasts.
class ConnectionTicket {
 public:
  explicit ConnectionTicket(Connections& all) : all_(all) { ++all_.count; }
  ConnectionTicket(const ConnectionTicket&) = delete;
  ConnectionTicket& operator=(const ConnectionTicket&) = delete;
  ~ConnectionTicket();

  /// Counts it against this peer's host, and no other. False if that has its share already.
  bool chargeTo(const Endpoint& peer);

 private:
  void release();

  Connections& all_;
  std::optional<Endpoint> host_;
};

inline constexpr std::string_view crowdedHostNotice =
    "too many connections come from your address; close some, and try again";

/// Answers its requests until it closes or becomes a WebSocket.
void serveHttp(Connections& all, HttpSocket socket, const Endpoint& peer);
void serveWebSocket(Connections& all, HttpStream stream,
                    const http::request<http::empty_body>& request, WebSocketUpgrade upgrade);
void sendOverWebSocket(Connections& all, std::uint32_t webSocket, Bytes datagram);

}  // namespace tickwire
