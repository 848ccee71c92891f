#include "commands/CheckCommands.hpp"

#include <fmt/format.h>

#include <tickwire/protocol/Sandbox.hpp>
#include <tickwire/protocol/ScriptFiles.hpp>

#include "commands/FileReports.hpp"
#include "commands/Progress.hpp"

namespace tickwire {
namespace {

namespace fs = std::filesystem;

/// Counts time against a limit, and shows it.
class Budget {
 public:
  Budget(std::string label, double seconds) : progress_(std::move(label)), seconds_(seconds) {}

  Progress& progress() { return progress_; }
  double used() const { return Seconds{Clock::now() - start_}.count(); }
  double part() const { return used() / seconds_; }

 private:
  using Clock = std::chrono::steady_clock;
  Progress progress_;
  double seconds_;
  Clock::time_point start_ = Clock::now();
};

std::string describe(const Fault& fault) {
  if (fault.tick == Tick{}) return "in the setup: " + fault.message;
  return fmt::format("at tick {}: {}", fault.tick.count, fault.message);
}

Json toJson(const Fault& fault) {
  return {{"kind", nameOf(fault.kind)}, {"tick", fault.tick.count}, {"message", fault.message}};
}

void writeScript(const Script& script, const Fault& fault, const ReplaySink& sink) {
  std::string about = describe(fault);
  std::ranges::replace_if(about, [](char letter) { return letter == '\n' || letter == '\r'; }, ' ');
  const std::string text = fmt::format("# Fails {}\n{}", about, toString(script));
  sink(std::vector<std::uint8_t>{text.begin(), text.end()});
}

/// Throws if the game fails sooner when it is recorded.
void record(const Game& game, const Failure& failure, const ReplaySink& sink, Seconds hangLimit) {
  Sandbox sandbox;
  sandbox.hangLimit = hangLimit;
  sandbox.isQuiet = true;
  const auto sooner = sandbox.run([&](Witness& witness) {
    recordFailure(game, failure, sink, witness);
    return std::nullopt;
  });
  if (sooner) throw Error("recording it failed " + describe(*sooner));
}

class Check {
 public:
  Check(const CheckCommand& command, const Game& game)
      : command_(command),
        game_(game),
        ownSettings_(Options{game.options, command.settings}.settings()) {}

  Exit run() {
    if (fs::exists(command_.out) && !fs::is_directory(command_.out)) {
      throw Error(fmt::format("--out takes a folder, and {:?} is a file", command_.out.string()));
    }
    const std::optional<Failure> failure = search();
    Json json{{"ok", !failure},      {"game", game_.name}, {"runs", runs_},
              {"refused", refused_}, {"ticks", ticks_},    {"seconds", seconds_}};
    if (refused_ > 0) {
      fmt::print(stderr, "The setup refused the settings of {} runs, last with: {}\n", refused_,
                 refusal_);
    }
    if (failure) return report(*failure, json);
    if (ticks_ == 0) throw Error("no tick was played: give more --seconds or --runs");
    if (command_.json) {
      printJson(json);
    } else {
      fmt::print("{}: no fault in {} runs, {} ticks, {:.1f} s\n", game_.name, runs_, ticks_,
                 seconds_);
    }
    return Exit::fine;
  }

 private:
  std::optional<Failure> search() {
    Budget budget{"checking " + game_.name, command_.seconds};
    Sandbox sandbox;
    sandbox.hangLimit = Seconds{command_.hangSeconds};
    sandbox.goOn = [&] {
      const double part = command_.runs
                              ? static_cast<double>(runs_) / static_cast<double>(*command_.runs)
                              : budget.part();
      budget.progress().show(std::min(part, 1.0));
      return part < 1;
    };
    std::optional<Failure> failure;
    for (; !failure && sandbox.goOn(); ++runs_) failure = playOne(sandbox);
    seconds_ = budget.used();
    return failure;
  }

  std::optional<Failure> playOne(Sandbox& sandbox) {
    const Seed seed{static_cast<std::uint64_t>(command_.seed) + runs_};
    Script plan = planRun(game_, seed, command_.settings, {command_.ticks});
    const auto fault =
        sandbox.run([&](Witness& witness) { return playAtRandom(game_, plan, witness); });
    ticks_ += sandbox.tick().count;
    if (!fault) return {};
    // Two options may each be in range and yet not go together.
    if (fault->kind == Fault::Kind::exception && fault->tick == Tick{} &&
        plan.settings != ownSettings_) {
      ++refused_;
      refusal_ = fault->message;
      return {};
    }
    plan.end = fault->tick;
    return Failure{parseScript(toString(plan).append(sandbox.journal()), "journal", game_), *fault};
  }

  /// As a replay; or as a script, if the game does not get far enough to be recorded.
  fs::path keep(const Failure& failure) const {
    auto [file, sink] = freshReplayFile(
        command_.out,
        fmt::format("{} seed {}", game_.name, static_cast<std::uint64_t>(failure.script.seed)));
    try {
      if (failure.fault.tick > Tick{}) {
        record(game_, failure, sink, Seconds{command_.hangSeconds});
        return file;
      }
    } catch (const Error& error) {
      fmt::print(stderr, "There is no replay, as {}\n", error.what());
    }
    fs::remove(file);
    writeScript(failure.script, failure.fault, replayFile(file.replace_extension(".tws")));
    return file;
  }

