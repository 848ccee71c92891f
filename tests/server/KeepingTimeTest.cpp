#include <gmock/gmock.h>

#include "host/Watchdog.hpp"
#include "tests/server/TestGames.hpp"

namespace tickwire::test {
namespace {

using Peer = SimulatedNetwork::Peer;

/// Pong whose ticks take `cost` of the server's time, in the rooms where "Heavy" sits.
struct CostlyPong {
  explicit CostlyPong(Duration tickCost) : cost(tickCost) {}

  ServerOptions options() {
    Game game = games::pong();
    game.predictable = false;
    game.step = [this, step = game.step](World& world) {
      step(world);
      if (world.name(Seat{0}) == "Heavy") network.spend(cost);
    };
    ServerOptions costly = serving(game);
    costly.record = noRecording;
    return costly;
  }

  /// How many ticks each peer's room runs in `span`.
  std::vector<std::int64_t> ticksIn(Duration span, const std::vector<Peer*>& peers) {
    std::vector<std::int64_t> ticks;
    ticks.reserve(peers.size());
    for (Peer* peer : peers) ticks.push_back(network.matchOf(*peer).tick().count);
    network.run(span);
    for (std::size_t i = 0; i < peers.size(); ++i) {
      ticks[i] = network.matchOf(*peers[i]).tick().count - ticks[i];
    }
    return ticks;
  }

  Duration cost;
  SimulatedNetwork network{options()};
};

TEST(TickSchedule, DoesNotDriftHoweverLateEachTickRuns) {
  TickSchedule schedule{60, 3, Instant{24h * 365}};
  const Instant start = schedule.due();
  for (int tick = 0; tick < 60 * 3600; ++tick) schedule.next(schedule.due() + 7ms);
  EXPECT_EQ(schedule.due() - start, 1h);
}

TEST(TickSchedule, CatchesUpOnAShortStallAndGivesUpALongOne) {
  SimulatedNetwork network{pongWithBots(1)};
  Peer& player = network.join();
  const auto ticksIn = [&](Duration stall) {
    const Tick before = network.matchOf(player).tick();
    network.stallServer(stall);
    network.run(stall + 1s);
    return static_cast<double>(network.matchOf(player).tick() - before);
  };
  EXPECT_NEAR(ticksIn(200ms), 72, 1);
  EXPECT_EQ(network.server().stats().overruns(), 0U);
  EXPECT_NEAR(ticksIn(5s), 60, 2);
  EXPECT_EQ(network.server().stats().overruns(), 1U);
  EXPECT_TRUE(controlsPaddle(network, player));
}

TEST(KeepingTime, TicksThatTakeMuchOfThePeriodStillComeAtTheExactRate) {
  for (const double share : {0.4, 0.95}) {
    CostlyPong pong{fromSeconds(share / 60)};
    Peer& player = pong.network.join({.name = "Heavy"});
    pong.network.run(1s);
    EXPECT_THAT(pong.ticksIn(60s, {&player}), ::testing::ElementsAre(3600)) << share;
    EXPECT_EQ(pong.network.server().stats().overruns(), 0U);
  }
}

TEST(KeepingTime, ASlowRoomTicksLessOftenAndNoOtherTickIsLate) {
  CostlyPong pong{50ms};
  Peer& other = pong.network.join({.room = "a"});
  Peer& heavy = pong.network.join({.room = "b", .name = "Heavy"});
  pong.network.run(1s);

  const Match& match = pong.network.matchOf(other);
  Tick seen = match.tick();
  Instant seenAt = pong.network.now();
  Duration longestGap{};
  pong.network.afterServer = [&] {
    if (std::exchange(seen, match.tick()) == match.tick()) return;
    longestGap =
        std::max(longestGap, pong.network.now() - std::exchange(seenAt, pong.network.now()));
  };
  const std::vector<std::int64_t> ticks = pong.ticksIn(10s, {&other, &heavy});
  EXPECT_EQ(ticks[0], 600);
  EXPECT_LT(longestGap, 17ms);
  EXPECT_GT(ticks[1], 150);
  EXPECT_LE(ticks[1], 200);
  EXPECT_TRUE(controlsPaddle(pong.network, heavy, 3s));

  pong.cost = {};
  pong.network.run(3s);
  EXPECT_EQ(pong.network.server().nextDeadline(Lane::slow), Instant::max());
  EXPECT_EQ(pong.ticksIn(1s, {&heavy})[0], 60);
}

TEST(KeepingTime, RoomsShareAThreadThatCannotKeepUpAndItStillTakesViewers) {
  CostlyPong pong{1ms};
  std::vector<Peer*> peers(25);
  for (std::size_t i = 0; i < peers.size(); ++i) {
    peers[i] = &pong.network.join({.room = std::to_string(i), .name = "Heavy"});
  }
  pong.network.run(1s);
  const auto [least, most] = std::ranges::minmax(pong.ticksIn(5s, peers));
  EXPECT_GT(least, 180);
  EXPECT_LT(most, 220);
  EXPECT_GT(pong.network.server().stats().ticksLate(), 1000U);
}

TEST(Watchdog, NamesOnlyARoomThatStaysInOneTurnAndOnlyOnce) {
  std::string log;
  Watchdog watchdog{2s, [&](Severity, const std::string& line) { log += line; }};
  for (std::uint64_t look = 0; look < 8; ++look) {
    watchdog.look({{100, "stuck"}, {look, "busy"}});
    EXPECT_EQ(watchdog.hung(), look < 4 ? 0U : 1U);
  }
  EXPECT_EQ(log, R"(room "stuck": has hung for 2 s, so the server stops)");
}

}  // namespace
}  // namespace tickwire::test
