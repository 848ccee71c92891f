#include <gmock/gmock.h>

#include <tickwire/sim/ShownTiles.hpp>

#include "channel/InputFeed.hpp"
#include "tests/server/BareEnds.hpp"
#include "tests/server/Measured.hpp"
#include "tests/server/TestGames.hpp"

namespace tickwire::test {
namespace {

using Peer = SimulatedNetwork::Peer;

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
    onTime += network.server().stats().inputsOnTime();
    late += network.server().stats().inputsLate();
  }
  EXPECT_GT(onTime, 13'000U);
  EXPECT_GT(measured("inputs on time", ratio(onTime, onTime + late)), 0.99);
  EXPECT_LT(measured("mean lead in ms", ratio(leads / 1ms, leadCount)), 75 + 4 * 1000.0 / 60);
}

TEST(Prediction, ItsFiguresTellOfRollbacksLossAndTraffic) {
  SimulatedNetwork network{serving(games::pong())};
  Peer& player = network.join({}, farAway);
  Peer& other = network.join({.predict = false}, farAway);
  network.run(2s);
  const ClientStats calm = player->stats();
  other.keys.press(Key::Up);
  network.run(2s);
  const ClientStats stats = player->stats();
  EXPECT_GT(stats.corrections, calm.corrections);
  // For the other player's arrival and one key, and not for each tick.
  EXPECT_LE(stats.rollbacks, 4U);
  // A round trip of 150 ms is nine ticks.
  EXPECT_GE(stats.ticksRolledBack, 9 * stats.rollbacks);
  EXPECT_LE(stats.ticksRolledBack, 18 * stats.rollbacks);
  EXPECT_NEAR(stats.incomingLoss, farAway.loss, 0.09);
  EXPECT_GT(stats.bytesSent, calm.bytesSent);
  EXPECT_EQ(other->stats().rollbacks, 0U);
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

TEST(Prediction, AViewerWhoseOwnGameThrowsSaysWhyAndPlaysOn) {
  SimulatedNetwork network{serving(games::pong())};
  EXPECT_FALSE(network.join()->predictionTrouble());
  network.games.front().step = [](World&) { throw Error("slot 7\x1b is empty"); };
  Peer& player = network.join();
  EXPECT_TRUE(controlsPaddle(network, player));
  EXPECT_THAT(player->predictionTrouble().value_or(""),
              ::testing::MatchesRegex("prediction is off: slot 7[^\x1b]*is empty"));
}

/// It claims to be predictable. From some tick on, it has a sprite for seat 1 alone.
Game withSecretFrom(Tick tick) {
  const auto deal = [tick](World& world) {
    if (world.tick() != tick) return;
    world.setText(world.spawn({.size = {1, 1}}, SpriteGraphicsComponent{audienceOf(Seat{1})}),
                  "ace");
  };
  Game game = tally();
  game.mostSeats = 2;
  game.predictable = true;
  game.setup = [=](GameEngine& engine) {
    tally().setup(engine);
    deal(engine.world());
  };
  game.step = [=](World& world) {
    tally().step(world);
    deal(world);
  };
  return game;
}

TEST(Prediction, AGameThatStartsWithASecretSendsNeitherStateNorSeed) {
  const Game game = withSecretFrom(Tick{0});
  SimulatedNetwork network{serving(game)};
  BareViewer viewer{network};
  const wire::Welcome welcome = viewer.join(network, {.predicts = {wire::Rules::of(game)}});
  EXPECT_FALSE(welcome.sendsInputs);
  EXPECT_EQ(welcome.seed, Seed{});
  EXPECT_THAT(network.log, ::testing::HasSubstr("at tick 0, sprite 1 is a secret"));
}

TEST(Prediction, NoInputGoesOutFromTheTickOfTheFirstSecret) {
  const Game game = withSecretFrom(Tick{60});
  SimulatedNetwork network{serving(game)};
  BareViewer viewer{network};
  ASSERT_TRUE(viewer.join(network, {.predicts = {wire::Rules::of(game)}}).sendsInputs);
  network.run(2s);
  SnapshotReceiver frames{SnapshotKind::frames};
  wire::Message message;
  for (const Bytes& bytes : viewer.messages) {
    ByteReader reader{bytes};
    if (const auto header = feed::Header::read(reader)) {
      ASSERT_LT(header->through, Tick{60});
      continue;
    }
    wire::read(bytes, message);
    ASSERT_GE(message.snapshot.tick, Tick{60});
    frames.receive(message.snapshot);
  }
  EXPECT_EQ(frames.table().columns.rows(), 1U);
  EXPECT_THAT(frames.table().texts, ::testing::IsEmpty());
  EXPECT_THAT(network.log, ::testing::HasSubstr("at tick 60, sprite 1 is a secret"));
}

TEST(Prediction, PlayersChangeToFramesAtTheFirstSecretAndLoseNeitherPictureNorKey) {
  const Game game = withSecretFrom(Tick{180});
  for (std::uint64_t seed = 1; seed <= 4; ++seed) {
    SimulatedNetwork network{serving(game), Seed{seed}};
    network.games = {game};
    Peer& first = network.join({}, {.lag = 75ms, .jitter = 30ms});
    Peer& second = network.join({}, farAway);
    network.runUntil([&] { return network.matchOf(first).tick() >= Tick{150}; });
    ASSERT_NE(first->world(), nullptr);
    for (Peer* peer : {&first, &second}) {
      peer->afterFrame = [peer] {
        ASSERT_EQ((*peer)->phase(), Client::Phase::joined);
        ASSERT_NE((*peer)->frame(), nullptr);
        ASSERT_FALSE((*peer)->frame()->items().empty());
      };
    }
    for (int press = 0; press < 10; ++press) {
      first.keys.press(Key::Space);
      network.run(50ms);
      first.keys.release(Key::Space);
      network.run(50ms);
    }
    network.run(1s);
    EXPECT_EQ(network.matchOf(first).world().state<Tally>().presses, 10);
    EXPECT_EQ(first->world(), nullptr);
    EXPECT_EQ(first->frame()->items().size(), 1U);
    EXPECT_EQ(second->frame()->items().size(), 2U);
    EXPECT_THAT(network.log, ::testing::Not(::testing::HasSubstr("away")));
  }
}

struct Noise {
  std::uint64_t bits = 0;
  TICKWIRE_FIELDS(bits)
};

TEST(Prediction, AStateThatTakesManyTicksToArriveIsCaughtUpWith) {
  Game game = tally();
  game.predictable = true;
  game.setup = [](GameEngine& engine) {
    tally().setup(engine);
    for (int i = 0; i < 2500; ++i) engine.addSprite({}, Noise{});
  };
  game.step = [](World& world) {
    for (const SpriteId id : world.all<Noise>()) world.get<Noise>(id).bits = world.random().next();
  };
  SimulatedNetwork network{serving(game)};
  network.games = {game};
  Peer& player = network.connect({}, {.lag = 10ms, .loss = 0.2});
  EXPECT_TRUE(network.runUntil([&] { return player->world() != nullptr; }));
  network.run(500ms);
  EXPECT_GT(player->world()->tick(), network.matchOf(player).tick());
  EXPECT_FALSE(player->predictionTrouble());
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

TEST(Prediction, AMispredictedTileIsNeverShownInAnotherPlace) {
  // Each seat digs in its own corner, so the first patch's id is another's after a rollback.
  constexpr PerSeat<GridCell, 2> pits{{{{0, 0}, {12, 12}}}};
  constexpr SpriteId map{0, 1};
  const Game digging{.name = "digging",
                     .mostSeats = 2,
                     .controls = {.bindings = {{Key::Space, "Dig"}}},
                     .predictable = true,
                     .setup =
                         [](GameEngine& engine) {
                           engine.addTileMap({16, std::vector<std::uint8_t>(256), 1}, {}, 8,
                                             SpriteGraphicsComponent{});
                           engine.addVisitor(SimpleDrawingVisitor{});
                         },
                     .step =
                         [=](World& world) {
                           for (const Seat seat : world.seats()) {
                             if (world.input(seat).isDown(Key::Space))
                               world.setTile(map, pits[seat], {1});
                           }
                         }};
  SimulatedNetwork network{serving(digging)};
  network.games = {digging};
  Peer& player = network.join({}, {.lag = 75ms});
  network.run(1s);
  Peer& other = network.join();
  network.run(2s);
  ShownTiles shown{network.matchOf(player).stage()};
  std::vector<std::vector<GridCell>> seen;
  player.afterFrame = [&] {
    shown.follow(*player->frame());
    if (const auto dug = shown.maps()[0].cellsOf(1); seen.empty() || dug != seen.back())
      seen.push_back(dug);
  };
  other.keys.press(Key::Space);
  network.run(30ms);
  player.keys.press(Key::Space);
  network.run(1s);
  const GridCell own = pits.seat[0], others = pits.seat[1];
  EXPECT_EQ(seen, (std::vector<std::vector<GridCell>>{{}, {own}, {own, others}}));
}

TEST(Prediction, BoardGamesArePlayedToTheirEndOnABadLink) {
  for (const Game& game : {games::tictactoe(), games::quoridor()}) {
    SimulatedNetwork network{serving(game)};
    Peer& first = network.join({}, farAway);
    for (Peer* player : {&first, &network.join({}, farAway)}) {
      player->beforeFrame = [&, player, frames = 0]() mutable {
        const World& world =
            game.predictable ? *(*player)->world() : network.matchOf(*player).world();
        if (++frames % 7 == 0) player->keys.add(game.bot(world, *(*player)->seat()));
      };
    }
    EXPECT_TRUE(network.runUntil([&] { return !first->takeResults().empty(); }, 600s)) << game.name;
  }
}

}  // namespace
}  // namespace tickwire::test
