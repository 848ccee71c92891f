#pragma once

#include <future>
#include <optional>
#include <span>

#include <tickwire/protocol/UdpClient.hpp>

#include "app/Host.hpp"
#include "os/IdentityFile.hpp"

namespace tickwire::viewer {

/// A UdpClient whose host is looked up in the background, as that can take many seconds.
class UdpConnection final : public Connection {
 public:
  /// `games` must outlive it.
  UdpConnection(Address address, ClientOptions options, std::span<const Game> games,
                BadLink badLink);
  UdpConnection(const UdpConnection&) = delete;
  UdpConnection& operator=(const UdpConnection&) = delete;
  ~UdpConnection() override;

  void poll(AbstractInputWrapper& input) override;
  Client* client() const override { return client_ ? &**client_ : nullptr; }
  std::string status() const override {
    return client_ ? client()->status() : "looking up " + address_.host;
  }

 private:
  Address address_;
  ClientOptions options_;
  std::span<const Game> games_;
  BadLink badLink_;
  std::future<std::vector<Endpoint>> endpoints_;
  std::optional<IdentityFile> identity_;
  /// As of the last poll.
  bool wasJoined_ = false;
  /// As the last visit.
  bool isNoted_ = false;
  std::optional<UdpClient> client_;
};

}  // namespace tickwire::viewer
