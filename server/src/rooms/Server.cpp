#include "rooms/Server.hpp"

#include <utility>

#include <fmt/core.h>

namespace tickwire {
namespace {

using namespace std::chrono_literals;

constexpr Rate guessesOfOneHost{.burst = 5, .interval = 10s};
constexpr Rate guessesOfAll{.burst = 100, .interval = 100ms};
/// Rooms look after their own viewers. The others are seen to this often.
constexpr Duration sweepInterval = 100ms;

}  // namespace

Server::Server(ServerOptions options, const ServerKey& key, DatagramSink& sink, Entropy entropy)
    : options_(std::move(options)),
      sink_(sink),
      entropy_(std::move(entropy)),
      macKey_(key.derive("seat tokens and passwords")),
      gate_(key, sink, entropy_),
      wrongGuesses_(guessesOfOneHost, guessesOfAll),
      lobby_(options_, stats_, entropy_) {}

void Server::receive(const Endpoint& from, ByteSpan datagram, Instant now) {
  if (const auto hello = Hello::read(datagram)) return greet(*hello, from, now);
  const auto id = Channel::addressee(datagram);
  if (!id || !deliver(*id, from, datagram, now)) ++stats_.garbage;
}

void Server::greet(const Hello& hello, const Endpoint& from, Instant now) {
  auto id = draw<ConnectionId>(entropy_);
  while (viewers_.contains(id)) id = draw<ConnectionId>(entropy_);
  if (const auto agreement = gate_.greet(hello, from, id, now)) {
    viewers_.emplace(id, std::make_shared<Viewer>(*agreement, from, sink_, stats_, now));
  }
}

bool Server::deliver(ConnectionId id, const Endpoint& from, ByteSpan datagram, Instant now) {
  const auto found = viewers_.find(id);
  if (found == viewers_.end()) return false;
  const std::shared_ptr<Viewer>& viewer = found->second;
  const auto arrival = viewer->receive(datagram, now);
  if (!arrival) return false;
  if (viewer->isOver()) return true;

  // The keys show who sent it, but not that the sender is where it claims to be.
  Channel& channel = viewer->channel();
  if (from != channel.peer() && arrival->isNewest && gate_.isProven(arrival->proof, from, now)) {
    channel.moveTo(from, now);
  }
  if (const auto join = viewer->takeJoin()) admit(viewer, *join, now);
  if (channel.streamBacklog() > 0) channel.flush(now);
  return true;
}

void Server::admit(const std::shared_ptr<Viewer>& viewer, const wire::Join& join, Instant now) {
  const Endpoint& from = viewer->channel().peer();
  const SeatToken token = Mac::of(macKey_, join.identity);
  try {
    // Whoever holds a seat has passed the checks, and must not be locked out by others.
    Room* room = lobby_.roomOf(token);
    if (room == nullptr) {
      checkPassword(join.password, from, now);
      checkCapacity(from);
      room = &lobby_.roomFor(join, from, now);
    }
    room->admit(viewer, join, token, now);
  } catch (const Error& refusal) {
    ++stats_.refusals;
    viewer->refuse(refusal.what(), now);
  }
}

void Server::checkPassword(const std::string& guess, const Endpoint& from, Instant now) {
  if (options_.password.empty()) return;
  if (guess.empty()) throw Error("it needs a password; give it with --password");
  // Refused unseen, or the answer would still tell a right guess from a wrong one.
  if (!wrongGuesses_.allows(from, now)) throw Error("too many wrong passwords; wait a minute");
  if (Mac::of(macKey_, bytesOf(guess)) == Mac::of(macKey_, bytesOf(options_.password))) return;
  wrongGuesses_.count(from, now);
  options_.log(Severity::warning, "a wrong password came from " + toString(from));
  throw Error("the password is wrong");
}

void Server::checkCapacity(const Endpoint& from) const {
  std::size_t all = 0;
  std::size_t ofHost = 0;
  for (const auto& [id, viewer] : viewers_) {
    if (viewer->state() != Viewer::State::inRoom) continue;
    ++all;
    if (!from.isLoopback() && viewer->channel().peer().host() == from.host()) ++ofHost;
  }
  if (all >= options_.mostViewers) {
    throw Error(fmt::format("it is full, with {} viewers; try again later", all));
  }
  if (ofHost >= options_.mostViewersOfOneHost) {
    throw Error(fmt::format("{} viewers are connected from your address; close one", ofHost));
  }
}

void Server::advance(Instant now) {
  lobby_.advance(now);
  if (now < nextSweep_) return;
  nextSweep_ = now + sweepInterval;
  for (const auto& [id, viewer] : viewers_) {
    if (viewer->state() != Viewer::State::inRoom) viewer->advance(now);
  }
  std::erase_if(viewers_, [](const auto& entry) { return entry.second->isOver(); });
}

Instant Server::nextDeadline() const {
  return std::min(lobby_.nextDeadline(), viewers_.empty() ? Instant::max() : nextSweep_);
}

}  // namespace tickwire
