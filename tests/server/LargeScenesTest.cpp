#include <gtest/gtest.h>

#include "tests/server/Measured.hpp"
#include "tests/server/TestGames.hpp"

namespace tickwire::test {
namespace {

using Peer = SimulatedNetwork::Peer;

/// Two textures that reach the limit: one white pixel each, and then padding.
std::vector<Texture> heaviestTextures() {
  constexpr std::string_view pixel =
      "89504e470d0a1a0a0000000d49484452000000010000000108000000003a7e9b55"
      "0000000a49444154789c63f80f0001010100b138f6140000000049454e44ae426082";
  Bytes png(Texture::maxBytes);
  EXPECT_TRUE(fromHex(pixel, std::span{png}.first(pixel.size() / 2)));
  return {{"a.png", png}, {"b.png", png}};
}

TEST(LargeScenes, ALateJoinerHasTheSceneAndTheLargestTexturesWithinASecond) {
  Game game = games::swarm();
  game.textures = heaviestTextures();
  ServerOptions options = serving(game, {"sprites=10000"});
  options.record = noRecording;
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

TEST(LargeScenes, ArriveQuicklyAtASlowTickRateToo) {
  for (const int tickRate : {2, 10}) {
    Game game = games::swarm();
    game.setup = [tickRate](GameEngine& engine) {
      games::swarm().setup(engine);
      engine.setTargetFPS(tickRate);
    };
    SimulatedNetwork network{serving(game, {"sprites=20000"})};
    Peer& viewer = network.join({}, {.lag = 5ms});
    const auto hasAll = [&] { return viewer->frame()->items().size() == 20'000; };
    for (int seconds = 0; seconds < 4 && !hasAll(); ++seconds) network.run(1s);
    EXPECT_TRUE(hasAll()) << tickRate;
  }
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

TEST(LargeScenes, ASwarmThatReplacesItsSpritesInTheOpenIsNotNumberedAnew) {
  ServerOptions options = serving(games::swarm(), {"sprites=50", "churn=5"});
  options.record = noRecording;
  SimulatedNetwork network{options};
  SimulatedNetwork::Peer& viewer = network.join({.spectate = true});
  network.run(1s);
  // Under ids of a viewer's own, the layers would carry the order of painting.
  const std::vector<DrawItem> items = viewer->frame()->items();
  EXPECT_EQ(items.size(), 50U);
  for (const DrawItem& item : items) EXPECT_EQ(item.layer, 0);
}

}  // namespace
}  // namespace tickwire::test
