#include <random>

#include <fmt/core.h>

#include "commands/Commands.hpp"
#include "screens/LocalScreen.hpp"

namespace tickwire::viewer {

void execute(const PlayLocally& command, Shell& shell, std::span<const Game> games) {
  if (games.empty()) throw Error("this viewer has no games: join a server or open a replay");
  const Game& game = findGame(games, command.game);
  const std::uint32_t people = command.people.value_or(std::min(game.mostSeats, 1U));
  if (people > game.mostSeats) {
    throw Error(fmt::format("{} has too few seats: use --players {}", game.name, game.mostSeats));
  }
  Match match{game, Seed{command.seed.value_or(std::random_device{}())}, command.settings};

  LocalScreen screen{shell.window(), std::move(match), people};
  // Last, so that a failure above leaves no empty file.
  if (command.record) {
    screen.recordTo(replayFile(*command.record, permitWriting(*command.record, command.force)));
  }
  shell.run(screen);
}

}  // namespace tickwire::viewer
