#pragma once

#include <tickwire/sim/Check.hpp>

namespace tickwire {

class PredictionAudit;

/// Steps a match, and also a fresh engine into which its saved state was restored. The two differ
/// only if the game keeps something outside the world.
///
/// Now and then it also takes a second look: it plays the latest stretch of ticks again. That shows
/// a coarse clock, and a static that running a tick twice leaves as running it once does.
/// If viewers predict their own sprites, it plays each tick as one of them would, too.
///
///     Auditor auditor{match};
///     while (match.results().empty()) auditor.step(match.takeInputs());
///     auditor.finish();
class Auditor {
 public:
  /// The match and the witness must outlive this.
  explicit Auditor(Match& match, Witness* witness = nullptr);

  /// Throws what the game does, BrokenInvariant, Nondeterminism, what the witness does, or an Error
  /// that names a slip, such as a key that is read and not bound.
  void step(const TickInputs& inputs);
  /// Looks harder at the last tick, and again at the last stretch. Throws as step() does.
  void finish();

 private:
  struct Step {
    TickInputs inputs;
    Table state;
  };

  void compareSetups();
  /// Sets the twin up again, unless that is dear and was done of late.
  void refresh();
  /// Of the last tick.
  void compareRerun(bool stirsHeap);
  void rerun(bool stirsHeap, const StepObserver& observer = {});
  [[noreturn]] void explain();
  void predict(Seat seat);
  void lookAgain();
  void stirHeap();

  Match& match_;
  Witness* witness_;
  Match twin_;
  /// How many reruns share a setup, and how many more may use the twin's.
  std::size_t rerunsEach_;
  std::size_t rerunsLeft_ = 0;
  Table twinState_;
  std::shared_ptr<PredictionAudit> prediction_;
  Random random_;
  /// The state at which the stretch starts, then each of its ticks. Entries are used again.
  std::vector<Step> stretch_;
  std::size_t last_ = 0;
  bool isStretchOver_ = true;
  const Frame* frame_ = nullptr;
};

}  // namespace tickwire
