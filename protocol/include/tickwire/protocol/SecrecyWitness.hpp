#pragma once

#include <functional>
#include <memory>

#include <tickwire/sim/Check.hpp>

namespace tickwire {

namespace secrecy {
class Examiner;
}

/// Adds secrecy to an audit. It makes twins of the world that differ in what is hidden from a
/// viewer, and throws a SecretLeak, naming the field, unless that viewer would be sent the same
/// bytes.
///
///     SecrecyWitness witness;
///     const auto fault = playAtRandom(game, planRun(game, Seed{7}, {}, Tick{1000}), witness);
class SecrecyWitness : public Witness {
 public:
  SecrecyWitness();
  SecrecyWitness(const SecrecyWitness&) = delete;
  SecrecyWitness& operator=(const SecrecyWitness&) = delete;
  ~SecrecyWitness() override;

  void beforeAudit(const Match& match) override;
  void afterTick(const World& world) override;
  void afterLastTick(const World& world) override;

  /// Does work that runs the game's own code on twins. A crash there is no fault of the game.
  virtual void withTwins(const std::function<void()>& work) { work(); }

 private:
  std::unique_ptr<secrecy::Examiner> examiner_;
};

}  // namespace tickwire
