#include <algorithm>
#include <set>

#include <fmt/format.h>

#include <tickwire/protocol/Printable.hpp>

#include "cli/ConfigFile.hpp"
#include "cli/Flags.hpp"
#include "cli/commands/ServeCommand.hpp"

namespace tickwire {
namespace {

void addCapacity(CLI::App& flags, ServeCommand& command) {
  const auto addCount = [&](const std::string& name, auto& count, std::string_view help,
                            std::uint64_t most) {
    addNumber(flags, name, count, fmt::format("{} (default {})", help, count), most, 1);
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
  addNumber(flags, "--http-port", command.httpPort,
            "Serve /metrics, /healthz and /rooms (0 for any free port)", 65'535);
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

}  // namespace

void addServe(CommandLine& line, web::PageFiles page) {
  auto [flags, command] = line.add<ServeCommand>(line.app(), "serve", "Host a game");
  command.page = page;
  addConfig(flags);
  flags.add_option("game", command.game, "One of those that `games` lists");
  flags.add_option("--bind", command.bind, "Where to listen (default 127.0.0.1; 0.0.0.0 for all)")
      ->type_name("ADDR");
  addNumber(flags, "--port", command.port, "For UDP and TCP (default 7777; 0 for any free one)",
            65'535);
  flags.add_option("--public-address", command.publicAddress, "The host in the line to join")
      ->type_name("HOST[:PORT]");
  flags.add_option("--key", command.key, "The server's key (default in the state folder)")
      ->type_name("FILE");
  addPassword(flags, command.password, "Viewers must give it");
  addNumber(flags, "--seed", command.seed, "Of the first room (default random)");
  addSettings(flags, command.settings);
  addNumber(flags, "--bots", command.bots, "Bots in each room; people displace them", maxSeats);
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

}  // namespace tickwire
