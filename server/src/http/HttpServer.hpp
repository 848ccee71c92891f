#pragma once

#include <chrono>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include <tickwire/protocol/Network.hpp>

#include "channel/RateLimit.hpp"

namespace tickwire {

struct HttpRequest {
  /// Without the query.
  std::string path;
  /// By their names in lower case. The values of one that is repeated are joined by commas.
  std::map<std::string, std::string> headers{};
  Endpoint peer{};
  bool wantsWebSocket = false;

  /// Empty if there is none.
  std::string_view header(const std::string& name) const {
    const auto found = headers.find(name);
    return found != headers.end() ? found->second : std::string_view{};
  }
};

/// The answer to a request for a WebSocket, which carries one datagram in each binary message.
struct WebSocketUpgrade {
  /// Who is at the far end.
  Endpoint peer{};
  /// If there is one, the WebSocket closes with it at once: a page cannot read an HTTP refusal.
  std::string refusal{};
};

struct HttpResponse {
  unsigned status = 200;
  std::string body{};
  std::string type = "text/plain; charset=utf-8";
  std::map<std::string, std::string> headers{};
  /// In place of `body`: bytes that outlast the server, so that no client costs a copy.
  ByteSpan lastingBody{};
  /// In place of all the above.
  std::optional<WebSocketUpgrade> upgrade{};
};

struct HttpServerLimits {
  /// Further clients wait in the kernel, or they could use up the descriptors that recordings need.
  std::size_t connections = 32;
  /// Further ones are refused.
  std::size_t connectionsOfOneHost = 32;
  /// Such a peer has no limit of its own.
  std::function<bool(const Endpoint&)> standsForMany = &Endpoint::isLoopback;
  /// The request line and the headers.
  std::size_t headBytes = 8192;
  /// For a request to arrive, and for each message or 16 KB of an answer to be taken.
  std::chrono::milliseconds patience{2000};
  /// Whether a connection may ask again, while under half of all are in use.
  bool keepsAlive = false;
  /// No connection is read faster.
  std::size_t bytesPerSecond = 128 << 10;
  /// Of one WebSocket. Further ones are dropped, as each would take a lock that rooms need.
  Rate messages{.burst = 500, .interval = std::chrono::milliseconds{1}};
  /// A WebSocket closes after so long without a message.
  std::chrono::milliseconds silence{15'000};
  /// Past this, what waits for one WebSocket is dropped, as a full router would.
  std::size_t queuedBytes = 128 << 10;
};

/// Answers GET and HEAD, and carries datagrams over WebSockets, on a thread of its own.
class HttpServer : public DatagramSink {
 public:
  /// Every client waits while one of these runs.
  using Handler = std::function<HttpResponse(const HttpRequest&)>;
  using Receiver = std::function<void(const Endpoint& from, ByteSpan datagram)>;

  /// Takes the port, which may be 0 for any. Throws std::system_error if it cannot.
  explicit HttpServer(const Endpoint& local, const HttpServerLimits& limits = {});
  /// Hangs up on every client.
  ~HttpServer() override;

  Endpoint local() const;
  void start(Handler handler, Receiver receiver = {});
  /// Sends what it can without waiting. After that it calls and answers nobody.
  void stop();

  // Any thread may call these, and none waits for a socket.

  /// To a sender that the receiver was given. It is lost if that WebSocket has closed.
  void send(const Endpoint& to, ByteSpan datagram) override;
  /// With the WebSockets.
  std::size_t connections() const;

 private:
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace tickwire
