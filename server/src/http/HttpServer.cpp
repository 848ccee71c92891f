#include "http/HttpServer.hpp"

#include <mutex>
#include <system_error>
#include <thread>

#include "http/Connections.hpp"

#include <boost/asio/ip/v6_only.hpp>

namespace tickwire {
namespace {

constexpr std::chrono::milliseconds pauseWhileFull{20};
constexpr std::chrono::milliseconds longestFarewell{200};
/// Of datagrams that the thread has yet to take up. Only a starved thread is so far behind.
constexpr std::size_t mostOutgoing = 32'768;

Tcp::acceptor listenOn(net::io_context& io, const Endpoint& local) {
  const net::ip::address_v6 ip{local.ip, local.scope};
  Tcp::endpoint endpoint{ip, local.port};
  if (local.isV4()) endpoint.address(net::ip::make_address_v4(net::ip::v4_mapped, ip));
  Tcp::acceptor acceptor{io, endpoint.protocol()};
  acceptor.set_option(Tcp::acceptor::reuse_address{true});
  if (!local.isV4()) acceptor.set_option(net::ip::v6_only{false});
  acceptor.bind(endpoint);
  acceptor.listen();
  return acceptor;
}

Endpoint endpointOf(const Tcp::endpoint& peer) {
  const net::ip::address ip = peer.address();
  if (ip.is_v4()) return Endpoint::v4(ip.to_v4().to_bytes(), peer.port());
  return {.ip = ip.to_v6().to_bytes(), .port = peer.port()};
}

}  // namespace

ConnectionTicket::~ConnectionTicket() {
  release();
  --all_.count;
}

bool ConnectionTicket::chargeTo(const Endpoint& peer) {
  release();
  if (all_.limits.standsForMany(peer)) return true;
  host_ = peer.host();
  return ++all_.countByHost[*host_] <= all_.limits.connectionsOfOneHost;
}

void ConnectionTicket::release() {
  if (host_ && --all_.countByHost[*host_] == 0) all_.countByHost.erase(*host_);
  host_.reset();
}

struct HttpServer::Impl {
  Impl(const Endpoint& wanted, const HttpServerLimits& limits)
      : all{limits}, acceptor(listenOn(io, wanted)), local(wanted) {
    local.port = acceptor.local_endpoint().port();
  }

  void accept() {
    if (all.count >= all.limits.connections) return acceptLater();
    acceptor.async_accept(io, peer, [this](beast::error_code error, HttpSocket socket) {
      // With no descriptor left, the client stays in the queue and would fail again at once.
      if (error) return acceptLater();
      serveHttp(all, std::move(socket), endpointOf(peer));
      accept();
    });
  }

  void acceptLater() {
    pause.expires_after(pauseWhileFull);
    pause.async_wait([this](beast::error_code) { accept(); });
  }

  void sendOutgoing() {
    std::unique_lock lock{mutex};
    Outgoing taken = std::exchange(outgoing, {});
    lock.unlock();
    for (auto& [webSocket, datagram] : taken)
      sendOverWebSocket(all, webSocket, std::move(datagram));
  }

  /// Before `io`, whose end is that of the connections.
  Connections all;
  net::io_context io{1};
  Tcp::acceptor acceptor;
  Tcp::endpoint peer;
  net::steady_timer pause{io};
  Endpoint local;

  using Outgoing = std::vector<std::pair<std::uint32_t, Bytes>>;
  std::mutex mutex;
  Outgoing outgoing;
  std::jthread thread;
};

HttpServer::HttpServer(const Endpoint& local, const HttpServerLimits& limits) try
    : impl_(std::make_unique<Impl>(local, limits)) {
} catch (const beast::system_error& error) {
  throw std::system_error(error.code().value(), std::generic_category());
}

HttpServer::~HttpServer() { impl_->io.stop(); }

Endpoint HttpServer::local() const { return impl_->local; }

std::size_t HttpServer::connections() const { return impl_->all.count; }

void HttpServer::start(Handler handler, Receiver receiver) {
  impl_->all.handler = std::move(handler);
  impl_->all.receiver = std::move(receiver);
  impl_->accept();
  impl_->thread = std::jthread{[&io = impl_->io] { io.run(); }};
}

void HttpServer::stop() {
  if (!impl_->thread.joinable()) return;
  impl_->io.stop();
  impl_->thread.join();
  impl_->io.restart();
  const Instant end = Instant::clock::now() + longestFarewell;
  while (impl_->io.poll_one() > 0 && Instant::clock::now() < end) {
  }
}

void HttpServer::send(const Endpoint& to, ByteSpan datagram) {
  std::unique_lock lock{impl_->mutex};
  if (impl_->outgoing.size() == mostOutgoing) return;
  impl_->outgoing.emplace_back(to.webSocket, Bytes{datagram.begin(), datagram.end()});
  if (impl_->outgoing.size() > 1) return;
  lock.unlock();
  net::post(impl_->io, [impl = impl_.get()] { impl->sendOutgoing(); });
}

}  // namespace tickwire
