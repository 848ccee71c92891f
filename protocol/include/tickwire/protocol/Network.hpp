#pragma once

#include <array>
#include <chrono>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <random>
#include <span>
#include <string>
#include <vector>

#include <tickwire/sim/Ids.hpp>

namespace tickwire {

/// Changes whenever an older program could misread a datagram.
inline constexpr std::uint16_t wireVersion = 2;
inline constexpr std::size_t maxDatagramBytes = 1200;

/// Sessions are told the time and never read a clock, so tests run them in virtual time.
using Instant = std::chrono::steady_clock::time_point;
using Duration = Instant::duration;

constexpr double toSeconds(Duration span) { return std::chrono::duration<double>(span).count(); }
constexpr Duration fromSeconds(double seconds) {
  return std::chrono::duration_cast<Duration>(std::chrono::duration<double>(seconds));
}

using Bytes = std::vector<std::uint8_t>;
using ByteSpan = std::span<const std::uint8_t>;

/// Fills a buffer with random bytes.
using Entropy = std::function<void(std::span<std::uint8_t>)>;
/// The operating system's.
Entropy systemEntropy();

/// An IP address and a port.
struct Endpoint {
  /// IPv6, or IPv4 as ::ffff:a.b.c.d.
  std::array<std::uint8_t, 16> ip{};
  std::uint16_t port = 0;
  /// The interface of a link-local IPv6 address.
  std::uint32_t scope = 0;
  /// Of a peer: which of this machine's addresses it wrote to, and so expects answers from. All
  /// zero leaves that to the system.
  std::array<std::uint8_t, 16> via{};
  /// Which WebSocket carries its datagrams, or zero if UDP does.
  std::uint32_t webSocket = 0;

  static Endpoint v4(std::array<std::uint8_t, 4> ip, std::uint16_t port);
  bool isV4() const;
  bool isLoopback() const;
  /// What limits count by: the IPv4 address or the IPv6 /64, which one machine can own whole.
  Endpoint host() const;
  /// "192.0.2.1" or "2001:db8::1".
  std::string ipText() const;

  auto operator<=>(const Endpoint&) const = default;
};

/// "192.0.2.1:7777" or "[2001:db8::1]:7777".
std::string toString(const Endpoint& endpoint);

/// Where a session puts its datagrams: a socket, or a simulated network.
class DatagramSink {
 public:
  virtual ~DatagramSink() = default;
  virtual void send(const Endpoint& to, ByteSpan datagram) = 0;
};

/// What one direction of a network does to datagrams. The default is a perfect link.
struct LinkConditions {
  Duration lag{};
  /// Each datagram takes up to this much longer, so it may overtake others.
  Duration jitter{};
  /// The share that is lost, from 0 to 1.
  double loss = 0;
  /// The mean length of a run of losses. At 1, losses are independent.
  double burstLength = 1;
  /// The shares that arrive twice, are held back by up to 100 ms, and have one bit flipped.
  double duplication = 0;
  double reordering = 0;
  double corruption = 0;
  /// With IPv4 and UDP headers. Zero is unlimited.
  double bytesPerSecond = 0;
  /// A datagram that would wait longer than this for bandwidth is dropped.
  Duration longestQueue = std::chrono::seconds{5};
  /// Larger datagrams are dropped.
  std::size_t largestDatagram = 65'507;
};

/// One direction of a bad network. The same seed and calls give the same faults.
///
///     Link link{{.lag = 75ms, .loss = 0.1}, Seed{1}};
///     link.push({server, bytes}, now);
///     while (auto datagram = link.pop(now)) deliver(*datagram);
class Link {
 public:
  static constexpr std::size_t headerBytes = 28;

  struct Datagram {
    /// The destination or the source, as the owner likes.
    Endpoint endpoint{};
    Bytes bytes{};
  };

  Link(const LinkConditions& conditions, Seed seed);

  /// For datagrams pushed from now on.
  void setConditions(const LinkConditions& conditions) { conditions_ = conditions; }
  void push(Datagram datagram, Instant now);
  /// The next datagram that has arrived by `now`.
  std::optional<Datagram> pop(Instant now);
  /// Instant::max() if nothing is on its way.
  Instant nextArrival() const;
  /// How long a datagram pushed now would wait for bandwidth.
  Duration queueDelay(Instant now) const;

 private:
  double uniform();
  bool loses();
  void schedule(Datagram datagram, Instant departure);

  LinkConditions conditions_;
  std::mt19937_64 random_;
  bool lostLast_ = false;
  Instant busyUntil_{};
  std::multimap<Instant, Datagram> inTransit_;
};

}  // namespace tickwire
