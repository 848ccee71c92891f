#include "verify/Retry.hpp"

#include <thread>

#include <tickwire/protocol/Sandbox.hpp>
#include <tickwire/protocol/ScriptFiles.hpp>
#include <tickwire/protocol/SecrecyWitness.hpp>

#include "check/Auditor.hpp"

namespace tickwire::replay {
namespace {

bool permitsChild(Forking forking) {
  if (forking != Forking::ifSingleThreaded) return forking == Forking::allowed;
  std::error_code unknown;
  return std::distance(std::filesystem::directory_iterator{"/proc/self/task", unknown}, {}) == 1;
}

struct PatientWitness : SecrecyWitness {
  void beforeSecondLook() override { std::this_thread::sleep_for(Sandbox::longestPause); }
};

}  // namespace

void retryFailedTick(Match& match, const FailedTick& failure, Forking forking) {
  const auto step = [&] { Auditor{match}.step(failure.inputs); };
  const auto inChild = [&](Witness& /*unused*/) {
    step();
    return std::nullopt;
  };
  if (failure.crashed && !permitsChild(forking)) {
    throw Error(
        "it crashed or hung when it was recorded, so only a child process may try it again: use "
        "`replay verify`, or Forking::allowed");
  }
  if (const auto crash = failure.crashed ? Sandbox{}.run(inChild) : std::nullopt)
    throw Error(crash->message);
  step();
}

std::optional<Fault> auditFailure(ReplayReader& replay, const Game& game, Forking forking) {
  const FailedTick& failure = *replay.ending().failure;
  const Script script = scriptOf(replay, game);
  const Game rules = gameFrom(replay, game);
  // Only two outcomes of one state can be the work of a clock, which is worth waiting for.
  const bool mayBeTimed = failure.kind == Fault::Kind::nondeterminism;
  if (permitsChild(forking)) {
    Sandbox sandbox;
    return mayBeTimed ? sandbox.playPatiently(rules, script) : sandbox.play(rules, script);
  }
  if (failure.crashed) return {};
  SecrecyWitness hasty;
  PatientWitness patient;
  return play(rules, script, mayBeTimed ? patient : hasty);
}

}  // namespace tickwire::replay
