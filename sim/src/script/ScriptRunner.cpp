#include <fmt/format.h>

#include <tickwire/sim/Script.hpp>

#include "check/Auditor.hpp"
#include "script/Line.hpp"
#include "script/Playback.hpp"
#include "script/Watchlist.hpp"

namespace tickwire {

struct ScriptRunner::State {
  const Script& script;
  Match& match;
  std::optional<Auditor> auditor{};
  TickInputs scripted{};
  std::size_t nextAction = 0;
  Schema schema{};
  /// The first that is not yet due.
  std::size_t nextExpectation = 0;
  /// The `by` expectations, and for each expectation whether it has held early.
  script::Watchlist watched{};
  std::vector<bool> hasHeld{};
  std::vector<std::string> failures{};
  std::optional<Result> latestResult{};
  Table saved{};

  std::string describe(const Expectation& expectation, std::string_view finding) const {
    return script::located(
        script.source, expectation.line,
        fmt::format("expected {} {} tick {}, but {}", expectation.claim,
                    expectation.orSooner ? "by" : "at", expectation.tick.count, finding));
  }

  void judgeAll() {
    script::Moment now{match, saved, latestResult};
    for (const std::size_t index : watched.takeMet(now, match.tick())) hasHeld[index] = true;
    for (; nextExpectation < script.expectations.size(); ++nextExpectation) {
      const Expectation& expectation = script.expectations[nextExpectation];
      if (expectation.tick > match.tick()) return;
      if (hasHeld[nextExpectation]) continue;
      // Read again, as a claim takes many times the memory of its text.
      const script::Claim claim = script::parseClaim(expectation.claim, schema);
      if (!claim.holds(now)) failures.push_back(describe(expectation, claim.subject.describe(now)));
    }
  }
};

ScriptRunner::ScriptRunner(const Script& script, Match& match, Witness* witness)
    : state_(std::make_unique<State>(State{script, match})) {
  State& state = *state_;
  state.scripted.inputs.resize(match.stage().seats);
  match.engine().setOverflows(Overflows::fail);
  if (script.audit) state.auditor.emplace(match, witness);
  if (script.expectations.empty()) return;

  state.schema = match.world().schema();
  state.hasHeld.resize(script.expectations.size());
  for (std::size_t index = 0; index < script.expectations.size(); ++index) {
    const Expectation& expectation = script.expectations[index];
    try {
      script::Claim claim = script::parseClaim(expectation.claim, state.schema);
      if (expectation.orSooner) state.watched.add(index, std::move(claim), expectation.tick);
    } catch (const Error& error) {
      throw Error(script::located(script.source, expectation.line, error.what()));
    }
  }
  state.judgeAll();
}

ScriptRunner::~ScriptRunner() = default;

const TickInputs& ScriptRunner::takeInputs() {
  State& state = *state_;
  const std::vector<Action>& actions = state.script.actions;
  script::carryOver(state.scripted);
  while (state.nextAction < actions.size() &&
         actions[state.nextAction].tick <= state.match.tick() + 1) {
    script::perform(actions[state.nextAction++], state.scripted);
  }
  if (state.script.bots == Script::Bots::on) return script::withBots(state.match, state.scripted);
  if (state.script.bots == Script::Bots::muted) script::withBots(state.match, state.scripted);
  for (Input& input : state.scripted.inputs) input = state.match.stage().controls.filter(input);
  return state.scripted;
}

void ScriptRunner::step(const TickInputs& inputs) {
  State& state = *state_;
  if (state.auditor) {
    state.auditor->step(inputs);
    if (state.match.tick() == state.script.end) state.auditor->finish();
  } else {
    state.match.step(inputs);
    state.match.checkInvariants();
  }
  for (Result& result : state.match.results()) state.latestResult = std::move(result);
  state.judgeAll();
}

std::vector<std::string> ScriptRunner::unmet() const {
  const State& state = *state_;
  std::vector<std::string> lines = state.failures;
  const std::string early = fmt::format("the run ended at tick {}", state.match.tick().count);
  for (std::size_t index = state.nextExpectation; index < state.hasHeld.size(); ++index) {
    if (state.hasHeld[index]) continue;
    lines.push_back(state.describe(state.script.expectations[index], early));
  }
  return lines;
}

}  // namespace tickwire
