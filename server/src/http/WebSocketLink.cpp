#include <deque>

#include "http/Connections.hpp"

#include <boost/beast/websocket.hpp>

namespace tickwire {

namespace websocket = beast::websocket;

/// One WebSocket. It lasts while it reads, writes or closes.
class WebSocketLink : public std::enable_shared_from_this<WebSocketLink> {
 public:
  WebSocketLink(Connections& all, HttpStream stream, const Endpoint& peer)
      : all_(all), ticket_(all), socket_(std::move(stream)), peer_(peer) {
    do {
      peer_.webSocket = ++all_.lastWebSocket;
    } while (peer_.webSocket == 0 || !all_.webSockets.emplace(peer_.webSocket, this).second);
  }
  WebSocketLink(const WebSocketLink&) = delete;
  WebSocketLink& operator=(const WebSocketLink&) = delete;
  ~WebSocketLink() { all_.webSockets.erase(peer_.webSocket); }

  void start(const http::request<http::empty_body>& request, std::string refusal) {
    if (!ticket_.chargeTo(peer_)) refusal = crowdedHostNotice;
    socket_.next_layer().expires_never();
    socket_.binary(true);
    socket_.auto_fragment(false);
    socket_.read_message_max(maxDatagramBytes);
    socket_.set_option(websocket::stream_base::decorator(
        [](websocket::response_type& response) { response.set(http::field::server, "tickwire"); }));
    beginWriting();
    watch();
    socket_.async_accept(request, [self = shared_from_this(),
                                   refusal = std::move(refusal)](beast::error_code error) {
      if (error) return;
      self->writeDeadline_ = Instant::max();
      refusal.empty() ? self->read() : self->close(refusal);
    });
  }

  void send(Bytes datagram) {
    if (isClosing_ || queuedBytes_ + datagram.size() > all_.limits.queuedBytes) return;
    queuedBytes_ += datagram.size();
    queue_.push_back(std::move(datagram));
    if (queue_.size() == 1) write();
  }

 private:
  void read() {
    lastHeard_ = Instant::clock::now();
    received_.clear();
    socket_.async_read(received_,
                       [self = shared_from_this()](beast::error_code error, std::size_t) {
                         if (error) return self->hangUp();
                         if (self->isClosing_) return;
                         if (self->socket_.got_text())
                           return self->close("send each datagram as a binary message");
                         self->deliver();
                         self->read();
                       });
  }

  void deliver() {
    const Instant now = Instant::clock::now();
    if (!messages_.allows({}, now)) return;
    messages_.count({}, now);
    const net::const_buffer message = received_.data();
    all_.receiver(peer_, {static_cast<const std::uint8_t*>(message.data()), message.size()});
  }

  void beginWriting() { writeDeadline_ = Instant::clock::now() + all_.limits.patience; }

  void write() {
    beginWriting();
    socket_.async_write(net::buffer(queue_.front()),
                        [self = shared_from_this()](beast::error_code error, std::size_t) {
                          if (self->isClosing_) return;
                          if (error) return self->hangUp();
                          self->queuedBytes_ -= self->queue_.front().size();
                          self->queue_.pop_front();
                          self->writeDeadline_ = Instant::max();
                          if (!self->queue_.empty()) self->write();
                        });
  }

  /// The reason is in ASCII, so that it may be cut anywhere.
  void close(const std::string& reason) {
    if (std::exchange(isClosing_, true)) return;
    beginWriting();
    constexpr std::size_t longestReason = 123;
    socket_.async_close({websocket::close_code::policy_error, reason.substr(0, longestReason)},
                        [self = shared_from_this()](beast::error_code) { self->hangUp(); });
  }

  void hangUp() {
    isClosing_ = true;
    socket_.next_layer().close();
  }

  /// A look now and then costs less than a timer for each message.
  void watch() {
    timer_.expires_after(std::min(all_.limits.patience, all_.limits.silence) / 4);
    timer_.async_wait([weak = weak_from_this()](beast::error_code) {
      const auto self = weak.lock();
      if (!self) return;
      const Instant now = Instant::clock::now();
      if (now > self->writeDeadline_) return self->hangUp();
      if (now > self->lastHeard_ + self->all_.limits.silence) self->close("it was silent too long");
      self->watch();
    });
  }

  Connections& all_;
  ConnectionTicket ticket_;
  /// Without compression, which gains nothing on what is encrypted.
  websocket::stream<HttpStream, false> socket_;
  Endpoint peer_;
  net::steady_timer timer_{socket_.get_executor()};

  /// With a byte to spare, or Beast would give up on a full buffer before a last, empty fragment.
  beast::flat_static_buffer<maxDatagramBytes + 1> received_;
  Instant lastHeard_ = Instant::clock::now();
  RateLimit messages_{{}, all_.limits.messages};
  std::deque<Bytes> queue_;
  std::size_t queuedBytes_ = 0;
  Instant writeDeadline_ = Instant::max();
  bool isClosing_ = false;
};

void serveWebSocket(Connections& all, HttpStream stream,
                    const http::request<http::empty_body>& request, WebSocketUpgrade upgrade) {
  std::make_shared<WebSocketLink>(all, std::move(stream), upgrade.peer)
      ->start(request, std::move(upgrade.refusal));
}

void sendOverWebSocket(Connections& all, std::uint32_t webSocket, Bytes datagram) {
  const auto found = all.webSockets.find(webSocket);
  if (found != all.webSockets.end()) found->second->send(std::move(datagram));
}

}  // namespace tickwire
