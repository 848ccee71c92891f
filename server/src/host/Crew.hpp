#pragma once

#include <condition_variable>
#include <thread>

#include "host/Watchdog.hpp"
#include "rooms/Server.hpp"
#include "udp/UdpSocket.hpp"

namespace tickwire {

/// The threads that run a server on a real socket and clock: as many as asked for, and as many
/// again that sleep until a room is slow.
///
///     Crew crew{server, socket, 4, 5s, log};
///     while (!signals.received(Watchdog::interval) && crew.watch()) {}
///     if (!crew.stop()) std::_Exit(1);
class Crew {
 public:
  /// A turn that takes `patience` hangs.
  Crew(Server& server, UdpSocket& socket, std::size_t threads, Duration patience, Log log);
  Crew(const Crew&) = delete;
  Crew& operator=(const Crew&) = delete;
  ~Crew();

  /// Call it each Watchdog::interval. False if a room hangs.
  bool watch();
  /// Whether watch() has lately found every thread responding. Any thread may ask.
  bool isHealthy() const;
  /// Waits for the turns in progress. False if one hangs: then the crew cannot be destroyed.
  bool stop();

 private:
  void hire(void (Crew::*work)());
  void workQuickLane();
  void workSlowLane();
  void dismiss();

  Server& server_;
  UdpSocket& socket_;
  Watchdog watchdog_;
  std::atomic<Instant> lastHealthy_ = Instant::clock::now();

  std::atomic<bool> isStopping_ = false;
  Interrupt interrupt_;
  std::mutex mutex_;
  /// The slow lane has changed, a thread has ended, or all are to stop.
  std::condition_variable changed_;
  std::size_t working_ = 0;
  std::vector<std::jthread> threads_;
};

}  // namespace tickwire
