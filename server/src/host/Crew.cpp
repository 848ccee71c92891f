#include "host/Crew.hpp"

#include "host/CrashBlame.hpp"

namespace tickwire {
namespace {

using namespace std::chrono_literals;

/// A turn this long, or this long without a look, is a sign of trouble.
constexpr Duration unresponsive = 2s;

const Server::Clock steadyClock = [] { return Instant::clock::now(); };

}  // namespace

Crew::Crew(Server& server, UdpSocket& socket, std::size_t threads, Duration patience, Log log)
    : server_(server), socket_(socket), watchdog_(patience, std::move(log)) {
  try {
    for (std::size_t i = 0; i < threads; ++i) {
      hire(&Crew::workQuickLane);
      hire(&Crew::workSlowLane);
    }
  } catch (...) {
    dismiss();
    throw;
  }
}

Crew::~Crew() { dismiss(); }

void Crew::hire(void (Crew::*work)()) {
  const std::scoped_lock hiring{mutex_};
  threads_.emplace_back([this, work] {
    const CrashBlame blame;
    (this->*work)();
    const std::scoped_lock ending{mutex_};
    --working_;
    changed_.notify_all();
  });
  ++working_;
}

void Crew::workQuickLane() {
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
    socket_.wait(server_.nextDeadline(Lane::quick), interrupt_);
  }
}

void Crew::workSlowLane() {
  while (true) {
    server_.advance(Lane::slow, steadyClock);
    socket_.flush();
    std::unique_lock lock{mutex_};
    if (isStopping_) return;
    changed_.wait_until(lock,
                        std::min(server_.nextDeadline(Lane::slow), Instant::clock::now() + 1h));
  }
}

bool Crew::watch() {
  watchdog_.look(server_.turnsInProgress());
  if (watchdog_.longestTurn() < unresponsive / 2) lastHealthy_ = Instant::clock::now();
  return watchdog_.hung() == 0;
}

bool Crew::isHealthy() const { return Instant::clock::now() - lastHealthy_.load() < unresponsive; }

void Crew::dismiss() {
  const std::scoped_lock lock{mutex_};
  isStopping_ = true;
  interrupt_.raise();
  changed_.notify_all();
}

bool Crew::stop() {
  dismiss();
  std::unique_lock lock{mutex_};
  while (
      !changed_.wait_for(lock, Watchdog::interval, [&] { return working_ <= watchdog_.hung(); })) {
    watch();
  }
  return working_ == 0;
}

}  // namespace tickwire
