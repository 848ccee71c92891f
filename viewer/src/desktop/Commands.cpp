#include "desktop/Commands.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "app/screens/LocalScreen.hpp"
#include "app/screens/ReplayScreen.hpp"
#include "desktop/DesktopHost.hpp"
#include "desktop/LastVisit.hpp"
#include "desktop/ReplayFiles.hpp"
#include "desktop/Session.hpp"
#include "sfml/Display.hpp"

namespace tickwire::viewer {
namespace {

TickRange chosenTicks(const WatchReplay& command, const ReplayReader& replay) {
  const TickRange all{replay.firstTick(), replay.lastTick()};
  const Tick first{command.at.value_or(all.first.count)};
  const Tick last{command.to.value_or(first.count)};
  all.require(first);
  all.require(last);
  if (last < first) throw Error("--to is before --at: swap them");
  return {first, last};
}

/// Throws if the address is malformed.
ServerChoice withLastVisit(ServerChoice server) {
  Invitation given = server.address.empty() ? Invitation{} : Invitation::parse(server.address);
  if (std::optional<Invitation> last = lastVisit()) {
    const std::string name = std::exchange(last->name, {});
    if (server.client.name.empty() && given.name.empty()) server.client.name = name;
    server.lastAddress = toString(*last);
    // The same address with no fingerprint must be the same server.
    if (given.address == Address{last->address.host, last->address.port}) {
      given.address = last->address;
      server.address = toString(given);
    }
  }
  return server;
}

}  // namespace

void execute(const JoinServer& command, const WindowOptions& window, std::span<const Game> games) {
  const ServerChoice server = withLastVisit(command.server);
  DesktopHost host{games, command.badLink};
  Session session{window, host};
  session.run(server.address.empty() ? mainMenu(session.shell(), games, server)
                                     : matchOn(session.shell(), server, command.invites));
}

void execute(const PlayLocally& command, const WindowOptions& window, std::span<const Game> games) {
  if (games.empty()) throw Error("this viewer has no games: join a server or open a replay");
  const Game& game = findGame(games, command.game);
  const std::uint32_t people = command.people.value_or(std::min(game.mostSeats, 1U));
  if (people > game.mostSeats) {
    throw Error(fmt::format("{} has too few seats: use --players {}", game.name, game.mostSeats));
  }
  DesktopHost host{games};
  Match match{game, command.seed ? Seed{*command.seed} : host.randomSeed(), command.settings};

  Session session{window, host};
  auto screen = std::make_unique<LocalScreen>(session.shell(), std::move(match), people);
  // Last, so that a failure above leaves no empty file.
  if (command.record) {
    screen->recordTo(replayFile(*command.record, permitWriting(*command.record, command.force)));
  }
  session.run(std::move(screen));
}

void execute(const WatchReplay& command, const WindowOptions& window, std::span<const Game> games) {
  OpenReplay replay = openReplayFile(command.file, games, command.exportFolder,
                                     command.force ? IfExists::overwrite : IfExists::refuse);
  const TickRange ticks = chosenTicks(command, replay.reader);
  const Vantage vantage =
      command.seat ? Vantage{replay.reader.header().stage, Seat{*command.seat}} : Vantage{};
  DesktopHost host{games};
  if (command.exportFolder) {
    const Display display;
    const Vec2i size = window.size.value_or(Window::usualSize(0));
    for (Export job{replay.reader, ticks, replay.makeAlbum, size, vantage}; !job.isDone();) {
      host.print(job.writeNext());
    }
    return;
  }
  Session session{window, host, ReplayScreen::bars};
  auto screen = std::make_unique<ReplayScreen>(session.shell(), std::move(replay));
  screen->watchFrom(vantage);
  if (command.at) screen->pauseAt(ticks.first);
  session.run(std::move(screen));
}

}  // namespace tickwire::viewer
