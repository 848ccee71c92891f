// The part of Server that runs and closes rooms.

#include <utility>

#include <fmt/format.h>

#include "rooms/Server.hpp"

namespace tickwire {
namespace {

using namespace std::chrono_literals;

/// A thread goes back to the socket this often, as a stock buffer fills in a few milliseconds.
constexpr Duration longestSpell = 1ms;
/// A room's cost is an average over about this many turns.
constexpr int turnsRemembered = 16;

void pauseAll(std::span<const std::unique_ptr<RoomEntry>> entries,
              const std::function<void()>& flush) {
  // A try may show that a room's recording has broken off, and the next then writes a new one.
  for (int tries = 0; tries < 3; ++tries) {
    for (const auto& entry : entries) {
      if (entry->room && !entry->room->isSaved()) entry->room->pause();
    }
    flush();
  }
}

}  // namespace

void Server::advance(Lane lane, const Clock& clock) {
  const Instant start = clock();
  Lock lock{mutex_};
  sweep(start);
  for (Instant now = start; now - start < longestSpell;) {
    RoomEntry* entry = agenda_.take(lane, now);
    if (entry == nullptr) return;
    now = giveTurn(*entry, lock, now, clock);
  }
}

/// Returns when it ended.
Instant Server::giveTurn(RoomEntry& entry, Lock& lock, Instant start, const Clock& clock) {
  Turn turn{++turnsGiven_, entry.summary.name, entry.journal, entry.room.get()};
  turns_.push_back(&turn);
  entry.isRunning = true;
  const Inbox& inbox = entry.takeInbox();
  Opening opening;

  lock.unlock();
  currentTurn = &turn;
  if (entry.room) {
    inbox.deliver(gate_, start);
    entry.room->advance(start);
  } else {
    opening = open(entry, clock);
  }
  currentTurn = nullptr;
  const Instant end = clock();
  lock.lock();

  std::erase(turns_, &turn);
  entry.isRunning = false;
  if (entry.room) {
    entry.cost += (end - start - entry.cost) / turnsRemembered;
    settle(entry, lock, end);
  } else {
    settleOpening(entry, std::move(opening), lock, end);
  }
  return end;
}

std::vector<Turn> Server::turnsInProgress() const {
  const Lock lock{mutex_};
  std::vector<Turn> turns;
  turns.reserve(turns_.size());
  for (const Turn* turn : turns_) turns.push_back(*turn);
  return turns;
}

void Server::recordFatalTick(std::uint64_t turn, Fault::Kind kind, const std::string& cause) {
  const Lock lock{mutex_};
  for (const Turn* each : turns_) {
    if (each->number == turn && each->running != nullptr)
      each->running->recordFatalTick(kind, cause);
  }
}

void Server::takeBackSessions(RoomEntry& entry) {
  for (const auto& session : entry.room->takeDeparted()) {
    entry.inbox.dropThoseOf(*session);
    Route& route = routes_.at(session->id());
    route.room = nullptr;
    admissions_.countOut(route.enteredFrom);
  }
}

/// After a turn: lets in those who waited, and gives the room its next turn or its end.
void Server::settle(RoomEntry& entry, Lock& lock, Instant now) {
  takeBackSessions(entry);
  if (entry.room->failedOnProbation()) {
    entry.room->log(Severity::warning,
                    "is kept for a release that can play it: " + entry.journal->whereabouts());
    entry.room.reset();
    return shelve(entry, now);
  }
  if (entry.room->hasFailed()) return remove(entry, Room::failureNotice, lock, now);

  lobby_.refresh(entry);
  for (Entrant& entrant : std::exchange(entry.entrants, {})) place(std::move(entrant), &entry, now);
  if (entry.room->isOver()) return remove(entry, nullptr, lock, now);
  // One that is behind goes to the back, so that it cannot shut out the others.
  agenda_.add(entry, std::max(entry.room->nextDeadline(), now + 1ns));
}

/// With a notice for those who wait, if it failed.
void Server::remove(RoomEntry& entry, const char* notice, Lock& lock, Instant now) {
  if (notice != nullptr) {
    stats_.roomsFailed.add();
    refuseEntrants(entry, notice, now);
  }
  std::unique_ptr<RoomEntry> over = lobby_.remove(entry);
  stats_.roomsClosed.add();
  lock.unlock();
  over->end();
  lock.lock();
}

void Server::refuseEntrants(RoomEntry& entry, const std::string& reason, Instant now) {
  for (const Entrant& entrant : std::exchange(entry.entrants, {}))
    refuse(*entrant.session, reason, now);
}

bool Server::closeAll(bool mayResume, Instant now) {
  const std::string reason = "it is shutting down";
  const Lock lock{mutex_};
  agenda_ = {};
  std::vector<std::unique_ptr<RoomEntry>> closed;
  for (RoomEntry* entry : lobby_.entries()) {
    if (!entry->isRunning) closed.push_back(lobby_.remove(*entry));
  }
  mayResume ? pauseAll(closed, options_.flush) : options_.flush();

  bool areAllSaved = true;
  for (const auto& entry : closed) {
    // A room that never got to resume was not this server's to end.
    if (entry->resuming) continue;
    Room* room = entry->room.get();
    if (mayResume && room != nullptr && entry->journal && !room->hasThrown()) {
      areAllSaved = areAllSaved && room->isSaved();
      if (room->reportPause()) continue;
    }
    refuseEntrants(*entry, reason, now);
    if (room != nullptr) {
      room->close(reason, now);
      takeBackSessions(*entry);
    }
    entry->end();
  }
  std::erase_if(routes_, [](const auto& route) {
    return route.second.room != nullptr && !route.second.room->isRunning;
  });
  return areAllSaved;
}

}  // namespace tickwire
