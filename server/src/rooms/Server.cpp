#include "rooms/Server.hpp"

#include <utility>

namespace tickwire {
namespace {

using namespace std::chrono_literals;

/// Rooms look after their own viewers. The others are seen to this often.
constexpr Duration sweepInterval = 100ms;
/// Of one session's datagrams in an inbox. At the first bound they are read at once, so forged ones
/// crowd out nothing. The second is reached only while the room is in a long turn.
constexpr std::size_t usualQueued = 16;
constexpr std::size_t mostQueued = 128;

}  // namespace

Server::Server(ServerOptions options, const ServerKey& key, DatagramSink& sink, Entropy entropy)
    : options_(std::move(options)),
      sink_(sink),
      entropy_(std::move(entropy)),
      gate_(key, sink, entropy_, options_.limits.handshakesPerSecond),
      doorman_(options_, key),
      lobby_(options_, entropy_) {}

void Server::receive(const Endpoint& from, ByteSpan datagram, Instant now) {
  const Lock lock{mutex_};
  if (const auto hello = Hello::read(datagram)) return greet(*hello, from, now);
  const auto id = Channel::addressee(datagram);
  const auto found = id ? sessions_.find(*id) : sessions_.end();
  if (found == sessions_.end()) return stats_.garbage.add();

  Session& session = found->second;
  if (session.room != nullptr) return post(session, from, datagram, now);
  Viewer& viewer = *session.viewer;
  viewer.receive(from, datagram, now, gate_);
  if (auto join = viewer.takeJoin()) return answer(session.viewer, std::move(*join), now);
  viewer.sendNotices(now);
}

void Server::greet(const Hello& hello, const Endpoint& from, Instant now) {
  auto id = draw<ConnectionId>(entropy_);
  while (sessions_.contains(id)) id = draw<ConnectionId>(entropy_);
  if (const auto agreement = gate_.greet(hello, from, id, now)) {
    sessions_.emplace(id, Session{std::make_shared<Viewer>(*agreement, from, sink_, stats_, now)});
  }
}

void Server::post(Session& session, const Endpoint& from, ByteSpan datagram, Instant now) {
  RoomEntry& entry = *session.room;
  if (std::exchange(session.delivery, entry.deliveries) != entry.deliveries) session.queued = 0;
  if (++session.queued > mostQueued) {
    stats_.garbage.add();
  } else {
    entry.inbox.add(*session.viewer, from, datagram, now);
  }
  // A stream moves only as fast as its acknowledgements are read.
  if (entry.isFree() && (entry.isStreaming || session.queued >= usualQueued)) {
    entry.takeInbox().deliver(gate_, now);
  }
}

void Server::answer(const std::shared_ptr<Viewer>& viewer, wire::Join join, Instant now) {
  const SeatToken token = doorman_.tokenOf(join.identity);
  try {
    // Whoever holds a seat has passed the checks, and must not be locked out by others.
    if (lobby_.roomOf(token) == nullptr) {
      doorman_.checkPassword(join.password, viewer->channel().peer(), now);
    }
  } catch (const Error& refusal) {
    return refuse(*viewer, refusal.what(), now);
  }
  if (join.listRooms) return viewer->dismiss(lobby_.list(), now);
  place({viewer, std::move(join), token}, nullptr, now);
}

/// Into a room, or else in line for the end of its turn.
void Server::place(Entrant entrant, RoomEntry* awaited, Instant now) {
  Viewer& viewer = *entrant.viewer;
  if (viewer.isOver()) return;
  try {
    RoomEntry& entry = choose(entrant, awaited, now);
    if (!entry.isFree()) return entry.entrants.push_back(std::move(entrant));
    entry.admit(entrant, now);
    viewer.sendNotices(now);
    lobby_.refresh(entry);
    sessions_.at(viewer.id()) = {entrant.viewer, &entry, viewer.channel().peer()};
    doorman_.countIn(viewer.channel().peer());
  } catch (const Error& refusal) {
    refuse(viewer, refusal.what(), now);
  }
}

RoomEntry& Server::choose(const Entrant& entrant, RoomEntry* awaited, Instant now) {
  if (RoomEntry* own = lobby_.roomOf(entrant.token)) return *own;
  const Endpoint& from = entrant.viewer->channel().peer();
  doorman_.checkCapacity(from);
  if (awaited != nullptr && lobby_.stillSuits(*awaited, entrant.join)) return *awaited;
  if (RoomEntry* running = lobby_.roomFor(entrant.join)) return *running;
  if (isDraining_) throw Error("it is shutting down, and opens no more rooms");
  RoomEntry& opened = lobby_.open(entrant.join, from, now);
  stats_.roomsOpened.add();
  agenda_.add(opened, now);
  return opened;
}

void Server::refuse(Viewer& viewer, std::string reason, Instant now) {
  stats_.refusals.add();
  viewer.refuse(std::move(reason), now);
}

void Server::sweep(Instant now) {
  if (now < nextSweep_) return;
  nextSweep_ = now + sweepInterval;
  std::erase_if(sessions_, [&](const auto& entry) {
    const Session& session = entry.second;
    if (session.room != nullptr) return false;
    session.viewer->advance(now);
    return session.viewer->isOver();
  });
}

Instant Server::nextDeadline(Lane lane) const {
  const Lock lock{mutex_};
  // The sweep also brings a quick thread to a room that has come back from the slow lane.
  const bool sweeps = lane == Lane::quick && (!sessions_.empty() || lobby_.size() > 0);
  return std::min(agenda_.nextDue(lane), sweeps ? nextSweep_ : Instant::max());
}

void Server::setDraining(bool drains) {
  const Lock lock{mutex_};
  isDraining_ = drains;
}

std::vector<RoomSummary> Server::rooms() const {
  const Lock lock{mutex_};
  std::vector<RoomSummary> summaries;
  for (const RoomEntry* entry : lobby_.entries()) summaries.push_back(entry->summary);
  return summaries;
}

std::size_t Server::sessions() const {
  const Lock lock{mutex_};
  return sessions_.size();
}

const Room* Server::find(std::string_view name) const {
  const RoomEntry* entry = lobby_.find(name);
  return entry != nullptr ? entry->room.get() : nullptr;
}

}  // namespace tickwire
