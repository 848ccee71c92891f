#include <sstream>

#include <netinet/tcp.h>

#include "http/Connections.hpp"

#include <boost/asio/read_until.hpp>
#include <boost/asio/write.hpp>
#include <boost/beast/websocket/rfc6455.hpp>

#include "http/HeaderText.hpp"

namespace tickwire {
namespace {

/// It lasts while one of its operations is under way.
class HttpConnection : public std::enable_shared_from_this<HttpConnection> {
 public:
  HttpConnection(Connections& all, HttpSocket socket, const Endpoint& peer)
      : all_(all), ticket_(std::in_place, all), stream_(std::move(socket)), peer_(peer) {}

  void start() {
    const auto set = [&](int option, int value) {
      setsockopt(stream_.socket().native_handle(), IPPROTO_TCP, option, &value, sizeof value);
    };
    set(TCP_NODELAY, 1);
    set(TCP_NOTSENT_LOWAT, unsentBytes);
    stream_.rate_policy().read_limit(all_.limits.bytesPerSecond);
    if (ticket_->chargeTo(peer_)) return read();
    write({429, std::string{crowdedHostNotice} + '\n'}, Then::hangUp);
  }

 private:
  enum class Then : std::uint8_t { readAgain, awaitHangUp, hangUp };
  using Step = void (HttpConnection::*)(beast::error_code, std::size_t);

  auto then(Step step) { return beast::bind_front_handler(step, shared_from_this()); }

  /// The parser gets the head whole, as what its own limit counts varies with Boost's version.
  void read() {
    stream_.expires_after(all_.limits.patience);
    net::async_read_until(stream_, net::dynamic_buffer(received_, all_.limits.headBytes),
                          "\r\n\r\n", then(&HttpConnection::answer));
  }

  void answer(beast::error_code error, std::size_t headBytes) {
    if (error == net::error::not_found)
      return write({431, "the request's headers are too large\n"});
    if (error) return;
    http::request_parser<http::empty_body> parser;
    parser.header_limit(std::numeric_limits<std::uint32_t>::max());
    parser.body_limit(anyLength);
    parser.put(net::buffer(received_, headBytes), error);
    received_.erase(0, headBytes);
    if (error) return write({400, "the request is malformed\n"});

    const auto& request = parser.get();
    if (request.method() != http::verb::get && request.method() != http::verb::head) {
      return write({.status = 405, .body = "use GET\n", .headers = {{"Allow", "GET, HEAD"}}});
    }
    HttpResponse response = handle(request);
    if (response.upgrade) {
      ticket_.reset();
      return serveWebSocket(all_, std::move(stream_), request, *std::move(response.upgrade));
    }
    // A body would be taken for the next request.
    const bool staysOpen = all_.limits.keepsAlive && request.keep_alive() && parser.is_done() &&
                           request.version() == 11 && all_.count <= all_.limits.connections / 2;
    write(response, staysOpen ? Then::readAgain : Then::awaitHangUp, request.method());
  }

  HttpResponse handle(const http::request<http::empty_body>& request) const {
    const auto target = request.target();
    HttpRequest plain{.path = std::string{target.substr(0, target.find('?'))},
                      .peer = peer_,
                      .wantsWebSocket = beast::websocket::is_upgrade(request)};
    for (const auto& field : request) {
      std::string& value = plain.headers[lowerCase(std::string{field.name_string()})];
      value += (value.empty() ? "" : ",") + std::string{field.value()};
    }
    try {
      return all_.handler(plain);
    } catch (const std::exception&) {
      return {500, "the page could not be made\n"};
    }
  }

  void write(const HttpResponse& response, Then after = Then::awaitHangUp,
             http::verb method = http::verb::get) {
    after_ = after;
    ByteSpan lasting = response.lastingBody;
    http::response<http::empty_body> head;
    head.result(response.status);
    head.set(http::field::content_type, response.type);
    head.set("X-Content-Type-Options", "nosniff");
    for (const auto& [name, value] : response.headers) head.set(name, value);
    head.keep_alive(after == Then::readAgain);
    if (head.result() != http::status::not_modified) {
      head.content_length(response.body.size() + lasting.size());
    }
    std::ostringstream text;
    text << head.base();
    made_ = text.str();
    if (method == http::verb::head) {
      lasting = {};
    } else {
      made_ += response.body;
    }
    unsent_ = {net::buffer(made_), net::buffer(lasting.data(), lasting.size())};
    writeMore({}, 0);
  }

  /// A piece at a time, so that a slow link gets any size, and one that stalls is cut off.
  void writeMore(beast::error_code error, std::size_t written) {
    if (error) return;
    const std::size_t ofFirst = std::min(written, unsent_[0].size());
    unsent_[0] += ofFirst;
    unsent_[1] += written - ofFirst;
    stream_.expires_after(all_.limits.patience);
    if (net::buffer_size(unsent_) > 0) {
      return net::async_write(stream_, beast::buffers_prefix(unsentBytes, unsent_),
                              then(&HttpConnection::writeMore));
    }
    if (after_ == Then::readAgain) return read();
    // NOLINTNEXTLINE(bugprone-unused-return-value): it returns a copy of `error`.
    stream_.socket().shutdown(Tcp::socket::shutdown_send, error);
    if (after_ == Then::awaitHangUp) awaitHangUp(error, 0);
  }

  /// To close with bytes unread would reset the connection, and the client could lose the answer.
  void awaitHangUp(beast::error_code error, std::size_t /*read*/) {
    if (error) return;
    received_.resize(all_.limits.headBytes);
    stream_.async_read_some(net::buffer(received_), then(&HttpConnection::awaitHangUp));
  }

  Connections& all_;
  std::optional<ConnectionTicket> ticket_;
  HttpStream stream_;
  Endpoint peer_;
  std::string received_;

  std::string made_;
  std::array<net::const_buffer, 2> unsent_;
  Then after_ = Then::hangUp;
};

}  // namespace

void serveHttp(Connections& all, HttpSocket socket, const Endpoint& peer) {
  std::make_shared<HttpConnection>(all, std::move(socket), peer)->start();
}

}  // namespace tickwire
