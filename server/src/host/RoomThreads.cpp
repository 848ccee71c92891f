#include "host/RoomThreads.hpp"

#include <cstring>

#include "host/CrashBlame.hpp"

namespace tickwire {
namespace {

using namespace std::chrono_literals;

/// A turn this long, or this long without a look, is a sign of trouble.
constexpr Duration unresponsive = 2s;

const Server::Clock steadyClock = [] { return Instant::clock::now(); };

}  // namespace

RoomThreads::RoomThreads(Server& server, UdpSocket& socket, std::size_t threads, Duration patience,
                         Log log)
    : server_(server), socket_(socket), watchdog_(patience, std::move(log)) {
  try {
    for (std::size_t i = 0; i < threads; ++i) {
      start(&RoomThreads::workQuickLane);
      start(&RoomThreads::workSlowLane);
    }
  } catch (...) {
    askToStop();
    throw;
  }
}

RoomThreads::~RoomThreads() { askToStop(); }

void RoomThreads::start(void (RoomThreads::*work)()) {
  const std::scoped_lock starting{mutex_};
  threads_.emplace_back([this, work] {
    const CrashBlame blame;
    (this->*work)();
    const std::scoped_lock ending{mutex_};
    --working_;
    changed_.notify_all();
  });
  ++working_;
}

void RoomThreads::workQuickLane() {
  Instant slowDeadline = Instant::max();
  while (!isStopping_) {
    socket_.drain([&](const Endpoint& from, ByteSpan datagram) {
      server_.receive(from, datagram, Instant::clock::now());
    });
    server_.advance(Lane::quick, steadyClock);
    socket_.flush();
    if (const Instant next = server_.nextDeadline(Lane::slow); next != slowDeadline) {
      slowDeadline = next;
      const std::scoped_lock lock{mutex_};
      changed_.notify_one();
    }
    // Cleared first, or work that receive() makes just now could be slept through.
    nextLook_ = Instant::max();
    const Instant deadline = server_.nextDeadline(Lane::quick);
    nextLook_ = deadline;
    socket_.wait(deadline, interrupt_);
  }
}

void RoomThreads::receive(const Endpoint& from, ByteSpan datagram) {
  const std::scoped_lock lock{receiving_};
  if (isStopping_) return;
  server_.receive(from, datagram, Instant::clock::now());
  // It may have answered others in the same room.
  socket_.flush();
  if (const Instant deadline = server_.nextDeadline(Lane::quick); deadline < nextLook_.load()) {
    interrupt_.nudge();
  }
}

void RoomThreads::workSlowLane() {
  while (true) {
    server_.advance(Lane::slow, steadyClock);
    socket_.flush();
    std::unique_lock lock{mutex_};
    if (isStopping_) return;
    changed_.wait_until(lock,
                        std::min(server_.nextDeadline(Lane::slow), Instant::clock::now() + 1h));
  }
}

bool RoomThreads::watch() {
  if (const auto crash = CrashBlame::takeCrash()) {
    server_.recordFatalTick(crash->turn, Fault::Kind::crash,
                            std::string{"it crashed the server: "} + strsignal(crash->signal));
    beforeDying();
    CrashBlame::letDie();
  }
  for (const std::uint64_t turn : watchdog_.look(server_.turnsInProgress())) {
    server_.recordFatalTick(turn, Fault::Kind::hang, "it hung the server");
  }
  if (watchdog_.longestTurn() < unresponsive / 2) lastHealthy_ = Instant::clock::now();
  return watchdog_.hung() == 0;
}

bool RoomThreads::isHealthy() const {
  return Instant::clock::now() - lastHealthy_.load() < unresponsive;
}

void RoomThreads::askToStop() {
  const std::scoped_lock lock{mutex_, receiving_};
  isStopping_ = true;
  interrupt_.raise();
  changed_.notify_all();
}

bool RoomThreads::stop() {
  askToStop();
  std::unique_lock lock{mutex_};
  while (
      !changed_.wait_for(lock, Watchdog::interval, [&] { return working_ <= watchdog_.hung(); })) {
    watch();
  }
  return working_ == 0;
}

}  // namespace tickwire
