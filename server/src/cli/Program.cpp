#include <tickwire/server/Program.hpp>

#include <algorithm>
#include <charconv>
#include <limits>
#include <memory>
#include <set>
#include <sstream>

#include <fmt/format.h>
#include <CLI/CLI.hpp>

#include <tickwire/protocol/Printable.hpp>
#include <tickwire/protocol/Versions.hpp>
#include <tickwire/sim/Script.hpp>

#include "cli/ConfigFile.hpp"
#include "cli/Examples.hpp"
#include "cli/commands/BotCommand.hpp"
#include "cli/commands/CheckCommand.hpp"
#include "cli/commands/GamesCommand.hpp"
#include "cli/commands/ReplayCommands.hpp"
#include "cli/commands/RunCommand.hpp"
#include "cli/commands/ServeCommand.hpp"
#include "cli/commands/ShrinkCommand.hpp"
#include "cli/commands/SiteCommand.hpp"

namespace tickwire {
namespace {

/// The command line, and the command that it chose.
class CommandLine {
 public:
  explicit CommandLine(const std::string& program)
      : app_("A deterministic 2D simulation server", program) {
    app_.set_version_flag("--version", versionLine(TICKWIRE_VERSION));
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
    addExamples(app_, makeGames);
    expandHomeInFlags(app_);
    try {
      app_.parse(argc, argv);
    } catch (const CLI::Success& request) {
      // Through std::cout it would be flushed at once, and the cause of a failure lost.
      std::ostringstream text;
      app_.exit(request, text);
      fmt::print("{}", text.str());
      return Exit::fine;
    } catch (const CLI::ParseError& error) {
      throw Error(fmt::format("{}; see --help", error.what()));
    }
    if (chosen_) return chosen_(makeGames());
    fmt::print(stderr, "{}", app_.help());
    return Exit::badInput;
  }

 private:
  void addExamples(CLI::App& command, const std::function<std::vector<Game>()>& makeGames) {
    // Not a footer, which newer versions of CLI11 flow into a paragraph.
    command.formatter_fn(
        [this, &makeGames](const CLI::App* app, const std::string& name, CLI::AppFormatMode mode) {
          const std::vector<Game> games = makeGames();
          return fmt::format(
              "{}\n{}\n", CLI::Formatter{}.make_help(app, name, mode),
              examplesOf(app->get_name(), app_.get_name(), games.empty() ? "GAME" : games[0].name));
        });
    for (CLI::App* below : command.get_subcommands({})) addExamples(*below, makeGames);
  }

