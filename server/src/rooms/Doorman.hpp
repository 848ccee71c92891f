#pragma once

#include "channel/RateLimit.hpp"
#include "rooms/ServerOptions.hpp"

namespace tickwire {

/// What a server knows by its key: whose seat is whose, and whether a password is right.
class Doorman {
 public:
  Doorman(const ServerOptions& options, const ServerKey& key);

  /// The same for the same viewer after a restart.
  SeatToken tokenOf(ByteSpan identity) const { return Mac::of(key_, identity); }
  /// Throws, with words for the viewer, unless it may come in.
  void checkPassword(const std::string& guess, const Endpoint& from, Instant now);

 private:
  const ServerOptions& options_;
  noise::Key key_;
  RateLimit wrongGuesses_;
};

}  // namespace tickwire
