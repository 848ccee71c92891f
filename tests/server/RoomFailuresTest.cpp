// A game or a disk that fails costs no more than its own room or recording.

#include <gmock/gmock.h>

#include <tickwire/protocol/Verify.hpp>

#include "tests/Throws.hpp"
#include "tests/server/TestGames.hpp"

namespace tickwire::test {
namespace {

using Peer = SimulatedNetwork::Peer;
using ::testing::HasSubstr;
using ::testing::SizeIs;

TEST(RoomFailures, AGameThatThrowsClosesOnlyItsOwnRoom) {
  Game game = games::pong();
  game.predictable = false;
  game.step = [step = game.step](World& world) {
    step(world);
    if (world.input(Seat{0}).wasPressed(Key::Space)) throw std::logic_error("planted");
  };
  SimulatedNetwork network{serving(game)};
  Peer& unlucky = network.join({.room = "a"});
  Peer& other = network.join({.room = "b"});
  unlucky.keys.press(Key::Space);
  network.run(1s);
  EXPECT_THAT(unlucky->status(), HasSubstr("the game failed"));
  EXPECT_THAT(network.log, HasSubstr("failed: planted"));
  EXPECT_THAT(network.log, HasSubstr("closes as it failed; its seed was 1\n"));
  EXPECT_EQ(ReplayReader{network.recordings.at(0)}.ending().failure.value().cause, "planted");
  EXPECT_TRUE(controlsPaddle(network, other));
}

TEST(RoomFailures, AGameThatThrowsOnlyAsItIsDrawnForTheRecordingLeavesItsFailedTick) {
  struct Faulty : DrawingVisitor {
    void draw(const World& world, const Batch& /*batch*/, Frame& /*frame*/) const override {
      if (world.tick() == Tick{60}) throw std::logic_error("planted");
    }
  };
  Game game = games::pong();
  game.setup = [setup = game.setup](GameEngine& engine) {
    setup(engine);
    engine.addVisitor(Faulty{});
  };
  SimulatedNetwork network{serving(game)};
  network.join();
  network.run(2s);
  EXPECT_EQ(ReplayReader{network.recordings.at(0)}.ending().failure.value().cause, "planted");
}

TEST(RoomFailures, ABotThatThrowsLeavesAFailedTickInARoomAndOutsideOne) {
  Game game = games::pong();
  game.bot = [](const World& world, Seat) -> Input {
    if (world.tick() == Tick{60}) throw Error("planted");
    return {};
  };
  ServerOptions options = serving(game);
  options.bots = 2;
  SimulatedNetwork network{options};
  network.join({.spectate = true});
  network.run(2s);

  Match match{game};
  match.fillWithBots(2);
  Recorder recorder{match, replayBytes(network.recordings.emplace_back())};
  while (match.tick() < Tick{60}) recorder.step();
  EXPECT_THAT([&] { recorder.step(); }, throwsAbout("planted"));
  ASSERT_THAT(network.recordings, SizeIs(2));
  for (const Bytes& recording : network.recordings) {
    ReplayReader replay{recording};
    EXPECT_EQ(verifyReplay(replay, game).failedTick, Tick{61});
  }
}

TEST(RoomFailures, AFullDiskEndsTheRecordingAndNotTheMatch) {
  Bytes disk;
  bool isFull = false;
  ServerOptions options = pongWithBots(1);
  options.record = [&](const std::string&) {
    return journalOn([&](ByteSpan chunk) {
      if (isFull) throw Error("no space left");
      disk.insert(disk.end(), chunk.begin(), chunk.end());
    });
  };
  SimulatedNetwork network{options};
  Peer& player = network.join();
  network.run(3s);
  isFull = true;
  network.run(3s);
  EXPECT_TRUE(controlsPaddle(network, player));
  EXPECT_THAT(network.log, HasSubstr("no longer recorded"));
  EXPECT_GE(ReplayReader{disk}.lastTick(), Tick{120});
  EXPECT_TRUE(network.join({.room = "opened while it is full"})->seat());
}

struct Doubler : SpriteVisitor<Doubler> {
  void visit(Sprite& sprite, World& world) const {
    if (world.tick() >= Tick{30}) sprite.angle = (sprite.size.x + 29'999) * 2;
  }
};

TEST(RoomFailures, ARoomLogsItsFirstOverflowOnceAndGoesOn) {
  Game game = tally();
  game.setup = [](GameEngine& engine) {
    tally().setup(engine);
    engine.addVisitor(Doubler{});
  };
  SimulatedNetwork network{serving(game)};
  Peer& player = network.join();
  network.run(2s);
  EXPECT_THAT(network.log, ::testing::ContainsRegex("first overflow, at tick 30: [^\n]*Doubler"));
  EXPECT_EQ(network.log.find("first overflow"), network.log.rfind("first overflow"));
  EXPECT_GT(player->frame()->table.tick, Tick{100});
}

TEST(RoomFailures, AGameWhoseSetupFailsIsRefusedAndLeavesNoRoom) {
  SimulatedNetwork network{{.makeMatch = [calls = 0](Seed seed) mutable {
    if (++calls == 2) throw Error("planted");
    return Match{games::pong(), seed};
  }}};
  EXPECT_THAT(refusalOf(network, {}), HasSubstr("the game failed to start"));
  EXPECT_THAT(network.log, HasSubstr("cannot open: planted"));
  EXPECT_THAT(network.server().rooms(), SizeIs(0));
  EXPECT_TRUE(network.join()->seat());
}

}  // namespace
}  // namespace tickwire::test
