#include "cli/CommandLine.hpp"

#include <sstream>

#include <fmt/format.h>

#include <tickwire/protocol/Versions.hpp>

#include "cli/Examples.hpp"

namespace tickwire {

CommandLine::CommandLine(const std::string& program)
    : app_("A deterministic 2D simulation server", program) {
  app_.set_version_flag("--version", versionLine(TICKWIRE_VERSION));
  app_.require_subcommand(0, 1);
}

Exit CommandLine::run(int argc, const char* const* argv,
                      const std::function<std::vector<Game>()>& makeGames) {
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

void CommandLine::addExamples(CLI::App& command,
                              const std::function<std::vector<Game>()>& makeGames) {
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

}  // namespace tickwire
