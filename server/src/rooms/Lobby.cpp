#include "rooms/Lobby.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "channel/Text.hpp"

namespace tickwire {
namespace {

using namespace std::chrono_literals;

// Each room may leave a file, so opening them is slower than joining them.
constexpr Rate openingsOfOneHost{.burst = 64, .interval = 1s};
constexpr Rate openingsOfAll{.burst = 1000, .interval = 10ms};

std::string roomName(std::string_view wanted) { return printable(wanted, wire::maxRoomNameLength); }

}  // namespace

Lobby::Lobby(const ServerOptions& options, Entropy entropy)
    : options_(options), entropy_(std::move(entropy)), openings_(openingsOfOneHost, openingsOfAll) {
  const Match sample = options.makeMatch(options.seed.value_or(Seed{}));
  game_ = sample.game().name;
  seats_ = sample.stage().seats;
  if (options.bots > seats_) {
    throw Error(fmt::format("--bots is {}, but {} has {} seats", options.bots, game_, seats_));
  }
  const std::size_t stateBytes = std::max<std::size_t>(sample.world().save().bytes(), 1);
  capacity_ = std::min(std::max<std::size_t>(options.limits.stateBytes / stateBytes, 1),
                       options.limits.rooms);
}

RoomEntry* Lobby::find(std::string_view name) const {
  const auto found = rooms_.find(caseFolded(roomName(name)));
  return found != rooms_.end() ? found->second.get() : nullptr;
}

RoomEntry* Lobby::roomOf(const SeatToken& token) const {
  for (const auto& [key, entry] : rooms_) {
    if (entry->holds(token)) return entry.get();
  }
  return nullptr;
}

/// The one with the most people, so that they meet.
RoomEntry* Lobby::liveliest(bool withSeat) const {
  RoomEntry* best = nullptr;
  for (const auto& [key, entry] : rooms_) {
    if (withSeat && (entry->isNamed || entry->isPaused || entry->summary.freeSeats == 0)) continue;
    if (best == nullptr || entry->summary.people > best->summary.people) best = entry.get();
  }
  return best;
}

RoomEntry* Lobby::roomFor(const wire::Join& join) const {
  if (!join.room.empty()) {
    if (roomName(join.room).empty()) throw Error("a room's name needs a visible character");
    return find(join.room);
  }
  RoomEntry* last = needsSeat(join) ? nullptr : find(join.lastRoom);
  return last != nullptr ? last : liveliest(needsSeat(join));
}

bool Lobby::stillSuits(const RoomEntry& entry, const wire::Join& join) const {
  return !join.room.empty() || !needsSeat(join) || entry.summary.freeSeats > 0;
}

RoomEntry& Lobby::open(const wire::Join& join, const Endpoint& from, Instant now) {
  if (rooms_.size() >= capacity_) {
    throw Error(fmt::format("all {} rooms are in use; watch one, or try again later", capacity_));
  }
  if (!from.isLoopback()) {
    if (!openings_.allows(from, now)) throw Error("rooms are opening too fast; try again later");
    openings_.count(from, now);
  }
  RoomEntry& entry = add({.name = roomName(join.room), .isNamed = !join.room.empty()});
  const Seed seed = options_.seed ? Seed{static_cast<std::uint64_t>(*options_.seed) + entry.number}
                                  : Seed{draw<std::uint64_t>(entropy_)};
  entry.open = [this, seed] { return ResumedRecording{options_.makeMatch(seed)}; };
  if (options_.record) entry.journal = options_.record(entry.summary.name);
  return entry;
}

RoomEntry& Lobby::resume(RoomNote note, std::shared_ptr<Journal> journal, RoomEntry::Opener open) {
  note.name = roomName(note.name);
  RoomEntry& entry = add(std::move(note));
  entry.journal = std::move(journal);
  entry.open = std::move(open);
  entry.isPaused = true;
  return entry;
}

RoomEntry& Lobby::add(RoomNote note) {
  const std::uint64_t number = opened_++;
  for (std::uint64_t n = number + 1; note.name.empty() || find(note.name) != nullptr; ++n) {
    note.name = std::to_string(n);
  }
  const std::size_t people = std::min(note.seats.size(), seats_);
  auto& entry = rooms_[caseFolded(note.name)];
  entry = std::make_unique<RoomEntry>(
      RoomEntry{.number = number,
                .isNamed = note.isNamed,
                .summary = {.name = note.name, .people = people, .freeSeats = seats_ - people},
                .seats = std::move(note.seats)});
  return *entry;
}

std::unique_ptr<RoomEntry> Lobby::remove(const RoomEntry& entry) {
  return std::move(rooms_.extract(caseFolded(entry.summary.name)).mapped());
}

std::vector<RoomEntry*> Lobby::entries() const {
  std::vector<RoomEntry*> all;
  all.reserve(rooms_.size());
  for (const auto& [key, entry] : rooms_) all.push_back(entry.get());
  return all;
}

RoomList Lobby::list() const {
  const auto rank = [](const RoomEntry* entry) {
    const RoomSummary& room = entry->summary;
    return std::tuple{room.freeSeats > 0, room.people + room.spectators, ~entry->number};
  };
  std::vector<RoomEntry*> best(std::min(rooms_.size(), RoomList::longest));
  std::ranges::partial_sort_copy(entries(), best, std::greater{}, rank, rank);
  RoomList list{.game = game_, .seats = seats_, .total = rooms_.size()};
  for (const RoomEntry* entry : best) list.rooms.push_back(entry->summary);
  return list;
}

}  // namespace tickwire
