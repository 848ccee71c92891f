#include "udp/UdpSocket.hpp"

#include <algorithm>
#include <csignal>
#include <cstring>
#include <thread>

#include <fmt/core.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <asio/io_context.hpp>
#include <asio/ip/udp.hpp>
#include <asio/ip/v6_only.hpp>
#include <asio/signal_set.hpp>

#include <tickwire/sim/Error.hpp>

namespace tickwire {
namespace {

using asio::ip::udp;

constexpr std::size_t batchSize = 32;
constexpr std::size_t batchesPerDrain = 64;
/// The system grants what it allows of this.
constexpr int bufferBytes = 4 << 20;
/// A wait this short ignores the socket: waking for each datagram costs more than handling it.
constexpr Duration blindWait = std::chrono::milliseconds{3};

/// One for the process, as each costs three descriptors.
asio::io_context& context() {
  static asio::io_context shared;
  static const auto neverOutOfWork = asio::make_work_guard(shared);
  return shared;
}

Endpoint fromAsio(const udp::endpoint& endpoint) {
  const asio::ip::address address = endpoint.address();
  if (address.is_v4()) return Endpoint::v4(address.to_v4().to_bytes(), endpoint.port());
  return {address.to_v6().to_bytes(), endpoint.port(),
          static_cast<std::uint32_t>(address.to_v6().scope_id())};
}

udp::endpoint toAsio(const Endpoint& endpoint, bool socketIsV4) {
  const asio::ip::address_v6 address{endpoint.ip, endpoint.scope};
  if (!socketIsV4 || !endpoint.isV4()) return {address, endpoint.port};
  return {asio::ip::make_address_v4(asio::ip::v4_mapped, address), endpoint.port};
}

struct Slot {
  udp::endpoint peer;
  std::size_t size = 0;
  /// The spare byte shows that a datagram was too large.
  std::array<std::uint8_t, maxDatagramBytes + 1> bytes;
};

#ifdef __linux__

/// Slots as the system calls that move many datagrams at once want them.
struct Headers {
  std::array<iovec, batchSize> parts;
  std::array<mmsghdr, batchSize> messages;

