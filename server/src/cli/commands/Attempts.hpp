#pragma once

#include <tickwire/protocol/Sandbox.hpp>

#include "check/Checkpoints.hpp"

namespace tickwire {

/// Plays a shrinker's candidates in a sandbox, from a checkpoint where it can. The ticks before a
/// checkpoint are played in this process, which is safe as they have passed in the sandbox.
class Attempts {
 public:
  /// The game and the sandbox must outlive this.
  Attempts(const Game& game, Fault sought, Sandbox& sandbox)
      : game_(game), sought_(std::move(sought)), sandbox_(sandbox) {}

  std::optional<Fault> operator()(const Script& candidate);
  bool hasTakenShortCuts() const { return checkpoints_.has_value(); }

 private:
  const Game& game_;
  Fault sought_;
  Sandbox& sandbox_;
  std::optional<Checkpoints> checkpoints_;
};

}  // namespace tickwire
