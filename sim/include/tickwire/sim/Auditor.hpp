#pragma once

#include <tickwire/sim/Check.hpp>

namespace tickwire {

/// Steps a match, and also a fresh engine into which its saved state was restored. The two differ
/// only if the game keeps something outside the world.
///
///     Auditor auditor{match};
///     auditor.step(match.takeInputs());
class Auditor {
 public:
  /// The match must outlive this.
  explicit Auditor(Match& match) : match_(match), twin_(match) {}

  /// Throws what the game does, BrokenInvariant or Nondeterminism.
  void step(const TickInputs& inputs);

 private:
  void compareSetups();
  void rerun(const TickInputs& inputs, const StepObserver& observer = {});
  [[noreturn]] void explain(const TickInputs& inputs);

  Match& match_;
  Match twin_;
  Table before_;
  Table after_;
  Table twinState_;
};

}  // namespace tickwire
