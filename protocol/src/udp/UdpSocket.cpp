#include "udp/UdpSocket.hpp"

#include <algorithm>
#include <thread>

#include <poll.h>
#include <unistd.h>
#include <asio/io_context.hpp>
#include <asio/ip/udp.hpp>
#include <asio/ip/v6_only.hpp>
#ifdef __linux__
#include <linux/sock_diag.h>
#endif

#include "udp/AsioEndpoint.hpp"

namespace tickwire {
namespace {

using namespace std::chrono_literals;
using asio::ip::udp;

constexpr std::size_t batchSize = 32;
constexpr std::size_t batchesPerDrain = 32;
/// A wait this short ignores the socket: waking for each datagram costs more than handling it.
constexpr Duration blindWait = 3ms;

/// One for the process, as each costs three descriptors. No call waits in it.
asio::io_context& context() {
  static asio::io_context shared;
  return shared;
}

struct Slot {
  udp::endpoint peer;
  std::size_t size = 0;
  /// The spare byte shows that a datagram was too large.
  std::array<std::uint8_t, maxDatagramBytes + 1> bytes;
};
using Slots = std::array<Slot, batchSize>;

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

std::size_t receiveBatch(int socket, std::span<Slot> slots) {
  Headers headers{slots, true};
  const int count =
      recvmmsg(socket, headers.messages.data(), static_cast<unsigned>(slots.size()), 0, nullptr);
  const auto received = static_cast<std::size_t>(std::max(count, 0));
  for (std::size_t i = 0; i < received; ++i) slots[i].size = headers.messages[i].msg_len;
  return received;
}

void sendBatch(int socket, std::span<Slot> slots) {
  Headers headers{slots, false};
  for (std::size_t done = 0; done < slots.size();) {
    const int count =
        sendmmsg(socket, &headers.messages[done], static_cast<unsigned>(slots.size() - done), 0);
    done += static_cast<std::size_t>(std::max(count, 1));
  }
}

std::uint64_t dropsOf(int socket) {
  std::array<std::uint32_t, SK_MEMINFO_VARS> counts{};
  socklen_t size = sizeof counts;
  getsockopt(socket, SOL_SOCKET, SO_MEMINFO, counts.data(), &size);
  return counts[SK_MEMINFO_DROPS];
}

#else

std::size_t receiveBatch(int socket, std::span<Slot> slots) {
  std::size_t received = 0;
  for (Slot& slot : slots) {
    auto peerBytes = static_cast<socklen_t>(slot.peer.capacity());
    const ssize_t size =
        recvfrom(socket, slot.bytes.data(), slot.bytes.size(), 0, slot.peer.data(), &peerBytes);
    if (size < 0) break;
    slot.size = static_cast<std::size_t>(size);
    ++received;
  }
  return received;
}

void sendBatch(int socket, std::span<Slot> slots) {
  for (const Slot& slot : slots) {
    sendto(socket, slot.bytes.data(), slot.size, 0, slot.peer.data(),
           static_cast<socklen_t>(slot.peer.size()));
  }
}

std::uint64_t dropsOf(int /*socket*/) { return 0; }

#endif

/// What a thread has sent and not yet flushed.
struct Outgoing {
  int socket = -1;
  std::size_t count = 0;
  Slots slots;

  void flush() {
    if (count > 0) sendBatch(socket, std::span{slots}.first(std::exchange(count, 0)));
  }
};

Outgoing& outgoing() {
  thread_local Outgoing batch;
  return batch;
}

}  // namespace

UdpSocket::UdpSocket(const Endpoint& local, int bufferBytes) {
  udp::socket socket{context(), local.isV4() ? udp::v4() : udp::v6()};
  if (!local.isV4()) socket.set_option(asio::ip::v6_only{false});
  socket.set_option(udp::socket::receive_buffer_size{bufferBytes});
  socket.set_option(udp::socket::send_buffer_size{bufferBytes});
  socket.non_blocking(true);
  socket.bind(toAsio(local, local.isV4()));
  local_ = fromAsio(socket.local_endpoint());
  // In Asio's reactor, each datagram would cost the kernel a wake-up call that nobody waits for.
  descriptor_ = socket.release();
}

UdpSocket::~UdpSocket() {
  flush();
  close(descriptor_);
}

void UdpSocket::send(const Endpoint& to, ByteSpan datagram) {
  if (datagram.size() > maxDatagramBytes) throw std::length_error("a datagram is too large");
  Outgoing& batch = outgoing();
  if (batch.socket != descriptor_) batch.flush();
  batch.socket = descriptor_;
  Slot& slot = batch.slots[batch.count++];
  slot.peer = toAsio(to, local_.isV4());
  slot.size = datagram.size();
  std::ranges::copy(datagram, slot.bytes.begin());
  if (batch.count == batchSize) batch.flush();
}

void UdpSocket::flush() const {
  if (outgoing().socket == descriptor_) outgoing().flush();
}

void UdpSocket::drain(const Receiver& receiver) const {
  thread_local Slots slots;
  for (std::size_t batch = 0; batch < batchesPerDrain; ++batch) {
    const std::size_t count = receiveBatch(descriptor_, slots);
    for (const Slot& slot : std::span{slots}.first(count)) {
      receiver(fromAsio(slot.peer),
               std::span{slot.bytes}.first(slot.size > maxDatagramBytes ? 0 : slot.size));
    }
    if (count < batchSize) return;
  }
}

void UdpSocket::wait(Instant deadline, const Interrupt& interrupt) {
  const Duration span = deadline - Instant::clock::now();
  if (span <= blindWait) return std::this_thread::sleep_until(deadline);
  std::array watched{pollfd{descriptor_, POLLIN, 0}, pollfd{interrupt.pipe_[0], POLLIN, 0}};
  const auto milliseconds = std::min<Duration>(span, 1h) / 1ms;
  poll(watched.data(), watched.size(), static_cast<int>(milliseconds) - 1);
}

std::uint64_t UdpSocket::drops() const { return dropsOf(descriptor_); }

Interrupt::Interrupt() {
  if (pipe(pipe_.data()) != 0) throw std::system_error(errno, std::generic_category(), "pipe");
}

Interrupt::~Interrupt() {
  raise();
  close(pipe_[0]);
}

void Interrupt::raise() {
  if (pipe_[1] >= 0) close(std::exchange(pipe_[1], -1));
}

}  // namespace tickwire
