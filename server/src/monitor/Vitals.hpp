#pragma once

#include "host/Crew.hpp"
#include "journal/DiskQueue.hpp"

namespace tickwire {

/// The parts of a running server that any thread may read.
struct Vitals {
  const Server& server;
  const Crew& crew;
  const UdpSocket& socket;
  const DiskQueue& disk;
};

/// In Prometheus's text format. It holds nothing that a user wrote.
std::string metricsOf(const Vitals& vitals);

}  // namespace tickwire
