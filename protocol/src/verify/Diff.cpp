#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <tickwire/protocol/Verify.hpp>

#include "replay/Rerun.hpp"
#include "verify/FieldMatcher.hpp"
#include "verify/PictureMatcher.hpp"

namespace tickwire {

using namespace replay;

namespace {

std::string describe(const Input& input) {
  std::vector<std::string> parts;
  for (std::uint8_t index = 0; index < keyCount; ++index) {
    const Key key{index};
    if (input.pressed.has(key)) parts.push_back(fmt::format("presses {}", nameOf(key)));
    if (input.held.has(key)) parts.push_back(fmt::format("holds {}", nameOf(key)));
  }
  const auto at = [](Vec2 point) {
    return fmt::format("({}, {})", toString(point.x), toString(point.y));
  };
  for (std::size_t i = 0; i < input.clicks.size(); ++i) {
    parts.push_back("clicks " + at(input.clicks.at(i)));
    if (const auto place = input.clicks.onScreen(i)) parts.back() += " on screen " + at(*place);
  }
  if (input.pointer != Vec2{}) parts.push_back("points at " + at(input.pointer));
  for (const PadStick stick : padSticks) {
    if (input.sticks[stick] == Vec2{}) continue;
    parts.push_back(fmt::format("tilts {} to {}", stick == PadStick::left ? "left" : "right",
                                at(input.sticks[stick])));
  }
  if (!input.line.empty()) parts.push_back(fmt::format("says {:?}", input.line.text()));
  if (input.lag != 0) parts.push_back(fmt::format("lags {}", input.lag));
  return parts.empty() ? "does nothing" : fmt::format("{}", fmt::join(parts, ", "));
}

std::string describe(const std::vector<SeatChange>& changes) {
  constexpr std::array occupants{"nobody", "person", "bot", "away"};
  std::vector<std::string> parts;
  parts.reserve(changes.size());
  for (const auto& [seat, occupant, name] : changes) {
    parts.push_back(fmt::format("seat {} becomes {} {:?}", seat.index,
                                occupants.at(static_cast<std::size_t>(occupant)), name));
  }
  return parts.empty() ? "no seat changes" : fmt::format("{}", fmt::join(parts, ", "));
}

std::string contrast(const TickInputs& a, const TickInputs& b) {
  const auto [inA, inB] = std::ranges::mismatch(a.inputs, b.inputs);
  if (a.seatChanges != b.seatChanges || inA == a.inputs.end() || inB == b.inputs.end()) {
    return fmt::format("in the first, {}; in the second, {}", describe(a.seatChanges),
                       describe(b.seatChanges));
  }
  return fmt::format("seat {} {} in the first, and {} in the second", inA - a.inputs.begin(),
                     describe(*inA), describe(*inB));
}

/// Whether stateAt gives what was recorded. A file of inputs must first prove that by verifying.
bool showsStates(ReplayReader& replay, std::span<const Game> games, const Watch& watch) {
  if (replay.header().detail == Detail::full) return true;
  const auto game = std::ranges::find(games, replay.header().game, &Game::name);
  if (game == games.end() || changeOfEngine(replay.header())) return false;
  const Verification report = verifyReplay(
      replay, *game,
      {.ignore = {"picture"}, .watch = watch, .auditsFailure = false, .failsOnOverflow = false});
  if (report.verdict == Verdict::unreadable ||
      report.ticks != replay.lastTick() - replay.firstTick())
    return false;
  replay.useGame(*game);
  return replay.schema() == replay.header().schema;
}

class Differ {
 public:
  Differ(ReplayReader& first, ReplayReader& second, const CompareOptions& options)
      : a_(first),
        b_(second),
        options_(options),
        from_(std::max(first.firstTick(), second.firstTick())),
        to_(std::min(first.lastTick(), second.lastTick())) {}

  ReplayDiff run(std::span<const Game> games) {
    compareHeaders();
    if (a_.header().game != b_.header().game || from_ > to_) return diff_;
    compareInputs();
    const bool aShows = showsStates(a_, games, options_.watch);
    const bool bShows = showsStates(b_, games, options_.watch);
    if (aShows && bShows) {
      compareStates();
    } else if (aShows) {
      compareHashes(b_, a_, true);
    } else {
      compareHashes(a_, b_, bShows);
    }
    if (!diff_.divergence) comparePictures();
    return diff_;
  }

 private:
  template <class T>
  void compare(std::string_view what, const T& a, const T& b) {
    if (a != b) diff_.differences.push_back(fmt::format("{}: {} and {}", what, a, b));
  }

