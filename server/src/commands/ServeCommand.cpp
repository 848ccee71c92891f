#include "commands/ServeCommand.hpp"

#include <csignal>
#include <cstdlib>

#include <fmt/core.h>
#include <spdlog/sinks/stdout_sinks.h>
#include <spdlog/spdlog.h>
#include <unistd.h>

#include "rooms/Server.hpp"
#include "udp/UdpSocket.hpp"

namespace tickwire {
namespace {

namespace fs = std::filesystem;

fs::path defaultKeyFile() {
  const auto folder = [](const char* name) {
    const char* value = std::getenv(name);
    return fs::path{value != nullptr ? value : ""};
  };
  fs::path state = folder("XDG_STATE_HOME");
  if (!state.is_absolute()) state = folder("HOME") / ".local/state";
  if (!state.is_absolute()) throw Error("HOME is not set: name the server's key file with --key");
  return state / "tickwire/server.key";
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

/// Better to fail now than to lose the first match.
void requireWritable(const fs::path& folder) {
  std::error_code error;
  fs::create_directories(folder, error);
  if (!error && access(folder.c_str(), W_OK | X_OK) != 0) error = {errno, std::generic_category()};
  if (!error) return;
  throw Error(fmt::format("cannot record into {:?}: {}; give --record a folder that can be written",
                          folder.string(), error.message()));
}

ServerOptions optionsFor(const ServeCommand& command, Games games, spdlog::logger& log) {
  ServerOptions options{.makeMatch = matchMaker(command, games),
                        .bots = command.bots,
                        .password = command.password.read()};
  if (command.seed) options.seed = Seed{*command.seed};
  options.log = [&log](Severity severity, const std::string& text) {
    log.log(severity == Severity::warning ? spdlog::level::warn : spdlog::level::info, text);
  };
  if (command.record) {
    requireWritable(*command.record);
    options.record = [&log, &folder = *command.record](const std::string& room) {
      FreshReplayFile file = freshReplayFile(folder, room);
      log.info("room {:?}: recording to {}", room, file.path.string());
      return std::move(file.sink);
    };
  }
  return options;
}

UdpSocket listen(const ServeCommand& command) {
  const Address address = Address::parse(command.bind, command.port);
  const Endpoint local = resolve(address.host, address.port).front();
  try {
    return UdpSocket{local};
  } catch (const std::system_error& error) {
    const int cause = error.code().value();
    throw Error(fmt::format("cannot listen on UDP {}: {}; {}", toString(local),
                            error.code().message(),
                            cause == EADDRINUSE || cause == EACCES
                                ? "choose another port with --port, or --port 0 for any free one"
                                : "give --bind an address of this machine"));
  }
}

Address addressToJoin(const ServeCommand& command, const Endpoint& local) {
  if (command.publicAddress) return Address::parse(*command.publicAddress, local.port);
  const bool isEverywhere = local.ip == Endpoint{}.ip || local.ip == Endpoint::v4({}, 0).ip;
  return {isEverywhere ? localNetworkAddress() : local.ipText(), local.port};
}

void advise(spdlog::logger& log, const ServeCommand& command, const Endpoint& local) {
  log.info("listening on UDP {}", toString(local));
  if (local.isLoopback()) {
    log.info("only this machine can join; add --bind 0.0.0.0 to let others in");
  } else if (!command.publicAddress) {
    log.info("behind a router, forward UDP port {} and give its address with --public-address",
             local.port);
  }
}

}  // namespace

Exit execute(const ServeCommand& command, Games games) {
  // A log that nobody reads any more, or a limit on file size, must not end the matches.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  spdlog::logger log{"serve", std::make_shared<spdlog::sinks::stderr_sink_st>()};
  log.set_pattern("%Y-%m-%d %T %l: %v");

  ServerOptions options = optionsFor(command, games, log);
  const ServerKey key =
      ServerKey::loadOrCreate(command.key ? *command.key : defaultKeyFile(), systemEntropy());
  UdpSocket socket = listen(command);
  Server server{std::move(options), key, socket, systemEntropy()};
  Address address = addressToJoin(command, socket.local());
  address.fingerprint = key.fingerprint();

  const StopSignals stop;
  advise(log, command, socket.local());
  fmt::print("{}\n", toString(address));
  std::fflush(stdout);

  const auto now = Instant::clock::now;
  while (!stop.received()) {
    socket.drain([&](const Endpoint& from, ByteSpan bytes) { server.receive(from, bytes, now()); });
    server.advance(now());
    socket.flush();
    socket.wait(server.nextDeadline());
  }
  server.shutDown(now());
  socket.flush();

  const ServerStats& stats = server.stats();
  log.info(
      "stopped after {} ticks and {} overruns; inputs: {} on time, {} late, {} dropped; "
      "{} refusals; {} garbage datagrams",
      stats.ticks, stats.overruns, stats.inputsOnTime, stats.inputsLate, stats.inputsDropped,
      stats.refusals, stats.garbage);
  return Exit::fine;
}

}  // namespace tickwire
