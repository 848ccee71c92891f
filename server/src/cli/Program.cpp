#include <tickwire/server/Program.hpp>

#include <fmt/format.h>

#include <tickwire/sim/Script.hpp>

#include "cli/Flags.hpp"
#include "cli/commands/BotCommand.hpp"
#include "cli/commands/CheckCommand.hpp"
#include "cli/commands/GamesCommand.hpp"
#include "cli/commands/RunCommand.hpp"
#include "cli/commands/SiteCommand.hpp"

namespace tickwire {
namespace {

void addRun(CommandLine& line) {
  auto [flags, command] =
      line.add<RunCommand>(line.app(), "run", "Play bots or a script as fast as possible");
  flags.add_option("game", command.game, "One of those that `games` lists")->required();
  addNumber(flags, "--seed", command.seed, "Seeds the game's randomness (default 0)");
  addNumber(flags, "--ticks", command.ticks, "Play exactly so many, not to the first result",
            std::uint64_t{1} << 60);
  addSettings(flags, command.settings);
  flags.add_option("--script", command.script, "Play its inputs and check its expectations")
      ->type_name("FILE");
  CLI::Option* record =
      flags.add_option("--record", command.record, "Write a replay")->type_name("FILE");
  addDetail(flags, command.detail, "What the replay keeps (default full, up to 64 KB of state)");
  flags.add_flag("--force", command.force, "Overwrite the replay if it exists")->needs(record);
  addJsonFlag(flags, command.json);
}

void addCheck(CommandLine& line) {
  auto [flags, command] =
      line.add<CheckCommand>(line.app(), "check", "Find a game's bugs by playing it at random");
  flags.add_option("game", command.game, "One of those that `games` lists")->required();
  CLI::Option* seconds = addSeconds(flags, "--seconds", command.seconds, "How long to search");
  addNumber(flags, "--runs", command.runs, "Play exactly so many runs")->excludes(seconds);
  addNumber(flags, "--seed", command.seed, "Of the first run; each has the next (default 0)");
  addNumber(flags, "--ticks", command.ticks,
            fmt::format("Of the longest run (default {})", command.ticks), Script::maxTick.count);
  addSettings(flags, command.settings, "Fix an option of the game; the others vary");
  addHang(flags, command.hangSeconds);
  flags.add_option("--out", command.out, "Where a failure's replay goes (default .)")
      ->type_name("DIR");
  addJsonFlag(flags, command.json);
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
  addNumber(flags, "--count", command.count, "How many bots (default 1)", 100'000);
  addNumber(flags, "--decode", command.decode,
            "How many decode snapshots and play well (default 32)");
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
