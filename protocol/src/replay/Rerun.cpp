#include "replay/Rerun.hpp"

#include <fmt/core.h>

#include <tickwire/protocol/Sandbox.hpp>
#include <tickwire/sim/Auditor.hpp>

#include "replay/Cursors.hpp"
#include "replay/FieldMatcher.hpp"

namespace tickwire::replay {

Match freshMatch(const ReplayHeader& header, const Game& game) {
  if (game.name != header.game) {
    throw Error(fmt::format("it is a recording of {}, not of {}", header.game, game.name));
  }
  return Match{game, header.seed, header.settings};
}

void restoreByName(Match& match, const Schema& schema, const Table& state) {
  const Schema now = match.world().schema();
  if (now == schema) return match.restore(state);
  Table converted = match.world().save();
  FieldMatcher{schema, now}.carryOver(state, converted);
  match.restore(converted);
}

Match matchAtKeyframe(Recording& recording, const Game& game, const Chunk& keyframe) {
  Match match = freshMatch(recording.header(), game);
  if (keyframe.start == Tick{}) return match;
  Table state;
  decodeState(recording, keyframe, recording.keyframe(keyframe), state);
  restoreByName(match, recording.header().schema, state);
  match.checkInvariants();
  return match;
}

void retryFailedTick(Match& match, const FailedTick& failure) {
  const auto step = [&] { Auditor{match}.step(failure.inputs); };
  const auto inChild = [&](Witness& /*unused*/) {
    step();
    return std::nullopt;
  };
  if (const auto crash = failure.crashed ? Sandbox{}.run(inChild) : std::nullopt)
    throw Error(crash->message);
  step();
}

}  // namespace tickwire::replay
