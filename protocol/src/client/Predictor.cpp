#include "client/Predictor.hpp"

#include <algorithm>
#include <utility>

namespace tickwire {
namespace {

/// Bounds the work of one call, for each of the two matches. Past it, the picture waits.
constexpr std::int64_t mostSecondsAtOnce = 2;

}  // namespace

void Predictor::addInput(Tick tick, const Input& input) {
  inputs_.emplace_back(tick, input);
  if (std::ssize(inputs_) > 2 * mostSecondsAtOnce * Stage::maxTickRate) inputs_.pop_front();
}

void Predictor::setInput(Seat seat, const Input& input) {
  if (match_.occupant(seat) == Occupant::person) match_.setInput(seat, input);
}

/// Call it before the confirmed match leaves the course that was guessed.
void Predictor::doubt() {
  if (std::exchange(isStale_, true)) return;
  revisedThrough_ = match_.tick();
  guesses_.clear();
  if (draws_) agreed_ = drawn(confirmed_.match());
}

bool Predictor::confirm() {
  for (auto left = mostSecondsAtOnce * match_.stage().tickRate; left > 0; --left) {
    if (confirmed_.isStateDue()) {
      doubt();
      confirmed_.restore();
    }
    if (!confirmed_.readNext()) return true;
    if (!guesses_.empty() && guesses_.front() == confirmed_.inputs()) {
      guesses_.pop_front();
    } else {
      doubt();
    }
    const Input unchanged = confirmed_.match().world().input(seat_).continued();
    confirmed_.step();
    const World& world = confirmed_.match().world();
    if (draws_ && world.input(seat_) != unchanged) sounds_.settle(world);
    if (draws_ && LateSounds::mayBeMissed(world, revisedThrough_))
      sounds_.keep(drawn(confirmed_.match()), match_.tick());
  }
  return false;
}

void Predictor::rollBack(ClientStats& stats) {
  rolledBackTo_ = confirmed_.tick();
  if (isReady_ && match_.tick() >= rolledBackTo_) {
    ++stats.rollbacks;
    stats.ticksRolledBack += static_cast<std::uint64_t>(match_.tick() - rolledBackTo_);
  }
  confirmed_.match().world().save(saved_);
  match_.restore(saved_);
  const std::vector<Input>& applied = confirmed_.inputs().inputs;
  for (Seat seat; seat.index < applied.size(); ++seat.index) {
    setInput(seat, applied[seat.index].continued());
  }
  if (!inputs_.empty() && inputs_.front().first <= rolledBackTo_) {
    setInput(seat_, inputs_.front().second.continued());
  }
  guesses_.clear();
  sounds_.rollBack(rolledBackTo_);
  isStale_ = false;
}

void Predictor::runTo(Tick tick, ClientStats& stats) {
  if (!confirm() || !confirmed_.hasState()) return;
  const Tick confirmed = confirmed_.tick();
  while (inputs_.size() > 1 && inputs_[1].first <= confirmed) inputs_.pop_front();

  const int tickRate = match_.stage().tickRate;
  const Tick last = std::clamp(tick, confirmed, confirmed + mostSecondsAtOnce * tickRate);
  const auto drawIfNeeded = [&] {
    if (draws_ && frames_.wants(match_.tick(), last) && frames_.add(drawn(match_), last))
      ++stats.corrections;
  };
  // With no picture to keep true, it is enough to go back once a beat.
  const bool mayWait = !draws_ && isReady_ && confirmed - rolledBackTo_ < feed::beatTicks(tickRate);
  if (isStale_ && !mayWait) {
    frames_.rollBack(last, std::exchange(agreed_, {}));
    rollBack(stats);
    drawIfNeeded();
  }
  auto input = std::ranges::upper_bound(inputs_, match_.tick(), {}, &Stamped::first);
  while (match_.tick() < last) {
    bool hasChanged = false;
    if (input != inputs_.end() && input->first == match_.tick() + 1) {
      hasChanged = input == inputs_.begin() || input->second != input[-1].second.continued();
      setInput(seat_, input++->second);
    }
    const TickInputs& guess = match_.step();
    if (draws_ && hasChanged) sounds_.guess(match_.world());
    if (!isStale_) guesses_.push_back(guess);
    drawIfNeeded();
  }
  isReady_ = true;
}

}  // namespace tickwire
