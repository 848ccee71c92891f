#include "commands/BotCommand.hpp"

#include <algorithm>
#include <thread>
#include <utility>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "channel/Buffers.hpp"
#include "udp/UdpSocket.hpp"

namespace tickwire {
namespace {

using Json = nlohmann::ordered_json;
using Phase = Client::Phase;

constexpr Duration pollInterval = fromSeconds(1.0 / 60);

/// Plays the game's bot where it has the state, and otherwise at random.
class NetworkBot : AbstractInputWrapper {
 public:
  NetworkBot(UdpClient client, Games games)
      : client_(std::move(client)), games_(games), random_(draw<Seed>(systemEntropy())) {}

  Client& client() const { return *client_; }
  void poll() { client_.poll(*this); }

 private:
  Input take() override {
    const World* world = client_->world();
    if (world == nullptr) return atRandom();
    const Game& game = findGame(games_, client_->gameName());
    if (!game.bot) return atRandom();
    // Asked twice about one tick, it would click twice.
    if (std::exchange(lastAsked_, world->tick()) == world->tick()) return last_.continued();
    return last_ = game.bot(*world, *client_->seat());
  }

  Input atRandom() {
    constexpr int pollsBetweenChanges = 12;
    const auto stage = client_->stage();
    if (!stage || !client_->seat()) return {};
    const Controls& controls = stage->controls;
    if (!controls.bindings.empty() && random_.oneIn(pollsBetweenChanges)) {
      keys_.releaseAll();
      keys_.press(controls.bindings[random_.below(controls.bindings.size())].key);
    }
    if (random_.oneIn(pollsBetweenChanges)) {
      keys_.click(controls.units.toGrid(random_.within({{}, stage->size})));
    }
    return keys_.take();
  }

  UdpClient client_;
  Games games_;
  Random random_;
  InputQueue keys_;
  Tick lastAsked_;
  Input last_;
};

void print(const Json& json) {
  fmt::print("{}\n", json.dump(-1, ' ', true, Json::error_handler_t::replace));
}

double toNumber(Fixed value) { return static_cast<double>(value.raw()) / Fixed{1}.raw(); }

Json toJson(const Frame& frame) {
  constexpr std::array shapes{"box", "ellipse", "ring", "text", "tiles"};
  Json items = Json::array();
  for (const DrawItem& item : frame.items()) {
    const auto shape = static_cast<std::size_t>(item.look.shape);
    items.push_back({{"index", item.id.index},
                     {"generation", item.id.generation},
                     {"x", toNumber(item.position.x)},
                     {"y", toNumber(item.position.y)},
                     {"width", toNumber(item.size.x)},
                     {"height", toNumber(item.size.y)},
                     {"angle", toNumber(item.angle)},
                     {"shape", shape < shapes.size() ? shapes[shape] : "unknown"},
                     {"color", fmt::format("#{:08x}", static_cast<std::uint32_t>(item.look.color))},
                     {"texture", item.look.texture},
                     {"text", frame.text(item.look.text)},
                     {"frame", item.look.frame},
                     {"screen", item.look.space == Space::screen},
                     {"layer", item.layer}});
  }
  Json json{{"tick", frame.table.tick.count}, {"sprites", std::move(items)}};
  if (const auto camera = frame.camera()) {
    json["camera"] = {toNumber(camera->min.x), toNumber(camera->min.y), toNumber(camera->max.x),
                      toNumber(camera->max.y)};
  }
  return json;
}

/// Bots that are polled together. The first one speaks for them in dumps.
class Troop {
 public:
  Troop(const BotCommand& command, Games games) : command_(command) {
    const Address address = Address::parse(command.address);
    ClientOptions options = command.client;
    options.password = command.password.read();
    try {
      while (bots_.size() < command.count) {
        bots_.emplace_back(UdpClient{address, options, games, command.link}, games);
      }
    } catch (const std::system_error& error) {
      throw Error(fmt::format("cannot open a socket for bot {}: {}; see ulimit -n",
                              bots_.size() + 1, error.code().message()));
    }
  }

  void poll() {
    for (NetworkBot& bot : bots_) {
      bot.poll();
      for (Result& result : bot.client().takeResults()) {
        if (!firstResult_) firstResult_ = std::move(result);
      }
    }
    const Frame* frame = command_.dump ? bots_.front().client().frame() : nullptr;
    if (frame != nullptr && std::exchange(lastDumped_, frame->table.tick) != frame->table.tick) {
      print(toJson(*frame));
      std::fflush(stdout);
    }
  }

  bool isDone() const {
    return (command_.untilResult && firstResult_) ||
           std::ranges::all_of(bots_,
                               [](const NetworkBot& bot) { return phaseOf(bot) == Phase::closed; });
  }

  Exit report() const {
    const auto connected = std::ranges::count(bots_, Phase::joined, phaseOf);
    std::uint64_t snapshots = 0;
    Tick lastTick;
    for (const NetworkBot& bot : bots_) {
      snapshots += bot.client().stats().snapshots;
      lastTick = std::max(lastTick, bot.client().stats().lastTick);
    }
    if (command_.json) {
      print({{"connected", connected},
             {"snapshots", snapshots},
             {"last_tick", lastTick.count},
             {"result", firstResult_ ? Json(firstResult_->summary) : Json()}});
    } else if (command_.untilResult && firstResult_) {
      fmt::print("{}\n", firstResult_->summary);
    } else if (!command_.dump && snapshots > 0) {
      fmt::print("{} of {} connected, {} snapshots, last tick {}\n", connected, bots_.size(),
                 snapshots, lastTick.count);
    }
    return reportTrouble();
  }

 private:
  static Phase phaseOf(const NetworkBot& bot) { return bot.client().phase(); }

  Exit reportTrouble() const {
    for (const Phase phase : {Phase::closed, Phase::reconnecting, Phase::connecting}) {
      const auto bot = std::ranges::find(bots_, phase, phaseOf);
      if (bot == bots_.end()) continue;
      fmt::print(stderr,
                 fmt::runtime(phase == Phase::closed
                                  ? "bot: {}\n"
                                  : "bot: still {} at the end: check that the server is running, "
                                    "UDP forwarding and firewalls\n"),
                 bot->client().status());
      return Exit::failed;
    }
    if (!command_.untilResult || firstResult_) return Exit::fine;
    fmt::print(stderr, "bot: no result came in time; allow more --seconds\n");
    return Exit::failed;
  }

  const BotCommand& command_;
  std::vector<NetworkBot> bots_;
  std::optional<Result> firstResult_;
  std::optional<Tick> lastDumped_;
};

}  // namespace

Exit execute(const BotCommand& command, Games games) {
  if (command.count == 0) throw Error("--count is 0: choose 1 or more");
  if (command.seconds && !(*command.seconds > 0)) throw Error("--seconds must be above 0");
  Troop troop{command, games};
  const StopSignals stop;
  const Instant start = Instant::clock::now();
  for (Instant next = start; !stop.received() && !troop.isDone();) {
    if (command.seconds && toSeconds(next - start) > *command.seconds) break;
    std::this_thread::sleep_until(next);
    troop.poll();
    next = std::max(next + pollInterval, Instant::clock::now());
  }
  return troop.report();
}

}  // namespace tickwire