  CLI::App app_;
  std::function<Exit(Games)> chosen_;
};

/// For `transform`. By itself CLI11 reads 010 as eight, and -1 as the largest unsigned number.
CLI::Validator wholeNumber(std::uint64_t most = std::numeric_limits<std::uint64_t>::max(),
                           std::uint64_t least = 0) {
  const auto normalise = [=](std::string& text) -> std::string {
    std::uint64_t number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc{} || end != text.data() + text.size() || number < least ||
        number > most) {
      return fmt::format("{:?} is not a whole number from {} to {}", text, least, most);
    }
    text = std::to_string(number);
    return {};
  };
  return {normalise, ""};
}

void addJsonFlag(CLI::App& flags, bool& json) { flags.add_flag("--json", json, "Print JSON"); }

void addDetail(CLI::App& flags, std::optional<Detail>& detail, const std::string& help) {
  const auto set = [&detail](const std::string& name) {
    detail = name == nameOf(Detail::full) ? Detail::full : Detail::inputs;
  };
  flags.add_option_function<std::string>("--detail", set, help)
      ->transform(CLI::IsMember({"full", "inputs"}, CLI::ignore_case));
}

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
  addDetail(flags, command.detail, "What the replay keeps (default full, up to 64 KB of state)");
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

void addJobs(CLI::App& flags, std::optional<std::size_t>& jobs) {
  flags.add_option("--jobs", jobs, "Files to work on at once (default one for each processor)")
      ->type_name("N")
      ->transform(wholeNumber(256, 1));
}

void addReplay(CommandLine& line) {
  CLI::App& replay = *line.app().add_subcommand("replay", "Work with recorded matches");
  replay.require_subcommand(1);

  auto verify = addForReplays<VerifyCommand>(line, replay, "verify",
                                             "Run replays again, and name what differs");
  addIgnore(verify.first, verify.second.ignore);
  addJobs(verify.first, verify.second.jobs);
  addHang(verify.first, verify.second.hangSeconds);
  addForReplays<InfoCommand>(line, replay, "info", "Describe replays");
  auto update = addForReplays<UpdateCommand>(line, replay, "update",
                                             "Record replays again from their inputs, in place");
  addDetail(update.first, update.second.detail, "Convert replays that verify to this detail");
  addJobs(update.first, update.second.jobs);
  addHang(update.first, update.second.hangSeconds);

  auto shrink = addForReplays<ShrinkCommand>(line, replay, "shrink",
                                             "Cut a failing NAME.twr down, as NAME.min.twr");
  shrink.first.add_flag("--script", shrink.second.script, "Also write the script NAME.min.tws");
  addSeconds(shrink.first, "--seconds", shrink.second.seconds, "How long to try, for each file");
  addJobs(shrink.first, shrink.second.jobs);
  addHang(shrink.first, shrink.second.hangSeconds);
  shrink.first.add_flag("--force", shrink.second.force, "Overwrite those files if they exist");

  auto [flags, diff] = line.add<DiffCommand>(replay, "diff", "Find where two replays part");
  flags.add_option("first", diff.first, "A .twr file")->type_name("FILE")->required();
  flags.add_option("second", diff.second, "Another")->type_name("FILE")->required();
  addIgnore(flags, diff.ignore);
  addHang(flags, diff.hangSeconds);
  addJsonFlag(flags, diff.json);
}

void addPassword(CLI::App& flags, PasswordSource& password, const std::string& help) {
  flags.add_option("--password", password.text, help + " (default $TICKWIRE_PASSWORD)")
      ->type_name("TEXT");
  flags.add_option("--password-file", password.file, "A file whose first line is the password")
      ->type_name("FILE")
      ->excludes("--password");
}

void addCapacity(CLI::App& flags, ServeCommand& command) {
  const auto addCount = [&](const std::string& name, auto& count, std::string_view help,
                            std::uint64_t most) {
    flags.add_option(name, count, fmt::format("{} (default {})", help, count))
        ->type_name("N")
        ->transform(wholeNumber(most, 1));
  };
  constexpr std::uint64_t million = 1'000'000;
  ServerLimits& limits = command.limits;
  addCount("--threads", command.threads, "That run rooms", 256);
  addCount("--max-rooms", limits.rooms, "Open at once", million);
  addCount("--max-viewers", limits.viewers, "In all rooms", million);
  addCount("--max-viewers-per-host", limits.viewersOfOneHost, "From one other machine", million);
  addCount("--max-handshakes", limits.handshakesPerSecond, "A second", million);
  flags
      .add_option("--socket-buffer", command.socketBuffer, "To ask the system for (default 4 MiB)")
      ->type_name("BYTES")
      ->transform(wholeNumber(1 << 30, 1));
  addSeconds(flags, "--watchdog", command.watchdogSeconds, "After which a tick hangs");
}

void addBrowsers(CLI::App& flags, ServeCommand& command) {
  flags.add_flag("--no-browser", command.noBrowser, "Serve no page, and open no TCP port for it");
  flags.add_option("--public-url", command.publicUrl, "Where a proxy shows the page")
      ->type_name("URL");
  flags.add_option("--trust-proxy", command.trustedProxies, "Believe its X-Forwarded-For")
      ->type_name("ADDR[/BITS]")
      ->allow_extra_args(false);
}

void addHosting(CLI::App& flags, ServeCommand& command) {
  flags
      .add_option("--http-port", command.httpPort,
                  "Serve /metrics, /healthz and /rooms (0 for any free port)")
      ->type_name("N")
      ->transform(wholeNumber(65'535));
  flags.add_option("--http-bind", command.httpBind, "Where HTTP listens (default 127.0.0.1)")
      ->type_name("ADDR")
      ->needs("--http-port");
  flags.add_flag("--agones", command.agones, "Report to the Agones sidecar, and drain on SIGTERM");
  addSeconds(flags, "--agones-patience", command.agonesPatienceSeconds,
             "How long an allocation waits for its players")
      ->needs("--agones");
}

/// Gives a flag the values from a file, unless the command line says otherwise.
void configure(CLI::App& flags, const ConfigEntry& entry,
               const std::set<const CLI::Option*>& given) {
  CLI::Option* flag =
      flags.get_option_no_throw(entry.name == "game" ? entry.name : "--" + entry.name);
  if (flag == nullptr || !flag->get_configurable()) {
    throw Error(
        fmt::format("{}: {:?} is no flag of serve; see serve --help", entry.place, entry.name));
  }
  const bool repeats = flag->get_items_expected_max() > 1;
  if (!repeats && entry.values.size() != 1) {
    throw Error(
        fmt::format("{}: {:?} takes one value, and no list or table", entry.place, entry.name));
  }
  // 1.50 would become 1.5, and 0x10 would become 16.
  const std::string type = flag->get_type_name();
  if (entry.isBare &&
      (type.starts_with("TEXT") || type.starts_with("FILE") || type.starts_with("DIR"))) {
    throw Error(
        fmt::format("{}: {:?} takes text; put its value in quotes", entry.place, entry.name));
  }
  const auto isGiven = [&](const CLI::Option* other) { return given.contains(other); };
  if ((isGiven(flag) && !repeats) || std::ranges::any_of(flag->get_excludes(), isGiven) ||
      entry.values.empty())
    return;

  // Of two settings of one option, the later wins.
  std::vector<std::string> values = entry.values;
  std::ranges::copy(flag->results(), std::back_inserter(values));
  flag->clear();
  try {
    flag->add_result(values)->run_callback();
  } catch (const CLI::ParseError& error) {
    throw Error(fmt::format("{}: {}", entry.place, printable(error.what(), 300)));
  }
}

/// Add it first: flags take their values in the order in which they were added.
void addConfig(CLI::App& flags) {
  const auto read = [&flags](const std::string& file) {
    const std::set<const CLI::Option*> given{flags.parse_order().begin(),
                                             flags.parse_order().end()};
    for (const ConfigEntry& entry : readConfig(file)) configure(flags, entry, given);
  };
  CLI::Option* config =
      flags.add_option_function<std::string>("--config", read, "Take flags from a TOML file too");
  config->type_name("FILE")->configurable(false);
#if CLI11_VERSION_MAJOR * 100 + CLI11_VERSION_MINOR >= 206
  // Or it would be read after the check of which flags need or exclude each other.
  config->callback_priority(CLI::CallbackPriority::PreRequirementsCheck);
#endif
}

void addServe(CommandLine& line, web::PageFiles page) {
  auto [flags, command] = line.add<ServeCommand>(line.app(), "serve", "Host a game");
  command.page = page;
  addConfig(flags);
  flags.add_option("game", command.game, "One of those that `games` lists");
  flags.add_option("--bind", command.bind, "Where to listen (default 127.0.0.1; 0.0.0.0 for all)")
      ->type_name("ADDR");
  flags.add_option("--port", command.port, "For UDP and TCP (default 7777; 0 for any free one)")
      ->type_name("N")
      ->transform(wholeNumber(65'535));
  flags.add_option("--public-address", command.publicAddress, "The host in the line to join")
      ->type_name("HOST[:PORT]");
  flags.add_option("--key", command.key, "The server's key (default in the state folder)")
      ->type_name("FILE");
  addPassword(flags, command.password, "Viewers must give it");
  flags.add_option("--seed", command.seed, "Of the first room (default random)")
      ->type_name("N")
      ->transform(wholeNumber());
  flags.add_option("--set", command.settings, "Set an option of the game")
      ->type_name("K=V")
      ->allow_extra_args(false);
  flags.add_option("--bots", command.bots, "Bots in each room; people displace them")
      ->type_name("N")
      ->transform(wholeNumber(maxSeats));
  flags
      .add_option("--record", command.record,
                  "Write each room's replay there, and resume its open rooms")
      ->type_name("DIR");
  flags.add_option("--from", command.from, "Play on from a replay")
      ->type_name("FILE")
      ->excludes("--seed", "--set");
  flags.add_option("--at", command.at, "The replay's tick (default its last)")
      ->type_name("TICK")
      ->transform(wholeNumber(std::uint64_t{1} << 60))
      ->needs("--from");
  addBrowsers(flags, command);
  addCapacity(flags, command);
  addHosting(flags, command);
}

void addBot(CommandLine& line) {
  auto [flags, command] = line.add<BotCommand>(line.app(), "bot", "Play or watch on a server");
  flags
      .add_option("address", command.address,
                  "host, host:port, the line that serve prints, or a link")
      ->required();
  flags.add_option("--room", command.client.room, "The room to join (default any)")
      ->type_name("NAME");
  flags.add_option("--name", command.client.name, "What others see")->type_name("NAME");
  addPassword(flags, command.password, "The server's");
  flags.add_option("--count", command.count, "How many bots (default 1)")
      ->type_name("N")
      ->transform(wholeNumber(100'000));
  flags
      .add_option("--decode", command.decode,
                  "How many decode snapshots and play well (default 32)")
      ->type_name("N")
      ->transform(wholeNumber());
  flags.add_flag("--idle", command.idle, "Take a seat, and touch nothing");
  flags.add_flag("--spectate", command.client.spectate, "Watch, and take no seat");
  flags.add_flag_callback(
      "--no-predict", [&client = command.client] { client.predict = false; },
      "Take frames, and press keys at random");
  flags.add_option("--seconds", command.seconds, "Stop after so long")->type_name("S");
  flags.add_flag("--until-result", command.untilResult, "Stop at the first result, and print it");
  flags.add_option("--lag", command.link.lagMilliseconds, "Add to the round trip")->type_name("MS");
  flags.add_option("--jitter", command.link.jitterMilliseconds, "Delay by up to so much, each way")
      ->type_name("MS");
  flags.add_option("--loss", command.link.lossPercent, "Lose datagrams, each way")
      ->type_name("PERCENT");
  flags.add_flag("--dump", command.dump, "Print the first bot's frames as JSON lines");
  addJsonFlag(flags, command.json);
}

void addSite(CommandLine& line, web::PageFiles page) {
  auto [flags, command] = line.add<SiteCommand>(
      line.app(), "site", "Write the page as static files, for local play and replays");
  command.page = page;
  flags.add_option("folder", command.folder, "Its other files are left alone")
      ->type_name("DIR")
      ->required();
}

void addGames(CommandLine& line) {
  line.add<GamesCommand>(line.app(), "games", "List the games, with their options and keys");
}

}  // namespace

int runProgram(int argc, const char* const* argv,
               const std::function<std::vector<Game>()>& makeGames, web::PageFiles page) {
  return runMain(argc, argv, [&](const std::string& program) {
    CommandLine line{program};
    addServe(line, page);
    addBot(line);
    addRun(line);
    addCheck(line);
    addReplay(line);
    addSite(line, page);
    addGames(line);
    return line.run(argc, argv, makeGames);
  });
}

}  // namespace tickwire
