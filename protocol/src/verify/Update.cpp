#include <algorithm>
#include <cstdio>
#include <cstring>
#include <fstream>

#include <fmt/format.h>

#include <tickwire/protocol/Recorder.hpp>
#include <tickwire/protocol/Verify.hpp>

#include "os/KeptOriginal.hpp"
#include "os/ReplaceFile.hpp"
#include "os/SystemError.hpp"
#include "replay/Rerun.hpp"
#include "verify/Retry.hpp"

namespace tickwire {
namespace {

namespace fs = std::filesystem;
using replay::Bytes;
using replay::ByteView;

using Results = std::vector<replay::Outcome>;

/// Format 1 has only the latest summary, at each keyframe and at its end.
std::vector<ChangedResult> changesOfLatest(replay::Recording& recording, const Results& now) {
  std::vector<ChangedResult> changes;
  const auto compare = [&](Tick tick, const std::string& was, Results::const_iterator later) {
    const std::string is = later == now.begin() ? "" : std::prev(later)->result.summary;
    const bool isTold =
        !changes.empty() && changes.back().recorded == was && changes.back().now == is;
    if (was != is && !isTold) changes.push_back({tick, was, is});
  };
  for (std::optional chunk = recording.keyframeFor(recording.firstTick()); chunk;
       chunk = recording.after(*chunk)) {
    if (chunk->kind != replay::ChunkKind::keyframe) continue;
    compare(chunk->start, recording.keyframe(*chunk).result,
            std::ranges::upper_bound(now, chunk->start, {}, &replay::Outcome::tick));
  }
  compare(recording.lastTick(), recording.ending().result, now.end());
  return changes;
}

Results resultsIn(replay::Recording& recording) {
  Results results;
  for (std::optional chunk = recording.keyframeFor(recording.firstTick()); chunk;
       chunk = recording.after(*chunk)) {
    if (chunk->kind != replay::ChunkKind::ticks) continue;
    std::ranges::move(recording.ticks(*chunk).results, std::back_inserter(results));
  }
  return results;
}

/// Its summary, and its winner too if the summary alone would not tell it from `other`.
std::string wordsFor(const Result& result, const Result& other) {
  if (result.summary != other.summary) return result.summary;
  return result.summary +
         (result.winner ? fmt::format(" (seat {} wins)", result.winner->index) : " (a draw)");
}

/// Results are paired by their order, as one that only comes sooner or later is the same.
std::vector<ChangedResult> changesOf(replay::Recording& recording, const Results& now) {
  if (recording.formatOne()) return changesOfLatest(recording, now);
  const Results recorded = resultsIn(recording);
  std::vector<ChangedResult> changes;
  for (std::size_t index = 0; index < std::max(recorded.size(), now.size()); ++index) {
    if (index >= recorded.size()) {
      changes.push_back({now[index].tick, "", now[index].result.summary});
    } else if (const auto& [tick, was] = recorded[index]; index >= now.size()) {
      changes.push_back({tick, was.summary, ""});
    } else if (const Result& is = now[index].result; was != is) {
      changes.push_back({tick, wordsFor(was, is), wordsFor(is, was)});
    }
  }
  return changes;
}

Results recordAgain(ReplayReader& replay, const Game& game, std::optional<Detail> conversion,
                    ReplaySink sink, const Watch& watch) {
  watch.beforeTick(replay.firstTick());
  Match match = replay::matchAtKeyframe(replay.recording(), game,
                                        replay.recording().keyframeFor(replay.firstTick()));
  match.checkInvariants();
  const std::optional<Tick> lastFull = replay.lastFullTick();
  const auto shedsDetail = [&] {
    return !conversion && replay.header().detail == Detail::inputs && match.tick() >= lastFull;
  };
  Recorder recorder{match,
                    std::move(sink),
                    {.detail = conversion.value_or(lastFull ? Detail::full : Detail::inputs),
                     .isCongested = shedsDetail}};
  Results results;
  const auto& failure = replay.ending().failure;
  const Tick last = replay.lastTick();
  for (Tick tick = match.tick() + 1; tick <= (failure ? last + 1 : last) && !recorder.trouble();
       ++tick) {
    const TickInputs& inputs = tick <= last ? replay.inputsOf(tick) : failure->inputs;
    try {
      watch.beforeTick(tick);
      if (tick > last) {
        replay::retryFailedTick(match, *failure, watch.forking);
      } else {
        match.step(inputs);
        match.checkInvariants();
      }
      recorder.record(inputs);
      if (recorder.detail() == Detail::full && shedsDetail()) recorder.flush();
      for (const Result& result : match.results()) results.push_back({tick, result});
    } catch (const std::exception& error) {
      throw Error(fmt::format("tick {} fails: {}", tick.count, error.what()));
    }
    watch.onProgress(partDone(replay.recording(), std::min(tick, last)));
  }
  const bool endsWithState = replay.recording().keyframeFor(last).start == last;
  endsWithState ? recorder.pause() : recorder.finish();
  if (recorder.trouble()) throw Error(*recorder.trouble());
  return results;
}

const Game& gameOf(const ReplayReader& replay, const fs::path& file, std::span<const Game> games) {
  try {
    return findGame(games, replay.header().game);
  } catch (const Error& unknown) {
    throw UnreadableReplay(file, unknown.what());
  }
}

/// A file with no name, so that a crash or an interruption leaves nothing behind.
class Draft {
 public:
  Draft() {
    if (!file_) throwCannot();
  }

