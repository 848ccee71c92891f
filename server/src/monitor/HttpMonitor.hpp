#pragma once

#include <memory>

#include <tickwire/protocol/Network.hpp>

namespace tickwire {

struct Vitals;

/// Serves /metrics, /healthz and /rooms on threads of its own. It holds nothing of the server's
/// while it reads or writes, so no client can delay a tick.
class HttpMonitor {
 public:
  /// Takes the port, which may be 0 for any. Throws if it cannot.
  explicit HttpMonitor(const Endpoint& local);
  /// Hangs up on every client.
  ~HttpMonitor();

  Endpoint local() const;
  /// What `vitals` names must outlive the monitor.
  void start(const Vitals& vitals);

 private:
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace tickwire
