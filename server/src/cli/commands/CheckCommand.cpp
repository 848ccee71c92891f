#include "cli/commands/CheckCommand.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <tickwire/protocol/FaultSearch.hpp>

#include "cli/commands/Failures.hpp"
#include "cli/commands/FileReports.hpp"

namespace tickwire {
namespace {

namespace fs = std::filesystem;

class Check {
 public:
  Check(const CheckCommand& command, const Game& game)
      : command_(command), game_(game), search_(game, command.settings, {command.ticks}) {}

  Exit run() {
    if (fs::exists(command_.out) && !fs::is_directory(command_.out)) {
      throw Error(fmt::format("--out takes a folder, and {:?} is a file", command_.out.string()));
    }
    const std::optional<Failure> failure = search();
    Json json{{"ok", !failure},
              {"game", game_.name},
              {"runs", runs_},
              {"refused", search_.refusals()},
              {"ticks", search_.ticks()},
              {"seconds", seconds_}};
    if (search_.sandbox().hasGivenUpTwins()) json["drawing_untested"] = true;
    fmt::print(stderr, "{}", search_.notes());
    if (failure) return report(*failure, json);
    if (search_.ticks() == 0) throw Error("no tick was played: give more --seconds or --runs");
    if (command_.json) {
      printJson(json);
    } else {
      fmt::print("{}: no fault in {} runs, {} ticks, {:.1f} s\n", game_.name, runs_,
                 search_.ticks(), seconds_);
    }
    return Exit::fine;
  }

 private:
  std::optional<Failure> search() {
    Budget budget{"checking " + game_.name, command_.seconds};
    Sandbox& sandbox = search_.sandbox();
    sandbox.hangLimit = Seconds{command_.hangSeconds};
    sandbox.goOn = [&] {
      const double part = command_.runs
                              ? static_cast<double>(runs_) / static_cast<double>(*command_.runs)
                              : budget.part();
      budget.progress().show(std::min(part, 1.0));
      return part < 1;
    };
    std::optional<Failure> failure;
    for (; !failure && sandbox.goOn(); ++runs_) {
      failure = search_.play(Seed{static_cast<std::uint64_t>(command_.seed) + runs_});
    }
    sandbox.goOn = [] { return true; };
    seconds_ = budget.used();
    return failure;
  }

  /// As a replay; or as a script, if the game does not get far enough to be recorded.
  fs::path keep(const Failure& failure) const {
    auto [file, sink] = freshReplayFile(
        command_.out,
        fmt::format("{} seed {}", game_.name, static_cast<std::uint64_t>(failure.script.seed)));
    try {
      if (failure.fault.tick > Tick{}) {
        writeReplay(game_, failure, sink, Seconds{command_.hangSeconds});
        return file;
      }
    } catch (const Error& error) {
      fmt::print(stderr, "There is no replay, as {}\n", error.what());
    }
    fs::remove(file);
    writeScript(failure, replayFile(file.replace_extension(".tws")));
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
  FaultSearch search_;
  std::uint64_t runs_ = 0;
  double seconds_ = 0;
};

}  // namespace

Exit execute(const CheckCommand& command, Games games) {
  return Check{command, findGame(games, command.game)}.run();
}

}  // namespace tickwire
