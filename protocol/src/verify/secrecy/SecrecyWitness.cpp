#include <tickwire/protocol/SecrecyWitness.hpp>

#include "verify/secrecy/Examiner.hpp"

namespace tickwire {

SecrecyWitness::SecrecyWitness() = default;
SecrecyWitness::~SecrecyWitness() = default;

void SecrecyWitness::beforeAudit(const Match& match) {
  // A predictable game sends its players everything. The audit fails one that has a secret.
  examiner_ =
      match.game().predictable ? nullptr : std::make_unique<secrecy::Examiner>(match, *this);
}

void SecrecyWitness::afterTick(const World& world) {
  if (examiner_) examiner_->follow(world);
}

void SecrecyWitness::afterLastTick(const World& world) {
  if (examiner_) examiner_->finish(world);
}

}  // namespace tickwire
