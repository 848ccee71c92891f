#include "cli/Flags.hpp"
#include "cli/commands/ReplayCommands.hpp"
#include "cli/commands/ShrinkCommand.hpp"

namespace tickwire {
namespace {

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
  addNumber(flags, "--jobs", jobs, "Files to work on at once (default one for each processor)", 256,
            1);
}

}  // namespace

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

}  // namespace tickwire
