// verify.wasm: verifies the recording on its standard input, with the games that the page has.

#include <array>
#include <cstdio>

#include <tickwire/protocol/Verify.hpp>

#include "check/Auditor.hpp"
#include "verify/Retry.hpp"
#include "web/Games.hpp"

namespace tickwire::replay {

// There is no child process to try a failure in, and a crash ends only this run.

void retryFailedTick(Match& match, const FailedTick& failure, Forking /*forking*/) {
  Auditor{match}.step(failure.inputs);
}

std::optional<Fault> auditFailure(ReplayReader& /*replay*/, const Game& /*game*/,
                                  Forking /*forking*/) {
  return {};
}

}  // namespace tickwire::replay

int main() try {
  using namespace tickwire;
  std::vector<std::uint8_t> bytes;
  std::array<std::uint8_t, 1 << 16> block;
  while (const std::size_t count = std::fread(block.data(), 1, block.size(), stdin))
    bytes.insert(bytes.end(), block.data(), block.data() + count);
  ReplayReader replay{std::span<const std::uint8_t>{bytes}};
  const std::vector<Game> games = web::games();
  const Verification report = verifyReplay(replay, findGame(games, replay.header().game));
  std::puts(report.text().c_str());
  return report.ok() ? 0 : 1;
} catch (const std::exception& error) {
  std::puts(error.what());
  return 1;
}
