#include "rooms/Seating.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

#include <fmt/format.h>

#include "channel/Text.hpp"

namespace tickwire {

Seating::Seating(Match& match, std::size_t bots)
    : match_(match), bots_(bots), places_(match.stage().seats) {}

void Seating::Place::endSession() {
  lastLine = std::max(lastLine, session->lastLine());
  std::exchange(session, {})->drop();
}

void Seating::standInForAll() {
  for (const Seat seat : match_.world().seats()) {
    if (match_.occupant(seat) == Occupant::nobody) continue;
    match_.join(seat, printable(match_.world().name(seat), wire::maxNameLength), Occupant::away);
  }
}

void Seating::hold(const std::vector<HeldSeat>& seats, std::uint64_t nextResult, Instant now) {
  for (const auto& [seat, token, name] : seats) {
    if (seat.index >= places_.size()) throw Error("its note names a seat that does not exist");
    Place& place = places_[seat.index] = {token, name, nullptr, now, {}, nextResult, match_.tick()};
    // The note may be newer than the last recorded tick.
    const Occupant occupant = match_.occupant(seat);
    const bool isPersons = occupant == Occupant::person || occupant == Occupant::away;
    if (isPersons && match_.world().name(seat) == name) place.lastSeeing = now;
  }
  for (const Seat seat : match_.world().seats()) {
    if (!places_[seat.index].lastSeeing && match_.occupant(seat) == Occupant::person)
      match_.leave(seat);
  }
}

std::optional<Seat> Seating::seatOf(const SeatToken& token) const {
  for (Seat seat; seat.index < places_.size(); ++seat.index) {
    if (places_[seat.index].token == token) return seat;
  }
  return {};
}

std::optional<Seat> Seating::freeSeat() const {
  std::optional<Seat> ofBot;
  for (Seat seat; seat.index < places_.size(); ++seat.index) {
    if (places_[seat.index].token) continue;
    if (match_.occupant(seat) == Occupant::nobody) return seat;
    if (!ofBot) ofBot = seat;
  }
  return ofBot;
}

std::size_t Seating::people() const {
  return static_cast<std::size_t>(
      std::ranges::count_if(places_, [](const Place& place) { return place.token.has_value(); }));
}

bool Seating::isEveryoneHere() const {
  return std::ranges::all_of(places_, [](const Place& place) {
    return !place.token || (place.session && place.session->canSee());
  });
}

std::vector<HeldSeat> Seating::heldSeats() const {
  std::vector<HeldSeat> held;
  for (const Seat seat : match_.world().seats()) {
    const Place& place = places_[seat.index];
    if (place.token) held.push_back({seat, *place.token, place.name});
  }
  return held;
}

Roster Seating::roster() const {
  Roster roster;
  for (const Seat seat : match_.world().seats()) {
    const Place& place = places_[seat.index];
    const bool isLoading = place.token && !place.lastSeeing;
    const Occupant occupant = isLoading ? Occupant::person : match_.occupant(seat);
    const std::string_view name =
        place.token ? std::string_view{place.name} : match_.world().name(seat);
    roster.push_back({occupant, std::string{occupant == Occupant::nobody ? "" : name}});
  }
  return roster;
}

std::string Seating::distinctName(std::string_view wanted, Seat seat) const {
  std::string base = printable(wanted, wire::maxNameLength);
  if (base.empty()) base = fmt::format("Player {}", seat.index + 1);
  // A bot that comes over the network cannot know its seat when it gives its name.
  if (base == "Bot") base = botName(seat);
  const auto isTaken = [&](const std::string& name) {
    return std::ranges::any_of(
        places_, [&](const Place& place) { return caseFolded(place.name) == caseFolded(name); });
  };
  std::string name = base;
  for (int number = 2; isTaken(name); ++number) {
    const std::string suffix = fmt::format(" {}", number);
    name = printable(base, wire::maxNameLength - suffix.size()) + suffix;
  }
  return name;
}

void Seating::reserve(Seat seat, const SeatToken& token, std::string_view name,
                      std::uint64_t nextResult, Instant now) {
  places_[seat.index] = {token, distinctName(name, seat), nullptr, now, {}, nextResult};
  ++version_;
}

void Seating::give(Seat seat, std::shared_ptr<Session> session, Instant now) {
  Place& place = places_[seat.index];
  if (place.session) place.endSession();
  place.session = std::move(session);
  place.lastHeard = now;
}

void Seating::attend(Seat seat, Instant now) {
  Place& place = places_[seat.index];
  const bool hasBegun = place.lastSeeing.has_value();
  const bool hasLeft = place.session && place.session->state() == Session::State::left;
  if (place.session && place.session->isOver()) place.endSession();
  if (Session* session = place.session.get()) {
    place.lastHeard = now - session->channel().silence(now);
    if (session->canSee()) place.lastSeeing = place.lastHeard;
    if (session->channel().streamBacklog() == 0) place.nextResult = session->nextResult;
  }

  if (hasLeft || now - place.lastHeard > gracePeriod) {
    place = {};
    if (hasBegun) match_.leave(seat);
    mayLackBots_ = true;
    ++version_;
    return;
  }
  if (!place.lastSeeing) return;
  const bool isHere = place.session && now - *place.lastSeeing < awayAfter;
  const Occupant occupant = isHere ? Occupant::person : Occupant::away;
  if (!hasBegun || match_.occupant(seat) != occupant) match_.join(seat, place.name, occupant);
  if (place.session) match_.setInput(seat, place.session->takeInput(match_.tick() + 1, now));
}

// From the last seat, so that the first person gets the first.
void Seating::seatBots() {
  const std::vector<Seat> seats = match_.world().seats();
  auto bots = static_cast<std::size_t>(
      std::ranges::count(seats, Occupant::bot, [&](Seat seat) { return match_.occupant(seat); }));
  for (const Seat seat : seats | std::views::reverse) {
    const bool isEmpty = !places_[seat.index].token && match_.occupant(seat) == Occupant::nobody;
    if (isEmpty && bots++ < bots_) {
      match_.join(seat, botName(seat), Occupant::bot);
    }
  }
}

void Seating::prepareTick(Instant now) {
  for (Seat seat; seat.index < places_.size(); ++seat.index) {
    if (places_[seat.index].token) attend(seat, now);
  }
  if (std::exchange(mayLackBots_, false)) seatBots();
}

}  // namespace tickwire
