#include "commands/RunCommand.hpp"

#include <csignal>

#include <fmt/core.h>

#include <tickwire/protocol/Recorder.hpp>

#include "commands/Json.hpp"
#include "commands/Progress.hpp"

namespace tickwire {
namespace {

/// Of play, after which a match that has had no result is taken to have none.
constexpr std::int64_t patienceSeconds = std::int64_t{6} * 3600;

volatile std::sig_atomic_t interrupted = 0;

/// Lets Ctrl-C end the recording properly; a second one ends the process. A file size limit then
/// fails a write, as a full disk does.
void protectRecording() {
  for (const int signal : {SIGINT, SIGTERM}) {
    std::signal(signal, [](int number) {
      interrupted = 1;
      std::signal(number, SIG_DFL);
    });
  }
  std::signal(SIGXFSZ, SIG_IGN);
}

class Run {
 public:
  Run(const RunCommand& command, const Game& game)
      : command_(command), match_(game, command.seed, command.settings) {
    match_.fillWithBots(std::max(game.leastSeats, 1U));
    if (command.record) startRecording(*command.record);
  }

  Exit play() {
    try {
      playTicks();
    } catch (const std::exception& error) {
      failure_ = fmt::format("tick {} failed: {}", trying_.count, error.what());
    }
    if (recorder_) recorder_->finish();
    if (recorder_ && recorder_->trouble() && !failure_) failure_ = recorder_->trouble();
    print();
    return failure_ ? Exit::failed : Exit::fine;
  }

 private:
  void startRecording(const std::filesystem::path& file) {
    if (!command_.force && std::filesystem::exists(file)) {
      throw Error(fmt::format("{:?} exists: choose another name, or add --force to overwrite it",
                              file.string()));
    }
    protectRecording();
    recorder_.emplace(match_,
                      replayFile(file, command_.force ? IfExists::overwrite : IfExists::refuse),
                      RecorderOptions{command_.detail});
    if (!command_.detail && recorder_->detail() == Detail::inputs) {
      fmt::print(
          stderr,
          "The state is above {} KB, so only inputs are recorded; --detail full keeps all.\n",
          smallStateBytes >> 10);
    }
  }

  void playTicks() {
    Progress progress{match_.game().name};
    const Tick end{command_.ticks.value_or(patienceSeconds * match_.stage().tickRate)};
    while (match_.tick() < end && (command_.ticks || !result_) && interrupted == 0) {
      trying_ = match_.tick() + 1;
      step(match_.takeInputs());
      for (Result& result : match_.results()) result_ = std::move(result);
      if (command_.ticks) {
        progress.show(static_cast<double>(trying_.count) / static_cast<double>(end.count));
      } else {
        progress.show(trying_.count, "ticks");
      }
    }
    if (interrupted != 0) {
      failure_ = "interrupted";
    } else if (!command_.ticks && !result_) {
      failure_ = fmt::format("no result in {} hours of play: give --ticks", patienceSeconds / 3600);
    }
  }

  void step(const TickInputs& inputs) {
    if (recorder_) return recorder_->step(inputs);
    match_.step(inputs);
  }

  void print() const {
    const std::string hash = toString(hashOf(match_.world().save()));
    if (failure_) fmt::print(stderr, "{}: {}\n", match_.game().name, *failure_);
    if (!command_.json) {
      if (result_) fmt::print("{}\n", result_->summary);
      return fmt::print("{} ticks of {}, hash {}\n", match_.tick().count, match_.game().name, hash);
    }
    Json json{{"ok", !failure_},
              {"game", match_.game().name},
              {"seed", command_.seed},
              {"ticks", match_.tick().count},
              {"hash", hash}};
    if (result_) json["result"] = result_->summary;
    if (result_ && result_->winner) json["winner"] = result_->winner->index;
    if (failure_) json["error"] = *failure_;
    printJson(json);
  }

  const RunCommand& command_;
  Match match_;
  std::optional<Recorder> recorder_;
  Tick trying_;
  /// The latest.
  std::optional<Result> result_;
  std::optional<std::string> failure_;
};

}  // namespace

Exit execute(const RunCommand& command, Games games) {
  const Game& game = findGame(games, command.game);
  if (!command.ticks && game.mostSeats == 0) {
    throw Error(fmt::format("{} has no players, so no result ends it: give --ticks", game.name));
  }
  return Run{command, game}.play();
}

}  // namespace tickwire
