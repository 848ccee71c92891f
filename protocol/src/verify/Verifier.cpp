#include <fmt/format.h>

#include <tickwire/protocol/Verify.hpp>

#include "replay/Cursors.hpp"
#include "replay/Rerun.hpp"
#include "verify/FieldMatcher.hpp"
#include "verify/PictureMatcher.hpp"
#include "verify/Retry.hpp"

namespace tickwire {

using namespace replay;

namespace {

/// One run of a recording, from its first keyframe to its first fault.
class Verifier {
 public:
  /// Hashes alone are quickest. Decoding each recorded state finds the tick and the field.
  enum class Method { quickest, byField };

  Verifier(Recording& recording, const Game& game, const CompareOptions& options, Method method)
      : recording_(recording),
        start_(recording.keyframeFor(recording.firstTick())),
        options_(options),
        match_(matchAtKeyframe(recording, game, start_)),
        schema_(match_.world().schema()),
        matcher_(recording.header().schema, schema_, ignoredInState(options.ignore)),
        pictures_(options.ignore),
        byField_(method == Method::byField || !matcher_.isExact()),
        agreed_(start_.start - 1),
        report_{.notes = matcher_.notes("the recording", "the game")} {
    if (options.failsOnOverflow) match_.engine().setOverflows(Overflows::fail);
  }

  /// Whether Method::byField would say more of a fault that run() found.
  bool couldSayMore() const {
    return !byField_ && recording_.isFullAt(agreed_ + 1) && !report_.damage;
  }

  Verification run() {
    try {
      if (followChunks()) finish();
    } catch (const DamageError& error) {
      report_.verdict = Verdict::damaged;
      report_.damage = error.damage;
    }
    report_.ticks = std::max<std::int64_t>(agreed_ - start_.start, 0);
    if (otherPicture_) reportPicture(*otherPicture_);
    return report_;
  }

 private:
  void reportPicture(const Divergence& picture) {
    if (report_.divergence || report_.failedTick) {
      if (picture.to > agreed_) return;
      return report_.notes.push_back("the picture differs first " + picture.when());
    }
    report_.verdict = Verdict::diverged;
    report_.divergence = picture;
    report_.ticks = std::max<std::int64_t>(picture.to - start_.start - 1, 0);
  }

  // Each of these returns false once the report has a fault.

  bool followChunks() {
    otherPicture_ = pictures_.compare(recording_.header().stage, match_.stage(), start_.start);
    if (!checkPicture()) return false;
    for (std::optional chunk = start_; chunk; chunk = recording_.after(*chunk)) {
      if (!(chunk->kind == ChunkKind::keyframe ? checkKeyframe(*chunk) : play(*chunk)))
        return false;
      options_.watch.onProgress(partDone(recording_, chunk->last));
    }
    return true;
  }

  bool checkKeyframe(const Chunk& chunk) {
    const Keyframe keyframe = recording_.keyframe(chunk);
    match_.world().save(state_);
    if (hashOf(state_) != keyframe.hash || !matcher_.isExact()) {
      Table recorded;
      const bool hasState = decodeState(recording_, chunk, keyframe, recorded);
      if (auto found = hasState ? matcher_.compare(recorded, state_) : std::nullopt) {
        return diverge(std::move(found->divergence));
      }
      if (matcher_.isExact()) return diverge({});
      if (!hasState && hashOf(state_) != keyframe.hash) return true;
    }
    if (!survives(chunk.start, [&] { match_.checkInvariants(); })) return false;
    skippedTicks_ = skippedTicks_ || chunk.start > agreed_ + 1;
    agreed_ = chunk.start;
    return true;
  }

