#pragma once

#include <functional>
#include <memory>
#include <system_error>

#include <tickwire/protocol/Network.hpp>

namespace tickwire {

/// The host's addresses, best first. Throws if it has none.
std::vector<Endpoint> resolve(const std::string& host, std::uint16_t port);
/// An address at which the local network can reach this machine, or else its loopback address.
std::string localNetworkAddress();

/// A socket that sends and receives in batches, and blocks only in wait(). One on an IPv6 address
/// carries IPv4 too.
class UdpSocket : public DatagramSink {
 public:
  using Receiver = std::function<void(const Endpoint& from, ByteSpan datagram)>;

  /// Port 0 is any free one. Throws std::system_error.
  explicit UdpSocket(const Endpoint& local);
  ~UdpSocket() override;

  Endpoint local() const;
  /// It leaves by the next flush(). What the system refuses is lost, as on the way.
  void send(const Endpoint& to, ByteSpan datagram) override;
  void flush();
  /// Hands over what has arrived, up to a bound, so that a flood cannot keep the caller here.
  /// A datagram that is too large comes as an empty one.
  void drain(const Receiver& receiver);
  /// Returns at `deadline`, or sooner if a datagram or a stop signal arrives.
  void wait(Instant deadline);

 private:
  class Impl;
  std::unique_ptr<Impl> impl_;
};

/// Catches SIGINT and SIGTERM for as long as it lives.
class StopSignals {
 public:
  StopSignals();
  ~StopSignals();

  bool received() const;

 private:
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace tickwire
