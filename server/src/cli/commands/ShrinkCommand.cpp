#include "cli/commands/ShrinkCommand.hpp"

#include <fmt/format.h>

#include "cli/commands/Attempts.hpp"
#include "cli/commands/Failures.hpp"
#include "cli/commands/Findings.hpp"

namespace tickwire {
namespace {

namespace fs = std::filesystem;

/// The shrinking of one file.
class Shrink {
 public:
  Shrink(const ShrinkCommand& command, const fs::path& file, const std::string& label)
      : command_(command),
        file_(file),
        replayOut_(fs::path{file}.replace_extension(".min.twr")),
        scriptOut_(fs::path{file}.replace_extension(".min.tws")),
        budget_(label.empty() ? "" : "shrinking " + label, command.seconds) {
    sandbox_.isQuiet = true;
  }

  Finding run(Games games) {
    const IfExists ifExists = permitWriting(replayOut_, command_.force);
    if (command_.script) permitWriting(scriptOut_, command_.force);
    ReplayReader replay{file_};
    const Game game = gameFrom(replay, findGame(games, replay.header().game));
    start_ = replay.firstTick();
    const std::optional<Failure> whole =
        confirm(game, scriptOf(replay, game), replay.ending().failure.has_value());
    if (!whole) {
      const std::string damage = replay.damage() ? "; it is " + replay.damage()->text() : "";
      return Finding::error(Exit::failed,
                            "it plays with no fault, so there is nothing to shrink" + damage);
    }
    if (whole->fault.tick <= start_) throw Error("the game fails " + describe(whole->fault));

    const Failure small = shrunk(game, *whole);
    if (writesScript()) writeScript(small, replayFile(scriptOut_, ifExists));
    writeReplay(game, small, replayFile(replayOut_, ifExists), Seconds{command_.hangSeconds});
    return report(*whole, small);
  }

 private:
  bool writesScript() const { return command_.script && start_ == Tick{}; }

  std::optional<Failure> confirm(const Game& game, Script script, bool isPatient) {
    sandbox_.hangLimit = Seconds{command_.hangSeconds};
    sandbox_.goOn = [&] {
      budget_.progress().show(sandbox_.tick().count, "ticks played");
      return true;
    };
    const std::optional<Fault> fault =
        isPatient ? sandbox_.playPatiently(game, script) : sandbox_.play(game, script);
    if (!fault) return {};
    return Failure{std::move(script), *fault};
  }

  /// It first takes short cuts, so their outcome must then fail when it is played in full.
  Failure shrunk(const Game& game, const Failure& whole) {
    // A hang is waited for at each step, so briefly.
    constexpr int haste = 25;
    const bool isHang = whole.fault.kind == Fault::Kind::hang;
    if (isHang) sandbox_.hangLimit /= haste;
    Attempts attempts{game, whole.fault, sandbox_};
    Failure small = search(whole, std::ref(attempts));
    if (!isHang && !attempts.hasTakenShortCuts()) return small;
    const std::optional<Failure> confirmed = confirm(game, small.script, false);
    if (isHang) return confirmed.value_or(whole);
    if (confirmed && confirmed->fault.isLike(whole.fault)) return *confirmed;
    return search(whole, [&](const Script& candidate) { return sandbox_.play(game, candidate); });
  }

  Failure search(const Failure& whole,
                 const std::function<std::optional<Fault>(const Script&)>& attempt) {
    std::int64_t inputs = 0;
    sandbox_.goOn = [&] {
      budget_.progress().show(inputs, "inputs left");
      isOutOfTime_ = budget_.part() >= 1;
      return !isOutOfTime_;
    };
    return shrinkFrom(start_, whole, attempt, [&](const Failure& best) {
      inputs = std::ssize(best.script.actions);
      return sandbox_.goOn();
    });
  }

  Finding report(const Failure& whole, const Failure& small) const {
    constexpr std::size_t mostListed = 20;
    const std::vector<Action>& actions = small.script.actions;
    std::string text =
        fmt::format("{} ticks and {} inputs are now {} and {}\n", whole.fault.tick - start_,
                    whole.script.actions.size(), small.fault.tick - start_, actions.size());
    for (const Action& action : actions) {
      if (actions.size() <= mostListed) text += "    " + toString(action);
    }
    text += fmt::format("  fails {}\n  wrote {}", describe(small.fault), shown(replayOut_));
    Json json{{"ticks", small.fault.tick - start_},
              {"inputs", actions.size()},
              {"ticks_before", whole.fault.tick - start_},
              {"inputs_before", whole.script.actions.size()},
              {"complete", !isOutOfTime_},
              {"failure", toJson(small.fault)},
              {"replay", replayOut_.string()}};
    if (writesScript()) {
      text += " and " + shown(scriptOut_);
      json["script"] = scriptOut_.string();
    } else if (command_.script) {
      text += fmt::format(", and no script, as that could not start at tick {}", start_.count);
    }
    if (isOutOfTime_) text += "\n  the time ran out: shrink that file, or give more --seconds";
    return {Exit::fine, text, json};
  }

  const ShrinkCommand& command_;
  const fs::path& file_;
  fs::path replayOut_;
  fs::path scriptOut_;
  Budget budget_;
  Sandbox sandbox_;
  Tick start_;
  bool isOutOfTime_ = false;
};

}  // namespace

Exit execute(const ShrinkCommand& command, Games games) {
  FileReports reports{command.paths, command.json};
  findEach(reports, command.jobs, [&](const fs::path& file, const std::string& label) {
    return Shrink{command, file, label}.run(games);
  });
  return reports.finish();
}

}  // namespace tickwire
