// Whom a server refuses, and what it tells them.

#include <gmock/gmock.h>

#include "tests/server/TestGames.hpp"

namespace tickwire::test {
namespace {

using Peer = SimulatedNetwork::Peer;
using ::testing::HasSubstr;
using ::testing::Not;

TEST(RoomLimits, LimitsGiveARefusalThatTheViewerShows) {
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

TEST(RoomLimits, APasswordGuardsTheServerAndGuessesAreSlowed) {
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

TEST(RoomLimits, APasswordIsTheSameHoweverItsAccentsAreTypedButNotWhateverItsBytes) {
  ServerOptions options = serving(games::pong());
  options.password = "se\u0301same";
  SimulatedNetwork accented{options};
  EXPECT_TRUE(accented.join({.password = "s\u00e9same"})->seat());
  options.password = "\xff";
  SimulatedNetwork binary{options};
  EXPECT_THAT(refusalOf(binary, {.password = "\xfe"}), HasSubstr("password is wrong"));
}

TEST(RoomLimits, ADrainingServerOpensNoneButStillFillsThoseThatAreOpen) {
  SimulatedNetwork network{serving(games::pong())};
  network.join();
  network.server().setDraining(true);
  EXPECT_EQ(network.join()->seat(), Seat{1});
  EXPECT_THAT(refusalOf(network, {}), HasSubstr("opens no more rooms"));
}

TEST(RoomLimits, AViewerPastTheLimitOnHandshakesIsToldAndGetsItsTurnOrARefusal) {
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

}  // namespace
}  // namespace tickwire::test
