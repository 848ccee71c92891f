#pragma once

#include "app/Host.hpp"
#include "app/Screen.hpp"
#include "picture/InputMapper.hpp"

namespace tickwire::viewer {

/// Asks a server for its rooms, once it is polled.
class RoomQuestion {
 public:
  RoomQuestion(Host& host, const Address& address, ClientOptions options) {
    options.listRooms = true;
    connection_ = host.connect(address, options);
  }

  /// Nothing until the answer has come. Throws if none will.
  std::optional<RoomList> poll() {
    InputMapper nothing;
    connection_->poll(nothing);
    if (connection_->phase() != Client::Phase::closed) return {};
    if (!connection_->client()->rooms()) throw Failure(connection_->status());
    return connection_->client()->rooms();
  }

 private:
  std::unique_ptr<Connection> connection_;
};

}  // namespace tickwire::viewer
