#include "client/ConfirmedMatch.hpp"

#include <utility>

#include <fmt/format.h>

#include "check/Place.hpp"

namespace tickwire {
namespace {

/// Bounds the inputs that wait. A viewer that is so far behind cannot keep up.
constexpr std::int64_t mostSecondsBehind = 2 * feed::keptSeconds;
/// A game that needs more repairs than this is another game, and better shown by frames.
constexpr std::int64_t secondsForRepair = 20;
constexpr std::int64_t repairsInBurst = 3;

}  // namespace

void ConfirmedMatch::receive(const feed::Header& header, ByteReader changes) {
  if (header.through <= played_) return;
  const int tickRate = match_.stage().tickRate;
  if (header.through - played_ > mostSecondsBehind * tickRate) {
    throw Error(fmt::format("this viewer's game is over {} s behind", mostSecondsBehind));
  }
  slots_.resize(std::max(slots_.size(), static_cast<std::size_t>(header.through - played_)));
  for (Tick tick = std::max(header.from, played_) + 1; tick <= header.through; ++tick) {
    slotOf(tick).isKnown = true;
  }
  while (!changes.rest().empty()) {
    const auto [tick, bytes] = feed::Change::read(changes, header);
    if (tick > played_) slotOf(tick).changes.assign(bytes.begin(), bytes.end());
  }
  const Tick beat = feed::lastBeat(header.through, tickRate);
  if (header.digest && beat > played_) slotOf(beat).digest = header.digest;
}

void ConfirmedMatch::receive(wire::State state) {
  if (state.isRepair) {
    // Another state may have crossed the request.
    if (!disagreement_ || state_ || state.tick < played_) return;
  } else {
    if (state.tick < played_) throw Error("a state is older than the inputs before it");
    slots_.clear();
    played_ = state.tick;
  }
  state_ = std::move(state);
}

void ConfirmedMatch::restore() {
  const wire::State state = std::exchange(state_, {}).value();
  const Table table = feed::decodeState(state.table, state.tick);
  if (state.isRepair) match_.world().save(saved_);
  match_.restore(table);
  match_.checkInvariants();
  codec_.startFrom(state.held);
  if (state.isRepair) noteRepair(match_.world().save());
  disagreement_.reset();
  hasState_ = true;
}

void ConfirmedMatch::noteRepair(const Table& servers) {
  std::string cause = fmt::format("this viewer's game differed from the server's by tick {}",
                                  disagreement_.value().count);
  if (saved_ != servers) {
    const Place place = firstDifference(saved_, servers, match_.world().schema());
    cause += fmt::format("; at tick {}, {} was {} here and {} there", tick().count, place.name,
                         place.read(saved_), place.read(servers));
  }
  const std::int64_t price = secondsForRepair * match_.stage().tickRate;
  repairsPaidUntil_ = std::max(repairsPaidUntil_, tick()) + price;
  if (repairsPaidUntil_ - tick() > repairsInBurst * price) throw Error(cause);
  repair_ = std::move(cause);
}

bool ConfirmedMatch::readNext() {
  // It goes on to the tick of the repair, to compare the two states there.
  const bool waits = !hasState_ || (disagreement_ && !state_);
  if (waits || slots_.empty() || !slots_.front().isKnown) return false;
  codec_.read(slots_.front().changes);
  return true;
}

void ConfirmedMatch::step() {
  const std::optional<feed::Digest> digest = slots_.front().digest;
  slots_.pop_front();
  ++played_;
  match_.step(codec_.last());
  if (!digest || disagreement_) return;
  match_.world().save(saved_);
  if (feed::digestOf(saved_) == digest) return;
  disagreement_ = played_;
  hasAsked_ = false;
}

std::optional<Tick> ConfirmedMatch::takeDisagreement() {
  return std::exchange(hasAsked_, true) ? std::nullopt : disagreement_;
}

}  // namespace tickwire
