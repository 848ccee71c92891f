#include "Gate.hpp"

#include <utility>

namespace tickwire {
namespace {

using namespace std::chrono_literals;

constexpr Rate handshakesOfOneHost{.burst = 200, .interval = 5ms};
constexpr Rate handshakesOfAll{.burst = 400, .interval = 1ms};
/// Less than a server waits for a Join, so a repeated reply never names a connection that is gone.
constexpr Duration replyLifetime = 3s;

}  // namespace

Gate::Gate(const ServerKey& key, DatagramSink& sink, Entropy entropy)
    : key_(key),
      sink_(&sink),
      entropy_(std::move(entropy)),
      cookies_(entropy_),
      handshakes_(handshakesOfOneHost, handshakesOfAll) {}

std::optional<Agreement> Gate::greet(const Hello& hello, const Endpoint& from,
                                     ConnectionId unusedId, Instant now) {
  if (hello.version != wireVersion) {
    hello.refuseVersion(*sink_, from, wireVersion);
    return {};
  }
  if (!isProven(hello.cookie, from, now)) return {};

  for (; !expiries_.empty() && expiries_.front().first <= now; expiries_.pop_front()) {
    replies_.erase(expiries_.front().second);
  }
  if (const auto known = replies_.find(hello.ephemeralKey); known != replies_.end()) {
    sink_->send(from, known->second);
    return {};
  }

  if (!handshakes_.allows(from, now)) return {};
  handshakes_.count(from, now);
  auto acceptance = accept(hello, key_, unusedId, entropy_);
  if (!acceptance) return {};
  sink_->send(from, acceptance->reply);
  expiries_.emplace_back(now + replyLifetime,
                         replies_.emplace(hello.ephemeralKey, std::move(acceptance->reply)).first);
  return acceptance->agreement;
}

bool Gate::isProven(const std::optional<Cookie>& proof, const Endpoint& from, Instant now) {
  if (proof && cookies_.isValid(*proof, from, now)) return true;
  cookies_.challenge(*sink_, from, now);
  return false;
}

}  // namespace tickwire
