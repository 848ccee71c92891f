#include "client/Predictor.hpp"

#include <algorithm>
#include <utility>

namespace tickwire {
namespace {

/// Bounds the work of one rollback. Past it, the picture waits for the server.
constexpr std::int64_t mostSecondsAhead = 2;

}  // namespace

void Predictor::confirm(Table state, std::vector<Input> held) {
  confirmedTick_ = state.tick;
  confirmed_ = std::move(state);
  held_ = std::move(held);
  // The input of the confirmed tick stays: it says what is held until the next.
  while (inputs_.size() > 1 && std::next(inputs_.begin())->first <= confirmedTick_) {
    inputs_.erase(inputs_.begin());
  }
}

void Predictor::addInput(Tick tick, const Input& input) {
  inputs_[tick] = input;
  if (std::ssize(inputs_) > 2 * mostSecondsAhead * Stage::maxTickRate)
    inputs_.erase(inputs_.begin());
}

void Predictor::setInput(Seat seat, const Input& input) {
  if (match_.occupant(seat) == Occupant::person) match_.setInput(seat, input);
}

void Predictor::rollBack(ClientStats& stats) {
  ++stats.rollbacks;
  stats.ticksRolledBack +=
      static_cast<std::uint64_t>(std::max(match_.tick(), confirmedTick_) - confirmedTick_);
  match_.restore(*std::exchange(confirmed_, {}));
  match_.checkInvariants();
  for (Seat seat; seat.index < held_.size(); ++seat.index) setInput(seat, held_[seat.index]);
  if (!inputs_.empty() && inputs_.begin()->first <= confirmedTick_) {
    setInput(seat_, inputs_.begin()->second.continued());
  }
}

void Predictor::runTo(Tick tick, ClientStats& stats) {
  if (!confirmed_ && !isReady_) return;
  const Tick last =
      std::clamp(tick, confirmedTick_, confirmedTick_ + mostSecondsAhead * match_.stage().tickRate);
  const auto drawIfNeeded = [&] {
    if (!draws_ || !frames_.wants(match_.tick(), last)) return;
    if (frames_.add(match_.draw().seenBy(audienceOf(seat_)), last)) ++stats.corrections;
  };

  if (confirmed_) {
    frames_.rollBack(last);
    rollBack(stats);
    drawIfNeeded();
  }
  while (match_.tick() < last) {
    if (const auto input = inputs_.find(match_.tick() + 1); input != inputs_.end()) {
      setInput(seat_, input->second);
    }
    match_.step();
    drawIfNeeded();
  }
  isReady_ = true;
}

}  // namespace tickwire
