#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <thread>
#include <utility>

// Plain sockets on loopback, and just enough HTTP to check the product's against.
namespace tickwire::e2e {

struct HttpMessage {
  /// The first line and the headers.
  std::string head;
  std::string body;

  /// 0 if there was no answer.
  int status() const;
  /// Empty if there is none.
  std::string header(const std::string& name) const;
};

class Connection {
 public:
  static Connection tcp(int port);
  static Connection udp(int port);
  explicit Connection(int socket) : socket_(socket) {}
  Connection(Connection&& other) noexcept : socket_(std::exchange(other.socket_, -1)) {}
  ~Connection();

  int descriptor() const { return socket_; }
  /// False once the other end is known to have hung up.
  bool write(std::string_view bytes) const;
  /// All that comes until the other end hangs up. Throws if it never does.
  std::string read() const;
  HttpMessage readAnswer() const;
  /// One message, by its Content-Length. Empty if the other end hangs up first.
  HttpMessage readMessage() const;
  /// Fewer only if the other end hangs up.
  std::string read(std::size_t count) const;
  bool hasInput() const;

 private:
  /// False at the end.
  bool readMore(std::string& bytes, std::size_t most = 4096) const;

  int socket_;
};

/// A browser's end of one.
struct WebSocket {
  enum Kind : std::uint8_t { fragment = 0x02, text = 0x81, binary = 0x82, closing = 0x88 };

  /// Each of `headers` ends with its line break.
  explicit WebSocket(int port, const std::string& headers = "", const std::string& path = "/play");

  static std::string frame(std::string_view payload, Kind kind = binary);
  bool send(std::string_view payload) const { return connection.write(frame(payload)); }
  /// The next message. Nothing once it has closed.
  std::optional<std::string> receive();
  /// Skips messages until it closes, and gives the code and the reason.
  std::string awaitClose();

  Connection connection;
  HttpMessage answer;
  std::string farewell;
};

/// Has a free TCP port, and refuses connections until start().
class Listener {
 public:
  Listener();
  ~Listener();

  std::uint16_t port() const { return port_; }
  /// Serves one client at a time, on a thread of its own.
  void start(std::function<void(Connection)> serve);

 private:
  Connection socket_;
  std::uint16_t port_ = 0;
  std::jthread thread_;
};

HttpMessage askHttp(int port, const std::string& method, const std::string& path,
                    const std::string& headers = "Host: localhost\r\n");

std::string httpAnswer(int status, const std::string& body);
inline constexpr const char* chunkedHead = "HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n";
std::string chunk(const std::string& bytes);

}  // namespace tickwire::e2e
