#include "rooms/Lobby.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "channel/Text.hpp"

namespace tickwire {
namespace {

using namespace std::chrono_literals;

// Each room may leave a file, so opening them is slower than joining them.
constexpr Rate openingsOfOneHost{.burst = 64, .interval = 1s};
constexpr Rate openingsOfAll{.burst = 1000, .interval = 10ms};

std::string roomName(std::string_view wanted) { return printable(wanted, wire::maxRoomNameLength); }

std::string keyOfRoom(const RoomEntry& entry) {
  // No name keeps a line break.
  return entry.secretTag ? fmt::format("\n{}", entry.number) : caseFolded(entry.summary.name);
}

}  // namespace

Lobby::Lobby(const ServerOptions& options, const ServerKey& key, Entropy entropy)
    : options_(options),
      tagKey_(key.derive("private rooms")),
      entropy_(std::move(entropy)),
      openings_(openingsOfOneHost, openingsOfAll) {
  const Match sample = options.makeMatch(options.seed.value_or(Seed{}));
  game_ = sample.game();
  settings_ = sample.settings();
  seats_ = sample.stage().seats;
  if (options.bots > seats_) {
    throw Error(fmt::format("--bots is {}, but {} has {} seats", options.bots, game_.name, seats_));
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
  const auto found = byToken_.find(token.bytes);
  return found != byToken_.end() ? found->second : nullptr;
}

std::optional<SecretTag> Lobby::tagOf(const wire::Join& join) const {
  return join.secret ? std::optional{Mac::of(tagKey_, join.secret->bytes)} : std::nullopt;
}

RoomEntry* Lobby::ownRoomOf(const wire::Join& join, const SeatToken& token) {
  RoomEntry* own = nullptr;
  if (join.match != wire::MatchId::none) {
    const auto found = byMatch_.find(join.match);
    if (found == byMatch_.end() || found->second->secretTag != tagOf(join))
      throw Error("the match that you were in is gone; join again for a new one");
    own = found->second;
  } else if (!join.spectate) {
    // A viewer that was started again, unless it now asks for something else.
    own = roomOf(token);
    if (own != nullptr && own->secretTag != tagOf(join)) own = nullptr;
    if (!join.secret && !join.room.empty() && own != find(join.room)) own = nullptr;
  }
  if (own == nullptr || !own->isShelved) return own;
  // Once told, its player may start another match.
  byToken_.erase(token.bytes);
  throw Error(shelvedNotice);
}

RoomEntry* Lobby::liveliest() const {
  const std::vector<RoomEntry*> all = publicEntries();
  const auto best = std::ranges::max_element(
      all, {}, [](const RoomEntry* entry) { return entry->summary.people; });
  return best != all.end() ? *best : nullptr;
}

RoomEntry* Lobby::roomFor(const wire::Join& join) const {
  if (const auto tag = tagOf(join)) {
    const auto found = byTag_.find(tag->bytes);
    if (found != byTag_.end() && found->second->isShelved) throw Error(shelvedNotice);
    return found != byTag_.end() ? found->second : nullptr;
  }
  if (join.room.empty()) {
    if (!needsSeat(join)) return liveliest();
    return vacancies_.empty() ? nullptr : vacancies_.begin()->second;
  }
  const std::string name = roomName(join.room);
  if (name.empty()) throw Error("a room's name needs a visible character");
  // Cut short, it could be another room's.
  if (name != printable(join.room, join.room.size())) {
    throw Error(
        fmt::format("a room's name may have {} characters; shorten it", wire::maxRoomNameLength));
  }
  RoomEntry* named = find(name);
  if (named != nullptr && named->isShelved) throw Error(shelvedNotice);
  return named;
}

bool Lobby::stillSuits(const RoomEntry& entry, const wire::Join& join) const {
  return join.secret || !join.room.empty() || !needsSeat(join) || entry.summary.freeSeats > 0;
}

RoomEntry& Lobby::open(const wire::Join& join, const Endpoint& from, Instant now) {
  if (rooms_.size() - shelved_ >= capacity_) {
    throw Error(fmt::format("all {} rooms are in use; watch one, or try again later", capacity_));
  }
  if (!from.isLoopback()) {
    if (!openings_.allows(from, now)) throw Error("rooms are opening too fast; try again later");
    openings_.count(from, now);
  }
  const std::optional<SecretTag> tag = tagOf(join);
  RoomEntry& entry =
      add({.name = tag ? "private-" + toHex(tag->bytes).substr(0, 8) : roomName(join.room),
           .isNamed = tag || !join.room.empty(),
           .secretTag = tag},
          false);
  entry.seed = options_.seed ? Seed{static_cast<std::uint64_t>(*options_.seed) + entry.number}
                             : Seed{draw<std::uint64_t>(entropy_)};
  if (options_.record) entry.journal = options_.record(entry.summary.name);
  return entry;
}

RoomEntry& Lobby::resume(RoomNote note, std::shared_ptr<Journal> journal) {
  note.name = roomName(note.name);
  auto resuming = std::make_unique<RoomEntry::Resuming>(note);
  RoomEntry& entry = add(std::move(note), true);
  entry.journal = std::move(journal);
  entry.resuming = std::move(resuming);
  return entry;
}

void Lobby::setShelved(RoomEntry& entry, bool isShelved) {
  if (std::exchange(entry.isShelved, isShelved) == isShelved) return;
  isShelved ? ++shelved_ : --shelved_;
  setSeats(entry, entry.seats, true);
}

RoomEntry& Lobby::add(RoomNote note, bool isPaused) {
  const std::uint64_t number = opened_++;
  const auto isTaken = [&] { return !note.secretTag && find(note.name) != nullptr; };
  for (std::uint64_t n = number + 1; note.name.empty() || isTaken(); ++n) {
    note.name = std::to_string(n);
  }
  while (note.match == wire::MatchId::none || byMatch_.contains(note.match)) {
    note.match = draw<wire::MatchId>(entropy_);
  }
  auto made = std::make_unique<RoomEntry>(RoomEntry{.number = number,
                                                    .isNamed = note.isNamed,
                                                    .secretTag = note.secretTag,
                                                    .match = note.match,
                                                    .summary = {.name = note.name}});
  RoomEntry& entry = *made;
  rooms_[keyOfRoom(entry)] = std::move(made);
  byMatch_[note.match] = &entry;
  // A crash may leave two notes of one secret. The later is of the room that was open.
  if (note.secretTag) byTag_[note.secretTag->bytes] = &entry;
  setSeats(entry, std::move(note.seats), isPaused);
  return entry;
}

void Lobby::refresh(RoomEntry& entry) {
  const Room& room = *entry.room;
  if (entry.seatsVersion != room.seating().version() || entry.isPaused != room.isPaused()) {
    entry.seatsVersion = room.seating().version();
    setSeats(entry, room.seating().heldSeats(), room.isPaused());
  }
  entry.summary.spectators = room.spectators();
  entry.summary.tick = room.match().tick();
  entry.isStreaming = room.isStreaming();
}

void Lobby::setSeats(RoomEntry& entry, std::vector<HeldSeat> seats, bool isPaused) {
  unlist(entry);
  entry.seats = std::move(seats);
  entry.isPaused = isPaused;
  entry.summary.people = entry.seats.size();
  entry.summary.freeSeats = seats_ - std::min(entry.seats.size(), seats_);
  for (const HeldSeat& seat : entry.seats) byToken_[seat.token.bytes] = &entry;
  if (entry.isNamed || isPaused || entry.summary.freeSeats == 0) return;
  vacancies_[{entry.summary.freeSeats, entry.number}] = &entry;
}

void Lobby::unlist(const RoomEntry& entry) {
  for (const HeldSeat& seat : entry.seats) {
    if (roomOf(seat.token) == &entry) byToken_.erase(seat.token.bytes);
  }
  vacancies_.erase({entry.summary.freeSeats, entry.number});
}

std::unique_ptr<RoomEntry> Lobby::remove(const RoomEntry& entry) {
  unlist(entry);
  byMatch_.erase(entry.match);
  const auto tagged = entry.secretTag ? byTag_.find(entry.secretTag->bytes) : byTag_.end();
  if (tagged != byTag_.end() && tagged->second == &entry) byTag_.erase(tagged);
  return std::move(rooms_.extract(keyOfRoom(entry)).mapped());
}

std::vector<RoomEntry*> Lobby::entries() const {
  std::vector<RoomEntry*> all;
  all.reserve(rooms_.size());
  for (const auto& [key, entry] : rooms_) {
    if (!entry->isShelved) all.push_back(entry.get());
  }
  return all;
}

std::vector<RoomEntry*> Lobby::publicEntries() const {
  std::vector<RoomEntry*> all = entries();
  std::erase_if(all, [](const RoomEntry* entry) { return entry->secretTag.has_value(); });
  return all;
}

RoomList Lobby::list() const {
  const auto rank = [](const RoomEntry* entry) {
    const RoomSummary& room = entry->summary;
    return std::tuple{room.freeSeats > 0, room.people + room.spectators, ~entry->number};
  };
  const std::vector<RoomEntry*> all = publicEntries();
  std::vector<RoomEntry*> best(std::min(all.size(), RoomList::longest));
  std::ranges::partial_sort_copy(all, best, std::greater{}, rank, rank);
  RoomList list{.game = game_.name, .seats = seats_, .total = all.size()};
  for (const RoomEntry* entry : best) list.rooms.push_back(entry->summary);
  return list;
}

}  // namespace tickwire
