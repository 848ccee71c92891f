// Typed lines, sticks and music between real clients and a real server.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "channel/InputCodec.hpp"
#include "tests/Parlour.hpp"
#include "tests/server/BareEnds.hpp"
#include "tests/server/TestGames.hpp"

namespace tickwire::test {
namespace {

/// It notes each line that reaches the server's game.
struct Overheard {
  explicit Overheard(bool isPredicted = false) : network(serving(game(isPredicted))) {
    network.games = {Parlour::game()};
    network.games[0].predictable = isPredicted;
  }
  Game game(bool isPredicted) {
    Game parlour = Parlour::game();
    parlour.predictable = isPredicted;
    parlour.step = [this](World& world) {
      Parlour::step(world);
      const TypedLine& line = world.input(Seat{0}).line;
      if (!line.empty()) lines.emplace_back(line.text());
    };
    return parlour;
  }

  std::vector<std::string> lines;
  SimulatedNetwork network;
};

TEST(TypedLines, ArriveOnceAndInOrderOverABadLink) {
  LinkConditions worse = farAway;
  worse.loss = 0.3;
  worse.burstLength = 4;
  worse.duplication = worse.reordering = worse.corruption = 0.05;
  for (const bool isPredicted : {false, true}) {
    Overheard room{isPredicted};
    SimulatedNetwork::Peer& player = room.network.join({}, worse);
    Random random{Seed{1}};
    // With the stick's changes, four long lines overfill a message.
    player.beforeFrame = [&] { player.keys.tilt(PadStick::left, random.within({{}, {1, 1}})); };
    std::vector<std::string> said;
    for (int number = 0; number < 10; ++number) {
      said.push_back(fmt::format("ж{:0{}}", number, number % 5 == 4 ? 1 : 198));
      player.keys.say(TypedLine{said.back()});
    }
    room.network.run(8s);
    EXPECT_EQ(room.lines, said);
  }
}

TEST(TypedLines, OutlastAnOutage) {
  Overheard room;
  SimulatedNetwork::Peer& player = room.network.join();
  player.setConditions({.loss = 1});
  player.keys.say(TypedLine{"early"});
  room.network.run(1200ms);
  player.setConditions({});
  room.network.run(500ms);
  player.setConditions({.loss = 1});
  room.network.run(3s);
  player.keys.say(TypedLine{"late"});
  room.network.run(1s);
  player.setConditions({});
  room.network.run(3s);
  EXPECT_THAT(room.lines, ::testing::ElementsAre("early", "late"));
}

TEST(TypedLines, ThatWereOnTheirWayAsASessionEndedArriveOnceAndInOrder) {
  for (const bool hasArrived : {false, true}) {
    Overheard room;
    SimulatedNetwork::Peer& player = room.network.join({}, {.lag = 20ms});
    room.network.run(1s);
    player.down.setConditions({.loss = 1});
    if (!hasArrived) player.up.setConditions({.loss = 1});
    player.keys.say(TypedLine{"first"});
    room.network.run(200ms);
    player.setConditions({.loss = 1});
    room.network.run(11s);
    player.keys.say(TypedLine{"second"});
    player.setConditions({});
    room.network.run(3s);
    EXPECT_THAT(room.lines, ::testing::ElementsAre("first", "second")) << hasArrived;
  }
}

TEST(TypedLines, ArePredictedAtTheirTickAsSticksAre) {
  Overheard room{true};
  SimulatedNetwork::Peer& player = room.network.join({}, {.lag = 75ms});
  room.network.run(2s);
  player.keys.say(TypedLine{"now"});
  player.keys.tilt(PadStick::left, {0.25, -0.5});
  room.network.run(40ms);
  EXPECT_EQ(player->world()->state<Parlour>().lines, 1);
  EXPECT_THAT(room.lines, ::testing::IsEmpty());
  room.network.run(1s);
  EXPECT_EQ(player->world()->state<Parlour>().lines, 1);
  EXPECT_EQ(player->stats().corrections, 0U);
  EXPECT_EQ(room.network.matchOf(player).world().input(Seat{0}).sticks.left, (Vec2{0.25, -0.5}));
}

TEST(TypedLines, ArePacedAndBoundedByTheServerWhateverAViewerSends) {
  Overheard room;
  BareViewer viewer{room.network};
  viewer.join(room.network, {});
  const auto send = [&](std::int64_t tick, const Controls& controls, const std::string& text) {
    ByteWriter writer;
    InputCodec{controls}.write(writer.put(std::uint16_t{}), Input::saying(text));
    viewer.channel->send(wire::write({.snapshot = {.tick = Tick{tick}},
                                      .inputs = {writer.bytes().begin(), writer.bytes().end()}}),
                         viewer.peer.now());
  };
  Controls controls = Parlour::game().controls;
  for (std::int64_t tick = 1; tick <= 40; ++tick) send(tick, controls, "spam");
  room.network.run(2500ms);
  EXPECT_EQ(room.lines.size(), 6U);
  controls.line->mostBytes = 255;
  send(150, controls, std::string(201, 'a'));
  room.network.run(200ms);
  EXPECT_THAT(room.network.log, ::testing::HasSubstr("leaves seat 0"));
  EXPECT_THAT(room.lines, ::testing::Each("spam"));
}

TEST(Music, FollowsThePicturesAndHoldsUpNeither) {
  constexpr std::size_t bytes = 200'000;
  SimulatedNetwork network{serving(Parlour::game(bytes))};
  network.join({.spectate = true});
  network.run(200ms);
  SimulatedNetwork::Peer& late = network.join({}, {.lag = 40ms, .loss = 0.05});
  EXPECT_LT(late.bytesDown, bytes / 10);
  EXPECT_THAT(late->frame()->music(), ::testing::ElementsAre(PlayingMusic{MusicTrackId{1}, 1}));
  const ClientStats before = late->stats();
  late.keys.tilt(PadStick::left, {0.25, 0});
  ASSERT_TRUE(network.runUntil([&] { return !late->music().empty(); }, 8s));
  EXPECT_TRUE(late->music()[0] == network.matchOf(late).stage().music[0]);
  const auto snapshots = static_cast<std::int64_t>(late->stats().snapshots - before.snapshots);
  EXPECT_GE(snapshots * 10, (late->stats().lastTick - before.lastTick) * 8);
}

TEST(Music, ThatTheStageDoesNotHaveOrThatIsNoMusicEndsTheSession) {
  const wire::MusicPiece piece{{1, 2, 3}, true};
  EXPECT_THAT(BareServer{}.answerTo({Stage{}, piece}), ::testing::HasSubstr("does not have"));
  EXPECT_THAT(BareServer{}.answerTo({Stage{.music = {MusicTrack{"a"}}}, piece}),
              ::testing::HasSubstr("is not an Ogg"));
}

}  // namespace
}  // namespace tickwire::test
