#include <algorithm>
#include <cctype>

#include <fmt/format.h>

#include "Text.hpp"
#include "commands/Commands.hpp"
#include "screens/ReplayScreen.hpp"

namespace tickwire::viewer {
namespace {

ReplayReader openReplay(const std::filesystem::path& file, std::span<const Game> games) {
  ReplayReader replay{file};
  if (replay.needsGame()) {
    const auto game = std::ranges::find(games, replay.header().game, &Game::name);
    if (game == games.end()) {
      throw Error(
          fmt::format("{:?} holds only inputs, and this viewer lacks the game {:?}: open it in "
                      "that game's viewer, or record with --detail full",
                      file.string(), replay.header().game));
    }
    replay.useGame(*game);
  }
  if (replay.damage()) fmt::print(stderr, "{}: {}\n", file.string(), replay.damage()->text());
  return replay;
}

TickRange chosenTicks(const WatchReplay& command, const ReplayReader& replay) {
  const TickRange all{replay.firstTick(), replay.lastTick()};
  const Tick first{command.at.value_or(all.first.count)};
  const Tick last{command.to.value_or(first.count)};
  for (const Tick tick : {first, last}) {
    if (all.contains(tick)) continue;
    throw Error(fmt::format("tick {} is not in the replay: choose from {} to {}", tick.count,
                            all.first.count, all.last.count));
  }
  if (last < first) throw Error("--to is before --at: swap them");
  return {first, last};
}

}  // namespace

bool isReplayName(const std::filesystem::path& file) {
  return std::ranges::equal(file.extension().string(), std::string_view{".twr"}, {},
                            [](unsigned char letter) { return std::tolower(letter); });
}

void execute(const WatchReplay& command, Shell& shell, std::span<const Game> games) {
  ReplayReader replay = openReplay(command.file, games);
  const TickRange ticks = chosenTicks(command, replay);
  const std::string stem = command.file.stem();
  const ExportTarget target{command.exportFolder.value_or(stem + "-pictures"), stem,
                            command.force ? IfExists::overwrite : IfExists::refuse};
  if (command.exportFolder) {
    const Display display;
    const sf::Vector2i size =
        shell.options().size.value_or(sf::Vector2i{Window::sceneWidth, Window::sceneHeight});
    for (Export job{replay, ticks, target, size}; !job.isDone();) {
      printLine(job.writeNext().string());
    }
    return;
  }
  ReplayScreen screen{shell.window(ReplayScreen::bars), replay, target};
  if (command.at) screen.pauseAt(ticks.first);
  shell.run(screen);
}

}  // namespace tickwire::viewer
