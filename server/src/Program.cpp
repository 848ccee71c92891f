#include <tickwire/server/Program.hpp>

#include <charconv>
#include <filesystem>
#include <limits>
#include <memory>

#include <fmt/core.h>
#include <CLI/CLI.hpp>

#include <tickwire/sim/Script.hpp>

#include "commands/CheckCommands.hpp"
#include "commands/GamesCommand.hpp"
#include "commands/ReplayCommands.hpp"
#include "commands/RunCommand.hpp"

namespace tickwire {
namespace {

/// The command line, and the command that it chose.
class CommandLine {
 public:
  explicit CommandLine(const std::string& program)
      : app_("A deterministic 2D simulation server", program) {
    app_.set_version_flag("--version", "tickwire " TICKWIRE_VERSION);
    app_.require_subcommand(0, 1);
  }

  CLI::App& app() { return app_; }

  /// Adds a subcommand. Its flags fill the returned struct, which then goes to `execute`.
  template <class Command>
  std::pair<CLI::App&, Command&> add(CLI::App& parent, const std::string& name,
                                     const std::string& help) {
    auto command = std::make_shared<Command>();
    CLI::App* flags = parent.add_subcommand(name, help);
    flags->callback(
        [this, command] { chosen_ = [command](Games games) { return execute(*command, games); }; });
    return {*flags, *command};
  }

  Exit run(int argc, const char* const* argv, const std::function<std::vector<Game>()>& makeGames) {
    try {
      app_.parse(argc, argv);
    } catch (const CLI::Success& request) {
      app_.exit(request);
      return Exit::fine;
    } catch (const CLI::ParseError& error) {
      throw Error(fmt::format("{}; see --help", error.what()));
    }
    if (chosen_) return chosen_(makeGames());
    fmt::print(stderr, "{}", app_.help());
    return Exit::badInput;
  }