  bool play(const Chunk& chunk) {
    const Ticks ticks = recording_.ticks(chunk);
    decodeInputs(recording_, chunk, ticks, inputs_);
    RunHash hash{chunk, ticks};
    const bool byField = byField_ && recording_.isFullAt(chunk.last);
    Tick tick = chunk.start;
    for (const TickInputs& inputs : inputs_) {
      const auto step = [&] {
        options_.watch.beforeTick(tick);
        match_.step(inputs);
      };
      if (!survives(++tick, step)) return false;
      // Looking at a large state costs far more than stepping it.
      if (!hash.covers(tick) && !byField) continue;
      if (byField) std::swap(before_, state_);
      match_.world().save(state_);
      hash.add(state_);
      if (byField && !checkFields(inputs)) return false;
      if (!survives(tick, [&] { match_.checkInvariants(); })) return false;
      if (!checkPicture()) return false;
      if (byField) agreed_ = tick;
    }
    if (hash.value() == ticks.hash) {
      skippedTicks_ = skippedTicks_ || agreed_ < chunk.start;
      agreed_ = chunk.last;
    } else if (ticks.hash && matcher_.isExact()) {
      agreed_ = chunk.start;
      return diverge({});
    }
    return true;
  }

  bool checkPicture() {
    if (!recording_.isFullAt(match_.tick()) || otherPicture_ || !pictures_.isWanted()) return true;
    const Frame* frame = nullptr;
    if (!survives(match_.tick(), [&] { frame = &match_.draw(); })) return false;
    otherPicture_ = pictures_.compare(frames_.at(match_.tick()).table, frame->table);
    if (otherPicture_) addGroups(*otherPicture_, schema_, match_.world().save());
    return true;
  }

  bool checkFields(const TickInputs& inputs) {
    auto found = matcher_.compare(recorded_.at(state_.tick), state_);
    if (!found) return true;
    findWriters(inputs, *found);
    return diverge(std::move(found->divergence));
  }

  /// Runs the tick once more, and watches the fields that differ.
  void findWriters(const TickInputs& inputs, FieldMatcher::Differences& found) const {
    Match again = match_;
    again.restore(before_);
    Table earlier = before_;
    Table later;
    const auto observe = [&](std::string_view part, const World& world) {
      world.save(later);
      for (std::size_t index = 0; index < found.places.size(); ++index) {
        const StatePlace& place = found.places[index];
        if (place.valueIn(schema_, earlier) == place.valueIn(schema_, later)) continue;
        found.divergence.fields[index].writers.emplace_back(part);
      }
      std::swap(earlier, later);
    };
    try {
      again.step(inputs, observe);
    } catch (const std::exception&) {
      // Only a game that keeps state outside its world fails now. The divergence stands.
      return;
    }
  }

  bool diverge(Divergence divergence) {
    divergence.to = match_.tick();
    divergence.from = std::min(agreed_ + 1, divergence.to);
    report_.verdict = Verdict::diverged;
    report_.divergence = std::move(divergence);
    return false;
  }

  bool fail(Tick tick, std::string cause) {
    report_.verdict = Verdict::failed;
    report_.failedTick = tick;
    report_.cause = std::move(cause);
    return false;
  }

  template <class GameCode>
  bool survives(Tick tick, GameCode code) {
    try {
      code();
      return true;
    } catch (const std::exception& error) {
      return fail(tick, error.what());
    }
  }

  bool retry(const FailedTick& failure) {
    const Tick tick = match_.tick() + 1;
    const auto step = [&] {
      options_.watch.beforeTick(tick);
      retryFailedTick(match_, failure, options_.watch.forking);
    };
    if (!survives(tick, step)) return false;
    report_.notes.push_back(
        fmt::format("tick {} now passes; it was recorded failing: {}", tick.count, failure.cause));
    return true;
  }

  void finish() {
    const Tick last = recording_.lastTick();
    report_.hash = hashOf(state_);
    const auto& failure = recording_.ending().failure;
    if (failure && !retry(*failure)) return;
    if (recording_.damage()) throw DamageError(*recording_.damage());
    if (skippedTicks_) {
      report_.notes.emplace_back("hashes cover all fields, so only keyframes were compared");
    }
    if (agreed_ == last) return;
    const std::string unchecked =
        fmt::format("the ticks after {} were not compared", std::max(agreed_, start_.start).count);
    if (matcher_.isExact()) {
      report_.notes.push_back(unchecked + ": the recording ended without their hash");
    } else {
      report_.verdict = Verdict::unreadable;
      report_.cause = unchecked +
                      ", as it holds only their hashes, which cover all fields: record it at full "
                      "detail, or run `replay update`";
    }
  }

