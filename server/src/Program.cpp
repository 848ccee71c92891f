#include <tickwire/server/Program.hpp>

#include <filesystem>
#include <memory>

#include <fmt/core.h>
#include <CLI/CLI.hpp>

#include "commands/GamesCommand.hpp"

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

void addGames(CommandLine& line) {
  line.add<GamesCommand>(line.app(), "games", "List the games, with their options and keys");
}

}  // namespace

int runProgram(int argc, const char* const* argv,
               const std::function<std::vector<Game>()>& makeGames) {
  const std::string program = std::filesystem::path{argc > 0 ? argv[0] : "tickwire"}.filename();
  try {
    CommandLine line{program};
    addGames(line);
    return static_cast<int>(line.run(argc, argv, makeGames));
  } catch (const std::exception& error) {
    fmt::print(stderr, "{}: {}\n", program, error.what());
    return static_cast<int>(Exit::badInput);
  }
}

}  // namespace tickwire
