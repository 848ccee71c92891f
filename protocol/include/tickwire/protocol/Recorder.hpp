#pragma once

#include <functional>

#include <tickwire/protocol/Replay.hpp>

namespace tickwire {

/// Above this many bytes of state, the default detail is `inputs`.
inline constexpr std::size_t smallStateBytes = std::size_t{64} << 10;

/// Unless it is given a detail, a recording keeps to this many bytes a second of play, which is 1
/// GB a day, and a few megabytes more. It first gives up full detail, and then keyframes.
inline constexpr std::int64_t usualBytesPerSecond = 11'500;

/// Appends whole chunks somewhere. It throws if it cannot.
using ReplaySink = std::function<void(std::span<const std::uint8_t>)>;

enum class IfExists { refuse, overwrite };

/// For a command with a --force flag. Throws unless `file` is new or that was given.
IfExists permitWriting(const std::filesystem::path& file, bool force);

/// Creates the file, and any folder above it. Throws if it cannot.
ReplaySink replayFile(const std::filesystem::path& file, IfExists ifExists = IfExists::refuse);
/// Appends to `bytes`, which must outlive the sink.
ReplaySink replayBytes(std::vector<std::uint8_t>& bytes);

enum class Readers { asUmaskAllows, onlyOwner };

struct FreshReplayFile {
  std::filesystem::path path;
  ReplaySink sink;
};
/// Creates a file directly in `folder`, named after `label`, which may be any text, and never one
/// that exists, even if another process asks at the same time. Throws if it cannot.
FreshReplayFile freshReplayFile(const std::filesystem::path& folder, std::string_view label,
                                Readers readers = Readers::asUmaskAllows);

struct RecorderOptions {
  /// By default `full` for a state of up to smallStateBytes, while that keeps to
  /// usualBytesPerSecond.
  std::optional<Detail> detail{};
  /// Writes more often than once a second of play, so that a crash loses less. The file is larger,
  /// and keeps to usualBytesPerSecond at any detail.
  bool live = false;
  /// Asked after each write. From its first yes on, the detail is `inputs`.
  std::function<bool()> isCongested{};
  /// The sink holds a recording up to the match's present tick, which had this ending cut off.
  std::optional<ReplayEnding> appendsAfter{};
};

/// Records a match from its present tick on. A failing sink ends the recording, never the match.
///
///     Recorder recorder{match, replayFile("match.twr")};
///     while (match.results().empty()) recorder.record(match.step());
///     recorder.finish();
///     if (recorder.trouble()) log(*recorder.trouble());
class Recorder {
 public:
  /// `match` must stay where it is until finish(). At full detail it is drawn once here.
  Recorder(Match& match, ReplaySink sink, const RecorderOptions& options = {});
  Recorder(const Recorder&) = delete;
  Recorder& operator=(const Recorder&) = delete;
  /// Finishes.
  ~Recorder();

  Detail detail() const;

  /// Call it after each tick, with what the tick applied. At full detail it draws and saves the
  /// match, unless it is given the frame and the state.
  void record(const TickInputs& applied, const Frame* frame = nullptr,
              const Table* state = nullptr);
  /// Steps the match and records the tick. If the tick throws, so does this, after fail().
  void step(const TickInputs& inputs);
  /// The same with the match's own inputs. A bot that throws fails the tick too.
  void step();

  /// Hands the sink the ticks that it does not have yet.
  void flush();
  /// Finishes with the tick after the last one recorded, whether or not the match has tried it.
  void fail(const FailedTick& failure);
  /// Writes what is left, and lets go of the sink. Later ticks are not recorded.
  void finish();
  /// As finish(), with the last state however large it is, so that the match can go on even under
  /// rules that no longer play its inputs.
  void pause();

  /// Why the recording ended early, in one line. What was written before still plays.
  const std::optional<std::string>& trouble() const;

 private:
  class Writer;
  /// Runs `write` if the recording is open, and turns its failure into trouble.
  template <class Write>
  void attempt(Write write);
  template <class Take>
  void stepWith(Take take);

  Match& match_;
  Detail detail_ = Detail::full;
  std::unique_ptr<Writer> writer_;
  std::optional<std::string> trouble_;
};

/// What a tick has made of its match already, and a recorder need not make again.
struct TickProducts {
  const Frame* frame = nullptr;
  const Table* state = nullptr;
};

/// One tick, recorded if there is a recorder. `take()` gives its inputs, and `play(inputs)` steps
/// the match and returns TickProducts. If either throws, so does this, after Recorder::fail.
template <class Take, class Play>
const TickInputs& playTick(Recorder* recorder, Take take, Play play) {
  const TickInputs* inputs = nullptr;
  try {
    inputs = &take();
    const TickProducts made = play(*inputs);
    if (recorder != nullptr) recorder->record(*inputs, made.frame, made.state);
    return *inputs;
  } catch (const std::exception& error) {
    if (recorder != nullptr) {
      recorder->fail(
          {inputs ? *inputs : TickInputs{}, error.what(), false, kindOf(std::current_exception())});
    }
    throw;
  }
}

}  // namespace tickwire
