#pragma once

#include <tickwire/protocol/UdpClient.hpp>

#include "cli/commands/Command.hpp"

namespace tickwire {

/// Plays the game's bot where it has the state, and otherwise at random, unless it is idle.
class NetworkBot : AbstractInputWrapper {
 public:
  NetworkBot(UdpClient client, Games games, bool isIdle);

  Client& client() const { return *client_; }
  void poll() { client_.poll(*this); }

 private:
  Input take() override;
  Input atRandom();

  UdpClient client_;
  Games games_;
  bool isIdle_;
  /// That of the world, while there is one.
  const Game* game_ = nullptr;
  Random random_;
  InputQueue keys_;
  Tick lastAsked_;
  Input last_;
};

}  // namespace tickwire
