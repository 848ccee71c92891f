#pragma once

#include <memory>
#include <span>

#include <tickwire/protocol/Client.hpp>

namespace tickwire {

/// What `--lag`, `--jitter` and `--loss` add to the real network.
struct BadLink {
  /// Added to the round trip.
  double lagMilliseconds = 0;
  /// Each way, a datagram takes up to this much longer.
  double jitterMilliseconds = 0;
  /// Each way.
  double lossPercent = 0;

  /// Of one direction. Throws if a figure is out of range.
  LinkConditions conditions() const;
  bool operator==(const BadLink&) const = default;
};

/// A Client on a real socket and clock. It is in the target tickwire::udp.
///
///     UdpClient client{Address::parse("localhost"), {.name = "Ada"}, games};
///     while (client->phase() != Client::Phase::closed) {
///       client.poll(keys);
///       if (const Frame* frame = client->frame()) renderer.draw(*frame);
///     }
///     report(client->status());
class UdpClient {
 public:
  /// Throws if the host's name does not resolve, or an option is past its limit.
  UdpClient(const Address& address, const ClientOptions& options, std::span<const Game> games = {},
            const BadLink& badLink = {});
  /// For many clients of one host, whose name is resolved once, to `servers`.
  UdpClient(const Address& address, const std::vector<Endpoint>& servers,
            const ClientOptions& options, std::span<const Game> games, const BadLink& badLink);
  UdpClient(UdpClient&&) noexcept;
  UdpClient& operator=(UdpClient&&) noexcept;
  /// Leaves, so that the seat is free at once.
  ~UdpClient();

  /// The `servers` of an address. It blocks, and may be called on any thread. Throws if there are
  /// none.
  static std::vector<Endpoint> lookUp(const Address& address);

  /// Takes in what has arrived and calls Client::advance. It never blocks.
  void poll(AbstractInputWrapper& input);

  Client& operator*() const;
  Client* operator->() const { return &**this; }

 private:
  class Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace tickwire
