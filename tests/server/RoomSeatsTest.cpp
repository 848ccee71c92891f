// Who sits where, and under which name, as people and bots come and go.

#include <gmock/gmock.h>

#include "tests/Throws.hpp"
#include "tests/server/TestGames.hpp"

namespace tickwire::test {
namespace {

using Peer = SimulatedNetwork::Peer;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

TEST(RoomSeats, APersonDisplacesABotWhichReturnsWhenThePersonLeaves) {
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

TEST(RoomSeats, AFourthViewerJoinsAtOnceAfterThreeAreKilled) {
  SimulatedNetwork network{serving(games::pong())};
  for (int i = 0; i < 3; ++i) network.join().client.reset();
  const Instant start = network.now();
  EXPECT_TRUE(network.join()->seat());
  EXPECT_LT(network.now() - start, 200ms);
}

TEST(RoomSeats, ASeatIsHeldForTheGracePeriodAndNoLonger) {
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

TEST(RoomSeats, EachPlayerMovesItsOwnPaddleAndASpectatorNone) {
  SimulatedNetwork network{serving(games::pong())};
  Peer& left = network.join();
  Peer& right = network.join();
  network.join({.spectate = true}).keys.press(Key::Down);
  right.keys.press(Key::Up);
  network.run(500ms);
  EXPECT_EQ(paddleHeight(network, left), 300);
  EXPECT_LT(paddleHeight(network, right), 200);
}

TEST(RoomSeats, EqualNamesOfTheGreatestLengthStayValidAndDistinct) {
  SimulatedNetwork network{serving(games::pong())};
  std::string name;
  for (std::size_t i = 0; i < wire::maxNameLength; ++i) name += "😀";
  Peer& first = network.join({.name = name});
  network.join({.name = name});
  const World& world = network.matchOf(first).world();
  EXPECT_EQ(world.name(Seat{0}), name);
  EXPECT_EQ(world.name(Seat{1}), name.substr(8) + " 2");
}

TEST(RoomSeats, BotsOfTheServerAndOfTheNetworkAreNamedForTheirSeats) {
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

TEST(RoomSeats, HiddenCharactersInNamesReachNeitherTheScreenNorTheLog) {
  SimulatedNetwork network{serving(games::pong())};
  Peer& peer = network.join({.room = "R\x1b\u200b1", .name = "A\u202e\u202c\x07\u200dda\r"});
  Peer& nameless = network.join({.room = "r1", .name = "\u200b"});
  EXPECT_EQ(peer->room(), "R1");
  EXPECT_EQ(network.matchOf(peer).world().name(Seat{0}), "Ada");
  EXPECT_EQ(network.matchOf(nameless).world().name(Seat{1}), "Player 2");
  EXPECT_THAT(network.log, HasSubstr(R"(room "R1": "Ada" takes seat 0)"));
  EXPECT_THAT(refusalOf(network, {.room = "\u200b"}), HasSubstr("visible character"));
}

TEST(RoomSeats, APersonTakesOverARestoredMatchWithItsScore) {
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

TEST(RoomSeats, MoreBotsThanSeatsAreRefusedAtTheStart) {
  EXPECT_THAT([] { SimulatedNetwork{pongWithBots(3)}; }, throwsAbout("pong has 2 seats"));
}

TEST(RoomSeats, ViewersKnowWhoIsInEachSeat) {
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

TEST(RoomSeats, AMatchGoesOnWhenBothPlayersDropAndOneReturnsInTime) {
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
