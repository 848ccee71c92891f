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

Lobby::Lobby(const ServerOptions& options, ServerStats& stats, Entropy entropy)
    : options_(options),
      stats_(stats),
      entropy_(std::move(entropy)),
      openings_(openingsOfOneHost, openingsOfAll) {
  const Match sample = options.makeMatch(options.seed.value_or(Seed{}));
  if (options.bots > sample.stage().seats) {
    throw Error(fmt::format("--bots is {}, but {} has {} seats", options.bots, sample.game().name,
                            sample.stage().seats));
  }
  const std::size_t stateBytes = std::max<std::size_t>(sample.world().save().bytes(), 1);
  mostRooms_ =
      std::min(std::max<std::size_t>(options.mostStateBytes / stateBytes, 1), options.mostRooms);
  stage_ = sample.stage();
  stageNotice_ = wire::writeNotice(stage_);
}

Room* Lobby::roomOf(const SeatToken& token) const {
  for (const auto& [key, room] : rooms_) {
    if (room->seating().seatOf(token)) return room.get();
  }
  return nullptr;
}

Room* Lobby::find(std::string_view name) const {
  const auto found = rooms_.find(caseFolded(roomName(name)));
  return found != rooms_.end() ? found->second.get() : nullptr;
}

/// The one with the most people, so that they meet.
Room* Lobby::bestUnnamed(bool needsSeat) const {
  Room* best = nullptr;
  for (const auto& [key, room] : rooms_) {
    if (needsSeat && (room->isNamed() || !room->seating().freeSeat())) continue;
    if (best == nullptr || room->seating().people() > best->seating().people()) best = room.get();
  }
  return best;
}

Room& Lobby::roomFor(const wire::Join& join, const Endpoint& from, Instant now) {
  const std::string name = roomName(join.room);
  if (name.empty() && !join.room.empty()) throw Error("a room's name needs a visible character");
  const bool needsSeat = !join.spectate && stage_.seats > 0;

  Room* room = find(name);
  if (name.empty() && !needsSeat) room = find(join.lastRoom);
  if (name.empty() && room == nullptr) room = bestUnnamed(needsSeat);
  return room != nullptr ? *room : open(name, from, now);
}

Room& Lobby::open(std::string name, const Endpoint& from, Instant now) {
  if (rooms_.size() >= mostRooms_) {
    throw Error(fmt::format("all {} rooms are in use; watch one, or try again later", mostRooms_));
  }
  if (!from.isLoopback()) {
    if (!openings_.allows(from, now)) throw Error("rooms are opening too fast; try again later");
    openings_.count(from, now);
  }

  const std::uint64_t number = opened_++;
  const bool isNamed = !name.empty();
  for (std::uint64_t n = number + 1; name.empty() || find(name) != nullptr; ++n) {
    name = std::to_string(n);
  }
  std::unique_ptr<Room> room;
  try {
    Match match =
        options_.makeMatch(options_.seed ? Seed{static_cast<std::uint64_t>(*options_.seed) + number}
                                         : Seed{draw<std::uint64_t>(entropy_)});
    if (match.stage() != stage_) {
      stageNotice_ = wire::writeNotice(match.stage());
      stage_ = match.stage();
    }
    room = std::make_unique<Room>(
        Room::Setup{name, isNamed, number, std::move(match), stageNotice_}, options_, stats_, now);
  } catch (const std::exception& error) {
    options_.log(Severity::warning, fmt::format("room {:?}: cannot open: {}", name, error.what()));
    throw Error("the game failed to start; the server's log has the cause");
  }
  agenda_.emplace(room->nextDeadline(), room.get());
  return *(rooms_[caseFolded(name)] = std::move(room));
}

void Lobby::advance(Instant now) {
  while (nextDeadline() <= now) {
    auto entry = agenda_.extract(agenda_.begin());
    Room& room = *entry.mapped();
    room.advance(now);
    if (room.isOver()) {
      rooms_.erase(caseFolded(room.name()));
      continue;
    }
    // One that is behind waits for the next call, so that it cannot shut out the network.
    entry.key() = std::max(room.nextDeadline(), now + Duration{1});
    agenda_.insert(std::move(entry));
  }
}

Instant Lobby::nextDeadline() const {
  return agenda_.empty() ? Instant::max() : agenda_.begin()->first;
}

void Lobby::closeAll(const std::string& reason, Instant now) {
  for (const auto& [key, room] : rooms_) room->close(reason, now);
  agenda_.clear();
  rooms_.clear();
}

}  // namespace tickwire
