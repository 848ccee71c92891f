#pragma once

#include "host/RoomThreads.hpp"

namespace tickwire {

/// The parts of a running server that any thread may read.
struct Vitals {
  const Server& server;
  const RoomThreads& threads;
  const UdpSocket& socket;
  /// Of recordings that wait for the disk.
  std::size_t diskBacklog;
  std::size_t browserConnections;
};

/// In Prometheus's text format. It holds nothing that a user wrote.
std::string metricsOf(const Vitals& vitals);

}  // namespace tickwire