  ReplaySink sink() {
    return [this](ByteView bytes) {
      if (std::fwrite(bytes.data(), 1, bytes.size(), file_.get()) != bytes.size()) throwCannot();
    };
  }

  void copyTo(const ReplaySink& sink) {
    if (std::fseek(file_.get(), 0, SEEK_SET) != 0) throwCannot();
    Bytes block(std::size_t{1} << 16);
    while (const std::size_t size = std::fread(block.data(), 1, block.size(), file_.get())) {
      sink({block.data(), size});
    }
    if (std::ferror(file_.get()) != 0) throwCannot();
  }

  bool isSameAs(const fs::path& path) {
    std::ifstream other{path, std::ios::binary};
    bool same = true;
    copyTo([&](ByteView bytes) {
      std::string theirs(bytes.size(), '\0');
      same = same && other.read(theirs.data(), std::ssize(theirs)) &&
             std::memcmp(theirs.data(), bytes.data(), bytes.size()) == 0;
    });
    return same && other.peek() == EOF;
  }

 private:
  [[noreturn]] static void throwCannot() {
    throwSystemError("cannot use a temporary file", lastError());
  }

  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_{std::tmpfile(), std::fclose};
};

/// At its own detail, unless it is converted to another.
ReplayUpdate rewrite(const fs::path& file, std::span<const Game> games,
                     std::optional<Detail> conversion, const Watch& watch) {
  ReplayReader replay{file};
  if (replay.damage()) throw Error(replay.damage()->text());
  const bool isOfOtherEngine = replay::changeOfEngine(replay.header()).has_value();
  if (conversion == replay.header().detail && isOfOtherEngine) return {};
  if (conversion) replay::requireSameEngine(replay.header());
  if (isOfOtherEngine && isKeptOriginal(file)) return {};
  const Game& game = gameOf(replay, file, games);
  if (conversion) {
    const Verification report = verifyReplay(
        replay, game, {.watch = watch, .auditsFailure = false, .failsOnOverflow = false});
    const std::string verdict = report.text();
    if (!report.ok()) {
      throw Error(fmt::format("only a recording that verifies is converted, and this one: {}",
                              verdict.substr(0, verdict.find('\n'))));
    }
  }

  Draft draft;
  const Results results = recordAgain(replay, game, conversion, draft.sink(), watch);
  if (draft.isSameAs(file)) return {};
  ReplayUpdate update{true, changesOf(replay.recording(), results)};
  if (isOfOtherEngine) update.original = originalOf(file, replay.header().engineVersion);
  replaceFile(file, [&](const ReplaySink& sink) { draft.copyTo(sink); }, update.original);
  return update;
}

}  // namespace

ReplayUpdate updateReplay(const fs::path& file, std::span<const Game> games, const Watch& watch) {
  return rewrite(file, games, {}, watch);
}

ReplayUpdate convertReplay(const fs::path& file, std::span<const Game> games, Detail detail,
                           const Watch& watch) {
  return rewrite(file, games, detail, watch);
}

}  // namespace tickwire
