#pragma once

#include <tickwire/sim/Check.hpp>

namespace tickwire {

/// Copies of a match along a failing script, so that a variant of that script is played only from
/// where the two part. The game must be deterministic, as one is that has passed the audit.
///
///     checkpoints.approach(candidate);
///     const auto fault = checkpoints.play(candidate, witness);
///     if (fault && fault->isLike(known.fault)) checkpoints.follow({candidate, *fault});
class Checkpoints {
 public:
  /// An audit, or a bot, has to go through every tick.
  static bool suits(const Script& script) {
    return !script.audit && script.bots == Script::Bots::off;
  }

  /// Runs the setup. Overflows are looked for only if the fault may be one.
  Checkpoints(const Game& game, Failure known);

  /// Makes the checkpoints that the candidate can use. It plays only ticks that are known to pass.
  void approach(const Script& candidate);
  /// As tickwire::play, for a candidate with the known script's seed and settings.
  std::optional<Fault> play(const Script& candidate, Witness& witness) const;
  /// Later candidates are variants of this.
  void follow(Failure known);

 private:
  struct Checkpoint {
    Match match;
    TickInputs inputs{};
    std::size_t nextAction = 0;

    void step(const Script& script);
  };

  /// The last tick that both play alike and with no fault.
  Tick sharedUntil(const Script& other) const;

  Failure known_;
  /// By tick. The first is the opening.
  std::vector<Checkpoint> kept_;
  std::int64_t mostKept_;
};

}  // namespace tickwire
