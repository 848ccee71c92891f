#pragma once

#include <functional>

#include <tickwire/protocol/Replay.hpp>

namespace tickwire {

/// A field with two values.
struct FieldDifference {
  /// The sprite's index. Nothing for the game's own state.
  std::optional<std::uint32_t> sprite{};
  /// The components that the sprite has.
  std::vector<std::string> groups{};
  /// Such as "position.x", "Pong.pause", "text" or "picture.look.color".
  std::string field{};
  /// In a diff, the first file's and the second's.
  std::string recorded{};
  std::string now{};
  /// The parts of the tick that changed the field, in order. Only verification knows them.
  std::vector<std::string> writers{};

  /// Such as "sprite 9 (Ball) position.x".
  std::string place() const;
};

/// Where two runs part.
struct Divergence {
  static constexpr std::size_t maxListed = 8;

  /// The first tick that differs lies from `from` to `to`. At full detail they are equal.
  Tick from{};
  Tick to{};
  /// The first of those that differ at `to`. Empty if only a hash was recorded.
  std::vector<FieldDifference> fields{};
  std::size_t fieldCount = 0;
  /// What is drawn differs, and the states do not.
  bool isOfPicture = false;

  /// "at tick 5" or "between ticks 1 and 300".
  std::string when() const;
};

/// Whether a recorded failure is tried again in a child process, where it may crash. If not, it is
/// tried in this one, and one that crashed or hung fails untried.
enum class Forking {
  never,
  /// A child of a process with threads may wait for ever on a lock that one of them held.
  ifSingleThreaded,
  allowed,
};

/// Follows work that runs a game again.
struct Watch {
  /// Called now and then with the part that is done, from 0 to 1.
  std::function<void(double)> onProgress = [](double /*part*/) {};
  /// Called before the game runs that tick, or its setup for the first. What it throws counts as
  /// the game's. With Sandbox::ask, that makes a crash a failed tick like any other.
  std::function<void(Tick)> beforeTick = [](Tick /*next*/) {};
  Forking forking = Forking::ifSingleThreaded;
};

struct CompareOptions {
  /// Fields that may differ. "look" stands for "look.color" and all else below it; "text" for
  /// every text; "picture" for all that is drawn.
  std::vector<std::string> ignore{};
  Watch watch{};
  /// Whether a recorded failure is first tried as `check` plays. If it shows, no hash is compared.
  bool auditsFailure = true;
  /// Whether an overflow fails its tick. It changes no number, so the match is the same either way.
  bool failsOnOverflow = true;
};

enum class Verdict {
  ok,
  diverged,
  /// A tick threw, crashed, overflowed or broke an invariant.
  failed,
  /// Cut short or corrupt. All before the damage was verified.
  damaged,
  /// Not a replay, or not one that these games can run.
  unreadable,
  /// Recorded by an earlier version of the engine, so it was not run.
  outdated,
};

std::string_view nameOf(Verdict verdict);

struct Verification {
  Verdict verdict = Verdict::ok;
  std::string game{};
  /// How many ticks ran and agreed.
  std::int64_t ticks = 0;
  /// Of the last state, if the recording was run to its end.
  std::optional<Hash> hash{};
  std::optional<Divergence> divergence{};
  std::optional<Damage> damage{};
  std::optional<Tick> failedTick{};
  /// Why it failed, or was not run.
  std::string cause{};
  /// What is worth knowing and is no fault, such as another rules version.
  std::vector<std::string> notes{};

  bool ok() const { return verdict == Verdict::ok; }
  /// The verdict in a line, and then indented lines of detail. No line break ends it.
  std::string text() const;
};

/// Runs the recorded inputs again, checks the invariants, and compares each state and picture with
/// the recording. A failed tick is tried again as Watch::forking says, and passes once its fault is
/// fixed. Never throws, but other ticks run in this process, where a debugger can see them crash.
///
///     const Verification report = verifyReplay("match.twr", games::all());
///     if (!report.ok()) std::cerr << report.text() << '\n';
Verification verifyReplay(const std::filesystem::path& file, std::span<const Game> games,
                          const CompareOptions& options = {});
Verification verifyReplay(ReplayReader& replay, const Game& game,
                          const CompareOptions& options = {});

struct ReplayDiff {
  /// A line each for the game, its rules, the seed, settings, length, damage and the first input.
  std::vector<std::string> differences{};
  std::optional<Divergence> divergence{};
  std::vector<std::string> notes{};

  bool same() const { return differences.empty() && !divergence; }
  /// As Verification::text.
  std::string text() const;
};

/// Compares what two files recorded, at any details. `games` serve to re-run a file that holds only
/// inputs; without its game, hashes are compared.
ReplayDiff diffReplays(ReplayReader& first, ReplayReader& second, std::span<const Game> games,
                       const CompareOptions& options = {});

/// A result before an update and after it. Empty if there was none.
struct ChangedResult {
  Tick tick{};
  std::string recorded{};
  std::string now{};
};

struct ReplayUpdate {
  bool isChanged = false;
  /// All are compared, in order. Format 1 has only the latest at each keyframe and at its end.
  std::vector<ChangedResult> results{};
  /// Where the file as it was is kept, if another version of the engine had recorded it.
  std::optional<std::filesystem::path> original{};

  operator bool() const { return isChanged; }
  /// As Verification::text.
  std::string text() const;
};

/// Records a file again from its inputs under the present rules, and replaces it in one step, with
/// the same owner and mode. Throws, and leaves it as it was, if it is damaged or read-only, or a
/// tick fails. Of "a.twr" from engine version 1 it keeps the original, as "a.engine-1.twr".
ReplayUpdate updateReplay(const std::filesystem::path& file, std::span<const Game> games,
                          const Watch& watch = {});
/// As updateReplay, at another detail. It must stay the same match, so this also throws unless the
/// file verifies.
ReplayUpdate convertReplay(const std::filesystem::path& file, std::span<const Game> games,
                           Detail detail, const Watch& watch = {});

}  // namespace tickwire