 private:
  CLI::App app_;
  std::function<Exit(Games)> chosen_;
};

/// For `transform`. By itself CLI11 reads 010 as eight, and -1 as the largest unsigned number.
CLI::Validator wholeNumber(std::uint64_t most = std::numeric_limits<std::uint64_t>::max()) {
  const auto normalise = [most](std::string& text) -> std::string {
    std::uint64_t number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc{} || end != text.data() + text.size() || number > most) {
      return fmt::format("{:?} is not a whole number from 0 to {}", text, most);
    }
    text = std::to_string(number);
    return {};
  };
  return {normalise, ""};
}

void addJsonFlag(CLI::App& flags, bool& json) { flags.add_flag("--json", json, "Print JSON"); }

void addRun(CommandLine& line) {
  auto [flags, command] =
      line.add<RunCommand>(line.app(), "run", "Play bots or a script as fast as possible");
  flags.add_option("game", command.game, "One of those that `games` lists")->required();
  flags.add_option("--seed", command.seed, "Seeds the game's randomness (default 0)")
      ->type_name("N")
      ->transform(wholeNumber());
  flags.add_option("--ticks", command.ticks, "Play exactly so many, not to the first result")
      ->type_name("N")
      ->transform(wholeNumber(std::uint64_t{1} << 60));
  flags.add_option("--set", command.settings, "Set an option of the game")
      ->type_name("K=V")
      ->allow_extra_args(false);
  flags.add_option("--script", command.script, "Play its inputs and check its expectations")
      ->type_name("FILE");
  CLI::Option* record =
      flags.add_option("--record", command.record, "Write a replay")->type_name("FILE");
  flags
      .add_option_function<std::string>(
          "--detail",
          [&detail = command.detail](const std::string& name) {
            detail = name == nameOf(Detail::full) ? Detail::full : Detail::inputs;
          },
          "What the replay keeps (default full, up to 64 KB of state)")
      ->transform(CLI::IsMember({"full", "inputs"}, CLI::ignore_case));
  flags.add_flag("--force", command.force, "Overwrite the replay if it exists")->needs(record);
  addJsonFlag(flags, command.json);
}

CLI::Option* addSeconds(CLI::App& flags, const std::string& name, double& seconds,
                        const std::string& help) {
  const auto complain = [](const std::string& text) -> std::string {
    constexpr double most = 1e7;
    double number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (end == text.data() + text.size() && number > 0 && number <= most) return {};
    return fmt::format("{:?} is not a number of seconds above 0 and up to {}", text, most);
  };
  return flags.add_option(name, seconds, fmt::format("{} (default {})", help, seconds))
      ->type_name("S")
      ->check(complain);
}

void addHang(CLI::App& flags, double& seconds) {
  addSeconds(flags, "--hang", seconds, "CPU time after which a tick hangs");
}

void addCheck(CommandLine& line) {
  auto [flags, command] =
      line.add<CheckCommand>(line.app(), "check", "Find a game's bugs by playing it at random");
  flags.add_option("game", command.game, "One of those that `games` lists")->required();
  CLI::Option* seconds = addSeconds(flags, "--seconds", command.seconds, "How long to search");
  flags.add_option("--runs", command.runs, "Play exactly so many runs")
      ->type_name("N")
      ->transform(wholeNumber())
      ->excludes(seconds);
  flags.add_option("--seed", command.seed, "Of the first run; each has the next (default 0)")
      ->type_name("N")
      ->transform(wholeNumber());
  flags
      .add_option("--ticks", command.ticks,
                  fmt::format("Of the longest run (default {})", command.ticks))
      ->type_name("N")
      ->transform(wholeNumber(Script::maxTick.count));
  flags.add_option("--set", command.settings, "Fix an option of the game; the others vary")
      ->type_name("K=V")
      ->allow_extra_args(false);
  addHang(flags, command.hangSeconds);
  flags.add_option("--out", command.out, "Where a failure's replay goes (default .)")
      ->type_name("DIR");
  addJsonFlag(flags, command.json);
}

/// Adds a subcommand of `replay` that takes files and folders.
template <class Command>
std::pair<CLI::App&, Command&> addForReplays(CommandLine& line, CLI::App& replay,
                                             const std::string& name, const std::string& help) {
  auto [flags, command] = line.add<Command>(replay, name, help);
  flags.add_option("paths", command.paths, ".twr files, or folders of them")
      ->type_name("PATH")
      ->required();
  addJsonFlag(flags, command.json);
  return {flags, command};
}

void addIgnore(CLI::App& flags, std::vector<std::string>& ignore) {
  flags.add_option("--ignore", ignore, "Let a field differ, such as look or look.color")
      ->type_name("FIELD")
      ->delimiter(',')
      ->allow_extra_args(false);
}

void addReplay(CommandLine& line) {
  CLI::App& replay = *line.app().add_subcommand("replay", "Work with recorded matches");
  replay.require_subcommand(1);

  auto verify = addForReplays<VerifyCommand>(line, replay, "verify",
                                             "Run replays again, and name what differs");
  addIgnore(verify.first, verify.second.ignore);
  addForReplays<InfoCommand>(line, replay, "info", "Describe replays");
  addForReplays<UpdateCommand>(line, replay, "update",
                               "Record replays again from their inputs, in place");

  auto shrink = addForReplays<ShrinkCommand>(line, replay, "shrink",
                                             "Cut a failing NAME.twr down, as NAME.min.twr");
  shrink.first.add_flag("--script", shrink.second.script, "Also write the script NAME.min.tws");
  addSeconds(shrink.first, "--seconds", shrink.second.seconds, "How long to try, for each file");
  addHang(shrink.first, shrink.second.hangSeconds);
  shrink.first.add_flag("--force", shrink.second.force, "Overwrite those files if they exist");

  auto [flags, diff] = line.add<DiffCommand>(replay, "diff", "Find where two replays part");
  flags.add_option("first", diff.first, "A .twr file")->type_name("FILE")->required();
  flags.add_option("second", diff.second, "Another")->type_name("FILE")->required();
  addIgnore(flags, diff.ignore);
  addJsonFlag(flags, diff.json);
}

void addGames(CommandLine& line) {
  line.add<GamesCommand>(line.app(), "games", "List the games, with their options and keys");
}

}  // namespace

int runProgram(int argc, const char* const* argv,
               const std::function<std::vector<Game>()>& makeGames) {
  const std::string program = std::filesystem::path{argc > 0 ? argv[0] : "tickwire"}.filename();
  try {
    CommandLine line{program};
    addRun(line);
    addCheck(line);
    addReplay(line);
    addGames(line);
    return static_cast<int>(line.run(argc, argv, makeGames));
  } catch (const std::exception& error) {
    fmt::print(stderr, "{}: {}\n", program, error.what());
    return static_cast<int>(Exit::badInput);
  }
}

}  // namespace tickwire