  Headers(std::span<Slot> slots, bool receiving) {
    for (std::size_t i = 0; i < slots.size(); ++i) {
      Slot& slot = slots[i];
      parts[i] = {slot.bytes.data(), receiving ? slot.bytes.size() : slot.size};
      msghdr& header = (messages[i] = {}).msg_hdr;
      header.msg_name = slot.peer.data();
      header.msg_namelen =
          static_cast<socklen_t>(receiving ? slot.peer.capacity() : slot.peer.size());
      header.msg_iov = &parts[i];
      header.msg_iovlen = 1;
    }
  }
};

std::size_t receiveBatch(udp::socket& socket, std::span<Slot> slots) {
  Headers headers{slots, true};
  const int count = recvmmsg(socket.native_handle(), headers.messages.data(),
                             static_cast<unsigned>(slots.size()), 0, nullptr);
  const auto received = static_cast<std::size_t>(std::max(count, 0));
  for (std::size_t i = 0; i < received; ++i) slots[i].size = headers.messages[i].msg_len;
  return received;
}

void sendBatch(udp::socket& socket, std::span<Slot> slots) {
  Headers headers{slots, false};
  for (std::size_t done = 0; done < slots.size();) {
    const int count = sendmmsg(socket.native_handle(), &headers.messages[done],
                               static_cast<unsigned>(slots.size() - done), 0);
    done += static_cast<std::size_t>(std::max(count, 1));
  }
}

#else

std::size_t receiveBatch(udp::socket& socket, std::span<Slot> slots) {
  std::size_t received = 0;
  for (Slot& slot : slots) {
    asio::error_code error;
    slot.size = socket.receive_from(asio::buffer(slot.bytes), slot.peer, 0, error);
    if (error) break;
    ++received;
  }
  return received;
}

void sendBatch(udp::socket& socket, std::span<Slot> slots) {
  asio::error_code ignored;
  for (const Slot& slot : slots) {
    socket.send_to(asio::buffer(slot.bytes, slot.size), slot.peer, 0, ignored);
  }
}

#endif

}  // namespace

std::vector<Endpoint> resolve(const std::string& host, std::uint16_t port) {
  asio::error_code error;
  std::vector<Endpoint> endpoints;
  for (const auto& entry : udp::resolver{context()}.resolve(
           host, std::to_string(port), udp::resolver::numeric_service, error)) {
    endpoints.push_back(fromAsio(entry.endpoint()));
  }
  if (endpoints.empty()) {
    throw Error(fmt::format("cannot find the host {:?}: {}; check its spelling and the network",
                            host, error.message()));
  }
  return endpoints;
}

std::string localNetworkAddress() {
  ifaddrs* list = nullptr;
  const std::unique_ptr<ifaddrs, decltype(&freeifaddrs)> owner{
      getifaddrs(&list) == 0 ? list : nullptr, freeifaddrs};
  for (const ifaddrs* entry = owner.get(); entry != nullptr; entry = entry->ifa_next) {
    if (entry->ifa_addr == nullptr || entry->ifa_addr->sa_family != AF_INET ||
        (entry->ifa_flags & (IFF_RUNNING | IFF_LOOPBACK)) != IFF_RUNNING) {
      continue;
    }
    udp::endpoint endpoint;
    std::memcpy(endpoint.data(), entry->ifa_addr, sizeof(sockaddr_in));
    return endpoint.address().to_string();
  }
  return "127.0.0.1";
}

class UdpSocket::Impl {
 public:
  udp::socket socket{context()};
  bool isV4 = false;
  std::vector<Slot> outgoing;
  /// Shared with the wait in progress, which may outlive the socket.
  std::shared_ptr<bool> isWaiting = std::make_shared<bool>(false);
};

UdpSocket::UdpSocket(const Endpoint& local) : impl_(std::make_unique<Impl>()) {
  udp::socket& socket = impl_->socket;
  impl_->isV4 = local.isV4();
  socket.open(local.isV4() ? udp::v4() : udp::v6());
  if (!local.isV4()) socket.set_option(asio::ip::v6_only{false});
  socket.set_option(udp::socket::receive_buffer_size{bufferBytes});
  socket.set_option(udp::socket::send_buffer_size{bufferBytes});
  socket.non_blocking(true);
  socket.bind(toAsio(local, impl_->isV4));
}

UdpSocket::~UdpSocket() = default;

Endpoint UdpSocket::local() const { return fromAsio(impl_->socket.local_endpoint()); }

void UdpSocket::send(const Endpoint& to, ByteSpan datagram) {
  if (datagram.size() > maxDatagramBytes) throw std::length_error("a datagram is too large");
  Slot& slot = impl_->outgoing.emplace_back();
  slot.peer = toAsio(to, impl_->isV4);
  slot.size = datagram.size();
  std::ranges::copy(datagram, slot.bytes.begin());
  if (impl_->outgoing.size() == batchSize) flush();
}

void UdpSocket::flush() {
  sendBatch(impl_->socket, impl_->outgoing);
  impl_->outgoing.clear();
}

void UdpSocket::drain(const Receiver& receiver) {
  std::array<Slot, batchSize> slots;
  for (std::size_t batch = 0; batch < batchesPerDrain; ++batch) {
    const std::size_t count = receiveBatch(impl_->socket, slots);
    for (const Slot& slot : std::span{slots}.first(count)) {
      receiver(fromAsio(slot.peer),
               std::span{slot.bytes}.first(slot.size > maxDatagramBytes ? 0 : slot.size));
    }
    if (count < batchSize) return;
  }
}

void UdpSocket::wait(Instant deadline) {
  if (deadline - Instant::clock::now() <= blindWait) return std::this_thread::sleep_until(deadline);
  if (!std::exchange(*impl_->isWaiting, true)) {
    impl_->socket.async_wait(udp::socket::wait_read,
                             [flag = impl_->isWaiting](asio::error_code) { *flag = false; });
  }
  // Asio rounds its time-out down to milliseconds, and would spin through the rest.
  context().run_one_until(deadline - std::chrono::milliseconds{1});
}

struct StopSignals::Impl {
  asio::signal_set signals{context(), SIGINT, SIGTERM};
  bool received = false;
};

StopSignals::StopSignals() : impl_(std::make_unique<Impl>()) {
  impl_->signals.async_wait([impl = impl_.get()](asio::error_code cancelled, int /*signal*/) {
    if (!cancelled) impl->received = true;
  });
}

StopSignals::~StopSignals() = default;

bool StopSignals::received() const {
  context().poll();
  return impl_->received;
}

}  // namespace tickwire
