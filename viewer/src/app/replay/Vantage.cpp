#include "app/replay/Vantage.hpp"

#include <bit>

#include <fmt/format.h>

namespace tickwire::viewer {
namespace {

constexpr std::string_view spectatorsName = "spectators";

/// The spectators' is maxSeats.
Seat seatOf(Audience audience) {
  return {static_cast<std::uint32_t>(std::countr_zero(static_cast<std::uint32_t>(audience)))};
}

bool isTaken(Seat seat, const Schema& schema, const Table& state) {
  const auto cell = schema.globals.find(fmt::format("occupant[{}]", seat.index));
  return cell && cell->read(state.globals[cell->word()]) != static_cast<Word>(Occupant::nobody);
}

std::string labelOf(Seat seat, const Table& state) {
  // As World::nameText gives it.
  const auto name = state.texts.find(static_cast<TextId>(maxSprites + 1 + seat.index));
  if (name == state.texts.end() || name->second.empty()) return fmt::format("Seat {}", seat.index);
  return fmt::format("Seat {}: {}", seat.index, name->second);
}

}  // namespace

Vantage::Vantage(const Stage& stage, Seat seat) {
  if (stage.seats == 0) throw Error("the replay's game has no seats");
  if (seat.index >= stage.seats) {
    throw Error(
        fmt::format("the replay has no seat {}: choose from 0 to {}", seat.index, stage.seats - 1));
  }
  audience_ = audienceOf(seat);
}

Vantage Vantage::named(const Stage& stage, std::string_view name) {
  if (name.empty()) return {};
  if (name == spectatorsName) return Vantage{Audience::spectators};
  for (Seat seat; seat.index < maxSeats; ++seat.index) {
    if (name == fmt::to_string(seat.index)) return {stage, seat};
  }
  throw Error(fmt::format("{:?} names no seat: give a seat's number, or {}", name, spectatorsName));
}

std::string Vantage::name() const {
  if (audience_ == Audience::everyone) return {};
  if (audience_ == Audience::spectators) return std::string{spectatorsName};
  return fmt::to_string(seatOf(audience_).index);
}

const Frame& Vantage::frameAt(ReplayReader& replay, Tick tick) {
  if (audience_ == Audience::everyone) return replay.frameAt(tick);
  if (tick_ == tick) return seen_;
  seen_ = replay.frameAt(tick).seenBy(audience_);
  label_ = audience_ == Audience::spectators ? "Spectators"
                                             : labelOf(seatOf(audience_), replay.stateAt(tick));
  tick_ = tick;
  return seen_;
}

Vantage Vantage::next(ReplayReader& replay, Tick tick) const {
  if (audience_ == Audience::spectators) return {};
  const Table& state = replay.stateAt(tick);
  Seat seat{audience_ == Audience::everyone ? 0 : seatOf(audience_).index + 1};
  for (; seat.index < replay.header().stage.seats; ++seat.index) {
    if (isTaken(seat, replay.schema(), state)) return Vantage{audienceOf(seat)};
  }
  return Vantage{Audience::spectators};
}

}  // namespace tickwire::viewer