  void compareHeaders() {
    const ReplayHeader& a = a_.header();
    const ReplayHeader& b = b_.header();
    const auto unlike = [](const Settings& own, const Settings& other) {
      Settings only = own;
      std::erase_if(only,
                    [&](const std::string& each) { return std::ranges::count(other, each) > 0; });
      return only.empty() ? "none" : fmt::format("{}", fmt::join(only, " "));
    };
    const auto ticks = [](const ReplayReader& replay) {
      return fmt::format("{} to {}", replay.firstTick().count, replay.lastTick().count);
    };
    const auto failure = [](const ReplayReader& replay) {
      const auto& failed = replay.ending().failure;
      return failed ? fmt::format("{:?}", failed->cause) : "none";
    };
    compare("game", a.game, b.game);
    compare("seed", static_cast<std::uint64_t>(a.seed), static_cast<std::uint64_t>(b.seed));
    compare("settings", unlike(a.settings, b.settings), unlike(b.settings, a.settings));
    compare("ticks", ticks(a_), ticks(b_));
    compare("failure", failure(a_), failure(b_));
    if (a_.damage()) diff_.differences.push_back("the first is " + a_.damage()->text());
    if (b_.damage()) diff_.differences.push_back("the second is " + b_.damage()->text());
    if (a.engineVersion != b.engineVersion) {
      diff_.notes.push_back(
          fmt::format("engine versions {} and {}", a.engineVersion, b.engineVersion));
    }
    if (a.rulesVersion != b.rulesVersion) {
      diff_.notes.push_back(
          fmt::format("rules versions {} and {}", a.rulesVersion, b.rulesVersion));
    }
  }

  void compareInputs() {
    for (Tick tick = from_ + 1; tick <= to_; ++tick) {
      const TickInputs& a = a_.inputsOf(tick);
      const TickInputs& b = b_.inputsOf(tick);
      if (a == b) continue;
      return diff_.differences.push_back(
          fmt::format("inputs differ first at tick {}: {}", tick.count, contrast(a, b)));
    }
  }

  void compareStates() {
    const FieldMatcher matcher{a_.schema(), b_.schema(), ignoredInState(options_.ignore)};
    std::ranges::move(matcher.notes("the first", "the second"), std::back_inserter(diff_.notes));
    for (Tick tick = from_; tick <= to_ && !diff_.divergence; ++tick) {
      if (auto found = matcher.compare(a_.stateAt(tick), b_.stateAt(tick))) {
        diff_.divergence = std::move(found->divergence);
      }
      options_.watch.onProgress(partDone(a_.recording(), tick));
    }
  }

  void comparePictures() {
    const PictureMatcher pictures{options_.ignore};
    std::optional<Divergence>& found = diff_.divergence;
    found = pictures.compare(a_.header().stage, b_.header().stage, from_);
    // What a file of inputs would show is drawn by this program, and was not recorded.
    const std::optional<Tick> last = std::min(a_.lastFullTick(), b_.lastFullTick());
    for (Tick tick = from_; pictures.isWanted() && tick <= last && !found; ++tick) {
      found = pictures.compare(a_.frameAt(tick).table, b_.frameAt(tick).table);
      if (found) addGroups(*found, b_.schema(), b_.stateAt(tick));
      options_.watch.onProgress(partDone(a_.recording(), tick));
    }
  }

  /// What `other` has for the ticks that `chunk` hashes, if that can be known.
  static std::optional<Hash> hashIn(ReplayReader& other, bool shows, const Chunk& chunk,
                                    bool everyTick) {
    // Another engine hashed its states in its own way.
    if (shows && !changeOfEngine(other.header())) {
      Hash hash{};
      for (Tick tick = everyTick ? chunk.start + 1 : chunk.last; tick <= chunk.last; ++tick) {
        hash = hashOf(other.stateAt(tick), hash);
      }
      return hash;
    }
    const Chunk twin = other.recording().ticksFor(chunk.last);
    const Ticks ticks = other.recording().ticks(twin);
    const bool alike =
        twin.start == chunk.start && twin.last == chunk.last && ticks.hashesEveryTick == everyTick;
    return alike ? ticks.hash : std::nullopt;
  }

  void compareHashes(ReplayReader& hashed, ReplayReader& other, bool otherShows) {
    Recording& recording = hashed.recording();
    const bool comparable =
        a_.header().engineVersion == b_.header().engineVersion &&
        FieldPairs{a_.header().schema, b_.header().schema, ignoredInState(options_.ignore)}
            .isExact();
    Tick agreed = from_;
    for (auto chunk = recording.after(recording.keyframeFor(from_));
         comparable && chunk && chunk->last <= to_; chunk = recording.after(*chunk)) {
      if (chunk->kind != ChunkKind::ticks || chunk->start < from_) continue;
      options_.watch.onProgress(partDone(recording, chunk->start));
      const Ticks ticks = recording.ticks(*chunk);
      const std::optional<Hash> hash = hashIn(other, otherShows, *chunk, ticks.hashesEveryTick);
      if (!hash || !ticks.hash) continue;
      if (hash != ticks.hash) {
        diff_.divergence = {agreed == from_ ? from_ : agreed + 1, chunk->last};
        return;
      }
      agreed = chunk->last;
    }
    if (agreed == to_) return;
    const std::string why = fmt::format(
        "the states after tick {} cannot be compared: a file holds only their hashes, and this "
        "program cannot re-run it",
        agreed.count);
    if (diff_.same()) throw Error(why);
    diff_.notes.push_back(why);
  }

  ReplayReader& a_;
  ReplayReader& b_;
  const CompareOptions& options_;
  /// The ticks that both have.
  Tick from_;
  Tick to_;
  ReplayDiff diff_;
};

}  // namespace

ReplayDiff diffReplays(ReplayReader& first, ReplayReader& second, std::span<const Game> games,
                       const CompareOptions& options) {
  return Differ{first, second, options}.run(games);
}

}  // namespace tickwire
