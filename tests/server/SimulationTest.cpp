// A whole server and its viewers in a storm that one seed decides, and then in the calm after it.

#include <cstdlib>
#include <ranges>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gtest/gtest.h>

#include <tickwire/games/Games.hpp>
#include <tickwire/protocol/Verify.hpp>
#include <tickwire/sim/detail/Owners.hpp>

#include "tests/server/Seeds.hpp"
#include "tests/server/SimulatedNetwork.hpp"

namespace tickwire::test {
namespace {

using Peer = SimulatedNetwork::Peer;

/// How long viewers have to recover.
constexpr Duration healing = 3s;
constexpr Duration watched = 100ms;
/// How far from the server a recovered viewer may be, behind or, if it predicts, ahead.
constexpr Duration mostApart = 600ms;
/// Frames travel rounded to a sixteenth.
constexpr Fixed rounding = 0.07;

bool isBetween(Fixed value, Fixed from, Fixed to) {
  return value >= min(from, to) - rounding && value <= max(from, to) + rounding;
}

bool isBetween(Vec2 value, Vec2 from, Vec2 to) {
  return isBetween(value.x, from.x, to.x) && isBetween(value.y, from.y, to.y);
}

/// What is wrong with `shown` as a picture of some moment from `frame` to `next`. Ids, layers and
/// text handles are not compared: under a camera each viewer gets its own.
std::optional<std::string> faultIn(const Frame& shown, const Frame& frame, const Frame& next) {
  const std::vector<DrawItem> seen = shown.items();
  const std::vector<DrawItem> wanted = frame.items();
  if (seen.size() != wanted.size()) {
    return fmt::format("{} sprites, not {}", seen.size(), wanted.size());
  }
  for (std::size_t i = 0; i < seen.size(); ++i) {
    const DrawItem& from = wanted[i];
    DrawItem to = from.id.index < next.rows() ? next.item(from.id.index) : from;
    if (to.id != from.id || to.jumps != from.jumps) to = from;
    DrawItem item = seen[i];
    const std::string_view text = shown.text(std::exchange(item.look.text, from.look.text));
    const auto fault = [&](std::string_view what) {
      return fmt::format("sprite {} with the wrong {}", from.id.index, what);
    };
    if (text != frame.text(from.look.text)) return fault("text");
    if (item.look != from.look) return fault("look");
    if (!isBetween(item.position, from.position, to.position)) return fault("position");
    if (!isBetween(item.size, from.size, to.size)) return fault("size");
    if (!isBetween(angleBetween(from.angle, item.angle), 0, angleBetween(from.angle, to.angle))) {
      return fault("angle");
    }
  }
  const auto center = [](const Frame& of) { return of.camera().value_or(Box{}).center(); };
  if (!isBetween(center(shown), center(frame), center(next))) return "the wrong camera";
  return {};
}

/// What is wrong with `shown` as a picture of the sprites that `isWanted`. Those may be drawn as in
/// any of `frames`, or between them.
std::optional<std::string> faultAmong(const Frame& shown, std::span<const Frame> frames,
                                      const std::function<bool(SpriteId)>& isWanted) {
  const std::vector<DrawItem> seen = shown.items();
  for (const DrawItem& item : frames.front().items()) {
    Box reach{item.position, item.position};
    const bool lasts = std::ranges::all_of(frames, [&](const Frame& frame) {
      const DrawItem later = item.id.index < frame.rows() ? frame.item(item.id.index) : DrawItem{};
      reach = {{min(reach.min.x, later.position.x), min(reach.min.y, later.position.y)},
               {max(reach.max.x, later.position.x), max(reach.max.y, later.position.y)}};
      return later.id == item.id && later.look == item.look && later.jumps == item.jumps;
    });
    const auto showsIt = [&](DrawItem each) {
      each.look.text = item.look.text;
      return each.look == item.look && isBetween(each.position, reach.min, reach.max);
    };
    if (!lasts || !isWanted(item.id)) continue;
    const auto shownTimes = std::ranges::count_if(seen, showsIt);
    if (shownTimes == 0) return fmt::format("no sprite {}", item.id.index);
    const auto mostTimes = std::ranges::max(frames | std::views::transform([&](const Frame& frame) {
                                              return std::ranges::count_if(frame.items(), showsIt);
                                            }));
    if (reach.min == reach.max && shownTimes > mostTimes)
      return fmt::format("sprite {} twice", item.id.index);
  }
  return {};
}

class Simulation {
 public:
  explicit Simulation(std::uint64_t seed)
      : random_(Seed{seed}),
        game_(shipped()[seed % shipped().size()]),
        settings_(chooseSettings()),
        network_(serverOptions(), Seed{random_.next()}) {}

  /// Throws what went wrong.
  void run() {
    for (int viewers = 1 + random_.below(3); viewers > 0; --viewers) addViewer();
    for (int events = 4 + random_.below(8); events > 0; --events) {
      network_.run(upTo(600ms));
      disturb(*peers_[random_.below(peers_.size())]);
    }
    // One in twenty outlasts a session.
    network_.run(random_.oneIn(20) ? 11s : upTo(1s));
    heal();
    checkPictures();
    checkRecordings();
  }

