#pragma once

#include <memory>
#include <optional>

#include <tickwire/protocol/Network.hpp>

namespace tickwire {

/// Catches SIGINT, SIGTERM and SIGHUP for as long as it lives.
class StopSignals {
 public:
  StopSignals();
  ~StopSignals();

  /// The last that has come, if any has. It first waits up to `patience` for a new one.
  std::optional<int> received(Duration patience = {});

 private:
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace tickwire
