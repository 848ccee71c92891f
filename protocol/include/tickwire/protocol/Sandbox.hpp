#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <string_view>

#include <tickwire/protocol/Verify.hpp>
#include <tickwire/sim/Check.hpp>

namespace tickwire {

using Seconds = std::chrono::duration<double>;

/// Runs a game's code in a child process, so that a crash or a hang is a Fault like any other, and
/// no job sees the statics that another left. Use it only while the process has one thread.
///
///     if (const auto fault = Sandbox{}.play(game, script)) std::cerr << fault->message << '\n';
class Sandbox {
 public:
  using Job = std::function<std::optional<Fault>(Witness&)>;

  /// Enough for a clock of seconds to move on.
  static constexpr Seconds longestPause{1.1};

  /// A tick hangs if it takes this much CPU time, or waits several times as long. By default 5 s,
  /// or in a child, its own sandbox's limit.
  Seconds hangLimit = inheritedHangLimit;
  /// How long an audit waits before it plays a stretch again, for a coarse clock to move on.
  Seconds pause{};
  /// Whether what the game prints is dropped. Otherwise it goes to stderr.
  bool isQuiet = false;
  /// Asked a few times a second while a job runs. False ends the job at its next tick.
  std::function<bool()> goOn = [] { return true; };

  Sandbox();
  Sandbox(const Sandbox&) = delete;
  Sandbox& operator=(const Sandbox&) = delete;
  ~Sandbox();

  /// The job's witness is a SecrecyWitness. What the job throws is thrown here as an Error.
  std::optional<Fault> run(const Job& job);
  std::optional<Fault> play(const Game& game, const Script& script) {
    return run([&](Witness& witness) { return tickwire::play(game, script, witness); });
  }

  /// Work that runs the game under the watch that it is given.
  using Question = std::function<std::string(const Watch&)>;
  /// Gives what `question` returns in a child process. If the game crashes or hangs, it is asked
  /// again, and the watch then throws that fault in place of the tick.
  std::string ask(const Question& question, const std::function<void(double)>& onProgress);

  /// Plays again with longer pauses until the fault shows twice in a row, and keeps that pause.
  std::optional<Fault> playPatiently(const Game& game, const Script& script);

  /// The last tick that the job began.
  Tick tick() const;
  /// Whether the game's drawing has crashed or hung on a SecrecyWitness's twin. That job was run
  /// again without them, as are all later ones.
  bool hasGivenUpTwins() const;
  /// The actions that its witness was told of, as lines of a script.
  std::string_view journal() const;

 private:
  struct Shared;
  class Scribe;
  /// In a child, that of its sandbox.
  static Shared* own;
  static inline Seconds inheritedHangLimit{5};

  [[noreturn]] void beChild(const Job& job);
  /// Waits until the child closes `pipe`. False if it stalls first.
  bool await(int pipe);

  Shared* shared_;
};

}  // namespace tickwire
