#include "rooms/Admissions.hpp"

#include <fmt/format.h>

namespace tickwire {
namespace {

using namespace std::chrono_literals;

constexpr Rate guessesOfOneHost{.burst = 5, .interval = 10s};
constexpr Rate guessesOfAll{.burst = 100, .interval = 100ms};

}  // namespace

Admissions::Admissions(const ServerOptions& options, const ServerKey& key)
    : options_(options),
      key_(key.derive("seat tokens and passwords")),
      strangersGuesses_(guessesOfOneHost, guessesOfAll),
      holdersGuesses_(guessesOfOneHost, guessesOfAll) {
  if (!options.password.empty()) password_.emplace(options.password, key.fingerprint());
}

void Admissions::checkCapacity(const Endpoint& from) const {
  if (viewers_ >= options_.limits.viewers) {
    throw Error(fmt::format("it is full, with {} viewers; try again later", viewers_));
  }
  const auto host = viewersByHost_.find(from.host());
  if (from.isLoopback() || host == viewersByHost_.end()) return;
  if (host->second >= options_.limits.viewersOfOneHost) {
    throw Error(fmt::format("{} viewers are connected from your address; close one", host->second));
  }
}

void Admissions::countIn(const Endpoint& from) {
  ++viewers_;
  ++viewersByHost_[from.host()];
}

void Admissions::countOut(const Endpoint& enteredFrom) {
  --viewers_;
  if (--viewersByHost_.at(enteredFrom.host()) == 0) viewersByHost_.erase(enteredFrom.host());
}

void Admissions::checkPassword(const std::optional<Mac>& proof, const Channel& channel,
                               bool holdsSeat, Instant now) {
  if (!password_) return;
  const Endpoint& from = channel.peer();
  if (!proof) {
    throw Error(fmt::format("it needs a password; enter it{}",
                            from.webSocket != 0 ? "" : ", or use --password"));
  }
  RateLimit& wrongGuesses = holdsSeat ? holdersGuesses_ : strangersGuesses_;
  // Refused unseen, or the answer would still tell a right guess from a wrong one.
  if (!wrongGuesses.allows(from, now)) throw Error("too many wrong passwords; wait a minute");
  if (*proof == password_->proofFor(channel.agreement().keys)) return;
  wrongGuesses.count(from, now);
  options_.log(Severity::warning, "a wrong password came from " + toString(from));
  throw Error("the password is wrong");
}

}  // namespace tickwire
