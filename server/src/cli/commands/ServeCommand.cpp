#include "cli/commands/ServeCommand.hpp"

#include <csignal>
#include <cstdlib>

#include <fmt/format.h>

#include "cli/commands/ServerPorts.hpp"
#include "host/StderrLog.hpp"
#include "host/Vitals.hpp"
#include "host/agones/Agones.hpp"
#include "host/journal/DiskThread.hpp"
#include "host/journal/RealDisk.hpp"
#include "os/Interruption.hpp"
#include "os/KeyFile.hpp"
#include "os/UserFolders.hpp"

namespace tickwire {
namespace {

namespace fs = std::filesystem;

/// How long a stopping server waits for the disk, each time, and a crashed one.
constexpr Duration patienceForDisk = std::chrono::seconds{15};
constexpr Duration patienceAfterCrash = std::chrono::seconds{2};

struct Recording {
  Recording(const fs::path& path, const Game& game, const Log& log)
      : disk(path), folder(disk, game, log) {}

  RealDisk disk;
  RecordFolder folder;
  DiskThread thread{folder};
};

/// It makes no new key while open rooms need an old one.
ServerKey keyFor(const ServeCommand& command, std::optional<Recording>& recording) {
  const std::optional<fs::path> state = stateFolder();
  if (!command.key && !state) throw Error("HOME is not set: name the server's key file with --key");
  const fs::path file = command.key ? *command.key : *state / "server.key";
  if (std::error_code unknown; recording && !fs::exists(file, unknown) && !unknown)
    recording->folder.requireKey({});
  ServerKey key = loadOrCreateKey(file, systemEntropy());
  if (recording) recording->folder.requireKey(key.fingerprint());
  return key;
}

Match recordedMatch(const ServeCommand& command, Games games) {
  ReplayReader replay{*command.from};
  const Game& game = findGame(games, command.game.value_or(replay.header().game));
  if (game.name != replay.header().game) {
    throw Error(fmt::format("{} is a match of {:?}, not of {}", command.from->string(),
                            replay.header().game, game.name));
  }
  return replay.matchAt(game, command.at ? Tick{*command.at} : replay.lastTick());
}

std::function<Match(Seed)> matchMaker(const ServeCommand& command, Games games) {
  if (command.from) return [match = recordedMatch(command, games)](Seed) { return match; };
  if (!command.game) throw Error("name a game to serve, or a replay with --from; see `games`");
  return [&game = findGame(games, *command.game), &command](Seed seed) {
    return Match{game, seed, command.settings};
  };
}

ServerOptions optionsFor(const ServeCommand& command, std::function<Match(Seed)> makeMatch,
                         const Log& log) {
  ServerOptions options{.makeMatch = std::move(makeMatch),
                        .bots = command.bots,
                        .password = command.password.read(),
                        .log = log,
                        .limits = command.limits};
  if (command.seed) options.seed = Seed{*command.seed};
  return options;
}

std::optional<Agones::Setup> agonesSetup(const ServeCommand& command, const ServerKey& key) {
  if (!command.agones) return {};
  return Agones::Setup{.port = Sidecar::port(),
                       .fingerprint = toString(key.fingerprint()),
                       .patience = fromSeconds(command.agonesPatienceSeconds)};
}

/// Returns when it is time to stop. False if that is because a room hangs.
bool supervise(RoomThreads& threads, std::optional<Agones>& agones) {
  while (true) {
    const std::optional<int> signal = interruption(Watchdog::interval);
    // A pod's successor has another address, so its matches cannot resume and must play out.
    const bool drains = agones && signal == SIGTERM;
    if (drains) agones->drain();
    if (drains ? agones->isDrained() : signal.has_value()) return true;
    if (!threads.watch()) return false;
  }
}

std::string totalsOf(const ServerStats& stats, const UdpSocket& socket) {
  return fmt::format(
      "stopped after {} ticks, {} of them late, and {} overruns; inputs: {} on time, {} late, {} "
      "dropped; {} refusals; datagrams: {} garbage, {} dropped by the kernel",
      stats.ticks(), stats.ticksLate(), stats.overruns(), stats.inputsOnTime(), stats.inputsLate(),
      stats.inputsDropped(), stats.refusals(), stats.garbage(), socket.drops());
}

}  // namespace

Exit execute(const ServeCommand& command, Games games) {
  // A log that nobody reads any more, or a limit on file size, must not end the matches.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  catchInterruptions(OnRepeat::carryOn);
  StderrLog stderrLog;
  const Log log = stderrLog.writer();

  ServerOptions options = optionsFor(command, matchMaker(command, games), log);
  const bool hasPassword = !options.password.empty();
  std::optional<Recording> recording;
  if (command.record) {
    recording.emplace(*command.record, options.makeMatch(options.seed.value_or(Seed{})).game(),
                      log);
    options.record = [&](const std::string& room) { return recording->folder.journalFor(room); };
    options.flush = [&] { recording->thread.flush(patienceForDisk); };
  }
  const ServerKey key = keyFor(command, recording);
  // First, so that a port that both are given stays the monitor's.
  std::unique_ptr<HttpMonitor> http = listenForMonitor(command);
  ServerPorts ports{command, key.fingerprint()};
  UdpSocket& socket = ports.udp();
  const std::optional<Agones::Setup> sidecar = agonesSetup(command, key);
  options.link = toString(ports.link());
  options.isLinkPublic = command.publicAddress || command.publicUrl;
  Server server{std::move(options), key, ports, systemEntropy()};
  const Address& address = ports.address();

  ports.advise(log);
  if (http) log(Severity::info, "listening for HTTP on " + toString(http->local()));
  log(Severity::info, hasPassword ? "viewers need the password" : "no password is set");
  if (recording) recording->folder.resumeRooms(server);

  RoomThreads threads{server, socket, command.threads, fromSeconds(command.watchdogSeconds), log};
  if (recording) threads.beforeDying = [&] { recording->thread.flush(patienceAfterCrash); };
  ServerPorts::Serving browsers = ports.serveBrowsers(threads, server.gameName(), hasPassword);
  // Moved, so that it ends before the threads that it reads.
  const std::unique_ptr<HttpMonitor> monitor = std::move(http);
  if (monitor) {
    monitor->start({.metrics =
                        [&] {
                          return metricsOf({server, threads, socket,
                                            recording ? recording->folder.backlog() : 0,
                                            ports.browserConnections()});
                        },
                    .isHealthy = [&] { return threads.isHealthy(); },
                    .rooms = [&] { return server.publicRooms(); },
                    .game = server.gameName(),
                    .capacity = server.capacity()});
  }
  std::optional<Agones> agones;
  if (sidecar) agones.emplace(*sidecar, server, threads, log);

  stderrLog.flush();
  fmt::print("{}\n", toString(address));
  if (std::fflush(stdout) != 0) log(Severity::warning, "stdout fails; join " + toString(address));
  const bool wasAsked = supervise(threads, agones);
  const bool hasStopped = threads.stop();

  const Instant now = Instant::clock::now();
  bool areRoomsSaved = true;
  if (interruption() == SIGINT) {
    server.shutDown(now);
  } else {
    areRoomsSaved = server.suspend(now);
  }
  socket.flush();
  browsers.reset();
  const bool isWritten = !recording || recording->thread.flush(patienceForDisk);
  if (!isWritten)
    log(Severity::warning,
        fmt::format("the disk has not taken {} bytes of recordings", recording->folder.backlog()));
  log(Severity::info, totalsOf(server.stats(), socket));
  const Exit exit =
      wasAsked && hasStopped && areRoomsSaved && isWritten ? Exit::fine : Exit::failed;
  if (stderrLog.flush() && hasStopped && isWritten) return exit;
  // A thread that is stuck, in a room, on the disk or on stderr, cannot be joined.
  std::_Exit(static_cast<int>(exit));
}

}  // namespace tickwire