  std::string describe() const {
    return fmt::format("{} [{}]; the server logged:\n{}", game_.name, fmt::join(settings_, " "),
                       network_.log);
  }

 private:
  static const std::vector<Game>& shipped() {
    static const std::vector<Game> all = games::all();
    return all;
  }

  Duration upTo(std::chrono::milliseconds most) { return 1ms * random_.below(most.count()); }
  /// Half of the time, none.
  double share(int mostPercent) { return random_.oneIn(2) ? 0 : random_.below(mostPercent) / 100.; }

  Settings chooseSettings() {
    Settings settings;
    const auto choose = [&](const OptionSpec& option, Word least, Word most) {
      const Word value = least + random_.below(most - least + 1);
      settings.push_back(fmt::format("{}={}", option.name, option.format(value)));
    };
    for (const OptionSpec& option : game_.options) {
      if (!option.choices.empty()) choose(option, option.least, option.most);
      if (option.name == "points" || option.name == "churn") choose(option, option.least, 2);
      // Now and then, more than one slice.
      if (option.name == "sprites") choose(option, 0, random_.oneIn(5) ? 400 : 40);
    }
    return settings;
  }

  ServerOptions serverOptions() {
    ServerOptions options = serving(game_, settings_);
    options.seed = Seed{random_.next()};
    options.bots = random_.below(game_.leastSeats + 1);
    return options;
  }

