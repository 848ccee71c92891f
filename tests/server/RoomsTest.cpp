#include <gmock/gmock.h>

#include <tickwire/protocol/Verify.hpp>

#include "tests/Throws.hpp"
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
using ::testing::Not;
using ::testing::Pair;
using ::testing::SizeIs;

std::string refusalOf(SimulatedNetwork& network, const ClientOptions& options) {
  Peer& peer = network.connect(options);
  EXPECT_TRUE(network.runUntil([&] { return peer->phase() == Phase::closed; }));
  return peer->status();
}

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

TEST(Rooms, APersonDisplacesABotWhichReturnsWhenThePersonLeaves) {
  SimulatedNetwork network{pongWithBots(1)};
  Peer& first = network.join();
  const Match& match = network.matchOf(first);
  EXPECT_EQ(match.occupant(Seat{1}), Occupant::bot);
  Peer& second = network.join();
  EXPECT_EQ(match.occupant(Seat{1}), Occupant::person);
  second->leave();
  network.run(100ms);
  EXPECT_EQ(match.occupant(Seat{1}), Occupant::bot);
}

TEST(Rooms, AnEmptyRoomClosesAndThenTheServerSleeps) {
  SimulatedNetwork network{pongWithBots(1)};
  network.join()->leave();
  network.run(500ms);
  EXPECT_EQ(network.server().rooms().size(), 0U);
  EXPECT_EQ(network.server().nextDeadline(Lane::quick), Instant::max());
}

TEST(Rooms, AFourthViewerJoinsAtOnceAfterThreeAreKilled) {
  SimulatedNetwork network{serving(games::pong())};
  for (int i = 0; i < 3; ++i) network.join().client.reset();
  const Instant start = network.now();
  EXPECT_TRUE(network.join()->seat());
  EXPECT_LT(network.now() - start, 200ms);
}

TEST(Rooms, ASeatIsHeldForTheGracePeriodAndNoLonger) {
  SimulatedNetwork network{serving(games::pong())};
  Peer& stays = network.join({.room = "a"});
  network.join({.room = "a", .name = "Ada"}).client.reset();
  network.run(Seating::gracePeriod - 1s);
  EXPECT_EQ(network.matchOf(stays).occupant(Seat{1}), Occupant::away);
  Peer& namesake = network.join({.room = "a", .name = "Ada"});
  EXPECT_EQ(namesake->seat(), std::nullopt);
  network.run(2s);
  EXPECT_EQ(namesake->seat(), Seat{1});
}

TEST(Rooms, EachPlayerMovesItsOwnPaddleAndASpectatorNone) {
  SimulatedNetwork network{serving(games::pong())};
  Peer& left = network.join();
  Peer& right = network.join();
  network.join({.spectate = true}).keys.press(Key::Down);
  right.keys.press(Key::Up);
  network.run(500ms);
  EXPECT_EQ(paddleHeight(network, left), 300);
  EXPECT_LT(paddleHeight(network, right), 200);
}

TEST(Rooms, EqualNamesOfTheGreatestLengthStayValidAndDistinct) {
  SimulatedNetwork network{serving(games::pong())};
  std::string name;
  for (std::size_t i = 0; i < wire::maxNameLength; ++i) name += "😀";
  Peer& first = network.join({.name = name});
  network.join({.name = name});
  const World& world = network.matchOf(first).world();
  EXPECT_EQ(world.name(Seat{0}), name);
  EXPECT_EQ(world.name(Seat{1}), name.substr(8) + " 2");
}

TEST(Rooms, BotsOfTheServerAndOfTheNetworkAreNamedForTheirSeats) {
  ServerOptions options = serving(games::tanks());
  options.bots = 2;
  SimulatedNetwork network{options};
  Peer& first = network.join({.name = "Bot"});
  network.join({.name = "Bot"});
  network.run(500ms);
  const World& world = network.matchOf(first).world();
  EXPECT_THAT((std::array{world.name(Seat{0}), world.name(Seat{1}), world.name(Seat{6}),
                          world.name(Seat{7})}),
              ElementsAre("Bot 1", "Bot 2", "Bot 7", "Bot 8"));
}

