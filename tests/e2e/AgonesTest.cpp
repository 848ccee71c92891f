#include <list>

#include <gmock/gmock.h>

#include "tests/e2e/Served.hpp"
#include "tests/e2e/StandInSidecar.hpp"

namespace tickwire::e2e {
namespace {

using Cluster = StandInSidecar::Cluster;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

class OnAgones : public ::testing::Test {
 protected:
  void TearDown() override { EXPECT_THAT(sidecar.cluster().breaches, IsEmpty()); }

  Served& serve(const Words& flags = {}) {
    return server_.emplace(Words{"pong", "--agones"} + flags, Words{sidecar.variable()});
  }

  Served& serveUntilReady(const Words& flags = {}) {
    sidecar.start();
    Served& server = serve(flags);
    EXPECT_TRUE(reaches("Ready", 0));
    return server;
  }

  /// A player who has arrived.
  Process& enter(const std::string& room) {
    Process& player =
        players_.emplace_back(Words{"tickwire", "bot", server_->address, "--room", room, "--dump"});
    player.awaitOutput("tick");
    return player;
  }

  bool reaches(const std::string& state, int count) {
    return eventually([&] {
      const Cluster cluster = sidecar.cluster();
      return cluster.state == state && cluster.count == count;
    });
  }

  /// Waits until the server has looked at the counter several more times.
  void letItLook() {
    const int reads = sidecar.cluster().counterReads;
    EXPECT_TRUE(eventually([&] { return sidecar.cluster().counterReads >= reads + 3; }));
  }

  StandInSidecar sidecar;

 private:
  std::optional<Served> server_;
  std::list<Process> players_;
};

TEST_F(OnAgones, AServerWaitsForALateSidecarAndIsReadyOnceItsFingerprintIsKnown) {
  Served& server = serve({"--max-rooms", "4"});
  server.process.awaitOutput("no answer from the sidecar");
  sidecar.start();
  ASSERT_TRUE(reaches("Ready", 0));
  EXPECT_EQ("#" + sidecar.cluster().fingerprintWhenReady, server.fingerprint());
  EXPECT_EQ(sidecar.cluster().capacity, 4);
  EXPECT_TRUE(eventually([&] { return sidecar.cluster().pings > 0; }));
}

TEST_F(OnAgones, AnAllocatedRoomCountsOnceAndItsEndDoesNotEraseANewAllocation) {
  serveUntilReady({"--agones-patience", "600"});
  sidecar.change([](Cluster& cluster) {
    cluster.allocate();
    cluster.allocatesBeforeNextCount = true;
  });
  Process& player = enter("a");
  letItLook();
  EXPECT_TRUE(sidecar.cluster().allocatesBeforeNextCount) << "the count was changed";

  player.stop();
  ASSERT_TRUE(eventually([&] { return !sidecar.cluster().allocatesBeforeNextCount; }));
  letItLook();
  EXPECT_EQ(sidecar.cluster().count, 1);
  EXPECT_THAT(sidecar.cluster().states, ElementsAre("Ready", "Allocated"));
}

TEST_F(OnAgones, AnUnusedAllocationIsGivenBackAndOneThatCrossesTheReturnToThePoolIsKept) {
  serveUntilReady({"--agones-patience", "2"});
  sidecar.cutWatches();
  sidecar.change([](Cluster& cluster) {
    cluster.allocate();
    cluster.allocatesBeforeNextReady = true;
  });
  ASSERT_TRUE(eventually([&] { return sidecar.cluster().states.size() >= 4; }));
  EXPECT_THAT(sidecar.cluster().states, ElementsAre("Ready", "Allocated", "Ready", "Allocated"));
  EXPECT_TRUE(reaches("Ready", 0));
}

TEST_F(OnAgones, PlayersWhoComeUnallocatedAreCountedDespiteARangeError) {
  sidecar.change([](Cluster& cluster) { cluster.capacity = 1; });
  Served& server = serveUntilReady({"--agones-patience", "1"});
  sidecar.change([](Cluster& cluster) { cluster.allocatesBeforeNextCount = true; });
  Process& player = enter("a");
  server.process.awaitOutput("out of range");
  letItLook();
  EXPECT_TRUE(reaches("Allocated", 1));
  EXPECT_EQ(sidecar.cluster().rangeErrors, 1);
  player.stop();
  EXPECT_TRUE(reaches("Ready", 0));
}

TEST_F(OnAgones, WithoutACounterItSaysSoAndStillKeepsItsMatchesFromBeingDeleted) {
  sidecar.change([](Cluster& cluster) { cluster.hasCounter = false; });
  Served& server = serveUntilReady();
  server.process.awaitOutput("counter not found");
  enter("a");
  EXPECT_TRUE(reaches("Allocated", 0));
}

TEST_F(OnAgones, SigtermLetsMatchesEndAndOpensNoMore) {
  Served& server = serveUntilReady();
  Process& first = enter("a");
  ASSERT_TRUE(reaches("Allocated", 1));
  server.process.signal(SIGTERM);
  ASSERT_TRUE(eventually([&] { return sidecar.cluster().capacity == 0; }));
  EXPECT_EQ(run({"tickwire", "bot", server.address, "--room", "b"}).status, 1);
  Process& second = enter("a");
  first.stop();
  letItLook();
  EXPECT_TRUE(second.isRunning());
  EXPECT_EQ(sidecar.cluster().state, "Allocated");

  second.stop();
  EXPECT_EQ(server.process.wait(), 0);
  EXPECT_TRUE(reaches("Shutdown", 0));
}

TEST_F(OnAgones, AServerThatAgonesShutsDownWaitsForSigterm) {
  Served& server = serveUntilReady();
  sidecar.change([](Cluster& cluster) { cluster.enter("Shutdown"); });
  server.process.awaitOutput("draining");
  const int pings = sidecar.cluster().pings;
  ASSERT_TRUE(eventually([&] { return sidecar.cluster().pings > pings; }));
  EXPECT_TRUE(server.process.isRunning());
  EXPECT_EQ(server.process.stop(SIGTERM), 0);
}

TEST_F(OnAgones, ASidecarThatNeverComesStopsNeitherPlayNorTheEnd) {
  Served& server = serve();
  enter("a");
  server.process.signal(SIGTERM);
  server.process.awaitOutput("draining");
  EXPECT_EQ(server.process.stop(SIGINT), 0);

  const Outcome outcome =
      run({"tickwire", "serve", "pong", "--port", "0", "--agones"}, {"AGONES_SDK_HTTP_PORT=http"});
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("set it to the sidecar's port"));
}

}  // namespace
}  // namespace tickwire::e2e
