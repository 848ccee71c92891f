#include <gmock/gmock.h>

#include "tests/server/BareEnds.hpp"
#include "tests/server/TestGames.hpp"

namespace tickwire::test {
namespace {

using Peer = SimulatedNetwork::Peer;
using ::testing::HasSubstr;

TEST(Strangers, GarbageIsDroppedCountedAndUnanswered) {
  SimulatedNetwork network{serving(games::pong())};
  Peer& player = network.join();
  Peer& stranger = network.addPeer();
  const Entropy entropy = seededEntropy(Seed{2});
  for (std::size_t size = 0; size < 1500; ++size) {
    Bytes garbage(size);
    entropy(garbage);
    stranger.send(serverEndpoint, garbage);
  }
  EXPECT_TRUE(controlsPaddle(network, player));
  EXPECT_EQ(network.server().stats().garbage(), 1500U);
  EXPECT_EQ(stranger.bytesDown, 0U);
}

TEST(Strangers, NoReplyToAnUnprovenAddressIsLargerThanItsCause) {
  SimulatedNetwork network{serving(games::pong())};
  const Endpoint victim = Endpoint::v4({203, 0, 113, 1}, 53);
  // With a cookie that is real, but for another address.
  Peer& stranger = network.addPeer();
  Hello hello{.ephemeralKey = {9}};
  stranger.onDatagram = [&](ByteSpan reply) { hello.cookie = readChallenge(reply).value(); };
  hello.send(stranger, serverEndpoint);
  network.run(100ms);

  Outbox outbox;
  hello.send(outbox, {});
  ++hello.version;
  hello.send(outbox, {});
  for (const Bytes& datagram : outbox.datagrams) {
    for (std::size_t size = 0; size <= datagram.size(); ++size) {
      network.strayBytes.clear();
      network.server().receive(victim, ByteSpan{datagram}.first(size), network.now());
      network.run(300ms);
      EXPECT_LE(network.strayBytes[victim], size);
      EXPECT_EQ(network.strayBytes[victim] > 0, size == datagram.size());
    }
  }
  EXPECT_EQ(network.server().sessions(), 0U);
}

TEST(Strangers, AViewerCannotTurnItsSnapshotsOnAnotherAddress) {
  SimulatedNetwork network{serving(games::swarm())};
  Peer& viewer = network.join();
  const Endpoint victim = Endpoint::v4({203, 0, 113, 1}, 53);
  std::size_t forged = 0;
  viewer.afterFrame = [&] {
    while (const auto datagram = viewer.up.pop(network.now())) {
      forged += datagram->bytes.size();
      network.server().receive(victim, datagram->bytes, network.now());
    }
  };
  network.run(3s);
  EXPECT_GT(network.strayBytes[victim], 0U);
  EXPECT_LE(network.strayBytes[victim], forged);
}

TEST(Strangers, HandshakesAreRateLimitedAndSilentOnesForgotten) {
  SimulatedNetwork network{serving(games::pong())};
  Peer& stranger = network.addPeer();
  Hello hello;
  stranger.onDatagram = [&](ByteSpan reply) {
    hello.cookie = readChallenge(reply).value_or(hello.cookie);
  };
  hello.send(stranger, serverEndpoint);
  network.run(100ms);
  const Entropy entropy = seededEntropy(Seed{2});
  for (int i = 0; i < 400; ++i) {
    entropy(hello.ephemeralKey);
    hello.send(stranger, serverEndpoint);
    hello.send(stranger, serverEndpoint);
  }
  network.run(100ms);
  EXPECT_EQ(network.server().sessions(), 25U);
  network.join();
  network.run(6s);
  EXPECT_EQ(network.server().sessions(), 1U);
}

TEST(Strangers, InputsForAncientOrFarFutureTicksAreDropped) {
  SimulatedNetwork network{serving(games::pong())};
  BareViewer viewer{network};
  const Match& match = network.server().find(viewer.join(network, {}).room)->match();
  const auto isHeld = [&] { return match.world().input(Seat{0}).held.any(); };
  network.run(5s);
  for (const Tick tick : {Tick{1}, match.tick() + 1000, Tick{std::int64_t{1} << 40}}) {
    viewer.holdUpAt(tick);
  }
  EXPECT_FALSE(network.runUntil(isHeld, 20s));
  EXPECT_EQ(network.server().stats().inputsDropped(), 3U);

  const Tick meant = match.tick() + 10;
  viewer.holdUpAt(meant);
  EXPECT_TRUE(network.runUntil(isHeld));
  EXPECT_EQ(match.tick(), meant);
}

TEST(Strangers, OnlyTheSameIdentityTakesOverASeatAndItCanAtOnce) {
  SimulatedNetwork network{serving(games::pong())};
  network.join({.room = "a"});
  BareViewer first{network};
  BareViewer impostor{network};
  BareViewer again{network};
  EXPECT_EQ(first.join(network, {.room = "a", .name = "Ada", .identity = {1}}).seat, Seat{1});
  EXPECT_EQ(impostor.join(network, {.room = "a", .name = "Ada", .identity = {2}}).seat,
            std::nullopt);
  EXPECT_EQ(again.join(network, {.identity = {1}}).seat, Seat{1});

  const Match& match = network.server().find("a")->match();
  const auto isHeld = [&] { return match.world().input(Seat{1}).held.any(); };
  first.holdUpAt(match.tick() + 2);
  impostor.holdUpAt(match.tick() + 2);
  EXPECT_FALSE(network.runUntil(isHeld, 1s));
  again.holdUpAt(match.tick() + 2);
  EXPECT_TRUE(network.runUntil(isHeld, 1s));
}

TEST(Strangers, AViewerThatBreaksTheProtocolLosesOnlyItsOwnSession) {
  SimulatedNetwork network{serving(games::pong())};
  Peer& player = network.join();
  const std::vector<std::function<void(BareViewer&)>> offences{
      [](BareViewer& v) { v.channel->send(Bytes(40, 0xff), v.peer.now()); },
      [](BareViewer& v) { v.channel->send(wire::write({.inputs = {0}}), v.peer.now()); },
      [](BareViewer& v) { v.channel->sendReliably(wire::writeNotice(wire::Join{})); },
      [](BareViewer& v) { v.channel->sendReliably(std::make_shared<const Bytes>(100'000)); }};
  for (const auto& offence : offences) {
    BareViewer viewer{network};
    viewer.join(network, {});
    offence(viewer);
    network.run(300ms);
    EXPECT_EQ(network.server().sessions(), 1U);
    viewer.peer.isSuspended = true;
  }
  EXPECT_TRUE(controlsPaddle(network, player));
}

TEST(Strangers, AViewerGivenAFingerprintRefusesAnyOtherServerAndTellsItNothing) {
  SimulatedNetwork network{serving(games::pong())};
  Peer& peer = network.addPeer();
  network.start(peer, {}, {.host = "server", .fingerprint = Fingerprint{{1}}});
  network.run(1s);
  EXPECT_THAT(peer->status(), HasSubstr("has the fingerprint " + toString(network.fingerprint())));
  EXPECT_EQ(network.server().rooms().size(), 0U);

  network.start(peer, {}, {.host = "server", .fingerprint = network.fingerprint()});
  network.run(1s);
  EXPECT_THAT(peer->status(), HasSubstr("playing"));
}

TEST(Strangers, AViewerOfAnotherWireVersionIsToldBoth) {
  BareServer server;
  server.version = 9;
  server.exchange();
  EXPECT_THAT(server.exchange(), HasSubstr("wire version 9 and this program version 2"));
}

TEST(Strangers, AHelloWhoseVersionIsDamagedOnItsWayIsSentAgain) {
  BareServer server;
  server.client.advance(server.now, server.keys);
  Hello hello = Hello::read(server.up.datagrams.front()).value();
  server.up.datagrams.clear();
  ++hello.version;
  // Also if the refusal is damaged in turn.
  hello.refuseVersion(server.down, {}, wireVersion);
  hello.refuseVersion(server.down, {}, 9);
  server.exchange();
  server.exchange();
  EXPECT_THAT(server.answerTo({Stage{}, wire::Welcome{}}), HasSubstr("watching"));
}

TEST(Strangers, AViewerReconnectsToNoOtherServer) {
  BareServer server;
  server.answerTo({Stage{}, wire::Welcome{}});
  server.now += 5s;
  server.channel.emplace(Channel::Setup{}, server.down, server.now);
  EXPECT_THAT(server.exchange(), HasSubstr("it is another server"));
  EXPECT_THAT(server.exchange(), ::testing::ContainsRegex("joining server:7777#[0-9a-f]{32}$"));
}

TEST(Strangers, AViewerClosesOnAServerThatBreaksTheProtocol) {
  const std::vector<std::vector<wire::Notice>> offences{
      {wire::Join{}},
      {wire::Welcome{}},
      {Stage{}, Stage{}},
      {Stage{}, wire::Welcome{}, wire::Welcome{}},
      {Stage{}, wire::Welcome{.seat = Seat{0}}},
      {Stage{.seats = 1}, wire::Welcome{.seat = Seat{0}, .sendsInputs = true}}};
  for (const auto& offence : offences) {
    EXPECT_THAT(BareServer{}.answerTo(offence), HasSubstr("broke the protocol"));
  }
}

TEST(Strangers, AServersWordsAreCleanedBeforeAViewerShowsThem) {
  BareServer server;
  EXPECT_EQ(server.answerTo({Stage{}, wire::Welcome{.room = "\x1b]r\n", .rules = {"\ag"}},
                             wire::NumberedResult{0, {.summary = "\u200bwon"}}}),
            "watching g in room ]r");
  EXPECT_EQ(server.client.takeResults().at(0).summary, "won");
  EXPECT_EQ(server.answerTo({wire::Refusal{"\x1b[2J\r\nno"}}),
            "the server at server:7777 says: [2J no");
}

}  // namespace
}  // namespace tickwire::test
