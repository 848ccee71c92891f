#include "udp/UdpSocket.hpp"

#include <algorithm>
#include <thread>

#include <poll.h>
#include <sys/eventfd.h>
#include <unistd.h>
#include <asio/io_context.hpp>
#include <asio/ip/udp.hpp>
#include <asio/ip/v6_only.hpp>

#include "udp/AsioEndpoint.hpp"
#include "udp/Batch.hpp"

namespace tickwire {
namespace {

using namespace std::chrono_literals;
using asio::ip::udp;

constexpr std::size_t batchesPerDrain = 32;
/// A wait this short ignores the socket: waking for each datagram costs more than handling it.
constexpr Duration blindWait = 3ms;

/// One for the process, as each costs three descriptors. No call waits in it.
asio::io_context& context() {
  static asio::io_context shared;
  return shared;
}

}  // namespace

/// What a thread has sent and not yet flushed.
struct UdpSocket::Outgoing {
  UdpSocket* socket = nullptr;
  std::size_t count = 0;
  Slots slots;

  void flush() {
    if (count == 0) return;
    const std::size_t refused = sendBatch(socket->descriptor_, socket->local_.isV4(),
                                          std::span{slots}.first(std::exchange(count, 0)));
    if (refused > 0) socket->sendErrors_ += refused;
  }
};

UdpSocket::Outgoing& UdpSocket::outgoing() {
  thread_local Outgoing batch;
  return batch;
}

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

void UdpSocket::answerAsAddressed() const {
  if (toAsio(local_, true).address().is_unspecified()) learnAddressees(descriptor_, local_.isV4());
}

void UdpSocket::send(const Endpoint& to, ByteSpan datagram) {
  if (datagram.size() > maxDatagramBytes) throw std::length_error("a datagram is too large");
  Outgoing& batch = outgoing();
  if (batch.socket != this) batch.flush();
  batch.socket = this;
  Slot& slot = batch.slots[batch.count++];
  slot.peer = to;
  slot.size = datagram.size();
  std::ranges::copy(datagram, slot.bytes.begin());
  if (batch.count == batchSize) batch.flush();
}

void UdpSocket::flush() const {
  if (outgoing().socket == this) outgoing().flush();
}

void UdpSocket::drain(const Receiver& receiver) const {
  thread_local Slots slots;
  for (std::size_t batch = 0; batch < batchesPerDrain; ++batch) {
    const std::size_t count = receiveBatch(descriptor_, slots);
    for (const Slot& slot : std::span{slots}.first(count)) {
      receiver(slot.peer,
               std::span{slot.bytes}.first(slot.size > maxDatagramBytes ? 0 : slot.size));
    }
    if (count < batchSize) return;
  }
}

void UdpSocket::wait(Instant deadline, const Interrupt& interrupt) {
  const Duration span = deadline - Instant::clock::now();
  if (span <= blindWait) return std::this_thread::sleep_until(deadline);
  std::array watched{pollfd{descriptor_, POLLIN, 0}, pollfd{interrupt.raised_, POLLIN, 0},
                     pollfd{interrupt.nudged_, POLLIN, 0}};
  const auto milliseconds = std::min<Duration>(span, 1h) / 1ms;
  poll(watched.data(), watched.size(), static_cast<int>(milliseconds) - 1);
  if (eventfd_t count = 0; watched.back().revents != 0) eventfd_read(interrupt.nudged_, &count);
}

std::uint64_t UdpSocket::drops() const { return dropsOf(descriptor_); }

Interrupt::Interrupt()
    : raised_(eventfd(0, EFD_CLOEXEC)), nudged_(eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK)) {
  if (raised_ >= 0 && nudged_ >= 0) return;
  const int cause = errno;
  close(std::max(raised_, nudged_));
  throw std::system_error(cause, std::generic_category(), "eventfd");
}

Interrupt::~Interrupt() {
  close(raised_);
  close(nudged_);
}

void Interrupt::raise() const { eventfd_write(raised_, 1); }

void Interrupt::nudge() const { eventfd_write(nudged_, 1); }

}  // namespace tickwire
