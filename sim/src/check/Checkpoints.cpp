#include "check/Checkpoints.hpp"

#include <algorithm>

#include "script/Playback.hpp"

namespace tickwire {

Checkpoints::Checkpoints(const Game& game, Failure known) : known_(std::move(known)) {
  Match match{game, known_.script.seed, known_.script.settings};
  const bool mayBeOverflow = known_.fault.kind == Fault::Kind::exception;
  match.engine().setOverflows(mayBeOverflow ? Overflows::fail : Overflows::ignore);
  // Each also makes a fork slower.
  constexpr std::size_t mostBytes = std::size_t{32} << 20;
  mostKept_ = static_cast<std::int64_t>(
      std::clamp<std::size_t>(mostBytes / match.world().save().bytes(), 1, 32));
  TickInputs inputs{.inputs = std::vector<Input>(match.stage().seats)};
  kept_.push_back({std::move(match), std::move(inputs)});
}

void Checkpoints::Checkpoint::step(const Script& script) {
  script::carryOver(inputs);
  const std::vector<Action>& actions = script.actions;
  while (nextAction < actions.size() && actions[nextAction].tick <= match.tick() + 1) {
    script::perform(actions[nextAction++], inputs);
  }
  for (Input& input : inputs.inputs) input = match.stage().controls.filter(input);
  match.step(inputs);
}

Tick Checkpoints::sharedUntil(const Script& other) const {
  const std::vector<Action>& actions = known_.script.actions;
  const auto [own, others] = std::ranges::mismatch(actions, other.actions);
  Tick parting = std::min(known_.fault.tick, other.end);
  if (own != actions.end()) parting = std::min(parting, own->tick);
  if (others != other.actions.end()) parting = std::min(parting, others->tick);
  return std::max(parting - 1, kept_.front().match.tick());
}

void Checkpoints::approach(const Script& candidate) {
  const Tick shared = sharedUntil(candidate);
  const std::int64_t gap = (known_.fault.tick - kept_.front().match.tick()) / mostKept_ + 1;
  while (kept_.back().match.tick() + gap <= shared) {
    Checkpoint next = kept_.back();
    for (std::int64_t done = 0; done < gap; ++done) next.step(known_.script);
    kept_.push_back(std::move(next));
  }
}

std::optional<Fault> Checkpoints::play(const Script& candidate, Witness& witness) const {
  const auto tickOf = [](const Checkpoint& each) { return each.match.tick(); };
  Checkpoint run = *std::prev(std::ranges::upper_bound(kept_, sharedUntil(candidate), {}, tickOf));
  Tick tick = run.match.tick();
  try {
    while (tick < candidate.end && witness.allows(tick + 1)) {
      ++tick;
      run.step(candidate);
      run.match.checkInvariants();
    }
    return {};
  } catch (const std::exception& error) {
    return Fault{kindOf(std::current_exception()), tick, error.what()};
  }
}

void Checkpoints::follow(Failure known) {
  const Tick shared = std::min(sharedUntil(known.script), known.fault.tick - 1);
  while (kept_.size() > 1 && kept_.back().match.tick() > shared) kept_.pop_back();
  known_ = std::move(known);
}

}  // namespace tickwire
