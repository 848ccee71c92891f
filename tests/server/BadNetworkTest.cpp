#include <gmock/gmock.h>

#include "tests/server/Measured.hpp"
#include "tests/server/TestGames.hpp"

namespace tickwire::test {
namespace {

using Peer = SimulatedNetwork::Peer;
using Phase = Client::Phase;
using ::testing::HasSubstr;

constexpr LinkConditions severed{.loss = 1};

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
    EXPECT_EQ(network.server().stats().inputsLate(), 0U) << tickRate << ", " << frameRate;
  }
}

TEST(Inputs, AKeyIsReleasedIfTheReleaseIsLostOrThePlayerFallsSilent) {
  SimulatedNetwork network{serving(games::pong())};
  Peer& player = network.join();
  const auto isHeld = [&] { return network.matchOf(player).world().input(Seat{0}).held.any(); };
  player.keys.press(Key::Up);
  network.run(3s);
  ASSERT_TRUE(isHeld());
  player.setConditions(severed);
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
    player.setConditions(severed);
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
  stranded.setConditions(severed);
  Peer& blocked = network.connect({}, severed);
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
    EXPECT_EQ(network.server().stats().inputsLate(), 0U);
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
  EXPECT_LE(measured("bytes a tick to a player", ratio(viewers[0]->bytesDown, 1200)), 30);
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

}  // namespace
}  // namespace tickwire::test
