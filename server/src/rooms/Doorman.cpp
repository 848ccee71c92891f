#include "rooms/Doorman.hpp"

namespace tickwire {
namespace {

using namespace std::chrono_literals;

constexpr Rate guessesOfOneHost{.burst = 5, .interval = 10s};
constexpr Rate guessesOfAll{.burst = 100, .interval = 100ms};

}  // namespace

Doorman::Doorman(const ServerOptions& options, const ServerKey& key)
    : options_(options),
      key_(key.derive("seat tokens and passwords")),
      wrongGuesses_(guessesOfOneHost, guessesOfAll) {}

void Doorman::checkPassword(const std::string& guess, const Endpoint& from, Instant now) {
  if (options_.password.empty()) return;
  if (guess.empty()) throw Error("it needs a password; enter it, or use --password");
  // Refused unseen, or the answer would still tell a right guess from a wrong one.
  if (!wrongGuesses_.allows(from, now)) throw Error("too many wrong passwords; wait a minute");
  if (Mac::of(key_, bytesOf(guess)) == Mac::of(key_, bytesOf(options_.password))) return;
  wrongGuesses_.count(from, now);
  options_.log(Severity::warning, "a wrong password came from " + toString(from));
  throw Error("the password is wrong");
}

}  // namespace tickwire
