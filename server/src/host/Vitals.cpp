#include "host/Vitals.hpp"

#include <limits>

#include <prometheus/metric_family.h>
#include <prometheus/text_serializer.h>

#include "host/ProcessUsage.hpp"

namespace tickwire {
namespace {

using prometheus::MetricType;

/// One scrape. The server keeps its own totals, so this needs no registry.
class Page {
 public:
  template <class Number>
  void counter(const char* name, Number total, const char* help) {
    add(name, help, MetricType::Counter).counter.value = static_cast<double>(total);
  }

  template <class Number>
  void gauge(const char* name, Number value, const char* help) {
    add(name, help, MetricType::Gauge).gauge.value = static_cast<double>(value);
  }

  void histogram(const char* name, const DelayHistogram& delays, const char* help) {
    auto& histogram = add(name, help, MetricType::Histogram).histogram;
    const auto& bounds = DelayHistogram::boundsInMilliseconds;
    for (std::size_t i = 0; i < delays.counts.size(); ++i) {
      histogram.sample_count += delays.counts[i]();
      histogram.bucket.push_back(
          {histogram.sample_count,
           i < bounds.size() ? bounds[i] / 1e3 : std::numeric_limits<double>::infinity()});
    }
    histogram.sample_sum = static_cast<double>(delays.nanoseconds()) / 1e9;
  }

  std::string text() const { return prometheus::TextSerializer{}.Serialize(families_); }

 private:
  prometheus::ClientMetric& add(const char* name, const char* help, MetricType type) {
    families_.push_back({name, help, type, {}});
    return families_.back().metric.emplace_back();
  }

  std::vector<prometheus::MetricFamily> families_;
};

void addRooms(Page& page, const Server& server) {
  const std::vector<RoomSummary> rooms = server.rooms();
  std::size_t players = 0;
  std::size_t spectators = 0;
  for (const RoomSummary& room : rooms) {
    players += room.people;
    spectators += room.spectators;
  }
  page.gauge("tickwire_rooms", rooms.size(), "Open rooms.");
  page.gauge("tickwire_rooms_limit", server.capacity(), "The most rooms that it will open.");
  page.gauge("tickwire_rooms_unrecorded", server.unrecordedRooms(),
             "Rooms whose ticks are not reaching the disk.");
  page.gauge("tickwire_rooms_kept", server.shelvedRooms(),
             "Rooms that cannot resume, and are kept.");
  page.gauge("tickwire_players", players, "People who have a seat, also if they are away.");
  page.gauge("tickwire_spectators", spectators, "Viewers who watch.");
  page.gauge("tickwire_sessions", server.sessions(), "Connections, in a room or not.");
}

void addTotals(Page& page, const ServerStats& stats) {
  page.counter("tickwire_rooms_opened_total", stats.roomsOpened(), "Rooms that opened or resumed.");
  page.counter("tickwire_rooms_closed_total", stats.roomsClosed(), "Rooms that closed.");
  page.counter("tickwire_rooms_failed_total", stats.roomsFailed(), "Rooms whose game threw.");
  page.counter("tickwire_ticks_total", stats.ticks(), "Ticks of all rooms.");
  page.counter("tickwire_ticks_late_total", stats.ticksLate(),
               "Ticks that started over half a period late.");
  page.histogram("tickwire_tick_lateness_seconds", stats.tickLateness,
                 "How long after it was due a tick started.");
  page.counter("tickwire_overruns_total", stats.overruns(),
               "Times that a room fell too far behind to catch up.");
  page.counter("tickwire_inputs_on_time_total", stats.inputsOnTime(),
               "Changes of input that were applied on their tick.");
  page.counter("tickwire_inputs_late_total", stats.inputsLate(),
               "Changes of input that were applied after their tick.");
  page.counter("tickwire_inputs_dropped_total", stats.inputsDropped(),
               "Inputs for a tick too far from the present.");
  page.counter("tickwire_refusals_total", stats.refusals(), "Viewers that were refused.");
  page.counter("tickwire_garbage_datagrams_total", stats.garbage(),
               "Datagrams that were malformed, forged, repeated or too many.");
}

void addProcess(Page& page) {
  page.counter("process_cpu_seconds_total", cpuSeconds(), "User and system CPU time.");
  page.gauge("process_resident_memory_bytes", residentBytes(), "Resident memory.");
  page.gauge("process_open_fds", openDescriptors(), "Open file descriptors.");
  page.gauge("process_max_fds", descriptorLimit(), "The limit on open file descriptors.");
}

}  // namespace

std::string metricsOf(const Vitals& vitals) {
  Page page;
  page.gauge("tickwire_healthy", vitals.threads.isHealthy(), "1 while every thread responds.");
  addRooms(page, vitals.server);
  addTotals(page, vitals.server.stats());
  page.counter("tickwire_kernel_drops_total", vitals.socket.drops(),
               "Datagrams that the kernel threw away, mostly for a full socket buffer.");
  page.counter("tickwire_send_errors_total", vitals.socket.sendErrors(),
               "Datagrams that the kernel refused to send.");
  page.gauge("tickwire_disk_queue_bytes", vitals.diskBacklog, "Recordings that wait for the disk.");
  page.gauge("tickwire_browser_connections", vitals.browserConnections,
             "TCP connections to the page, WebSockets among them.");
  addProcess(page);
  return page.text();
}

}  // namespace tickwire
