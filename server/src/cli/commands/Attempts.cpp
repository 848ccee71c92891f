#include "cli/commands/Attempts.hpp"

#include <array>
#include <cstdio>

#include <fcntl.h>
#include <unistd.h>

namespace tickwire {
namespace {

/// Drops what the game prints while this lives.
class Silence {
 public:
  Silence() {
    const int nowhere = open("/dev/null", O_WRONLY);
    redirect({nowhere, dup(nowhere)});
  }
  Silence(const Silence&) = delete;
  Silence& operator=(const Silence&) = delete;
  ~Silence() { redirect(kept_); }

 private:
  using Outputs = std::array<int, 2>;

  static void redirect(Outputs to) {
    std::fflush(nullptr);
    dup2(to[0], STDOUT_FILENO);
    dup2(to[1], STDERR_FILENO);
    for (const int each : to) close(each);
  }

  Outputs kept_{dup(STDOUT_FILENO), dup(STDERR_FILENO)};
};

}  // namespace

std::optional<Fault> Attempts::operator()(const Script& candidate) {
  // What ends in a crash may have harmed memory in any tick before it.
  const bool suits = sought_.kind != Fault::Kind::crash && Checkpoints::suits(candidate);
  std::optional<Fault> fault;
  if (suits && checkpoints_) {
    {
      const Silence silence;
      checkpoints_->approach(candidate);
    }
    fault = sandbox_.run([&](Witness& witness) { return checkpoints_->play(candidate, witness); });
  } else {
    fault = sandbox_.play(game_, candidate);
  }
  if (!suits || !fault || !fault->isLike(sought_) || fault->tick == Tick{}) return fault;
  if (checkpoints_) {
    checkpoints_->follow({candidate, *fault});
  } else {
    const Silence silence;
    checkpoints_.emplace(game_, Failure{candidate, *fault});
  }
  return fault;
}

}  // namespace tickwire
