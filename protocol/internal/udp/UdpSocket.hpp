#pragma once

#include <atomic>
#include <functional>
#include <system_error>

#include <tickwire/protocol/Network.hpp>

namespace tickwire {

/// Ends the waits that heed it, from any thread.
class Interrupt {
 public:
  Interrupt();
  Interrupt(const Interrupt&) = delete;
  Interrupt& operator=(const Interrupt&) = delete;
  ~Interrupt();

  /// Ends them all, from now on.
  void raise() const;
  /// Ends one that is under way, or else the next.
  void nudge() const;

 private:
  friend class UdpSocket;
  int raised_;
  int nudged_;
};

/// A socket that sends and receives in batches, and blocks only in wait(). One on an IPv6 address
/// carries IPv4 too. Threads may share it; each flushes what it has sent.
class UdpSocket : public DatagramSink {
 public:
  using Receiver = std::function<void(const Endpoint& from, ByteSpan datagram)>;

  static constexpr int usualBufferBytes = 4 << 20;

  /// Port 0 is any free one. The system grants what it allows of `bufferBytes`, each way. Throws
  /// std::system_error.
  explicit UdpSocket(const Endpoint& local, int bufferBytes = usualBufferBytes);
  UdpSocket(const UdpSocket&) = delete;
  UdpSocket& operator=(const UdpSocket&) = delete;
  ~UdpSocket() override;

  const Endpoint& local() const { return local_; }
  /// For a server on every address: each sender comes with its `via`, so that answers leave from
  /// the address that it wrote to. Its router or firewall would drop any others.
  void answerAsAddressed() const;
  /// It leaves by the next flush(). What the system refuses is lost, as on the way.
  void send(const Endpoint& to, ByteSpan datagram) override;
  void flush() const;
  /// Hands over what has arrived, up to a bound, so that a flood cannot keep the caller here.
  /// A datagram that is too large comes as an empty one.
  void drain(const Receiver& receiver) const;
  /// Returns at `deadline`. A long wait also ends if a datagram arrives, or at the interrupt.
  void wait(Instant deadline, const Interrupt& interrupt);
  /// How many datagrams the kernel has thrown away, mostly because the buffer was full.
  std::uint64_t drops() const;
  /// How many it has refused to send: for a full buffer, a firewall or want of a route.
  std::uint64_t sendErrors() const { return sendErrors_; }

 private:
  struct Outgoing;
  static Outgoing& outgoing();

  int descriptor_ = -1;
  std::atomic<std::uint64_t> sendErrors_ = 0;
  Endpoint local_;
};

}  // namespace tickwire
