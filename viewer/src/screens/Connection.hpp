#pragma once

#include <future>
#include <optional>
#include <span>

#include <tickwire/protocol/UdpClient.hpp>

namespace tickwire::viewer {

/// A UdpClient whose host is looked up in the background, as that can take many seconds. Dropping
/// it meanwhile does not wait.
class Connection {
 public:
  /// `games` must outlive it.
  Connection(Address address, ClientOptions options, std::span<const Game> games, BadLink badLink);

  /// Never blocks. Throws if the host does not exist, or an option is past its limit.
  void poll(AbstractInputWrapper& input);

  /// Null during the look-up.
  Client* client() const { return client_ ? &**client_ : nullptr; }
  Client::Phase phase() const { return client_ ? client()->phase() : Client::Phase::connecting; }
  /// As Client::status.
  std::string status() const {
    return client_ ? client()->status() : "looking up " + address_.host;
  }

 private:
  Address address_;
  ClientOptions options_;
  std::span<const Game> games_;
  BadLink badLink_;
  std::future<std::vector<Endpoint>> endpoints_;
  std::optional<UdpClient> client_;
};

}  // namespace tickwire::viewer
