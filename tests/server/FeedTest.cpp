// Players who run the whole game, and are sent only its inputs.

#include <gmock/gmock.h>

#include <tickwire/protocol/TableDelta.hpp>

#include "channel/InputFeed.hpp"
#include "tests/Parlour.hpp"
#include "tests/server/BareEnds.hpp"
#include "tests/server/Measured.hpp"
#include "tests/server/TestGames.hpp"

namespace tickwire::test {
namespace {

using Peer = SimulatedNetwork::Peer;
using ::testing::HasSubstr;

/// Five times a second, at random.
void changeKeysOften(Peer& player, std::uint64_t seed) {
  player.beforeFrame = [&player, random = Random{Seed{seed}}, isUp = false]() mutable {
    if (!random.oneIn(12)) return;
    player.keys.releaseAll();
    player.keys.press((isUp = !isUp) ? Key::Up : Key::Down);
  };
}

/// Two seats, with Up, Down, Space and one sound.
Game duel(std::function<void(World&)> step, std::function<void(GameEngine&)> setup = {}) {
  return {.name = "duel",
          .mostSeats = 2,
          .controls = {.bindings = {{Key::Up, "Up"}, {Key::Down, "Down"}, {Key::Space, "Act"}}},
          .sounds = {Clip{"horn", 8000, std::vector<std::int16_t>(80, 1000)}},
          .predictable = true,
          .setup =
              [setup = std::move(setup)](GameEngine& engine) {
                engine.world().state<Tally>();
                engine.addVisitor(ForceVisitor{});
                if (setup) setup(engine);
                engine.addVisitor(SimpleDrawingVisitor{});
              },
          .step = std::move(step)};
}

struct Duel : SimulatedNetwork {
  explicit Duel(const Game& game, Seed seed = Seed{1}) : SimulatedNetwork(serving(game), seed) {
    games = {game};
  }
};

double bytesATick(const Game& game, double loss, Duration span) {
  Duel network{game};
  const LinkConditions link{.lag = 50ms, .loss = loss};
  Peer& player = network.join({}, link);
  changeKeysOften(player, 1);
  changeKeysOften(network.connect({.decoding = Decoding::none}, link), 2);
  network.run(3s);
  player.bytesDown = 0;
  player.afterFrame = [&] {
    ASSERT_NE(player->world(), nullptr);
    ASSERT_GT(player->frame()->table.tick, network.matchOf(player).tick());
  };
  network.run(span);
  EXPECT_EQ(player->stats().repairs, 0U);
  return ratio(player.bytesDown, span * 60 / 1s);
}

TEST(Traffic, APongPlayerGetsAtMostThirtyBytesATickWithAllHeaders) {
  EXPECT_LE(measured("bytes a tick to a busy player", bytesATick(games::pong(), 0, 30s)), 30);
  EXPECT_LE(measured("bytes a tick to a player at 10% loss", bytesATick(games::pong(), 0.1, 30s)),
            30);
}

TEST(Traffic, FiveThousandSpritesCostAPlayerNoMoreThanFiveAndAlwaysShowAtTenPercentLoss) {
  const auto crowdOf = [](int sprites) {
    return duel({}, [sprites](GameEngine& engine) {
      World& world = engine.world();
      for (int i = 0; i < sprites; ++i) {
        const Vec2 place = world.random().within(world.bounds());
        const Vec2 speed = world.random().within({{-2, -2}, {2, 2}});
        world.spawn({.position = place, .velocity = speed, .size = {2, 2}},
                    SimplePhysicsComponent{}, SpriteGraphicsComponent{});
      }
    });
  };
  EXPECT_LE(measured("bytes a tick for 5,000 sprites", bytesATick(crowdOf(5000), 0.1, 6s)), 30);
  EXPECT_NEAR(bytesATick(crowdOf(5000), 0, 2s), bytesATick(crowdOf(5), 0, 2s), 3);
}

TEST(Traffic, AnIdleBoardGameCostsFourDatagramsASecondEachWay) {
  SimulatedNetwork network{serving(games::quoridor())};
  Peer& player = network.join({}, {.lag = 20ms});
  network.join();
  network.run(5s);
  const std::uint64_t sent = player->stats().bytesSent;
  player.datagramsDown = 0;
  network.run(10s);
  EXPECT_LE(player.datagramsDown, 50U);
  EXPECT_LE(
      measured("bytes a second from an idle player", ratio(player->stats().bytesSent - sent, 10)),
      150);
}

/// How a player on a bad link fares against one who changes keys five times a second.
struct Feel {
  double onTime = 0;
  /// From the server's tick with a move of the opponent's until the viewer has that tick.
  double ticksAtP99 = 0;
};

Feel feelOf(const ClientOptions& options) {
  std::vector<Duration> delays;
  std::uint64_t onTime = 0;
  std::uint64_t late = 0;
  for (std::uint64_t seed = 1; seed <= 12; ++seed) {
    SimulatedNetwork network{serving(games::pong(), {"points=99"}), Seed{seed}};
    Peer& player = network.connect(options, farAway);
    network.run(3s);
    changeKeysOften(player, seed);
    changeKeysOften(network.connect(options, farAway), 10 + seed);
    network.run(3s);
    std::map<Tick, Instant> moves;
    network.afterServer = [&, &match = network.matchOf(player)] {
      if (match.world().input(Seat{1}).pressed.any() && match.tick() > player->stats().lastTick)
        moves.try_emplace(match.tick(), network.now());
    };
    player.afterFrame = [&] {
      while (!moves.empty() && moves.begin()->first <= player->stats().lastTick)
        delays.push_back(network.now() - moves.extract(moves.begin()).mapped());
    };
    const ServerStats& stats = network.server().stats();
    onTime -= stats.inputsOnTime();
    late -= stats.inputsLate();
    network.run(90s);
    onTime += stats.inputsOnTime();
    late += stats.inputsLate();
  }
  std::ranges::sort(delays);
  return {ratio(onTime, onTime + late), 60 * toSeconds(delays.at(delays.size() * 99 / 100))};
}

TEST(Feed, OnABadLinkItFeelsAsASnapshotInEveryTickDoes) {
  const Feel snapshots = feelOf({.predict = false, .decoding = Decoding::none});
  const Feel fed = feelOf({.decoding = Decoding::none});
  EXPECT_GE(measured("inputs on time with the feed", fed.onTime),
            measured("inputs on time with snapshots", snapshots.onTime) - 0.002);
  EXPECT_LE(measured("the opponent's delay at p99 with the feed, in ticks", fed.ticksAtP99),
            measured("the same with snapshots", snapshots.ticksAtP99) + 2);
}

TEST(Feed, AViewerThatGuessesRightNeverRollsBack) {
  SimulatedNetwork network{pongWithBots(1)};
  Peer& player = network.join({}, {.lag = 75ms});
  player.down.setConditions({.lag = 75ms, .loss = 0.1});
  network.run(2s);
  const ClientStats before = player->stats();
  changeKeysOften(player, 1);
  network.run(20s);
  EXPECT_GT(player->stats().inputs.onTime, 80U);
  EXPECT_EQ(player->stats().rollbacks, before.rollbacks);
  EXPECT_EQ(player->stats().repairs, 0U);
}

TEST(Feed, ABotIsNotAskedForTheTicksThatTheServerHasRun) {
  const auto count = [](World& world) {
    world.state<Tally>().presses += world.input(Seat{1}).wasPressed(Key::Space) ? 1 : 0;
  };
  Game game = duel(count);
  game.bot = [](const World&, Seat) { return Input::tapping(Key::Space); };
  ServerOptions options = serving(game);
  options.bots = 1;
  SimulatedNetwork network{options};
  network.games = {duel(count)};
  Peer& player = network.join();
  network.run(2s);
  EXPECT_GT(player->world()->state<Tally>().presses, 100);
  EXPECT_EQ(player->stats().repairs, 0U);
}

/// A viewer's build of it counts a click where `slips` says so, and the server's never does.
Peer& joinWithSlips(Duel& network, std::function<bool(Tick)> slips, const LinkConditions& link) {
  network.games = {duel([slips = std::move(slips)](World& world) {
    world.state<Tally>().clicks += slips(world.tick()) ? 1 : 0;
  })};
  return network.join({.name = "Ada"}, link);
}

TEST(Feed, AViewerThatDisagreesIsRepairedAndNamesTheTickAndTheField) {
  for (const LinkConditions& link : {LinkConditions{}, farAway}) {
    Duel network{duel({})};
    Peer& player = joinWithSlips(network, [](Tick tick) { return tick == Tick{240}; }, link);
    network.run(7s);
    EXPECT_EQ(player->stats().repairs, 1U);
    ASSERT_NE(player->world(), nullptr);
    EXPECT_EQ(player->world()->state<Tally>().clicks, 0);
    EXPECT_THAT(
        player->predictionTrouble().value_or(""),
        ::testing::ContainsRegex("by tick 24[06]; at tick [0-9]+, .*Tally.clicks was 1 here "
                                 "and 0 there"));
    EXPECT_THAT(network.log, ::testing::ContainsRegex("seat 0 differs .* by tick 24[06]"));
  }
}

TEST(Feed, AViewerThatKeepsDisagreeingChangesToFramesAndSaysWhy) {
  Duel network{duel({})};
  Peer& player = joinWithSlips(network, [](Tick /*tick*/) { return true; }, {.lag = 20ms});
  player.afterFrame = [&] { ASSERT_NE(player->frame(), nullptr); };
  network.run(6s);
  EXPECT_EQ(player->world(), nullptr);
  EXPECT_EQ(player->status(), "playing duel in room 1");
  EXPECT_THAT(player->predictionTrouble().value_or(""),
              ::testing::ContainsRegex("prediction is off: .*Tally.clicks"));
}

TEST(Feed, AViewerThatDisagreesTwiceAMinuteIsAlwaysRepaired) {
  Duel network{duel({})};
  Peer& player = joinWithSlips(network, [](Tick tick) { return tick.count % 1800 == 100; }, {});
  network.run(155s);
  EXPECT_EQ(player->stats().repairs, 6U);
  EXPECT_EQ(player->stats().predicted, Predicted::wholeGame);
}

TEST(Feed, AViewerGetsOneStateASecondHoweverManyItAsksFor) {
  const Game game = duel({});
  Duel network{game};
  BareViewer viewer{network};
  viewer.join(network, {.predicts = {wire::Rules::of(game)}});
  for (int i = 0; i < 150; ++i) {
    viewer.channel->sendReliably(wire::writeNotice(wire::Disagreement{Tick{i}}));
    network.run(20ms);
  }
  const auto isState = [](const Bytes& notice) {
    return std::holds_alternative<wire::State>(wire::readNotice(notice));
  };
  EXPECT_THAT(std::ranges::count_if(viewer.notices, isState), ::testing::AnyOf(3, 4));
}

/// Sums up every input of sixteen seats that point, click and talk.
Game bazaar() {
  Game game = duel([](World& world) {
    for (const Seat seat : world.seats()) {
      const Input& input = world.input(seat);
      world.state<Tally>().presses += static_cast<int>(input.line.text().size());
      world.state<Tally>().clicks +=
          input.pointer.x.round() + static_cast<int>(input.clicks.size());
    }
  });
  game.mostSeats = 16;
  game.controls = {.clicks = true, .pointer = true, .line = LineControl{.mostBytes = 255}};
  return game;
}

TEST(Feed, SixteenPointersThatNeverRestAreFollowedThroughBurstsOfLoss) {
  Duel network{bazaar()};
  LinkConditions bursts = farAway;
  bursts.burstLength = 5;
  bursts.reordering = bursts.duplication = 0.05;
  Peer& player = network.join({}, bursts);
  Random random{Seed{1}};
  std::vector<Peer*> others;
  while (others.size() < 15) {
    Peer* other = others.emplace_back(&network.connect({.decoding = Decoding::none}));
    other->beforeFrame = [&, other] {
      other->keys.point(random.within({{}, {100, 100}}));
      other->keys.click({1, 1});
    };
  }
  network.run(10s);
  for (Peer* other : others) other->beforeFrame = [other] { other->keys.point({}); };
  network.run(2s);
  EXPECT_EQ(player->world()->state<Tally>().clicks,
            network.matchOf(player).world().state<Tally>().clicks);
  EXPECT_FALSE(player->predictionTrouble());
}

TEST(Feed, ALinkThatIsSlowerThanTheInputsGetsFrames) {
  Duel network{bazaar()};
  Peer& player = network.join();
  player.down.setConditions({.lag = 20ms, .bytesPerSecond = 6e3, .longestQueue = 300ms});
  Random random{Seed{1}};
  for (int others = 0; others < 15; ++others) {
    Peer* other = &network.connect({.decoding = Decoding::none});
    other->beforeFrame = [&, other] { other->keys.click(random.within({{}, {100, 100}})); };
  }
  network.run(15s);
  EXPECT_THAT(network.log, HasSubstr("the player in seat 0 gets frames"));
  EXPECT_EQ(player->stats().predicted, Predicted::nothing);
  EXPECT_LT(network.matchOf(player).tick() - player->stats().lastTick, 60);
}

TEST(Feed, ARepairDoesNotWaitForTheMusic) {
  Game game = Parlour::game(1'000'000);
  game.predictable = true;
  Duel network{game};
  network.games[0].step = [](World& world) {
    Parlour::step(world);
    if (world.tick() == Tick{60}) ++world.state<Parlour>().lines;
  };
  Peer& player = network.join({}, {.lag = 40ms, .bytesPerSecond = 100e3});
  network.run(3s);
  ASSERT_TRUE(player->music().empty());
  EXPECT_EQ(player->stats().repairs, 1U);
}

TEST(Feed, ATickWhoseInputsFitNoDatagramArrivesAsAState) {
  Duel network{bazaar()};
  std::vector<Peer*> players;
  while (players.size() < 16) players.push_back(&network.connect());
  network.run(2s);
  for (Peer* player : players) player->keys.say(TypedLine{std::string(255, 'a')});
  ASSERT_TRUE(network.runUntil(
      [&] { return network.matchOf(*players[0]).world().state<Tally>().presses >= 5 * 255; }));
  network.run(2s);
  for (Peer* player : players) {
    EXPECT_EQ((*player)->world()->state<Tally>().presses, 16 * 255);
    EXPECT_FALSE((*player)->predictionTrouble());
  }
}

TEST(Feed, APlayerWhoLoadsForLongerThanInputsAreKeptStillPredicts) {
  Game game = duel({});
  std::vector<std::int16_t> noise(100'000);
  Random random{Seed{1}};
  for (std::int16_t& sample : noise) sample = static_cast<std::int16_t>(random.next());
  game.sounds = {Clip{"horn", 8000, noise}};
  Duel network{game};
  network.join();
  Peer& slow = network.connect({}, {.lag = 20ms, .bytesPerSecond = 5e3});
  network.run(feed::keptSeconds * 1s);
  ASSERT_EQ(slow->frame(), nullptr);
  ASSERT_TRUE(network.runUntil([&] { return slow->frame() != nullptr; }, 60s));
  network.run(2s);
  ASSERT_NE(slow->world(), nullptr);
  EXPECT_GT(slow->world()->tick(), network.matchOf(slow).tick());
}

Game hornDuel() {
  return duel([](World& world) {
    for (const Seat seat : world.seats()) {
      if (world.input(seat).wasPressed(Key::Space)) world.emit(Sound{world.sound("horn")});
    }
  });
}

TEST(Feed, EachSoundOfEitherPlayerIsHeardOnceHoweverLongTheRoundTrip) {
  for (const Duration lag : {50ms, 140ms, 175ms, 250ms, 500ms}) {
    Duel network{hornDuel()};
    Peer& player = network.join({}, {.lag = lag, .jitter = 10ms, .loss = 0.1});
    Peer& other = network.join();
    network.run(5s);
    SoundPicker ears;
    std::size_t heard = 0;
    player.afterFrame = [&] { heard += ears.fresh(*player->frame()).size(); };
    Random random{Seed{1}};
    for (int i = 0; i < 60; ++i) {
      (random.oneIn(3) ? player : other).keys.add(Input::tapping(Key::Space));
      network.run(20ms + 1ms * random.below(300));
    }
    network.run(3s);
    EXPECT_EQ(heard, 60U) << lag / 1ms << " ms each way";
  }
}

TEST(Feed, AnOwnSoundIsHeardOnceHoweverLateItsInputComes) {
  Duel network{hornDuel()};
  const LinkConditions link{.lag = 50ms};
  Peer& player = network.join({}, link);
  network.run(2s);
  SoundPicker ears;
  std::size_t heard = 0;
  player.afterFrame = [&] { heard += ears.fresh(*player->frame()).size(); };
  for (const Duration outage : {0ms, 50ms, 150ms, 300ms, 600ms, 1200ms}) {
    heard = 0;
    player.up.setConditions({.loss = 1});
    for (int taps = 0; taps < 2; ++taps) {
      player.keys.add(Input::tapping(Key::Space));
      network.run(outage / 2);
    }
    player.up.setConditions(link);
    network.run(3s);
    EXPECT_EQ(heard, 2U) << outage / 1ms << " ms";
  }
}

TEST(Feed, ShotsOfTwoSeatsWithinARoundTripAreDrawnOnlyInTheirLanes) {
  const auto shotOf = [](Seat seat) {
    return Sprite{
        .position = {seat == Seat{0} ? 100 : 700, 500}, .velocity = {0, -2}, .size = {8, 8}};
  };
  const auto firing = [](auto fire) {
    return [fire](World& world) {
      for (const Seat seat : world.seats()) {
        if (world.input(seat).wasPressed(Key::Space)) fire(world, seat);
      }
    };
  };
  const auto spawn = [=](World& world, Seat seat) {
    world.spawn(shotOf(seat), SimplePhysicsComponent{}, SpriteGraphicsComponent{});
  };
  const auto reuse = [=](World& world, Seat seat) {
    const SpriteId next =
        world.all<>().at(static_cast<std::size_t>(world.state<Tally>().presses++));
    world.edit(next)->jumpTo(shotOf(seat).position);
  };
  const auto fillPool = [=](GameEngine& engine) {
    for (int i = 0; i < 2; ++i) spawn(engine.world(), Seat{0});
  };
  const auto declare = [](GameEngine& engine) { engine.world().declare<SimplePhysicsComponent>(); };
  for (const Game& game : {duel(firing(spawn), declare), duel(firing(reuse), fillPool)}) {
    Duel network{game};
    Peer& player = network.join({}, {.lag = 50ms});
    Peer& other = network.join({}, {.lag = 50ms});
    network.run(2s);
    player.afterFrame = [&] {
      for (const DrawItem& item : player->frame()->items())
        ASSERT_THAT(item.position.x, ::testing::AnyOf(Fixed{100}, Fixed{700}));
    };
    other.keys.press(Key::Space);
    network.run(40ms);
    player.keys.press(Key::Space);
    network.run(1s);
    EXPECT_EQ(player->frame()->items().size(), 2U);
  }
}

/// A server that starts a player of `game` at tick 0, and then sends what it is told to.
struct FeedingServer : BareServer {
  explicit FeedingServer(const Game& game) : BareServer({&game, 1}) {
    const Match match{game};
    wire::State state;
    encodeTable(match.world().save(), {}, state.table);
    answerTo({match.stage(),
              wire::Welcome{.seat = Seat{0}, .rules = wire::Rules::of(game), .sendsInputs = true},
              state});
  }

  void feed(const feed::Header& header, const Bytes& changes = {}) {
    ByteWriter writer;
    header.write(writer);
    channel->send(writer.put(changes).bytes(), now);
  }
};

TEST(Feed, AViewerTurnsDownAFeedThatMakesNoSense) {
  const std::vector<std::pair<Bytes, std::string>> offences{
      {{0, 3, 2, 0, 0}, "malformed"},     // A third seat.
      {{0, 3, 0x80, 4, 0}, "malformed"},  // An occupant of no kind.
      {{0, 3, 0x80, 1, 9}, "malformed"},  // A name that is cut short.
      {{0, 2, 1, 0}, "cut short"},        // An input that is.
      {{5, 0}, "malformed"},              // A tick outside the message's.
      {{0, 9}, "malformed"}};
  for (const auto& [changes, cause] : offences) {
    FeedingServer server{duel({})};
    server.feed({.through = Tick{5}}, changes);
    server.exchange();
    EXPECT_THAT(server.client.predictionTrouble().value_or(""), HasSubstr(cause));
  }
  FeedingServer server{duel({})};
  server.feed({.from = wire::lastTick - 1, .through = wire::lastTick});
  server.exchange();
  EXPECT_THAT(server.client.predictionTrouble().value_or(""), HasSubstr("over 60 s behind"));
}

TEST(Feed, AViewerTakesNoStateOfAGameThatIsNotPredictable) {
  Game game = duel({});
  game.predictable = false;
  BareServer server{{&game, 1}};
  server.answerTo(
      {Match{game}.stage(),
       wire::Welcome{.seat = Seat{0}, .rules = wire::Rules::of(game), .sendsInputs = true}});
  EXPECT_THAT(server.client.predictionTrouble().value_or(""), HasSubstr("not predictable"));
}

TEST(Feed, AServerCannotMakeAViewerRunMoreThanFourSecondsOfTicksInAFrame) {
  int steps = 0;
  FeedingServer server{duel([&](World& /*world*/) { ++steps; })};
  server.feed({.through = Tick{3000}});
  for (int frame = 0; frame < 40; ++frame) {
    steps = 0;
    server.step();
    ASSERT_LE(steps, 4 * 60);
  }
  ASSERT_NE(server.client.world(), nullptr);
  EXPECT_GE(server.client.world()->tick(), Tick{3000});
}

}  // namespace
}  // namespace tickwire::test