  Recording& recording_;
  Chunk start_;
  const CompareOptions& options_;
  Match match_;
  Schema schema_;
  FieldMatcher matcher_;
  PictureMatcher pictures_;
  /// The first. It does not end the run, as a state that differs later matters more.
  std::optional<Divergence> otherPicture_;
  bool byField_;
  /// The last tick that is known to agree.
  Tick agreed_;
  bool skippedTicks_ = false;
  Verification report_;

  StateCursor recorded_{recording_};
  FrameCursor frames_{recording_};
  std::vector<TickInputs> inputs_;
  Table state_;
  Table before_;
};

Verification runOnceOrTwice(Recording& recording, const Game& game, const CompareOptions& options) {
  Verification first;
  {
    Verifier verifier{recording, game, options, Verifier::Method::quickest};
    first = verifier.run();
    if (first.ok() || !verifier.couldSayMore()) return first;
  }
  Verification second = Verifier{recording, game, options, Verifier::Method::byField}.run();
  if ((second.divergence && !second.divergence->isOfPicture) || second.failedTick) return second;
  first.notes.emplace_back("a second run agreed, so the game is not deterministic: run `check`");
  return first;
}

std::optional<Verification> failUnderAudit(ReplayReader& replay, const Game& game,
                                           Forking forking) {
  if (!replay.ending().failure || replay.header().game != game.name) return {};
  const std::optional<Fault> fault = auditFailure(replay, game, forking);
  if (!fault || fault->tick <= replay.firstTick()) return {};
  return Verification{.verdict = Verdict::failed,
                      .ticks = fault->tick - replay.firstTick() - 1,
                      .failedTick = fault->tick,
                      .cause = fault->message};
}

Verification unreadable(std::string cause) {
  return {.verdict = Verdict::unreadable, .cause = std::move(cause)};
}

Verification outdated(const ReplayHeader& header, const std::string& change) {
  if (header.engineVersion > engineVersion) return unreadable(change + ": update Tickwire");
  return {
      .verdict = Verdict::outdated,
      .cause = change + ", so it says nothing of the game: run `replay update` to record it again",
      .notes = {header.detail == Detail::full
                    ? "it can still be watched as it was recorded"
                    : "to watch the recorded match, " + remedyForInputs(header)}};
}

Verification runAgain(ReplayReader& replay, const Game& game, const CompareOptions& options) {
  if (const auto change = changeOfEngine(replay.header()))
    return outdated(replay.header(), *change);
  if (options.auditsFailure) {
    if (auto failed = failUnderAudit(replay, game, options.watch.forking))
      return *std::move(failed);
  }
  options.watch.beforeTick(replay.firstTick());
  return runOnceOrTwice(replay.recording(), game, options);
}

}  // namespace

Verification verifyReplay(ReplayReader& replay, const Game& game, const CompareOptions& options) {
  const ReplayHeader& header = replay.header();
  Verification report;
  try {
    report = runAgain(replay, game, options);
  } catch (const DamageError& error) {
    report = {.verdict = Verdict::damaged, .damage = error.damage};
  } catch (const std::exception& error) {
    report = unreadable(fmt::format("cannot start the game: {}", error.what()));
  }
  report.game = header.game;
  if (replay.damage() && !report.damage) {
    report.damage = replay.damage();
    report.notes.push_back("it is also " + replay.damage()->text());
  }
  if (header.rulesVersion != game.rulesVersion && !changeOfEngine(header)) {
    report.notes.insert(report.notes.begin(),
                        fmt::format("recorded under rules version {}, and run under version {}",
                                    header.rulesVersion, game.rulesVersion));
  }
  return report;
}

Verification verifyReplay(const std::filesystem::path& file, std::span<const Game> games,
                          const CompareOptions& options) {
  try {
    ReplayReader replay{file};
    return verifyReplay(replay, findGame(games, replay.header().game), options);
  } catch (const UnreadableReplay& error) {
    return unreadable(error.cause);
  } catch (const std::exception& error) {
    return unreadable(error.what());
  }
}

}  // namespace tickwire
