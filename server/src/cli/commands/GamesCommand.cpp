#include "cli/commands/GamesCommand.hpp"

#include <fmt/format.h>

namespace tickwire {
namespace {

std::string playersOf(const Game& game) {
  if (game.mostSeats == 0) return "no players";
  if (game.mostSeats == 1) return "1 player";
  if (game.leastSeats == game.mostSeats) return fmt::format("{} players", game.mostSeats);
  return fmt::format("{} to {} players", game.leastSeats, game.mostSeats);
}

void listControls(const Controls& controls) {
  const auto list = [](const std::string& control, const std::string& action) {
    fmt::print("  {:<38} {}\n", control, action);
  };
  for (const Binding& binding : controls.bindings) {
    std::string keys = fmt::format("key {}", nameOf(binding.key));
    for (const std::optional<Key> other : {binding.alternate, binding.pad}) {
      if (other) keys += fmt::format(" or {}", nameOf(*other));
    }
    list(keys, binding.action);
  }
  if (controls.reads(PadStick::left)) list("left stick", controls.sticks.left);
  if (controls.reads(PadStick::right)) list("right stick", controls.sticks.right);
  if (controls.line) {
    list(fmt::format("typed line of up to {} bytes", controls.line->mostBytes),
         controls.line->action);
  }
}

}  // namespace

Exit execute(const GamesCommand& /*command*/, Games games) {
  for (const Game& game : games) {
    fmt::print("{}: {} ({}, rules version {})\n", game.name, game.summary, playersOf(game),
               game.rulesVersion);
    for (const OptionSpec& option : game.options) {
      fmt::print("  {:<38} {} (default {})\n",
                 fmt::format("--set {}={}", option.name, option.range()), option.help,
                 option.format(option.standard));
    }
    listControls(game.controls);
  }
  return Exit::fine;
}

}  // namespace tickwire
