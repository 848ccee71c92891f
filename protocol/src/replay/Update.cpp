#include <algorithm>
#include <fstream>

#include <fmt/core.h>

#include <tickwire/protocol/Recorder.hpp>
#include <tickwire/protocol/Verify.hpp>

#include "replay/Rerun.hpp"

namespace tickwire {
namespace {

namespace fs = std::filesystem;

void recordAgain(ReplayReader& replay, const Game& game, ReplaySink sink,
                 const std::function<void(double)>& onProgress) {
  Match match = replay.matchAt(game, replay.firstTick());
  Recorder recorder{match, std::move(sink), {replay.header().detail}};
  const auto& failure = replay.ending().failure;
  const Tick last = replay.lastTick();
  for (Tick tick = match.tick() + 1; tick <= (failure ? last + 1 : last) && !recorder.trouble();
       ++tick) {
    const TickInputs& inputs = tick <= last ? replay.inputsOf(tick) : failure->inputs;
    try {
      if (tick > last) {
        replay::retryFailedTick(match, *failure);
      } else {
        match.step(inputs);
        match.checkInvariants();
      }
      recorder.record(inputs);
    } catch (const std::exception& error) {
      throw Error(fmt::format("tick {} fails: {}", tick.count, error.what()));
    }
    if (onProgress) onProgress(partDone(replay.recording(), std::min(tick, last)));
  }
  recorder.finish();
  if (recorder.trouble()) throw Error(*recorder.trouble());
}

bool haveSameBytes(const fs::path& a, const fs::path& b) {
  std::ifstream first{a, std::ios::binary};
  std::ifstream second{b, std::ios::binary};
  using Reader = std::istreambuf_iterator<char>;
  return std::equal(Reader{first}, Reader{}, Reader{second}, Reader{});
}

}  // namespace

bool updateReplay(const fs::path& file, std::span<const Game> games,
                  const std::function<void(double)>& onProgress) {
  ReplayReader replay{file};
  if (replay.damage()) throw Error(replay.damage()->text());
  const Game& game = findGame(games, replay.header().game);

  // Beside the file that a link leads to, so that the link stays and the rename is one step.
  const fs::path target = fs::canonical(file);
  const FreshReplayFile draft = freshReplayFile(target.parent_path(), "updating");
  try {
    recordAgain(replay, game, draft.sink, onProgress);
    if (!haveSameBytes(target, draft.path)) {
      fs::permissions(draft.path, fs::status(target).permissions());
      fs::rename(draft.path, target);
      return true;
    }
  } catch (...) {
    fs::remove(draft.path);
    throw;
  }
  fs::remove(draft.path);
  return false;
}

}  // namespace tickwire
