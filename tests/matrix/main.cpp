// Verifies the replays named on the command line, for scripts/matrix.

#include <fmt/format.h>

#include <tickwire/games/Games.hpp>
#include <tickwire/protocol/Verify.hpp>
#include <tickwire/sim/detail/Vectorised.hpp>

#include "verify/Retry.hpp"

namespace tickwire::replay {

void retryFailedTick(Match& /*match*/, const FailedTick& /*failure*/, Forking /*forking*/) {
  throw Error("a golden must not end in a failure");
}

std::optional<Fault> auditFailure(ReplayReader& /*replay*/, const Game& /*game*/,
                                  Forking /*forking*/) {
  return {};
}

}  // namespace tickwire::replay

int main(int argc, char** argv) {
  using namespace tickwire;
  fmt::print("{}\n", detail::useAvx2() ? "AVX2" : "baseline");
  const std::vector<Game> known = games::all();
  bool ok = argc > 1;
  for (const char* file : std::span{argv, static_cast<std::size_t>(argc)}.subspan(1)) {
    const Verification report = verifyReplay(file, known);
    fmt::print("{}: {}\n", file, report.text());
    ok = ok && report.ok();
  }
  return ok ? 0 : 1;
}
