#include <fmt/core.h>
#include <gmock/gmock.h>

#include "tests/server/TestGames.hpp"

namespace tickwire::test {
namespace {

using Peer = SimulatedNetwork::Peer;
using Phase = Client::Phase;
using ::testing::HasSubstr;

/// A round trip of 150 ms, and up to 30 ms more each way.
constexpr LinkConditions farAway{.lag = 75ms, .jitter = 30ms, .loss = 0.1};
constexpr LinkConditions cut{.loss = 1};

/// Printed, as these tests are the source of the documented figures.
double measured(std::string_view what, double value) {
  fmt::print("{}: {:.4g}\n", what, value);
  return value;
}

double ratio(auto part, auto whole) {
  return static_cast<double>(part) / static_cast<double>(whole);
}

Fixed drawnHeight(const SimulatedNetwork& network, Peer& viewer, Seat seat) {
  return viewer->frame()->item(paddleOf(network.matchOf(viewer), seat).index).position.y;
}

/// Counts the presses and clicks that reach it.
struct Tally {
  int presses = 0;
  int clicks = 0;
  TICKWIRE_FIELDS(presses, clicks)
};

Game tally() {
  return {.name = "tally",
          .leastSeats = 1,
          .mostSeats = 1,
          .controls = {.bindings = {{Key::Space, "Count"}}, .clicks = true, .pointer = true},
          .setup =
              [](GameEngine& engine) {
                engine.world().state<Tally>();
                engine.addSprite({.size = {1, 1}}, SpriteGraphicsComponent{});
                engine.addVisitor(SimpleDrawingVisitor{});
              },
          .step =
              [](World& world) {
                world.state<Tally>().presses += world.input(Seat{0}).wasPressed(Key::Space) ? 1 : 0;
                world.state<Tally>().clicks += static_cast<int>(world.input(Seat{0}).clicks.size());
              }};
}

/// Two textures that reach the limit: one white pixel each, and then padding.
std::vector<Texture> heaviestTextures() {
  constexpr std::string_view pixel =
      "89504e470d0a1a0a0000000d49484452000000010000000108000000003a7e9b55"
      "0000000a49444154789c63f80f0001010100b138f6140000000049454e44ae426082";
  Bytes png(Texture::maxBytes);
  EXPECT_TRUE(fromHex(pixel, std::span{png}.first(pixel.size() / 2)));
  return {{"a.png", png}, {"b.png", png}};
}

TEST(Prediction, AKeyMovesTheOwnPaddleInTheNextDrawnFrameAtAnyFrameRate) {
  for (const int framesPerSecond : {30, 60, 144}) {
    SimulatedNetwork network{serving(games::pong())};
    Peer& player = network.join({}, farAway);
    network.join({}, farAway);
    player.frameInterval = fromSeconds(1.0 / framesPerSecond);
    network.run(3s);
    for (int i = 0; i < 40; ++i) {
      const Key key = i % 2 == 0 ? Key::Up : Key::Down;
      const Fixed before = drawnHeight(network, player, Seat{0});
      const Instant pressed = player.now();
      player.keys.press(key);
      network.runUntil([&] { return player.now() > pressed; });
      const Fixed step = drawnHeight(network, player, Seat{0}) - before;
      EXPECT_GE(key == Key::Up ? -step : step, Fixed{0.5}) << framesPerSecond << " Hz, press " << i;
      network.run(200ms);
      player.keys.release(key);
      network.run(603ms);
    }
  }
}

TEST(Prediction, InputsArriveInTimeWithLittleLead) {
  std::uint64_t onTime = 0;
  std::uint64_t late = 0;
  Duration leads{};
  std::size_t leadCount = 0;
  for (const std::uint64_t seed : {1U, 2U, 3U, 4U}) {
    SimulatedNetwork network{serving(games::pong()), Seed{seed}};
    Peer& player = network.join({}, farAway);
    player.clockRate = seed % 2 == 0 ? 1.001 : 0.999;
    network.run(2s);

    std::map<Tick, Instant> made;
    player.beforeFrame = [&, down = false]() mutable {
      (down = !down) ? player.keys.press(Key::Up) : player.keys.release(Key::Up);
    };
    player.afterFrame = [&] { made.try_emplace(player->stats().inputTick, network.now()); };
    network.afterServer = [&, &match = network.matchOf(player)] {
      if (const auto input = made.extract(match.tick())) {
        leads += network.now() - input.mapped();
        ++leadCount;
      }
    };
    network.run(60s);
    onTime += network.server().stats().inputsOnTime;
    late += network.server().stats().inputsLate;
  }
  EXPECT_GT(onTime, 13'000U);
  EXPECT_GT(measured("inputs on time", ratio(onTime, onTime + late)), 0.99);
  EXPECT_LT(measured("mean lead in ms", ratio(leads / 1ms, leadCount)), 75 + 4 * 1000.0 / 60);
}

TEST(Prediction, TheLeadAndTheInterpolationDelayFollowTheLink) {
  SimulatedNetwork network{serving(games::pong())};
  Peer& player = network.join({.predict = false});
  player.beforeFrame = [&, frames = 0]() mutable {
    player.keys.add(Input::holding(++frames % 40 < 20 ? Key::Up : Key::Down));
  };
  const auto settleOn = [&](const LinkConditions& conditions) {
    player.setConditions(conditions);
    network.run(6s);
    return std::pair{player->stats().inputTick - network.matchOf(player).tick(),
                     player->stats().interpolationDelay};
  };
  const auto [farLead, farDelay] = settleOn(farAway);
  const auto [nearLead, nearDelay] = settleOn({.lag = 2ms});
  EXPECT_GE(farLead, 7);
  EXPECT_LE(nearLead, 3);
  EXPECT_GT(farDelay, 45ms);
  EXPECT_LT(nearDelay, 35ms);
  EXPECT_EQ(player->world(), nullptr);
}

TEST(Prediction, TheLeadOfAnIdlePlayerShrinksSoonAfterALongDelayEnds) {
  SimulatedNetwork network{serving(games::pong())};
  Peer& player = network.join({}, {.lag = 400ms});
  network.run(3s);
  player.setConditions({.lag = 10ms});
  network.run(3s);
  EXPECT_LT(player->stats().roundTrip, 200ms);
}

TEST(Prediction, ACorrectionIsSpreadOverSeveralFrames) {
  SimulatedNetwork network{serving(games::pong())};
  Peer& viewer = network.join({}, {.lag = 75ms});
  Peer& other = network.join();
  network.run(2s);
  Fixed last = drawnHeight(network, viewer, Seat{1});
  Fixed largestStep = 0;
  viewer.afterFrame = [&] {
    const Fixed height = drawnHeight(network, viewer, Seat{1});
    largestStep = max(largestStep, abs(height - std::exchange(last, height)));
  };
  other.keys.press(Key::Up);
  network.run(300ms);
  other.keys.release(Key::Up);
  network.run(1s);
  // The press is learnt of eleven ticks late, which would be one jump of about 90.
  EXPECT_LT(largestStep, 35);
  EXPECT_EQ(last, paddleHeight(network, other));
}

TEST(Prediction, AViewerWithOtherRulesGetsFrames) {
  SimulatedNetwork network{serving(games::pong())};
  ++network.games.front().rulesVersion;
  EXPECT_EQ(network.join()->world(), nullptr);

  // This one claims the same version, but its state has another shape.
  network.games = {games::pong()};
  network.games.front().setup = [](GameEngine& engine) {
    games::pong().setup(engine);
    engine.world().state<Tally>();
  };
  Peer& player = network.join();
  EXPECT_EQ(player->world(), nullptr);
  EXPECT_EQ(player->seat(), Seat{1});
  EXPECT_TRUE(controlsPaddle(network, player));
}

TEST(Prediction, APlayerIsShownOnlyWhatItsSeatSees) {
  Game game = tally();
  game.predictable = true;
  game.setup = [](GameEngine& engine) {
    tally().setup(engine);
    engine.addSprite({.size = {1, 1}}, SpriteGraphicsComponent{Audience::spectators});
  };
  SimulatedNetwork network{serving(game)};
  network.games = {game};
  Peer& player = network.join();
  EXPECT_NE(player->world(), nullptr);
  EXPECT_EQ(player->frame()->items().size(), 1U);
}

TEST(Prediction, AStateTooLargeToSendFallsBackToFrames) {
  Game game = tally();
  game.predictable = true;
  game.step = [](World& world) {
    for (int i = 0; world.tick() == Tick{60} && i < 20'000; ++i) world.spawn({});
  };
  SimulatedNetwork network{serving(game)};
  network.games = {game};
  Peer& player = network.join();
  EXPECT_NE(player->world(), nullptr);
  network.run(4s);
  EXPECT_EQ(player->world(), nullptr);
  EXPECT_EQ(player->status(), "playing tally in room 1");
  EXPECT_GT(player->frame()->table.tick, Tick{220});
}

TEST(Prediction, BoardGamesArePlayedToTheirEndOnABadLink) {
  for (const Game& game : {games::tictactoe(), games::quoridor()}) {
    SimulatedNetwork network{serving(game)};
    Peer& first = network.join({}, farAway);
    for (Peer* player : {&first, &network.join({}, farAway)}) {
      player->beforeFrame = [&, player, frames = 0]() mutable {
        if (++frames % 7 == 0) player->keys.add(game.bot(*(*player)->world(), *(*player)->seat()));
      };
    }
    EXPECT_TRUE(network.runUntil([&] { return !first->takeResults().empty(); }, 600s)) << game.name;
  }
}

TEST(Inputs, NoPressOrClickIsLostOrDoubled) {
  LinkConditions worse = farAway;
  worse.burstLength = 4;
  worse.duplication = worse.reordering = worse.corruption = 0.05;
  for (const LinkConditions& link : {farAway, worse}) {
    SimulatedNetwork network{serving(tally())};
    Peer& player = network.join({}, link);
    Random random{Seed{1}};
    Tally made;
    player.beforeFrame = [&] {
      // Now and then, more than a tick can hold.
      for (int events = random.oneIn(50) ? 6 : random.below(2); events > 0; --events) {
        player.keys.press(Key::Space);
        player.keys.release(Key::Space);
        player.keys.click(random.within({{}, {800, 600}}));
        ++made.presses;
        ++made.clicks;
      }
    };
    network.run(60s);
    player.beforeFrame = {};
    network.run(2s);
    EXPECT_EQ(network.matchOf(player).world().state<Tally>().presses, made.presses);
    EXPECT_EQ(network.matchOf(player).world().state<Tally>().clicks, made.clicks);
  }
}

TEST(Inputs, ArriveInTimeAtAnyTickRateAndFrameRate) {
  for (const auto& [tickRate, frameRate] :
       {std::pair{1, 60}, {10, 60}, {60, 15}, {60, 30}, {60, 240}, {240, 60}}) {
    Game game = tally();
    game.setup = [rate = tickRate](GameEngine& engine) {
      tally().setup(engine);
      engine.setTargetFPS(rate);
    };
    SimulatedNetwork network{serving(game)};
    Peer& player = network.join({}, {.lag = 40ms, .jitter = 5ms});
    player.frameInterval = fromSeconds(1.0 / frameRate);
    network.run(5s);
    for (int i = 0; i < 20; ++i) {
      player.keys.click({i, i});
      network.run(1007ms);
    }
    network.run(2s);
    EXPECT_EQ(network.matchOf(player).world().state<Tally>().clicks, 20) << tickRate;
    EXPECT_EQ(network.server().stats().inputsLate, 0U) << tickRate << ", " << frameRate;
  }
}

TEST(Inputs, AKeyIsReleasedIfTheReleaseIsLostOrThePlayerFallsSilent) {
  SimulatedNetwork network{serving(games::pong())};
  Peer& player = network.join();
  const auto isHeld = [&] { return network.matchOf(player).world().input(Seat{0}).held.any(); };
  player.keys.press(Key::Up);
  network.run(3s);
  ASSERT_TRUE(isHeld());
  player.setConditions(cut);
  player.keys.release(Key::Up);
  network.run(100ms);
  player.setConditions({});
  network.run(100ms);
  EXPECT_FALSE(isHeld());

  player.keys.press(Key::Up);
  ASSERT_TRUE(network.runUntil(isHeld));
  player.isSuspended = true;
  network.run(600ms);
  EXPECT_FALSE(isHeld());
}

TEST(Connection, APlayerWhoseAddressChangesKeepsItsSession) {
  SimulatedNetwork network{serving(games::pong())};
  Peer& player = network.join({}, farAway);
  player.afterFrame = [&] { ASSERT_EQ(player->phase(), Phase::joined); };
  player.endpoint = Endpoint::v4({198, 51, 100, 7}, 1234);
  network.run(3s);
  EXPECT_EQ(network.server().sessions(), 1U);
  EXPECT_TRUE(controlsPaddle(network, player));
}

TEST(Connection, APlayerWhoDropsReturnsToItsSeatByItselfFromAnywhere) {
  // Before the server has noticed, while the bot stands in, and after the session has timed out.
  for (const Duration outage : {1700ms, 5000ms, 25'000ms}) {
    SimulatedNetwork network{serving(games::pong())};
    network.join();
    Peer& player = network.join({.name = "Ada"}, {.lag = 20ms});
    player.setConditions(cut);
    network.run(outage);
    EXPECT_THAT(player->status(), HasSubstr("reconnecting"));
    EXPECT_NE(player->frame(), nullptr);
    EXPECT_EQ(network.matchOf(player).occupant(Seat{1}),
              outage > 2s ? Occupant::away : Occupant::person);

    player.endpoint = Endpoint::v4({198, 51, 100, 7}, 1234);
    player.setConditions({.lag = 20ms});
    network.run(500ms);
    EXPECT_EQ(player->status(), "playing pong in room 1");
    EXPECT_EQ(network.matchOf(player).world().name(*player->seat()), "Ada");
    EXPECT_TRUE(controlsPaddle(network, player));
  }
}

TEST(Connection, AViewerThatWasSuspendedIsCurrentAndInControlWithinASecond) {
  for (const bool predict : {true, false}) {
    SimulatedNetwork network{serving(games::pong())};
    Peer& player = network.join({.predict = predict}, farAway);
    network.join();
    network.run(4s);
    player.isSuspended = true;
    network.run(3s);
    player.isSuspended = false;
    const Instant resumed = network.now();
    EXPECT_TRUE(controlsPaddle(network, player));
    network.run(resumed + 1s - network.now());
    EXPECT_LT(std::abs(player->frame()->table.tick - network.matchOf(player).tick()), 16);
  }
}

TEST(Connection, GivesUpWithWordsOnForwardingAndFirewalls) {
  SimulatedNetwork network{serving(games::pong())};
  Peer& stranded = network.join();
  stranded.setConditions(cut);
  Peer& blocked = network.connect({}, cut);
  network.run(6s);
  EXPECT_THAT(blocked->status(), ::testing::ContainsRegex("no answer.*forwards UDP.*firewall"));
  network.run(27s);
  EXPECT_EQ(stranded->phase(), Phase::closed);
  EXPECT_THAT(stranded->status(), HasSubstr("lost the connection"));
}

TEST(Connection, TriesEachAddressOfAHost) {
  SimulatedNetwork network{serving(games::pong())};
  Peer& player = network.addPeer();
  network.start(player, {}, {"server"},
                {Endpoint::v4({192, 0, 2, 99}, 7777), SimulatedNetwork::serverEndpoint});
  EXPECT_TRUE(network.runUntil([&] { return player->phase() == Phase::joined; }, 500ms));
}

TEST(Connection, TicksMayPassAnyPowerOfTwo) {
  for (const int bits : {16, 31, 32}) {
    Match match{games::pong()};
    Table state = match.world().save();
    state.tick = Tick{std::int64_t{1} << bits} - 60;
    match.restore(state);
    SimulatedNetwork network{{.makeMatch = [&](Seed) { return match; }}};
    Peer& left = network.join();
    Peer& right = network.join({.predict = false});
    network.run(2s);
    EXPECT_TRUE(controlsPaddle(network, left));
    EXPECT_TRUE(controlsPaddle(network, right));
    network.run(1s);
    EXPECT_EQ(drawnHeight(network, right, Seat{0}), paddleHeight(network, left));
    EXPECT_EQ(drawnHeight(network, left, Seat{1}), paddleHeight(network, right));
    EXPECT_EQ(network.server().stats().inputsLate, 0U);
  }
}

TEST(Traffic, APongRallyFitsItsBudgetWithAllHeaders) {
  SimulatedNetwork network{serving(games::pong(), {"bot=perfect"})};
  const LinkConditions link{.lag = 40ms};
  std::array viewers{&network.join({}, link), &network.join({}, link),
                     &network.join({.spectate = true}, link)};
  for (Peer* player : {viewers[0], viewers[1]}) {
    player->beforeFrame = [player, bot = games::pong().bot] {
      player->keys.add(bot(*(*player)->world(), *(*player)->seat()));
    };
  }
  network.run(5s);
  for (Peer* viewer : viewers) viewer->bytesDown = 0;
  network.run(20s);
  EXPECT_LE(measured("bytes a tick to a player", ratio(viewers[0]->bytesDown, 1200)), 160);
  EXPECT_LE(measured("bytes a tick to a spectator", ratio(viewers[2]->bytesDown, 1200)), 110);
}

TEST(Traffic, AStillSceneCostsOnlyKeepAlives) {
  SimulatedNetwork network{serving(games::pong())};
  Peer& spectator = network.join({.spectate = true});
  network.run(2s);
  spectator.datagramsDown = 0;
  network.run(10s);
  EXPECT_LE(spectator.datagramsDown, 90U);
  EXPECT_NEAR(ratio(spectator->frame()->table.tick - network.matchOf(spectator).tick(), 1), 0, 4);
}

TEST(LargeScenes, ALateJoinerHasTheSceneAndTheLargestTexturesWithinASecond) {
  Game game = games::swarm();
  game.textures = heaviestTextures();
  ServerOptions options = serving(game, {"sprites=10000"});
  options.record = [](const std::string&) -> ReplaySink { return [](ByteSpan) {}; };
  SimulatedNetwork network{options};
  const LinkConditions fast{.lag = 1ms, .bytesPerSecond = 125e6, .largestDatagram = 1200};
  Peer& late = network.connect({}, fast);
  const Instant start = network.now();
  ASSERT_TRUE(network.runUntil([&] {
    const Frame* frame = late->frame();
    return frame != nullptr && frame->rows() == 10'000 && frame->items().size() == 10'000;
  }));
  EXPECT_LT(measured("seconds to join", toSeconds(network.now() - start)), 1);
  EXPECT_TRUE(late->stage()->textures == game.textures);
}

TEST(LargeScenes, TenThousandSpritesKeepMovingSmoothlyUnderLossAndChurn) {
  SimulatedNetwork network{serving(games::swarm(), {"sprites=10000", "churn=100"})};
  Peer& viewer = network.join({}, {.lag = 25ms, .jitter = 10ms, .loss = 0.05});
  network.run(2s);
  Frame last = *viewer->frame();
  std::size_t steps = 0;
  std::size_t rough = 0;
  viewer.afterFrame = [&] {
    const Frame& frame = *viewer->frame();
    for (std::size_t row = 0; row < 10'000; row += 101) {
      if (!frame.isDrawn(row) || frame.item(row).id != last.item(row).id) continue;
      // Speeds are from 3 to 5; only a bounce makes a step shorter.
      const Fixed step = length(frame.item(row).position - last.item(row).position);
      ++steps;
      rough += step < 1 || step > 7 ? 1U : 0U;
    }
    last = frame;
  };
  network.run(3s);
  EXPECT_GT(steps, 15'000U);
  EXPECT_LT(measured("share of steps that stall or leap", ratio(rough, steps)), 0.01);
}

TEST(LargeScenes, ASlowLinkGetsFewerUpdatesAndNoGrowingQueue) {
  SimulatedNetwork network{serving(games::swarm(), {"sprites=2000", "motion=steer"})};
  Peer& slow = network.join({}, {.lag = 20ms, .bytesPerSecond = 64e3});
  Peer& fast = network.join({}, {.lag = 20ms});
  network.run(4s);
  slow.bytesDown = fast.bytesDown = 0;
  Duration longestQueue{};
  slow.afterFrame = [&] {
    longestQueue = std::max(longestQueue, slow.down.queueDelay(network.now()));
  };
  network.run(20s);
  EXPECT_LT(measured("longest queue in seconds", toSeconds(longestQueue)), 0.2);
  EXPECT_GT(measured("share of the slow link used", ratio(slow.bytesDown, 20 * 64e3)), 0.7);
  EXPECT_GT(fast.bytesDown, 3 * slow.bytesDown);
  EXPECT_LT(network.matchOf(slow).tick() - slow->frame()->table.tick, 45);
  EXPECT_EQ(slow->frame()->items().size(), 2000U);
}

TEST(LargeScenes, ASpectatorThatStopsReadingCostsNextToNothing) {
  SimulatedNetwork network{serving(games::swarm(), {"sprites=2000", "motion=steer"})};
  Peer& stopped = network.join();
  Peer& other = network.join();
  network.run(1s);
  stopped.isSuspended = true;
  network.run(1s);
  stopped.bytesDown = 0;
  const std::uint64_t snapshots = other->stats().snapshots;
  network.run(10s);
  EXPECT_LT(stopped.bytesDown, 6'000U);
  EXPECT_GE(other->stats().snapshots - snapshots, 599U);
  EXPECT_EQ(network.server().sessions(), 1U);
}

}  // namespace
}  // namespace tickwire::test
