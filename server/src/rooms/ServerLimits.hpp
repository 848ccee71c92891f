#pragma once

#include <cstddef>

namespace tickwire {

/// Past each of these, a viewer is told why it is refused.
struct ServerLimits {
  std::size_t viewers = 8192;
  /// The server's own machine is exempt.
  std::size_t viewersOfOneHost = 64;
  /// Fewer if their states together would pass `stateBytes`, but always one.
  std::size_t rooms = 4096;
  std::size_t stateBytes = std::size_t{64} << 20;
  int handshakesPerSecond = 1000;
};

}  // namespace tickwire
