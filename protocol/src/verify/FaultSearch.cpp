#include <tickwire/protocol/FaultSearch.hpp>

#include <fmt/format.h>

namespace tickwire {

FaultSearch::FaultSearch(Game game, Settings fixed, Tick longest)
    : game_(std::move(game)),
      fixed_(std::move(fixed)),
      unvaried_(Options{game_.options, fixed_}.settings()),
      longest_(longest) {}

std::optional<Failure> FaultSearch::play(Seed seed) {
  Script plan = planRun(game_, seed, fixed_, longest_);
  const auto fault =
      sandbox_.run([&](Witness& witness) { return playAtRandom(game_, plan, witness); });
  ticks_ += sandbox_.tick().count;
  if (!fault) return {};
  // Two options may each be in range and yet not go together.
  if (fault->kind == Fault::Kind::exception && fault->tick == Tick{} &&
      plan.settings != unvaried_) {
    ++refusals_;
    lastRefusal_ = fault->message;
    return {};
  }
  plan.end = fault->tick;
  return Failure{parseScript(toString(plan).append(sandbox_.journal()), "journal", game_), *fault};
}

std::string FaultSearch::notes() const {
  std::string text;
  if (refusals_ > 0) {
    text = fmt::format("The setup refused the settings of {} runs, last with: {}\n", refusals_,
                       lastRefusal_);
  }
  if (sandbox_.hasGivenUpTwins()) {
    text +=
        "The game's own drawing was not tested for leaks, as it crashes or hangs when hidden "
        "values are changed: have it throw for a value that it does not expect.\n";
  }
  return text;
}

}  // namespace tickwire
