#pragma once

#include <memory>

#include "rooms/ServerOptions.hpp"

namespace tickwire {

/// The server's log. A thread of its own writes it, so a reader that stalls costs lines, not ticks.
class StderrLog {
 public:
  StderrLog();
  /// Flushes.
  ~StderrLog();

  /// Any thread may call what it returns, for as long as this lives.
  Log writer();
  /// Waits until every line so far is written. False if that takes too long.
  bool flush();

 private:
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace tickwire
