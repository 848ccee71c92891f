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

std::vector<RoomSummary> summariesOf(const std::vector<RoomEntry*>& entries) {
  std::vector<RoomSummary> summaries;
  summaries.reserve(entries.size());
  for (const RoomEntry* entry : entries) summaries.push_back(entry->summary);
  return summaries;
}

}  // namespace

Server::Server(ServerOptions options, const ServerKey& key, DatagramSink& sink, Entropy entropy)
    : options_(std::move(options)),
      sink_(sink),
      entropy_(std::move(entropy)),
      gate_(key, sink, entropy_, options_.limits.handshakesPerSecond, !options_.password.empty()),
      admissions_(options_, key),
      lobby_(options_, key, entropy_) {}

void Server::receive(const Endpoint& from, ByteSpan datagram, Instant now) {
  const Lock lock{mutex_};
  if (const auto hello = Hello::read(datagram)) return greet(*hello, from, now);
  const auto id = Channel::addressee(datagram);
  const auto found = id ? routes_.find(*id) : routes_.end();
  if (found == routes_.end()) return stats_.garbage.add();

  Route& route = found->second;
  if (route.room != nullptr) return post(route, from, datagram, now);
  Session& session = *route.session;
  session.receive(from, datagram, now, gate_);
  if (auto join = session.takeJoin()) return answer(route.session, std::move(*join), now);
  session.sendNotices(now);
}

void Server::greet(const Hello& hello, const Endpoint& from, Instant now) {
  auto id = draw<ConnectionId>(entropy_);
  while (routes_.contains(id)) id = draw<ConnectionId>(entropy_);
  if (const auto agreement = gate_.greet(hello, from, id, now)) {
    routes_.emplace(id, Route{std::make_shared<Session>(*agreement, from, sink_, stats_, now)});
  }
}

void Server::post(Route& route, const Endpoint& from, ByteSpan datagram, Instant now) {
  RoomEntry& entry = *route.room;
  if (std::exchange(route.delivery, entry.deliveries) != entry.deliveries) route.queued = 0;
  if (++route.queued > mostQueued) {
    stats_.garbage.add();
  } else {
    entry.inbox.add(*route.session, from, datagram, now);
  }
  // A stream moves only as fast as its acknowledgements are read.
  if (entry.isFree() && (entry.isStreaming || route.queued >= usualQueued)) {
    entry.takeInbox().deliver(gate_, now);
  }
}

void Server::answer(const std::shared_ptr<Session>& session, wire::Join join, Instant now) {
  const SeatToken token = admissions_.tokenOf(join.identity);
  try {
    admissions_.checkPassword(join.passwordProof, session->channel(),
                              lobby_.roomOf(token) != nullptr, now);
  } catch (const Error& refusal) {
    return refuse(*session, refusal.what(), now);
  }
  if (join.listRooms) return session->dismiss(lobby_.list(), now);
  place({session, std::move(join), token}, nullptr, now);
}

/// Into a room, or else in line for the end of its turn.
void Server::place(Entrant entrant, RoomEntry* awaited, Instant now) {
  Session& session = *entrant.session;
  if (session.isOver()) return;
  try {
    RoomEntry& entry = choose(entrant, awaited, now);
    if (!entry.isFree()) return entry.entrants.push_back(std::move(entrant));
    entry.room->admit(entrant.session, entrant.join, entrant.token, now);
    session.sendNotices(now);
    lobby_.refresh(entry);
    routes_.at(session.id()) = {entrant.session, &entry, session.channel().peer()};
    admissions_.countIn(session.channel().peer());
  } catch (const Error& refusal) {
    refuse(session, refusal.what(), now);
  }
}

RoomEntry& Server::choose(const Entrant& entrant, RoomEntry* awaited, Instant now) {
  RoomEntry* own = lobby_.ownRoomOf(entrant.join, entrant.token);
  const Endpoint& from = entrant.session->channel().peer();
  if (own == nullptr || own != lobby_.roomOf(entrant.token)) admissions_.checkCapacity(from);
  if (own != nullptr) return *own;
  if (awaited != nullptr && lobby_.stillSuits(*awaited, entrant.join)) return *awaited;
  if (RoomEntry* running = lobby_.roomFor(entrant.join)) return *running;
  if (isDraining_) throw Error("it is shutting down, and opens no more rooms");
  RoomEntry& opened = lobby_.open(entrant.join, from, now);
  stats_.roomsOpened.add();
  agenda_.add(opened, now);
  return opened;
}

void Server::refuse(Session& session, std::string reason, Instant now) {
  stats_.refusals.add();
  session.refuse(std::move(reason), now);
}

void Server::sweep(Instant now) {
  if (now < nextSweep_) return;
  nextSweep_ = now + sweepInterval;
  std::erase_if(routes_, [&](const auto& entry) {
    const Route& route = entry.second;
    if (route.room != nullptr) return false;
    route.session->advance(now);
    return route.session->isOver();
  });
}

Instant Server::nextDeadline(Lane lane) const {
  const Lock lock{mutex_};
  // The sweep also brings a quick thread to a room that has come back from the slow lane.
  const bool sweeps = lane == Lane::quick && (!routes_.empty() || !lobby_.isEmpty());
  return std::min(agenda_.nextDue(lane), sweeps ? nextSweep_ : Instant::max());
}

void Server::setDraining(bool drains) {
  const Lock lock{mutex_};
  isDraining_ = drains;
}

std::vector<RoomSummary> Server::rooms() const {
  const Lock lock{mutex_};
  return summariesOf(lobby_.entries());
}

std::vector<RoomSummary> Server::publicRooms() const {
  const Lock lock{mutex_};
  return summariesOf(lobby_.publicEntries());
}

std::size_t Server::sessions() const {
  const Lock lock{mutex_};
  return routes_.size();
}

std::size_t Server::unrecordedRooms() const {
  const Lock lock{mutex_};
  const auto isUnrecorded = [](const RoomEntry* entry) {
    return entry->journal && !entry->journal->isRecording();
  };
  return static_cast<std::size_t>(std::ranges::count_if(lobby_.entries(), isUnrecorded));
}

std::size_t Server::shelvedRooms() const {
  const Lock lock{mutex_};
  return lobby_.shelved();
}

const Room* Server::find(std::string_view name) const {
  const RoomEntry* entry = lobby_.find(name);
  return entry != nullptr ? entry->room.get() : nullptr;
}

}  // namespace tickwire
