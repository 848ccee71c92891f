#pragma once

#include <tickwire/protocol/SecrecyWitness.hpp>

#include "verify/secrecy/Trial.hpp"

namespace tickwire::secrecy {

/// Holds the trials of one match, for one viewer after another. There are two sorts, as what a
/// game's own drawing reads it may well mean to show:
/// - With the stock drawing alone, nothing may get out but what is drawn for the viewer.
/// - With the game's own, nothing may get out that the game keeps for other viewers.
class Examiner {
 public:
  /// The witness must outlive this.
  Examiner(const Match& match, SecrecyWitness& witness, Wiretap wiretap = tapRoom);
  Examiner(const Examiner&) = delete;
  Examiner& operator=(const Examiner&) = delete;

  /// After each tick. Both throw a SecretLeak.
  void follow(const World& world);
  /// Tries the last tick for every viewer.
  void finish(const World& world);

 private:
  void examine(Audience viewer);
  void examineSenders(Audience viewer);
  void examineDrawing(Audience viewer);
  Changes changesOf(Audience viewer, const std::function<bool(const Change&)>& isWanted) const;

  SecrecyWitness& witness_;
  Wiretap wiretap_;
  TwinMaker maker_;
  Trial::Court court_{maker_, wiretap_, witness_};
  /// Each takes the states of twins. The second is there if the game has drawing of its own.
  Match stock_;
  std::optional<Match> whole_;
  std::vector<Audience> viewers_{Audience::spectators};
  /// The ticks since the last trial that the next one is to send.
  std::vector<Moment> moments_;
  bool hasHadSecret_ = false;
};

}  // namespace tickwire::secrecy
