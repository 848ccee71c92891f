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
///     RoomThreads threads{server, socket, 4, 5s, log};
///     while (!interruption(Watchdog::interval) && threads.watch()) {}
///     if (!threads.stop()) std::_Exit(1);
class RoomThreads {
 public:
  /// A turn that takes `patience` hangs.
  RoomThreads(Server& server, UdpSocket& socket, std::size_t threads, Duration patience, Log log);
  RoomThreads(const RoomThreads&) = delete;
  RoomThreads& operator=(const RoomThreads&) = delete;
  ~RoomThreads();

  /// For datagrams that do not come by the socket, from any thread. After stop() they are dropped.
  void receive(const Endpoint& from, ByteSpan datagram);
  /// Call it each Watchdog::interval. False if a room hangs.
  bool watch();
  /// Whether watch() has lately found every thread responding. Any thread may ask.
  bool isHealthy() const;
  /// Waits for the turns in progress. False if one hangs: then this cannot be destroyed.
  bool stop();

  /// Called by watch() when a room has crashed, and its recording has been ended.
  std::function<void()> beforeDying = [] {};

 private:
  void start(void (RoomThreads::*work)());
  void workQuickLane();
  void workSlowLane();
  void askToStop();

  Server& server_;
  UdpSocket& socket_;
  Watchdog watchdog_;
  std::atomic<Instant> lastHealthy_ = Instant::clock::now();

  std::atomic<bool> isStopping_ = false;
  Interrupt interrupt_;
  /// By then, some quick thread looks at the server again.
  std::atomic<Instant> nextLook_ = Instant::max();
  /// Held during receive(), so that none is under way after stop().
  std::mutex receiving_;
  std::mutex mutex_;
  /// The slow lane has changed, a thread has ended, or all are to stop.
  std::condition_variable changed_;
  std::size_t working_ = 0;
  std::vector<std::jthread> threads_;
};

}  // namespace tickwire