TEST(Rooms, HiddenCharactersInNamesReachNeitherTheScreenNorTheLog) {
  SimulatedNetwork network{serving(games::pong())};
  Peer& peer = network.join({.room = "R\x1b\u200b1", .name = "A\u202e\u202c\x07\u200dda\r"});
  Peer& nameless = network.join({.room = "r1", .name = "\u200b"});
  EXPECT_EQ(peer->room(), "R1");
  EXPECT_EQ(network.matchOf(peer).world().name(Seat{0}), "Ada");
  EXPECT_EQ(network.matchOf(nameless).world().name(Seat{1}), "Player 2");
  EXPECT_THAT(network.log, HasSubstr(R"(room "R1": "Ada" takes seat 0)"));
  EXPECT_THAT(refusalOf(network, {.room = "\u200b"}), HasSubstr("visible character"));
}

TEST(Rooms, AGameThatThrowsClosesOnlyItsOwnRoom) {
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
  EXPECT_EQ(ReplayReader{network.recordings.at(0)}.ending().failure.value().cause, "planted");
  EXPECT_TRUE(controlsPaddle(network, other));
}

TEST(Rooms, AGameThatThrowsOnlyAsItIsDrawnForTheRecordingLeavesItsFailedTick) {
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

TEST(Rooms, ABotThatThrowsLeavesAFailedTickInARoomAndOutsideOne) {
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

TEST(Rooms, AFullDiskEndsTheRecordingAndNotTheMatch) {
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

TEST(Rooms, APersonTakesOverARestoredMatchWithItsScore) {
  Match played{games::pong(), Seed{3}, {"bot=easy"}};
  played.fillWithBots();
  const auto goals = [](const Match& match) {
    const auto& sides = match.world().state<games::Pong>().sides;
    return sides[Seat{0}].score + sides[Seat{1}].score;
  };
  while (goals(played) < 3) played.step();
  SimulatedNetwork network{{.makeMatch = [&](Seed) { return played; }}};
  Peer& player = network.join();
  EXPECT_TRUE(controlsPaddle(network, player));
  EXPECT_EQ(goals(network.matchOf(player)), 3);
  EXPECT_EQ(network.matchOf(player).occupant(Seat{1}), Occupant::away);
}

TEST(Rooms, LimitsGiveARefusalThatTheViewerShows) {
  ServerOptions options = serving(games::pong());
  options.limits.rooms = 1;
  options.limits.viewers = 3;
  options.limits.viewersOfOneHost = 1;
  SimulatedNetwork network{options};
  Peer& first = network.join();
  network.join();
  EXPECT_THAT(refusalOf(network, {}), HasSubstr("all 1 rooms are in use"));

  Peer& neighbour = network.addPeer();
  neighbour.endpoint = {first.endpoint.ip, 1};
  network.start(neighbour, {.spectate = true});
  network.run(1s);
  EXPECT_THAT(neighbour->status(), HasSubstr("from your address"));

  network.join({.spectate = true});
  EXPECT_THAT(refusalOf(network, {.spectate = true}), HasSubstr("it is full"));

  first->leave();
  network.run(300ms);
  network.start(neighbour, {.spectate = true});
  network.run(1s);
  EXPECT_THAT(neighbour->status(), HasSubstr("watching"));
}

struct Doubler : SpriteVisitor<Doubler> {
  void visit(Sprite& sprite, World& world) const {
    if (world.tick() >= Tick{30}) sprite.angle = (sprite.size.x + 29'999) * 2;
  }
};

TEST(Rooms, ARoomLogsItsFirstOverflowOnceAndGoesOn) {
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

TEST(Rooms, APasswordGuardsTheServerAndGuessesAreSlowed) {
  ServerOptions options = serving(games::pong());
  options.password = "sesame";
  SimulatedNetwork network{options};
  EXPECT_THAT(refusalOf(network, {}), HasSubstr("needs a password"));

  Peer& guesser = network.addPeer();
  const auto answerTo = [&](const std::string& password) {
    network.start(guesser, {.password = password});
    network.run(300ms);
    return guesser->status();
  };
  for (int i = 0; i < 5; ++i) EXPECT_THAT(answerTo("guess"), HasSubstr("password is wrong"));
  EXPECT_THAT(answerTo("sesame"), HasSubstr("too many wrong passwords"));
  EXPECT_TRUE(network.join({.password = "sesame"})->seat());
  network.run(10s);
  EXPECT_THAT(answerTo("sesame"), HasSubstr("playing"));
  EXPECT_THAT(network.log, Not(HasSubstr("guess")));
}

TEST(Rooms, APasswordIsTheSameHoweverItsAccentsAreTypedButNotWhateverItsBytes) {
  ServerOptions options = serving(games::pong());
  options.password = "se\u0301same";
  SimulatedNetwork accented{options};
  EXPECT_TRUE(accented.join({.password = "s\u00e9same"})->seat());
  options.password = "\xff";
  SimulatedNetwork binary{options};
  EXPECT_THAT(refusalOf(binary, {.password = "\xfe"}), HasSubstr("password is wrong"));
}

TEST(Rooms, MoreBotsThanSeatsAreRefusedAtTheStart) {
  EXPECT_THAT([] { SimulatedNetwork{pongWithBots(3)}; }, throwsAbout("pong has 2 seats"));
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

TEST(Rooms, ViewersKnowWhoIsInEachSeat) {
  SimulatedNetwork network{pongWithBots(1)};
  Peer& ada = network.join({.name = "Ada"});
  Peer& spectator = network.join({.spectate = true});
  const auto isRoster = [](Occupant first, const RosterEntry& second) {
    return ElementsAre(RosterEntry{first, "Ada"}, second);
  };
  EXPECT_THAT(ada->roster(), isRoster(Occupant::person, {Occupant::bot, "Bot 2"}));
  network.join({.name = "Bo"});
  ada.client.reset();
  network.run(3s);
  EXPECT_THAT(spectator->roster(), isRoster(Occupant::away, {Occupant::person, "Bo"}));
}

TEST(Rooms, PlayersWhoComeAllAtOnceFillThemInPairs) {
  SimulatedNetwork network{serving(games::pong())};
  for (int i = 0; i < 20; ++i) network.connect();
  network.stallServer(100ms);
  network.run(1s);
  EXPECT_THAT(network.server().rooms(),
              AllOf(SizeIs(10), Each(::testing::Field(&RoomSummary::people, 2U))));
}

TEST(Rooms, AGameWhoseSetupFailsIsRefusedAndLeavesNoRoom) {
  SimulatedNetwork network{{.makeMatch = [calls = 0](Seed seed) mutable {
    if (++calls == 2) throw Error("planted");
    return Match{games::pong(), seed};
  }}};
  EXPECT_THAT(refusalOf(network, {}), HasSubstr("the game failed to start"));
  EXPECT_THAT(network.log, HasSubstr("cannot open: planted"));
  EXPECT_THAT(network.server().rooms(), SizeIs(0));
  EXPECT_TRUE(network.join()->seat());
}

TEST(Rooms, ADrainingServerOpensNoneButStillFillsThoseThatAreOpen) {
  SimulatedNetwork network{serving(games::pong())};
  network.join();
  network.server().setDraining(true);
  EXPECT_EQ(network.join()->seat(), Seat{1});
  EXPECT_THAT(refusalOf(network, {}), HasSubstr("opens no more rooms"));
}

TEST(Rooms, AViewerPastTheLimitOnHandshakesIsToldAndGetsItsTurnOrARefusal) {
  ServerOptions options = serving(games::pong());
  options.limits.handshakesPerSecond = 1;
  SimulatedNetwork network{options};
  std::vector<Peer*> peers(14);
  for (Peer*& peer : peers) peer = &network.connect({.spectate = true});
  const auto countSaying = [&](std::string_view words) {
    return std::ranges::count_if(
        peers, [&](Peer* peer) { return (*peer)->status().find(words) != std::string::npos; });
  };
  network.run(500ms);
  EXPECT_EQ(countSaying("waiting for a turn"), 13);
  network.run(11s);
  EXPECT_GE(countSaying("watching"), 9);
  EXPECT_EQ(countSaying("too many viewers are connecting"), 14 - countSaying("watching"));
  EXPECT_GT(countSaying("too many viewers are connecting"), 0);
}

TEST(Rooms, AMatchGoesOnWhenBothPlayersDropAndOneReturnsInTime) {
  SimulatedNetwork network{serving(games::pong())};
  Peer& first = network.join();
  Peer& second = network.join();
  const Match& match = network.matchOf(first);
  first.isSuspended = second.isSuspended = true;
  network.run(Seating::gracePeriod - 5s);
  second.isSuspended = false;
  EXPECT_TRUE(controlsPaddle(network, second, 3s));
  network.run(10s);
  EXPECT_EQ(&network.matchOf(second), &match);
  EXPECT_EQ(second->seat(), Seat{1});
  EXPECT_GT(match.tick(), Tick{std::int64_t{35} * 60});
  EXPECT_EQ(network.server().stats().roomsOpened(), 1U);
}

}  // namespace
}  // namespace tickwire::test