  LinkConditions badLink() {
    return {.lag = upTo(150ms),
            .jitter = upTo(60ms),
            .loss = share(40),
            .burstLength = 1. + random_.below(8),
            .duplication = share(30),
            .reordering = share(30),
            .corruption = share(20),
            .bytesPerSecond = random_.oneIn(5) ? 20e3 + random_.below(100'000) : 0,
            .longestQueue = 500ms};
  }

  void addViewer() {
    Peer& peer = network_.addPeer();
    peer.up.setConditions(badLink());
    peer.down.setConditions(badLink());
    peer.clockRate = 1 + (random_.below(101) - 50) * 1e-4;
    peer.frameInterval = fromSeconds(1. / std::array{30, 60, 60, 75}.at(random_.below(4U)));
    peer.beforeFrame = [this, &peer] { attend(peer); };
    peer.afterFrame = [&peer] {
      if (peer.client) peer->frame();
    };
    start(peer);
    peers_.push_back(&peer);
  }

  /// A build of the game that goes its own way once, early in a match.
  Game slipping() const {
    Game game = game_;
    game.step = [step = game_.step](World& world) {
      if (step) step(world);
      if (world.tick() == Tick{20}) world.spawn({});
    };
    return game;
  }

  void start(Peer& peer) {
    const bool slips = slips_[&peer] = game_.predictable && random_.oneIn(3);
    network_.games = {slips ? slipping() : game_};
    predicts_[&peer] = !random_.oneIn(3);
    network_.start(peer, {.room = random_.oneIn(5) ? "named" : "",
                          .name = "Ada",
                          .spectate = random_.oneIn(4),
                          .predict = predicts_[&peer]});
  }

  /// Does what a person would: plays, and tries again if the server never answered, or if their
  /// room closed while they were cut off.
  void attend(Peer& peer) {
    if (!peer.client) return;
    if (peer->phase() == Client::Phase::closed) {
      const bool hasClosed =
          network_.log.find(fmt::format("room {:?}: closes", peer->room())) != std::string::npos;
      const bool isGone = hasClosed && peer->status().find("is gone") != std::string::npos;
      if (!isGone && !peer->status().starts_with("no answer")) throw Broken(peer->status());
      start(peer);
    }
    if (const auto& trouble = peer->predictionTrouble()) {
      if (!slips_[&peer] || peer->stats().repairs != 1) throw Broken(*trouble);
    }
    if (isCalm_ || !random_.oneIn(8)) return;
    const Controls& controls = game_.controls;
    if (!controls.bindings.empty()) {
      const Key key = controls.bindings[random_.below(controls.bindings.size())].key;
      random_.oneIn(2) ? peer.keys.press(key) : peer.keys.release(key);
    }
    const Fixed reach = controls.clicks ? (random_.oneIn(2) ? 3 : 9) : 1500;
    const Vec2 place = random_.within({{}, {reach, reach}});
    peer.keys.point(place);
    if (controls.clicks) peer.keys.click(place);
  }

  void disturb(Peer& peer) {
    constexpr LinkConditions cut{.loss = 1};
    switch (random_.below(10)) {
      case 0:
        return addViewer();
      case 1:
        if (peer.client) peer->leave();
        return peer.client.reset();
      case 2:
        // Killed, and perhaps started again.
        return random_.oneIn(2) ? peer.client.reset() : start(peer);
      case 3:
        return peer.setConditions(cut);
      case 4:
        return (random_.oneIn(2) ? peer.up : peer.down).setConditions(cut);
      case 5:
        if (random_.oneIn(2)) ++peer.endpoint.ip[13];
        ++peer.endpoint.port;
        return;
      case 6:
        peer.isSuspended = !peer.isSuspended;
        return;
      case 7:
        return network_.stallServer(upTo(800ms));
      default:
        return peer.setConditions(badLink());
    }
  }

  /// Clocks go on drifting. People let go of their keys, so that predictions can come true.
  void heal() {
    isCalm_ = true;
    network_.stallServer({});
    if (std::ranges::none_of(peers_, [](Peer* peer) { return peer->client.has_value(); })) {
      addViewer();
    }
    for (Peer* peer : peers_) {
      peer->setConditions({.lag = upTo(40ms)});
      peer->isSuspended = false;
      peer->keys.releaseAll();
    }
    network_.run(healing);
  }

  struct Sighting {
    Peer* viewer;
    Frame frame;
    Tick inputTick;
  };

  void checkPictures() {
    std::vector<Sighting> sightings;
    std::map<std::string, std::map<Tick, World>> worlds;
    // A copy of a room's match would draw into its feed, so its worlds are drawn elsewhere.
    network_.afterServer = [&] {
      for (Peer* peer : peers_) {
        if (!peer->client) continue;
        const Match& match = network_.matchOf(*peer);
        worlds[(*peer)->room()].try_emplace(match.tick(), match.world());
      }
    };
    const Duration margin = mostApart + 100ms;
    network_.run(margin);
    for (int look = 0; look < 3; ++look) {
      network_.run(watched / 3);
      for (Peer* peer : peers_) {
        if (peer->client)
          sightings.push_back({peer, currentFrameOf(*peer), (*peer)->stats().inputTick});
      }
    }
    network_.run(margin);
    network_.afterServer = {};

    Match painter{game_, {}, settings_};
    for (const Sighting& each : sightings) {
      if (const auto fault = faultOf(each, worlds.at((*each.viewer)->room()), painter)) {
        throw Broken(fmt::format("{} shows tick {} with {}", nameOf(*each.viewer),
                                 each.frame.table.tick.count, *fault));
      }
    }
  }

  std::optional<std::string> faultOf(const Sighting& sighting, const std::map<Tick, World>& worlds,
                                     Match& painter) const {
    const auto& [viewer, shown, inputTick] = sighting;
    const auto seat = (*viewer)->seat();
    const auto frameAt = [&](Tick tick) {
      painter.restore(worlds.at(tick).save());
      return painter.draw().seenBy(seat ? audienceOf(*seat) : Audience::spectators);
    };
    const Tick tick = shown.table.tick;
    if (!seat || !predicts_.at(viewer) || game_.predictable ||
        !painter.engine().predictionPlan().isOn)
      return faultIn(shown, frameAt(tick), frameAt(tick + 1));

    if ((*viewer)->stats().predicted != Predicted::ownSprites)
      throw Broken(nameOf(*viewer) + " does not predict its own sprites");
    std::vector<Frame> frames;
    for (Tick each = tick - 2; each <= std::max(inputTick, tick + 2); ++each)
      frames.push_back(frameAt(each));
    const World& world = worlds.at(tick);
    const auto isOwn = [&](SpriteId id) {
      return world.contains(id) && detail::Owners{world}.of(id.index) == seat;
    };
    // Its own are drawn ahead, as far as its newest input.
    const auto fault = faultAmong(shown, std::span{frames}.first(5), std::not_fn(isOwn));
    return fault ? fault : faultAmong(shown, frames, isOwn);
  }

  Frame currentFrameOf(Peer& peer) const {
    const Frame* frame = peer->frame();
    if (peer->phase() != Client::Phase::joined || frame == nullptr) {
      throw Broken(nameOf(peer) + " has not recovered");
    }
    const std::int64_t ahead = frame->table.tick - network_.matchOf(peer).tick();
    if (std::abs(ahead) * 1s > mostApart * peer->stage()->tickRate) {
      throw Broken(fmt::format("{} is {} ticks ahead of the server", nameOf(peer), ahead));
    }
    return *frame;
  }

  static std::string nameOf(Peer& peer) {
    return fmt::format("{} ({}{})", toString(peer.endpoint), peer->status(),
                       peer->world() != nullptr ? ", predicting" : "");
  }

  void checkRecordings() {
    network_.server().shutDown(network_.now());
    std::int64_t ticks = 0;
    for (const Bytes& recording : network_.recordings) {
      ReplayReader replay{recording};
      const Verification report = verifyReplay(replay, game_);
      if (!report.ok()) throw Broken("a recording does not verify: " + report.text());
      ticks += report.ticks;
    }
    if (std::cmp_not_equal(ticks, network_.server().stats().ticks())) {
      throw Broken(fmt::format("{} of {} ticks verify", ticks, network_.server().stats().ticks()));
    }
  }

  Random random_;
  const Game& game_;
  Settings settings_;
  SimulatedNetwork network_;
  std::vector<Peer*> peers_;
  std::map<Peer*, bool> predicts_;
  std::map<Peer*, bool> slips_;
  bool isCalm_ = false;
};

TEST(Simulation, OnceTheNetworkHealsEveryViewerShowsTheServersFrameAndTheRecordingsVerify) {
  runSeeds<Simulation>();
}

}  // namespace
}  // namespace tickwire::test
