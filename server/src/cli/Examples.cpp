#include "cli/Examples.hpp"

#include <array>

#include <fmt/format.h>

namespace tickwire {
namespace {

struct Example {
  /// Empty for the program itself.
  std::string_view command;
  /// {} is a game's name.
  std::string_view arguments;
  std::string_view purpose;
};

constexpr auto examples = std::to_array<Example>({
    {"", "serve {} --record matches", "Host a game, and record every match"},
    {"", "replay verify matches", "Check that today's rules give the same matches"},
    {"", "check {}", "Look for bugs"},
    {"", "serve --help", "Each command has its own flags and examples"},
    {"serve", "serve {}", "For this machine alone"},
    {"serve", "serve {} --bind 0.0.0.0 --password-file secret", "For friends"},
    {"serve", "serve {} --bots 2 --record matches", "With opponents, and a replay of each room"},
    {"serve", "serve {} --public-url https://example.org/ --trust-proxy 127.0.0.1",
     "Behind a TLS proxy"},
    {"bot", "bot localhost --count 2 --until-result", "Play one match"},
    {"bot", "bot localhost --count 100 --seconds 10 --json", "Load a server"},
    {"bot", "bot localhost --spectate --dump --seconds 1", "Print what a viewer is sent"},
    {"run", "run {} --seed 7 --record match.twr", "Bots play to the first result"},
    {"run", "run {} --ticks 600 --json", "Print the state's hash at tick 600"},
    {"run", "run {} --script test.tws", "Play a script, and check what it expects"},
    {"check", "check {} --seconds 60 --out failures", "Keep a short replay of a failure"},
    {"check", "check {} --runs 20 --seed 1", "The same runs every time, for CI"},
    {"replay", "replay verify matches", "Check every replay in a folder"},
    {"replay", "replay info match.twr", "Who played, for how long, and who won"},
    {"verify", "replay verify matches", "Check every replay in a folder"},
    {"verify", "replay verify match.twr --ignore look", "Allow a change of appearance"},
    {"info", "replay info match.twr", "Who played, for how long, and who won"},
    {"update", "replay update matches", "Accept a deliberate change of the rules"},
    {"shrink", "replay shrink failure.twr --script", "Write failure.min.twr and failure.min.tws"},
    {"diff", "replay diff before.twr after.twr", "Name the first tick and field that differ"},
    {"site", "site public", "Then ?replay=match.twr&at=600 shows a replay from that folder"},
    {"games", "games", "What there is to play, and what --set takes"},
});

}  // namespace

std::string examplesOf(std::string_view command, std::string_view program, std::string_view game) {
  std::string text;
  for (const Example& example : examples) {
    if (example.command != (command == program ? "" : command)) continue;
    text += fmt::format("\n  {} {}\n      {}", program,
                        fmt::format(fmt::runtime(example.arguments), game), example.purpose);
  }
  return text.empty() ? text : "Examples:" + text;
}

}  // namespace tickwire
