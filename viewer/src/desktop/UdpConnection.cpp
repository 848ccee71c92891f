#include "desktop/UdpConnection.hpp"

#include <functional>
#include <thread>

#include "desktop/LastVisit.hpp"
#include "os/UserFolders.hpp"

namespace tickwire::viewer {

UdpConnection::UdpConnection(Address address, ClientOptions options, std::span<const Game> games,
                             BadLink badLink)
    : address_(std::move(address)), options_(std::move(options)), games_(games), badLink_(badLink) {
  if (const auto folder = stateFolder(); folder && !options_.spectate && !options_.listRooms) {
    identity_.emplace(*folder / "identities", options_.name);
    options_.recallIdentity = std::bind_front(&IdentityFile::recall, &*identity_);
  }
  // Not std::async, whose future waits for the task as it is destroyed.
  std::packaged_task<std::vector<Endpoint>(Address)> task{UdpClient::lookUp};
  endpoints_ = task.get_future();
  std::thread{std::move(task), address_}.detach();
}

UdpConnection::~UdpConnection() {
  // One that was refused or cut off may still have a seat to come back to.
  if (identity_ && wasJoined_) identity_->discard();
}

void UdpConnection::poll(AbstractInputWrapper& input) {
  if (endpoints_.valid() && endpoints_.wait_for(Duration{}) == std::future_status::ready) {
    client_.emplace(address_, endpoints_.get(), options_, games_, badLink_);
  }
  if (!client_) return;
  client_->poll(input);
  wasJoined_ = client()->phase() == Client::Phase::joined;
  const bool isLetIn = wasJoined_ || client()->rooms();
  if (isLetIn && !std::exchange(isNoted_, true))
    noteVisit({address_.host, address_.port, client()->serverFingerprint()}, options_);
}

}  // namespace tickwire::viewer
