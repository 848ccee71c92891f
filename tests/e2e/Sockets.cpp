#include "tests/e2e/Sockets.hpp"

#include <array>
#include <system_error>

#include <fmt/format.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include "tests/e2e/Process.hpp"

namespace tickwire::e2e {
namespace {

void require(bool hasSucceeded, const char* call) {
  if (!hasSucceeded) throw std::system_error(errno, std::generic_category(), call);
}

sockaddr_in loopback(int port) {
  return {AF_INET, htons(static_cast<std::uint16_t>(port)), {htonl(INADDR_LOOPBACK)}, {}};
}

Connection connectTo(int type, int port) {
  Connection connection{socket(AF_INET, type | SOCK_CLOEXEC, 0)};
  const sockaddr_in to = loopback(port);
  require(connect(connection.descriptor(), reinterpret_cast<const sockaddr*>(&to), sizeof to) == 0,
          "connect");
  return connection;
}

/// Empty until the head is whole.
HttpMessage messageIn(const std::string& bytes) {
  const std::size_t end = bytes.find("\r\n\r\n");
  if (end == std::string::npos) return {};
  return {bytes.substr(0, end + 2), bytes.substr(end + 4)};
}

std::size_t numberIn(std::string_view bigEndian) {
  std::size_t number = 0;
  for (const char byte : bigEndian) number = number << 8 | static_cast<std::uint8_t>(byte);
  return number;
}

}  // namespace

int HttpMessage::status() const {
  return head.starts_with("HTTP/1.1 ") ? std::stoi(head.substr(head.find(' '))) : 0;
}

std::string HttpMessage::header(const std::string& name) const {
  const std::string label = "\r\n" + name + ": ";
  const std::size_t place = head.find(label);
  if (place == std::string::npos) return {};
  const std::string rest = head.substr(place + label.size());
  return rest.substr(0, rest.find('\r'));
}

Connection Connection::tcp(int port) { return connectTo(SOCK_STREAM, port); }
Connection Connection::udp(int port) { return connectTo(SOCK_DGRAM, port); }

Connection::~Connection() {
  if (socket_ >= 0) close(socket_);
}

bool Connection::write(std::string_view bytes) const {
  return send(socket_, bytes.data(), bytes.size(), MSG_NOSIGNAL) == std::ssize(bytes);
}

bool Connection::readMore(std::string& bytes, std::size_t most) const {
  pollfd wanted{socket_, POLLIN, 0};
  if (poll(&wanted, 1, std::chrono::milliseconds{patience}.count()) == 0) {
    throw std::runtime_error("the other end neither writes nor hangs up");
  }
  std::array<char, 4096> block{};
  const ssize_t size = recv(socket_, block.data(), std::min(block.size(), most), 0);
  if (size > 0) bytes.append(block.data(), static_cast<std::size_t>(size));
  return size > 0;
}

std::string Connection::read() const {
  std::string bytes;
  while (readMore(bytes)) {
  }
  return bytes;
}

HttpMessage Connection::readAnswer() const { return messageIn(read()); }

std::string Connection::read(std::size_t count) const {
  std::string bytes;
  while (bytes.size() < count && readMore(bytes, count - bytes.size())) {
  }
  return bytes;
}

bool Connection::hasInput() const {
  pollfd wanted{socket_, POLLIN, 0};
  return poll(&wanted, 1, 0) > 0;
}

HttpMessage Connection::readMessage() const {
  std::string head;
  while (!head.ends_with("\r\n\r\n")) {
    if (!readMore(head, 1)) return {};
  }
  HttpMessage message = messageIn(head);
  const std::size_t length = std::stoul("0" + message.header("Content-Length"));
  message.body = read(length);
  return message.body.size() == length ? message : HttpMessage{};
}

WebSocket::WebSocket(int port, const std::string& headers, const std::string& path)
    : connection(Connection::tcp(port)) {
  // As a browser does. Otherwise an input waits until the one before it is acknowledged.
  const int on = 1;
  require(setsockopt(connection.descriptor(), IPPROTO_TCP, TCP_NODELAY, &on, sizeof on) == 0,
          "setsockopt");
  connection.write(fmt::format(
      "GET {} HTTP/1.1\r\n{}{}Upgrade: websocket\r\nConnection: keep-alive, Upgrade\r\n"
      "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n",
      path, headers.starts_with("Host") ? "" : "Host: localhost\r\n", headers));
  answer = connection.readMessage();
}

std::string WebSocket::frame(std::string_view payload, Kind kind) {
  const std::size_t size = payload.size();
  std::string bytes{static_cast<char>(kind),
                    static_cast<char>(0x80 | std::min<std::size_t>(size, 126))};
  if (size >= 126) bytes += {static_cast<char>(size >> 8), static_cast<char>(size)};
  // A mask of zeros leaves the payload as it is.
  return bytes.append(4, '\0').append(payload);
}

std::optional<std::string> WebSocket::receive() {
  const std::string head = farewell.empty() ? connection.read(2) : "";
  if (head.size() < 2) return {};
  std::string payload =
      connection.read(numberIn(head[1] == 126 ? connection.read(2) : head.substr(1)));
  if (numberIn(head.substr(0, 1)) != closing) return payload;
  farewell = fmt::format("{} {}", numberIn(payload.substr(0, 2)), payload.substr(2));
  return {};
}

std::string WebSocket::awaitClose() {
  while (receive()) {
  }
  return farewell;
}

Listener::Listener() : socket_(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
  sockaddr_in local = loopback(0);
  auto* address = reinterpret_cast<sockaddr*>(&local);
  socklen_t size = sizeof local;
  require(bind(socket_.descriptor(), address, size) == 0, "bind");
  require(getsockname(socket_.descriptor(), address, &size) == 0, "getsockname");
  port_ = ntohs(local.sin_port);
}

// It makes accept4() fail, which ends the thread.
Listener::~Listener() { shutdown(socket_.descriptor(), SHUT_RDWR); }

void Listener::start(std::function<void(Connection)> serve) {
  require(listen(socket_.descriptor(), SOMAXCONN) == 0, "listen");
  thread_ = std::jthread{[listening = socket_.descriptor(), serve = std::move(serve)] {
    for (int client = 0; (client = accept4(listening, nullptr, nullptr, SOCK_CLOEXEC)) >= 0;) {
      serve(Connection{client});
    }
  }};
}

HttpMessage askHttp(int port, const std::string& method, const std::string& path,
                    const std::string& headers) {
  const Connection connection = Connection::tcp(port);
  connection.write(
      fmt::format("{} {} HTTP/1.1\r\n{}Connection: close\r\n\r\n", method, path, headers));
  return connection.readAnswer();
}

std::string httpAnswer(int status, const std::string& body) {
  return fmt::format("HTTP/1.1 {} Status\r\nContent-Length: {}\r\n\r\n{}", status, body.size(),
                     body);
}

std::string chunk(const std::string& bytes) {
  return fmt::format("{:x}\r\n{}\r\n", bytes.size(), bytes);
}

}  // namespace tickwire::e2e
