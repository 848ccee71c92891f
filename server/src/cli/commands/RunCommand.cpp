#include "cli/commands/RunCommand.hpp"

#include <csignal>

#include <fmt/format.h>

#include <tickwire/protocol/ScriptFiles.hpp>
#include <tickwire/protocol/SecrecyWitness.hpp>

#include "cli/commands/FileReports.hpp"
#include "cli/commands/Progress.hpp"
#include "os/Interruption.hpp"

namespace tickwire {
namespace {

/// Of play, after which a match that has had no result is taken to have none.
constexpr std::int64_t patienceSeconds = std::int64_t{6} * 3600;

Match matchOf(const RunCommand& command, const Game& game, const std::optional<Script>& script) {
  Settings settings = script ? script->settings : Settings{};
  settings.insert(settings.end(), command.settings.begin(), command.settings.end());
  return Match{game, command.seed.value_or(script ? script->seed : Seed{}), settings};
}

class Run {
 public:
  Run(const RunCommand& command, const Game& game)
      : command_(command),
        script_(command.script ? std::optional{readScript(*command.script, game)} : std::nullopt),
        match_(matchOf(command, game, script_)),
        ticks_(command.ticks) {
    if (script_) {
      runner_.emplace(*script_, match_, &witness_);
      ticks_ = ticks_.value_or(script_->end.count);
    } else {
      match_.fillWithBots(std::max(game.leastSeats, 1U));
    }
    if (command.record) startRecording(*command.record);
  }

  Exit play() {
    try {
      playTicks();
    } catch (const std::exception& error) {
      failure_ = fmt::format("tick {} failed: {}", trying_.count, error.what());
    }
    if (recorder_) recorder_->finish();
    if (recorder_ && !command_.detail && recorder_->detail() == Detail::inputs) {
      fmt::print(stderr,
                 "The state is above {} KB, or would take over 1 GB a day, so only inputs are "
                 "recorded; --detail full keeps all.\n",
                 smallStateBytes >> 10);
    }
    if (runner_) unmet_ = runner_->unmet();
    if (!failure_ && !unmet_.empty()) {
      failure_ =
          fmt::format("{} of {} expectations failed", unmet_.size(), script_->expectations.size());
    }
    if (recorder_ && recorder_->trouble() && !failure_) failure_ = recorder_->trouble();
    print();
    return failure_ ? Exit::failed : Exit::fine;
  }

 private:
  void startRecording(const std::filesystem::path& file) {
    const IfExists ifExists = permitWriting(file, command_.force);
    catchInterruptions();
    // A file size limit then fails a write, as a full disk does.
    std::signal(SIGXFSZ, SIG_IGN);
    recorder_.emplace(match_, replayFile(file, ifExists), RecorderOptions{command_.detail});
  }

  void playTicks() {
    Progress progress{match_.game().name};
    const Tick end{ticks_.value_or(patienceSeconds * match_.stage().tickRate)};
    if (runner_) match_.checkInvariants();
    while (match_.tick() < end && (ticks_ || !result_) && !isInterrupted()) {
      trying_ = match_.tick() + 1;
      step();
      warnOfOverflow();
      for (Result& result : match_.results()) result_ = std::move(result);
      if (ticks_) {
        progress.show(static_cast<double>(trying_.count) / static_cast<double>(end.count));
      } else {
        progress.show(trying_.count, "ticks");
      }
    }
    if (isInterrupted()) {
      failure_ = "interrupted";
    } else if (!ticks_ && !result_) {
      failure_ = fmt::format("no result in {} hours of play: give --ticks", patienceSeconds / 3600);
    }
  }

  void step() {
    playTick(
        recorder_ ? &*recorder_ : nullptr,
        [&]() -> auto& { return runner_ ? runner_->takeInputs() : match_.takeInputs(); },
        [&](const TickInputs& inputs) {
          runner_ ? runner_->step(inputs) : match_.step(inputs);
          return TickProducts{};
        });
  }

  /// Under a script, an overflow fails the run instead.
  void warnOfOverflow() {
    const std::optional<Overflow>& first = match_.engine().firstOverflow();
    if (!first || std::exchange(hasWarned_, true)) return;
    fmt::print(stderr, "{}: tick {}: {}\n", match_.game().name, first->tick.count, first->message);
  }

  void print() const {
    const std::string hash = toString(hashOf(match_.world().save()));
    for (const std::string& line : unmet_) fmt::print(stderr, "{}\n", line);
    if (failure_) fmt::print(stderr, "{}: {}\n", match_.game().name, *failure_);
    if (!command_.json) {
      if (result_) fmt::print("{}\n", result_->summary);
      return fmt::print("{} ticks of {}, hash {}\n", match_.tick().count, match_.game().name, hash);
    }
    Json json{{"ok", !failure_},
              {"game", match_.game().name},
              {"seed", match_.seed()},
              {"ticks", match_.tick().count},
              {"hash", hash}};
    if (result_) json["result"] = result_->summary;
    if (result_ && result_->winner) json["winner"] = result_->winner->index;
    if (script_) json["unmet"] = unmet_;
    if (const auto& overflow = match_.engine().firstOverflow()) {
      json["overflow"] = {{"tick", overflow->tick.count}, {"message", overflow->message}};
    }
    if (failure_) json["error"] = *failure_;
    printJson(json);
  }

  const RunCommand& command_;
  std::optional<Script> script_;
  Match match_;
  std::optional<std::int64_t> ticks_;
  SecrecyWitness witness_;
  std::optional<ScriptRunner> runner_;
  std::vector<std::string> unmet_;
  std::optional<Recorder> recorder_;
  Tick trying_;
  bool hasWarned_ = false;
  /// The latest.
  std::optional<Result> result_;
  std::optional<std::string> failure_;
};

}  // namespace

Exit execute(const RunCommand& command, Games games) {
  const Game& game = findGame(games, command.game);
  if (!command.ticks && !command.script && game.mostSeats == 0) {
    throw Error(fmt::format("{} has no players, so no result ends it: give --ticks", game.name));
  }
  return Run{command, game}.play();
}

}  // namespace tickwire
