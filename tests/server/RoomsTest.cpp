// How rooms are opened, found, listed and closed.

#include <gmock/gmock.h>

#include <tickwire/protocol/Verify.hpp>

#include "tests/server/TestGames.hpp"

namespace tickwire::test {
namespace {

using Peer = SimulatedNetwork::Peer;
using Phase = Client::Phase;
using ::testing::_;
using ::testing::AllOf;
using ::testing::Contains;
using ::testing::Each;
using ::testing::ElementsAre;
using ::testing::FieldsAre;
using ::testing::Gt;
using ::testing::HasSubstr;
using ::testing::Pair;
using ::testing::SizeIs;

TEST(Rooms, TwoPlayersPlayAWholeMatchThatVerifiesToTheServersHash) {
  SimulatedNetwork network{serving(games::pong(), {"points=2", "bot=easy"})};
  const LinkConditions link{.lag = 30ms, .jitter = 10ms, .loss = 0.05};
  Peer& left = network.join({}, link);
  Peer& right = network.join({.predict = false}, link);
  Peer& spectator = network.join({.spectate = true}, link);
  left.beforeFrame = [&] { left.keys.add(games::pong().bot(*left->world(), Seat{0})); };
  right.keys.press(Key::Up);

  const Match& match = network.matchOf(left);
  ASSERT_TRUE(network.runUntil([&] { return !match.results().empty(); }, 120s));
  const Result result = match.results().front();
  network.run(1s);
  for (Peer* peer : {&left, &right, &spectator}) {
    EXPECT_THAT((*peer)->takeResults(), ElementsAre(result));
    EXPECT_THAT((*peer)->frame()->table.texts, Contains(Pair(_, result.summary)));
  }
  EXPECT_THAT(network.log, HasSubstr(result.summary));

  const Hash hash = match.world().hash();
  network.server().shutDown(network.now());
  ReplayReader replay{network.recordings.at(0)};
  const Verification report = verifyReplay(replay, games::pong());
  EXPECT_TRUE(report.ok()) << report.text();
  EXPECT_EQ(report.hash, hash);
}

TEST(Rooms, APlayerTakesAFreeSeatOrElseOpensARoom) {
  SimulatedNetwork network{serving(games::pong())};
  for (const auto& [room, seat] : {std::pair{"1", 0U}, {"1", 1U}, {"2", 0U}}) {
    Peer& peer = network.join();
    EXPECT_EQ(peer->room(), room);
    EXPECT_EQ(peer->seat(), Seat{seat});
  }
}

TEST(Rooms, OnlyItsSecretReachesAPrivateRoom) {
  SimulatedNetwork network{serving(games::pong())};
  const RoomSecret secret{{1}};
  const auto sameViewer = [](const Fingerprint&, Identity& identity) { identity = {7}; };
  Peer& ada = network.join({.room = "den", .recallIdentity = sameViewer, .secret = secret});
  EXPECT_EQ(ada->status(), "playing pong in a private room");

  Peer& lister = network.connect({.listRooms = true});
  ASSERT_TRUE(network.runUntil([&] { return lister->rooms().has_value(); }));
  EXPECT_THAT(*lister->rooms(), FieldsAre(_, _, 0U, SizeIs(0)));
  EXPECT_THAT(network.server().publicRooms(), SizeIs(0));
  for (const ClientOptions& options : std::vector<ClientOptions>{{.spectate = true},
                                                                 {},
                                                                 {.room = "den"},
                                                                 {.room = ada->room()},
                                                                 {.secret = RoomSecret{{2}}}}) {
    EXPECT_EQ(network.join(options)->invitation()->secret, options.secret);
    EXPECT_THAT(network.server().rooms(), Contains(FieldsAre(ada->room(), 1U, 0U, _, _)));
    EXPECT_EQ(ada->roster().at(1).occupant, Occupant::nobody);
  }

  ClientOptions invited{.name = "Bo"};
  invited.follow(Invitation::parse(toString(*ada->invitation())));
  EXPECT_EQ(network.join(invited)->roster().at(0), ada->roster().at(0));
  EXPECT_EQ(network.join(invited)->status(), "watching pong in a private room");
  EXPECT_EQ(ada->roster().at(1).name, "Bo");

  ada.client.reset();
  EXPECT_EQ(network.join({.recallIdentity = sameViewer})->room(), "2");
  EXPECT_EQ(network.join({.recallIdentity = sameViewer, .secret = secret})->seat(), Seat{0});
}

TEST(Rooms, AnInvitationHasTheAddressThatWorkedUnlessTheServerHasAPublicOne) {
  for (const bool isPublic : {false, true}) {
    ServerOptions options = serving(games::pong());
    options.link = "https://public.test/game/?udp=public.test:9";
    options.isLinkPublic = isPublic;
    SimulatedNetwork network{options};
    EXPECT_EQ(network.connect()->serverFingerprint(), std::nullopt);
    Peer& peer = network.join({.room = "a b"});
    EXPECT_EQ(peer->serverFingerprint(), network.fingerprint());
    EXPECT_EQ(network.join({.pageUrl = "https://proxy.test/"})->invitation()->pageUrl,
              isPublic ? "https://public.test/game/" : "https://proxy.test/");
    EXPECT_EQ(toString(*peer->invitation()),
              (isPublic ? "https://public.test/game/?room=a%20b&udp=public.test:9#"
                        : "http://server:7777/?room=a%20b#") +
                  toString(network.fingerprint()));
  }
}

TEST(Rooms, WhoeverJoinsAFullNamedRoomWatchesAndStrangersAreNotSentThere) {
  SimulatedNetwork network{serving(games::pong())};
  EXPECT_EQ(network.join({.room = "Ours"})->seat(), Seat{0});
  EXPECT_NE(network.join()->room(), "Ours");
  EXPECT_EQ(network.join({.room = " ours "})->seat(), Seat{1});
  Peer& third = network.join({.room = "OURS"});
  EXPECT_EQ(third->status(), "watching pong in room Ours");
}

TEST(Rooms, ASpectatorWatchesARunningRoomOrElseOpensOne) {
  SimulatedNetwork network{pongWithBots(2)};
  Peer& first = network.join({.spectate = true});
  EXPECT_EQ(network.join({.spectate = true})->room(), first->room());
  EXPECT_EQ(first->seat(), std::nullopt);
  EXPECT_EQ(network.matchOf(first).world().playerCount(), 2U);
}

TEST(Rooms, AnEmptyRoomClosesAndThenTheServerSleeps) {
  SimulatedNetwork network{pongWithBots(1)};
  network.join()->leave();
  network.run(500ms);
  EXPECT_EQ(network.server().rooms().size(), 0U);
  EXPECT_EQ(network.server().nextDeadline(Lane::quick), Instant::max());
}

TEST(Rooms, AreListedForAViewerWhichTakesNoSeat) {
  SimulatedNetwork network{pongWithBots(1)};
  for (const char* room : {"full", "full", "full", "half"}) network.join({.room = room});
  Peer& asker = network.connect({.listRooms = true});
  ASSERT_TRUE(network.runUntil([&] { return asker->phase() == Phase::closed; }));
  const RoomList list = asker->rooms().value();
  EXPECT_EQ(list.game, "pong");
  EXPECT_EQ(list.seats, 2U);
  EXPECT_THAT(list.rooms, ElementsAre(FieldsAre("half", 1U, 0U, 1U, Gt(Tick{})),
                                      FieldsAre("full", 2U, 1U, 0U, Gt(Tick{}))));
  network.run(300ms);
  EXPECT_EQ(network.server().sessions(), 4U);
}

TEST(Rooms, AreListedOnlyForThoseWithThePasswordAndOnlyTheFirstHundred) {
  ServerOptions options = serving(games::pong());
  options.password = "sesame";
  options.record = noRecording;
  SimulatedNetwork network{options};
  for (int i = 0; i < 101; ++i)
    network.connect({.room = std::to_string(i), .password = "sesame", .predict = false});
  ASSERT_TRUE(network.runUntil([&] { return network.server().rooms().size() == 101; }));
  EXPECT_THAT(refusalOf(network, {.listRooms = true}), HasSubstr("needs a password"));
  Peer& asker = network.connect({.password = "sesame", .listRooms = true});
  ASSERT_TRUE(network.runUntil([&] { return asker->rooms().has_value(); }));
  EXPECT_EQ(asker->rooms()->total, 101U);
  EXPECT_EQ(asker->rooms()->rooms.size(), 100U);
}

TEST(Rooms, PlayersWhoComeAllAtOnceFillThemInPairs) {
  SimulatedNetwork network{serving(games::pong())};
  for (int i = 0; i < 20; ++i) network.connect();
  network.stallServer(100ms);
  network.run(1s);
  EXPECT_THAT(network.server().rooms(),
              AllOf(SizeIs(10), Each(::testing::Field(&RoomSummary::people, 2U))));
}

}  // namespace
}  // namespace tickwire::test
