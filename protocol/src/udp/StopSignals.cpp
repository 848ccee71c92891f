#include "udp/StopSignals.hpp"

#include <csignal>

#include <asio/io_context.hpp>
#include <asio/signal_set.hpp>

namespace tickwire {

struct StopSignals::Impl {
  void listen() {
    signals.async_wait([this](asio::error_code cancelled, int signal) {
      if (cancelled) return;
      last = signal;
      listen();
    });
  }

  /// Of its own, so that no datagram wakes whoever waits here.
  asio::io_context context;
  asio::signal_set signals{context, SIGINT, SIGTERM};
  std::optional<int> last;
};

StopSignals::StopSignals() : impl_(std::make_unique<Impl>()) {
  // Unless nohup has asked that it be ignored.
  if (std::signal(SIGHUP, SIG_IGN) != SIG_IGN) impl_->signals.add(SIGHUP);
  impl_->listen();
}

StopSignals::~StopSignals() = default;

std::optional<int> StopSignals::received(Duration patience) {
  patience > Duration{} ? impl_->context.run_one_for(patience) : impl_->context.poll();
  return impl_->last;
}

}  // namespace tickwire
