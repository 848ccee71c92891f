// Matches across a kill, a pause and an upgrade.

#include "tests/server/Restart.hpp"

#include <fstream>

#include "replay/Framing.hpp"
#include "tests/Throws.hpp"
#include "tests/server/BareEnds.hpp"
#include "tests/server/Rounds.hpp"

namespace tickwire::test {
namespace {

namespace fs = std::filesystem;
using Phase = Client::Phase;
using e2e::contentsOf;
using rounds::Release;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::SizeIs;

TEST_F(Restart, AfterEachKillThePlayersReturnAtMostASecondBackAndOneRecordingVerifies) {
  start();
  Peer& ada = play("", "Ada");
  Peer& bo = play("", "Bo");
  Peer& spectator = network.join({.spectate = true});
  for (const Duration lifetime : {100ms, 790ms, 2345ms, 31'000ms}) {
    network.run(lifetime);
    const Tick reached = network.matchOf(ada).tick();
    kill();
    network.run(lifetime / 4);
    start();
    const Match& match = reopened("1")->match();
    EXPECT_LT(reached - match.tick(), 60);
    ASSERT_TRUE(network.runUntil([&] { return match.tick() > reached + 10; }, 4s));
    EXPECT_EQ(ada->status(), "playing pong in room 1");
    EXPECT_EQ(ada->seat(), Seat{0});
    EXPECT_EQ(bo->seat(), Seat{1});
    EXPECT_EQ(match.world().name(Seat{1}), "Bo");
    EXPECT_THAT(network.log, Not(HasSubstr("away")));
  }
  ada.beforeFrame = nullptr;
  ada.keys.releaseAll();
  EXPECT_TRUE(controlsPaddle(network, ada));
  EXPECT_EQ(spectator->status(), "watching pong in room 1");

  const Hash hash = network.matchOf(ada).world().hash();
  interrupt();
  ASSERT_THAT(findReplays(std::vector{path}), SizeIs(1));
  const Verification report = verifyReplay(recordingOf("1"), games::all());
  EXPECT_TRUE(report.ok()) << report.text();
  EXPECT_EQ(report.hash, hash);
  EXPECT_TRUE(fs::is_empty(path / ".open"));
}

TEST_F(Restart, APrivateRoomComesBackPrivateAndItsSecretIsWrittenNowhere) {
  start();
  const RoomSecret secret = newRoomSecret(seededEntropy(Seed{5}));
  Peer& ada = network.join({.name = "Ada", .secret = secret});
  network.run(1s);
  terminate();
  std::string written = network.log;
  for (const auto& file : fs::recursive_directory_iterator{path}) {
    written += file.path().string() + (file.is_regular_file() ? contentsOf(file) : "");
  }
  EXPECT_THAT(written, HasSubstr(ada->room()));
  EXPECT_THAT(written, Not(HasSubstr(toHex(secret.bytes).substr(0, 8))));
  EXPECT_THAT(written, Not(HasSubstr(std::string(secret.bytes.begin(), secret.bytes.end()))));

  const Tick reached = ada->stats().lastTick;
  start();
  ASSERT_TRUE(network.runUntil([&] { return ada->stats().lastTick > reached + 10; }));
  EXPECT_NE(network.join({.spectate = true})->room(), ada->room());
  EXPECT_NE(network.join({.room = ada->room()})->roster().at(0).name, "Ada");
  Peer& bo = network.join({.secret = secret});
  EXPECT_EQ(bo->roster().at(0).name, "Ada");
  EXPECT_EQ(bo->seat(), Seat{1});
}

TEST_F(Restart, AfterASuspensionEveryGameGoesOnFromItsVeryTick) {
  for (const Game& game : games::all()) {
    start(game);
    Peer& peer = network.join({.room = game.name});
    for (int restarts = 0; restarts < 2; ++restarts) {
      network.run(1234ms);
      const Hash hash = network.matchOf(peer).world().hash();
      terminate();
      EXPECT_EQ(verifyReplay(recordingOf(game.name), games::all()).hash, hash);
      start(game);
      ASSERT_NE(reopened(game.name), nullptr) << network.log;
      EXPECT_EQ(reopened(game.name)->match().world().hash(), hash) << game.name;
      const Tick tick = network.matchOf(peer).tick();
      EXPECT_TRUE(network.runUntil([&] { return peer->stats().lastTick > tick; }, 9s)) << game.name;
    }
    interrupt();
    const Verification report = verifyReplay(recordingOf(game.name), games::all());
    EXPECT_TRUE(report.ok()) << report.text();
    peer.client.reset();
  }
}

TEST_F(Restart, ALargeRoomThatPausesHasItsStateInTheFileEvenAfterAnUpdate) {
  Game game = games::swarm();
  start(game);
  Peer& peer = network.join({.room = "a"});
  network.run(100ms);
  const Table state = network.matchOf(peer).world().save();
  ASSERT_GT(state.bytes(), smallStateBytes);
  terminate();
  updateReplay(recordingOf("a"), games::all());

  game.step = [](World& /*world*/) { throw Error("no tick may be played again"); };
  EXPECT_EQ(ReplayReader{recordingOf("a")}.matchAt(game, state.tick).world().save(), state);
}

TEST_F(Restart, ARoomWaitsForItsPlayersAndThenForTheRestOnlyBriefly) {
  start();
  Peer& ada = play("", "Ada");
  play("", "Bo").client.reset();
  ada.isSuspended = true;
  terminate();
  start();
  const Match& match = reopened("1")->match();
  const Tick tick = match.tick();
  EXPECT_EQ(network.join({.room = "1"})->stats().lastTick, tick);
  EXPECT_EQ(network.join({.spectate = true})->stats().lastTick, tick);
  EXPECT_NE(network.join()->room(), "1");
  network.run(15s);
  ada.isSuspended = false;
  network.run(Room::patienceForOthers - 1s);
  EXPECT_EQ(ada->phase(), Phase::joined);
  EXPECT_EQ(match.tick(), tick);
  network.run(2s);
  EXPECT_GT(match.tick(), tick);
  EXPECT_EQ(match.occupant(Seat{0}), Occupant::person);
  EXPECT_EQ(match.occupant(Seat{1}), Occupant::away);
}

TEST_F(Restart, ARoomThatNobodyReturnsToClosesWithAWholeRecording) {
  start();
  play("a").client.reset();
  kill();
  start();
  network.run(Seating::gracePeriod + 1s);
  flush();
  EXPECT_THAT(network.server().rooms(), SizeIs(0));
  EXPECT_TRUE(verifyReplay(recordingOf("a"), games::all()).ok());
  EXPECT_TRUE(fs::is_empty(path / ".open"));
}

TEST_F(Restart, ARecordingCutAtAnyByteOfItsLastChunkOrFollowedByZerosResumesInTheSameFile) {
  start();
  play("a").client.reset();
  network.run(2s);
  kill();
  fs::copy(path / ".open", scratch / "notes");
  const fs::path file = recordingOf("a");
  const std::string whole = contentsOf(file);
  const Tick last = ReplayReader{file}.lastTick();
  for (std::size_t cut = 0; cut < 60; ++cut) {
    std::ofstream{file} << whole.substr(0, whole.size() - cut)
                        << std::string(cut % 2 == 0 ? 4096 : 0, '\0');
    fs::copy(scratch / "notes", path / ".open",
             fs::copy_options::recursive | fs::copy_options::overwrite_existing);
    start();
    ASSERT_NE(reopened("a"), nullptr) << network.log;
    EXPECT_GE(reopened("a")->match().tick(), last - (cut == 0 ? 0 : 48));
    interrupt();
    ASSERT_THAT(recordingsOf("a"), SizeIs(1));
    EXPECT_TRUE(verifyReplay(file, games::all()).ok()) << cut;
  }
}

TEST_F(Restart, EitherCopyOfANoteServesAlone) {
  start();
  Peer& ada = play("a");
  for (const char* copy : {".open/1.json", ".open/1.copy"}) {
    terminate();
    fs::resize_file(path / copy, 0);
    start();
    const Tick tick = reopened("a")->match().tick();
    EXPECT_TRUE(network.runUntil([&] { return ada->stats().lastTick > tick + 10; }, 4s)) << copy;
  }
}

TEST_F(Restart, ARoomThatCannotResumeKeepsItsFilesAndItsPlayerIsToldAndTheRestResume) {
  start();
  std::map<std::string, Peer*> players;
  for (const char* room : {"fine", "damaged", "once", "twice", "missing", "noteless"}) {
    players[room] = &play(room, room);
  }
  network.run(3s);
  kill();
  const auto size = static_cast<std::streamoff>(fs::file_size(recordingOf("damaged")));
  std::fstream{recordingOf("damaged")}.seekp(size - 400) << "????";
  std::ofstream{path / ".open/3.strikes"} << "1x";
  std::ofstream{path / ".open/4.strikes"} << "x1x";
  fs::remove(recordingOf("missing"));
  std::ofstream{path / ".open/6.json"} << "{";
  std::ofstream{path / ".open/6.copy"} << "{";
  std::map<fs::path, std::string> kept;
  for (const fs::path& file :
       {recordingOf("damaged"), recordingOf("twice"), recordingOf("noteless"),
        path / ".open/4.json", path / ".open/5.json", path / ".open/6.json"}) {
    kept[file] = contentsOf(file);
  }

  start();
  network.run(25s);
  for (const char* room : {"fine", "damaged", "once"})
    EXPECT_EQ((*players[room])->phase(), Phase::joined);
  EXPECT_THAT(network.server().rooms(), SizeIs(3));
  EXPECT_EQ(network.server().shelvedRooms(), 2U);
  EXPECT_THAT((*players["twice"])->status(), HasSubstr("cannot be resumed"));
  EXPECT_THAT((*players["missing"])->status(), HasSubstr("cannot be resumed"));
  EXPECT_THAT((*players["noteless"])->status(), HasSubstr("is gone"));
  for (const char* report : {"in a new recording, as the old one is damaged at offset",
                             R"("twice": cannot resume: it has crashed or hung the server twice)",
                             R"("missing": cannot resume: cannot read)", "6.copy\" is damaged"}) {
    EXPECT_THAT(network.log, HasSubstr(report));
  }
  Peer& newcomer = network.connect({.room = "twice"});
  network.run(1s);
  EXPECT_THAT(newcomer->status(), HasSubstr("is kept"));
  interrupt();
  for (const auto& [file, contents] : kept) EXPECT_EQ(contentsOf(file), contents) << file;
}

TEST_F(Restart, ARoomWhoseRecordingIsAwayResumesOnceItIsBackWithOrWithoutARestart) {
  start();
  Peer& ada = play("a");
  const fs::path file = recordingOf("a");
  for (const bool restarts : {false, true}) {
    terminate();
    const Tick tick = ReplayReader{file}.lastTick();
    fs::rename(file, scratch / "away");
    start();
    network.run(10s);
    EXPECT_EQ(ada->phase(), Phase::reconnecting);
    if (restarts) interrupt();
    fs::rename(scratch / "away", file);
    if (restarts) start();
    EXPECT_TRUE(network.runUntil([&] { return ada->stats().lastTick > tick + 10; })) << network.log;
    EXPECT_EQ(ada->status(), "playing pong in room a");
  }
}

TEST_F(Restart, AMatchGoesOnFromItsStateThroughEachUpgradeAndRollback) {
  for (const int sprites : {1, 3000}) {
    const std::string room = std::to_string(sprites);
    start(rounds::game(Release::first, sprites), {"span=70"});
    Peer& ada = network.join({.room = room});
    for (const Release release :
         {Release::newRules, Release::first, Release::newFields, Release::first}) {
      network.run(2500ms);
      const auto before = network.matchOf(ada).world().state<rounds::Score>();
      ASSERT_TRUE(terminate());
      start(rounds::game(release, sprites),
            {release == Release::newFields ? "length=70" : "span=70"});
      ASSERT_NE(reopened(room), nullptr) << network.log;
      EXPECT_EQ(toWords(reopened(room)->match().world().state<rounds::Score>()), toWords(before));
      EXPECT_THAT(reopened(room)->match().settings().at(0), ::testing::EndsWith("=70"));
      EXPECT_THAT(network.log, HasSubstr("in a new recording"));
    }
    network.run(3s);
    const int played = network.matchOf(ada).world().state<rounds::Score>().rounds;
    interrupt();
    network.run(100ms);
    EXPECT_THAT(ada->takeResults(), SizeIs(played));
    ASSERT_THAT(recordingsOf(room), SizeIs(5));
    EXPECT_TRUE(
        verifyReplay(recordingsOf(room).back(), std::vector{rounds::game(Release::first, sprites)})
            .ok());
  }
}

TEST_F(Restart, RulesThatChangeUnannouncedGoOnInANewRecording) {
  start(rounds::game());
  Peer& ada = network.join({.room = "a"});
  network.run(2s);
  const Hash hash = network.matchOf(ada).world().hash();
  terminate();
  start(rounds::game(Release::unannounced));
  EXPECT_EQ(reopened("a")->match().world().hash(), hash);
  EXPECT_THAT(network.log, HasSubstr("no longer plays as it was recorded"));
  interrupt();
  EXPECT_TRUE(verifyReplay(recordingsOf("a").at(0), std::vector{rounds::game()}).ok());
}

TEST_F(Restart, ARoomThatHasHadASecretSendsNoSeedAfterARestart) {
  Game game = games::pong();
  game.step = [step = game.step](World& world) {
    step(world);
    if (world.tick() == Tick{10}) world.spawn({}, SpriteGraphicsComponent{audienceOf({1})});
    if (world.tick() != Tick{20}) return;
    for (const SpriteId id : world.all<SpriteGraphicsComponent>())
      world.set(id, SpriteGraphicsComponent{});
  };
  network.games = {game};
  start(game);
  Peer& player = play("r");
  network.run(2s);
  ASSERT_TRUE(terminate());
  start(game);
  const Tick paused = player->stats().lastTick;
  ASSERT_TRUE(network.runUntil([&] { return player->stats().lastTick > paused + 30; }));
  EXPECT_EQ(player->stats().predicted, Predicted::nothing);
}

TEST_F(Restart, AMatchThatANewReleaseCannotPlayIsKeptForARollback) {
  Game refuses = rounds::game(Release::newRules);
  refuses.invariants = [](const World& /*world*/) { require(false, "no old match suits"); };
  Game throws = rounds::game(Release::newRules);
  throws.step = [](World& /*world*/) { throw Error("the release is broken"); };
  for (const Game& broken : {refuses, throws}) {
    start(rounds::game());
    Peer& ada = network.join({.room = "a"});
    network.run(2s);
    const Hash hash = network.matchOf(ada).world().hash();
    terminate();
    start(broken);
    EXPECT_TRUE(network.runUntil([&] { return ada->phase() == Phase::closed; }));
    EXPECT_EQ(network.server().shelvedRooms(), 1U);
    interrupt();
    start(rounds::game());
    ASSERT_NE(reopened("a"), nullptr) << network.log;
    EXPECT_EQ(reopened("a")->match().world().hash(), hash);
    interrupt();
  }
}

TEST_F(Restart, ALargeRoomThatWasPausedWithoutItsStateIsKeptAndResumesAfterTheRemedyInTheLog) {
  fs::copy(TICKWIRE_SOURCE_DIR "/tests/frozen/rooms-0.1/swarm-large", path,
           fs::copy_options::recursive);
  start(games::swarm());
  EXPECT_EQ(reopened("Kept"), nullptr);
  EXPECT_THAT(network.log, HasSubstr("0.1.1"));
  kill();
  // What a start and a pause under that release make of it.
  fs::copy(TICKWIRE_SOURCE_DIR "/tests/frozen/rooms-0.1.1/swarm-large", path,
           fs::copy_options::recursive | fs::copy_options::overwrite_existing);
  start(games::swarm());
  ASSERT_NE(reopened("Kept"), nullptr) << network.log;
  EXPECT_EQ(reopened("Kept")->match().tick(), Tick{179});
}

TEST_F(Restart, OpenRoomsRefuseAnotherKeyAndNameTheirOwn) {
  start();
  play("a");
  terminate();
  kill();
  RealDisk disk{path};
  for (const std::optional<Fingerprint> other : {std::optional<Fingerprint>{}, {Fingerprint{}}}) {
    EXPECT_THAT([&] { RecordFolder(disk, games::pong(), {}).requireKey(other); },
                throwsAbout(toString(network.fingerprint())));
  }
}

TEST_F(Restart, SeatHoldersNeedTheNewPassword) {
  password = "old";
  start();
  Peer& ada = play("a");
  terminate();
  password = "new";
  start();
  EXPECT_TRUE(network.runUntil([&] { return ada->phase() == Phase::closed; }));
  EXPECT_THAT(ada->status(), HasSubstr("password is wrong"));
}

TEST_F(Restart, AServerThatKeptNothingTellsItsPlayersAndSeatsThemNowhere) {
  start();
  Peer& ada = play("");
  kill();
  fs::remove_all(path);
  start();
  EXPECT_TRUE(network.runUntil([&] { return ada->phase() == Phase::closed; }));
  EXPECT_THAT(ada->status(), HasSubstr("the match that you were in is gone"));
  EXPECT_THAT(network.server().rooms(), SizeIs(0));
}

TEST_F(Restart, AServerOfAnotherGameIsRefusedAndTheRoomsStillResume) {
  start();
  play("a");
  terminate();
  EXPECT_THAT([&] { start(games::swarm()); }, throwsAbout(R"(has open rooms of "pong")"));
  start();
  EXPECT_NE(reopened("a"), nullptr);
}

TEST_F(Restart, AResultFromBeforeTheLastKeyframeIsKept) {
  Game game = games::pong();
  game.step = [step = game.step](World& world) {
    step(world);
    if (world.tick() == Tick{5}) world.emit(Result{{}, "early"});
  };
  start(game);
  network.join({.room = "a", .spectate = true});
  network.run(32s);
  kill();
  start(game);
  ASSERT_NE(reopened("a"), nullptr);
  interrupt();
  EXPECT_EQ(ReplayReader{recordingOf("a")}.ending().result, "early");
}

TEST_F(Restart, NoRoomWaitsForASlowOneToPlayItsTicksAgain) {
  Game game = rounds::game(Release::first, 3000);
  bool isSlow = false;
  game.step = [&, step = game.step](World& world) {
    step(world);
    if (isSlow && world.name(Seat{0}) == "Slow") network.spend(50ms);
  };
  start(game);
  network.join({.room = "slow", .name = "Slow"});
  network.run(20s);
  network.join({.room = "quick"});
  network.run(1s);
  kill();
  isSlow = true;
  start(game);
  EXPECT_TRUE(isLogged(R"("quick": resumes)", 200ms));
  EXPECT_FALSE(isLogged(R"("slow": resumes)"));
  EXPECT_TRUE(isLogged(R"("slow": resumes)", 90s));

  // A pause writes the state, so then nothing is played again.
  terminate();
  game.step = [](World& /*world*/) { ADD_FAILURE() << "a tick is played again"; };
  start(game);
  EXPECT_TRUE(isLogged(R"("slow": resumes)", 100ms));
}

TEST_F(Restart, ASecondServerIsRefusedTheFolderAndHarmsNoFile) {
  start();
  play("a");
  flush();
  const std::string note = contentsOf(path / ".open/1.json");
  EXPECT_THAT([&] { RealDisk{path}; }, throwsAbout("another server is using"));
  EXPECT_EQ(contentsOf(path / ".open/1.json"), note);
  interrupt();
  EXPECT_TRUE(verifyReplay(recordingOf("a"), games::all()).ok());
}

TEST_F(Restart, WhatClaimsASeatIsNeitherInTheRecordingNorInTheNote) {
  start();
  wire::Join join{.room = "a"};
  join.identity.fill('I');
  BareViewer viewer{network};
  viewer.join(network, join);
  network.run(1s);
  const SeatToken token = network.server().find("a")->seating().heldSeats().at(0).token;
  terminate();

  replay::ChunkFile chunks{std::make_unique<std::ifstream>(recordingOf("a"))};
  std::string plain;
  for (std::uint64_t at = replay::preambleBytes; at < chunks.size(); at = chunks.headAt(at).end()) {
    std::ranges::copy(chunks.plain(chunks.headAt(at)), std::back_inserter(plain));
  }
  EXPECT_THAT(plain, HasSubstr("pong"));
  for (const std::string& secret : {std::string{token.bytes.begin(), token.bytes.end()},
                                    toHex(token.bytes), std::string(16, 'I')}) {
    EXPECT_THAT(plain, Not(HasSubstr(secret)));
  }
  EXPECT_THAT(contentsOf(path / ".open/1.json"), Not(HasSubstr(toHex(join.identity))));
  EXPECT_EQ(fs::status(path / ".open").permissions(), fs::perms::owner_all);
}

TEST_F(Restart, NeitherTheLogNorAnotherUserHasTheSeedUntilTheMatchIsOver) {
  start();
  play("a");
  network.run(1s);
  EXPECT_EQ(fs::status(recordingOf("a")).permissions(),
            fs::perms::owner_read | fs::perms::owner_write);
  terminate();
  EXPECT_THAT(network.log, ::testing::AllOf(HasSubstr("pauses at"), Not(HasSubstr("seed"))));
  start();
  ASSERT_NE(reopened("a"), nullptr);
  EXPECT_THAT(network.log, Not(HasSubstr("seed")));
  interrupt();
  EXPECT_THAT(network.log, HasSubstr("; its seed was 1\n"));
}

}  // namespace
}  // namespace tickwire::test
