// The part of Server that opens rooms, and resumes those of an earlier server.

#include <utility>

#include <fmt/format.h>

#include "channel/Text.hpp"
#include "rooms/Server.hpp"

namespace tickwire {
namespace {

using namespace std::chrono_literals;

/// A room resumes in turns of about this length, so that no other waits for it.
constexpr Duration resumingTurn = 2ms;
constexpr Duration rereadInterval = 1s;
/// For so long the players of a room that cannot be read are left to wait. Then they are told.
constexpr Duration patienceForFile = 20s;
constexpr std::size_t longestCause = 400;

}  // namespace

void Server::resume(RoomNote note, std::shared_ptr<Journal> journal) {
  const Lock lock{mutex_};
  RoomEntry& entry = lobby_.resume(std::move(note), std::move(journal));
  stats_.roomsOpened.add();
  // Reading its file must not hold up the rooms that are already back.
  entry.cost = Agenda::slowTurn + 1ns;
  agenda_.add(entry, Instant{});
}

Server::Opening Server::open(RoomEntry& entry, const Clock& clock) {
  RoomEntry::Resuming* resuming = entry.resuming.get();
  const auto report = [&](const std::string& cause) {
    if (resuming != nullptr) resuming->resumer.reset();
    if (resuming != nullptr && std::exchange(resuming->cause, cause) == cause) return;
    options_.log(
        Severity::warning,
        fmt::format("room {:?}: cannot {}: {}{}", entry.summary.name,
                    resuming != nullptr ? "resume" : "open", printable(cause, longestCause),
                    resuming != nullptr ? "; it is kept: " + entry.journal->whereabouts() : ""));
  };

  const Instant start = clock();
  std::optional<Resumption> ready;
  try {
    if (resuming != nullptr && !resuming->resumer) {
      resuming->resumer.emplace(entry.journal->read(), lobby_.game(), lobby_.settings());
    }
    while (resuming != nullptr && !(ready = resuming->resumer->advance())) {
      if (const Instant now = clock(); now - start > resumingTurn) return {.nextTry = now};
    }
  } catch (const UnfitRecording& error) {
    report(error.what());
    return {};
  } catch (const std::exception& error) {
    report(fmt::format("{}; the server keeps trying", error.what()));
    if (!resuming->failingSince) resuming->failingSince = start;
    return {.nextTry = clock() + rereadInterval};
  }

  try {
    if (ready) entry.journal->goOnAfter(ready->keptBytes);
    return {makeRoom(entry, ready ? *std::move(ready) : Resumption{options_.makeMatch(entry.seed)},
                     clock())};
  } catch (const std::exception& error) {
    report(error.what());
    return {};
  }
}

std::unique_ptr<Room> Server::makeRoom(const RoomEntry& entry, Resumption start, Instant now) {
  RoomNote note{gameName(), entry.summary.name, entry.isNamed, entry.match, entry.seats};
  note.secretTag = entry.secretTag;
  if (entry.resuming) {
    note.results = entry.resuming->results;
    note.hasEndedFeed = entry.resuming->hasEndedFeed;
  }
  auto stage = noticeOf(start.match.stage());
  return std::make_unique<Room>(
      Room::Setup{std::move(note), entry.resuming != nullptr, entry.number, std::move(start),
                  std::move(stage), entry.journal.get()},
      options_, stats_, now);
}

std::shared_ptr<const Bytes> Server::noticeOf(const Stage& stage) {
  const Lock lock{stageMutex_};
  if (!stageNotice_ || stage != stage_) {
    stageNotice_ = wire::writeNotice(stage);
    stage_ = stage;
  }
  return stageNotice_;
}

void Server::settleOpening(RoomEntry& entry, Opening opening, Lock& lock, Instant now) {
  if (opening.room) {
    entry.room = std::move(opening.room);
    entry.resuming.reset();
    entry.cost = {};
    if (entry.isShelved) stats_.roomsOpened.add();
    lobby_.setShelved(entry, false);
    return settle(entry, lock, now);
  }
  if (!entry.resuming) {
    return remove(entry, "the game failed to start; the server's log has the cause", lock, now);
  }
  std::erase_if(entry.entrants, [](const Entrant& entrant) { return entrant.session->isOver(); });
  const bool isHopeless = !entry.resuming->resumer &&
                          now - entry.resuming->failingSince.value_or(now) > patienceForFile;
  if (!opening.nextTry || isHopeless) shelve(entry, now);
  if (opening.nextTry) agenda_.add(entry, *opening.nextTry + 1ns);
}

void Server::shelve(RoomEntry& entry, Instant now) {
  if (entry.isShelved) return;
  stats_.roomsFailed.add();
  stats_.roomsClosed.add();
  lobby_.setShelved(entry, true);
  refuseEntrants(entry, Lobby::shelvedNotice, now);
}

}  // namespace tickwire
