#include <gtest/gtest.h>

#include "cli/load/Distribution.hpp"
#include "tests/server/SimulatedNetwork.hpp"
#include "tests/server/TestGames.hpp"

namespace tickwire::test {
namespace {

using Peer = SimulatedNetwork::Peer;

/// What a player that taps a key for half a minute makes of its inputs, and what the server does.
struct Verdicts {
  InputCounts told;
  InputCounts known;
};

/// Now and then, for 80 ms, the way up and the way down lose these shares.
Verdicts tapOver(double upLoss, double downLoss, const ClientOptions& options) {
  constexpr Duration lag = 30ms;
  SimulatedNetwork network{serving(games::pong(), {"points=99"})};
  Peer& player = network.connect(options, {.lag = lag});
  network.connect(options);
  network.run(2s);
  Random random{Seed{3}};
  player.beforeFrame = [&] {
    if (random.oneIn(2)) random.oneIn(2) ? player.keys.press(Key::Up) : player.keys.releaseAll();
  };
  for (int i = 0; i < 30; ++i) {
    player.up.setConditions({.lag = lag, .loss = upLoss});
    player.down.setConditions({.lag = lag, .loss = downLoss});
    network.run(80ms);
    player.setConditions({.lag = lag});
    network.run(920ms);
  }
  player.beforeFrame = {};
  network.run(1s);
  const ServerStats& stats = network.server().stats();
  return {player->stats().inputs, {.onTime = stats.inputsOnTime(), .late = stats.inputsLate()}};
}

TEST(Load, APlayerKnowsExactlyWhichInputsWereLateHoweverLittleItDecodes) {
  for (const Decoding decoding : {Decoding::frames, Decoding::world, Decoding::none}) {
    const auto [told, known] = tapOver(1, 0, {.decoding = decoding});
    EXPECT_GT(known.late, 5U);
    EXPECT_GT(known.onTime, 200U);
    EXPECT_EQ(told.late, known.late);
    EXPECT_EQ(told.onTime, known.onTime);
    EXPECT_EQ(told.unknown, 0U);
  }
}

TEST(Load, AnInputWhoseSnapshotIsLostIsUnknownAndNeverMisjudged) {
  const auto [told, known] = tapOver(0.8, 0.8, {.predict = false, .decoding = Decoding::none});
  EXPECT_GT(told.unknown, 0U);
  EXPECT_LE(told.late, known.late);
  EXPECT_LE(told.onTime, known.onTime);
  EXPECT_EQ(told.late + told.onTime + told.unknown, known.late + known.onTime);
}

TEST(Load, APlayerWhoIsFedInputsKnowsWhichWereLateWhateverIsLost) {
  const auto [told, known] = tapOver(0.8, 0.8, {.decoding = Decoding::none});
  EXPECT_GT(known.late, 0U);
  EXPECT_EQ(told.late, known.late);
  EXPECT_EQ(told.onTime, known.onTime);
}

TEST(Load, AnInputThatASlowFrameMadeTooLateIsKnownToBeLate) {
  SimulatedNetwork network{serving(games::pong(), {"points=99"})};
  Peer& player = network.join();
  network.join();
  // So that its frames fall at every phase of a tick.
  player.frameInterval = fromSeconds(1.0 / 59);
  for (int i = 0; i < 640; ++i) {
    network.run(507ms);
    player.isSuspended = true;
    network.run(50ms);
    i % 2 == 0 ? player.keys.press(Key::Up) : player.keys.releaseAll();
    player.isSuspended = false;
  }
  network.run(1s);
  EXPECT_GT(network.server().stats().inputsLate(), 10U);
  EXPECT_EQ(player->stats().inputs.late, network.server().stats().inputsLate());
  EXPECT_EQ(player->stats().inputs.unknown, 0U);
}

TEST(Load, AClientThatDecodesLessGetsTheSameBytes) {
  std::vector<std::size_t> bytes;
  for (const Decoding decoding : {Decoding::frames, Decoding::world, Decoding::none}) {
    SimulatedNetwork network{serving(games::pong())};
    Peer& player = network.connect({.decoding = decoding});
    network.connect();
    network.run(5s);
    bytes.push_back(player.bytesDown);
    EXPECT_GT(player->stats().snapshots, 280U);
    EXPECT_EQ(player->frame() != nullptr, decoding == Decoding::frames);
    EXPECT_EQ(player->world() != nullptr, decoding != Decoding::none);
  }
  EXPECT_EQ(bytes, std::vector(3, bytes.front()));
}

TEST(Load, PercentilesGoByNearestRank) {
  Distribution samples;
  EXPECT_FALSE(samples.percentiles());
  for (int tenths = 200; tenths > 0; --tenths) samples.add(tenths / 10.0);
  const Percentiles spread = samples.percentiles().value_or(Percentiles{});
  EXPECT_EQ((std::array{spread.min, spread.p1, spread.p50, spread.p90, spread.p99, spread.max}),
            (std::array{0.1, 0.2, 10.0, 18.0, 19.8, 20.0}));
}

}  // namespace
}  // namespace tickwire::test