  Exit report(const Failure& failure, Json& json) const {
    const Script& script = failure.script;
    // Said first, so that a folder that cannot be written does not lose it.
    fmt::print(command_.json ? stderr : stdout,
               "{} fails {}\n  run {}, after {:.2f} s: --seed {}{}{}\n", game_.name,
               describe(failure.fault), runs_, seconds_, static_cast<std::uint64_t>(script.seed),
               script.settings.empty() ? "" : " --set ", fmt::join(script.settings, " --set "));
    std::fflush(stdout);
    const fs::path file = keep(failure).lexically_normal();
    if (command_.json) {
      json["failure"] = toJson(failure.fault);
      json["failure"].update(
          {{"seed", script.seed}, {"settings", script.settings}, {"file", file.string()}});
      printJson(json);
    } else {
      fmt::print("  {} repeats it{}\n", shown(file),
                 file.extension() == ".twr" ? "; `replay shrink --script` makes it small"
                                            : " under `run --script`");
    }
    return Exit::failed;
  }

  const CheckCommand& command_;
  const Game& game_;
  Settings ownSettings_;
  std::uint64_t runs_ = 0;
  std::uint64_t refused_ = 0;
  std::string refusal_;
  std::int64_t ticks_ = 0;
  double seconds_ = 0;
};

/// The shrinking of one file.
class Shrink {
 public:
  Shrink(const ShrinkCommand& command, const fs::path& file, const std::string& label)
      : command_(command),
        file_(file),
        replayOut_(fs::path{file}.replace_extension(".min.twr")),
        scriptOut_(fs::path{file}.replace_extension(".min.tws")),
        budget_("shrinking " + label, command.seconds) {
    sandbox_.isQuiet = true;
  }

  void run(Games games, FileReports& reports) {
    for (const fs::path& out : {replayOut_, command_.script ? scriptOut_ : replayOut_}) {
      if (command_.force || !fs::exists(out)) continue;
      throw Error(fmt::format("{:?} exists: add --force to overwrite it", out.string()));
    }
    ReplayReader replay{file_};
    const Game& game = findGame(games, replay.header().game);
    const std::optional<Failure> whole = confirm(game, scriptOf(replay, game));
    if (!whole) {
      const std::string damage = replay.damage() ? "; it is " + replay.damage()->text() : "";
      return reports.addError(file_, Exit::failed,
                              "it plays with no fault, so there is nothing to shrink" + damage);
    }
    if (whole->fault.tick == Tick{}) throw Error("the game fails " + describe(whole->fault));

    const Failure small = shrunk(game, *whole);
    const IfExists ifExists = command_.force ? IfExists::overwrite : IfExists::refuse;
    if (command_.script) writeScript(small.script, small.fault, replayFile(scriptOut_, ifExists));
    record(game, small, replayFile(replayOut_, ifExists), Seconds{command_.hangSeconds});
    report(*whole, small, reports);
  }

 private:
  /// Tries a few times, as a clock or an address may let a run through.
  std::optional<Failure> confirm(const Game& game, Script script) {
    sandbox_.hangLimit = Seconds{command_.hangSeconds};
    sandbox_.goOn = [&] {
      budget_.progress().show(sandbox_.tick().count, "ticks played");
      return true;
    };
    for (int tries = 3; tries > 0; --tries) {
      if (auto fault = sandbox_.play(game, script)) return Failure{std::move(script), *fault};
    }
    return {};
  }

  Failure shrunk(const Game& game, const Failure& whole) {
    // A hang is waited for at each step, so briefly; the outcome must then pass the full wait.
    constexpr int haste = 25;
    const bool isHang = whole.fault.kind == Fault::Kind::hang;
    if (isHang) sandbox_.hangLimit /= haste;
    std::int64_t inputs = 0;
    sandbox_.goOn = [&] {
      budget_.progress().show(inputs, "inputs left");
      isOutOfTime_ = budget_.part() >= 1;
      return !isOutOfTime_;
    };
    Failure small = shrink(
        whole, [&](const Script& candidate) { return sandbox_.play(game, candidate); },
        [&](const Failure& best) {
          inputs = std::ssize(best.script.actions);
          return sandbox_.goOn();
        });
    return isHang ? confirm(game, small.script).value_or(whole) : small;
  }

  void report(const Failure& whole, const Failure& small, FileReports& reports) const {
    constexpr std::size_t mostListed = 20;
    const std::vector<Action>& actions = small.script.actions;
    std::string text =
        fmt::format("{} ticks and {} inputs are now {} and {}\n", whole.fault.tick.count,
                    whole.script.actions.size(), small.fault.tick.count, actions.size());
    for (const Action& action : actions) {
      if (actions.size() <= mostListed) text += "    " + toString(action);
    }
    text += fmt::format("  fails {}\n  wrote {}", describe(small.fault), shown(replayOut_));
    Json json{{"ticks", small.fault.tick.count},
              {"inputs", actions.size()},
              {"ticks_before", whole.fault.tick.count},
              {"inputs_before", whole.script.actions.size()},
              {"complete", !isOutOfTime_},
              {"failure", toJson(small.fault)},
              {"replay", replayOut_.string()}};
    if (command_.script) {
      text += " and " + shown(scriptOut_);
      json["script"] = scriptOut_.string();
    }
    if (isOutOfTime_) text += "\n  the time ran out: shrink that file, or give more --seconds";
    reports.add(file_, Exit::fine, text, json);
  }

  const ShrinkCommand& command_;
  const fs::path& file_;
  fs::path replayOut_;
  fs::path scriptOut_;
  Budget budget_;
  Sandbox sandbox_;
  bool isOutOfTime_ = false;
};

}  // namespace

Exit execute(const CheckCommand& command, Games games) {
  return Check{command, findGame(games, command.game)}.run();
}

Exit execute(const ShrinkCommand& command, Games games) {
  FileReports reports{command.paths, command.json};
  for (const fs::path& file : reports.files()) {
    try {
      Shrink{command, file, reports.label(file)}.run(games, reports);
    } catch (const std::exception& error) {
      reports.addError(file, Exit::badInput, error.what());
    }
  }
  return reports.finish();
}

}  // namespace tickwire
