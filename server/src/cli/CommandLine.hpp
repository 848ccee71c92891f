#pragma once

#include <functional>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include <CLI/CLI.hpp>

#include "cli/commands/Command.hpp"

namespace tickwire {

/// The command line, and the command that it chose.
class CommandLine {
 public:
  explicit CommandLine(const std::string& program);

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

  Exit run(int argc, const char* const* argv, const std::function<std::vector<Game>()>& makeGames);

 private:
  void addExamples(CLI::App& command, const std::function<std::vector<Game>()>& makeGames);

  CLI::App app_;
  std::function<Exit(Games)> chosen_;
};

}  // namespace tickwire
