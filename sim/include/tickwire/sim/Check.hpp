#pragma once

// Finding a game's faults with no test written, and making them small.

#include <functional>
#include <optional>
#include <string>

#include <tickwire/sim/Fault.hpp>
#include <tickwire/sim/Script.hpp>

namespace tickwire {

/// The same saved state and inputs gave two outcomes.
class Nondeterminism : public Error {
 public:
  using Error::Error;
};

/// What a viewer is sent depends on something that is hidden from it.
class SecretLeak : public Error {
 public:
  using Error::Error;
};

/// Told of each thing before the game's code meets it, so that what it keeps explains a crash.
class Witness {
 public:
  virtual ~Witness() = default;
  /// False ends the run.
  virtual bool allows(Tick /*next*/) { return true; }
  virtual void note(const Action& /*action*/) {}
  /// The audit runs one more tick again, so the time that passes is no hang.
  virtual void stillWorking() {}
  /// A chance to let a clock move on before the audit plays a stretch again.
  virtual void beforeSecondLook() {}

  // For a witness that adds checks of its own to the audit, as a SecrecyWitness does.
  virtual void beforeAudit(const Match& /*match*/) {}
  virtual void afterTick(const World& /*world*/) {}
  virtual void afterLastTick(const World& /*world*/) {}
};

/// The start of a random run: an audited script with no actions yet, of at most `longest` ticks.
/// Three seeds in four vary the options that `fixed` leaves open.
Script planRun(const Game& game, Seed seed, const Settings& fixed, Tick longest);

/// Plays the plan with random people and the game's bots, who come and go. The plan and the actions
/// that `witness` is told of make a script that repeats the run.
///
///     const auto fault = playAtRandom(game, planRun(game, Seed{7}, {}, Tick{1000}), witness);
std::optional<Fault> playAtRandom(const Game& game, const Script& plan, Witness& witness);

/// Plays a script up to its first fault.
std::optional<Fault> play(const Game& game, const Script& script, Witness& witness);

/// A script that ends in a fault.
struct Failure {
  Script script;
  Fault fault;
};

/// Cuts a failure down until no single action or pause can go, or `goOn` says no to the best so
/// far. `attempt` plays a candidate. The script must leave nothing to bots.
Failure shrink(Failure failure, const std::function<std::optional<Fault>(const Script&)>& attempt,
               const std::function<bool(const Failure&)>& goOn);

}  // namespace tickwire
