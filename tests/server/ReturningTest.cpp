// Who gets which seat and when, what they hear, and what they show of themselves.

#include <functional>

#include <gmock/gmock.h>

#include "os/IdentityFile.hpp"
#include "tests/e2e/Process.hpp"
#include "tests/server/BareEnds.hpp"
#include "tests/server/Rounds.hpp"
#include "tests/server/TestGames.hpp"

namespace tickwire::test {
namespace {

using ::testing::HasSubstr;
using ::testing::SizeIs;

TEST(Returning, AResultThatFallsInAnOutageIsHeardOnce) {
  SimulatedNetwork network{serving(rounds::game(), {"span=300"})};
  auto& ada = network.join();
  auto& watcher = network.join({.spectate = true});
  network.run(9s);
  for (auto* peer : {&ada, &watcher}) peer->setConditions({.loss = 1});
  network.run(11s);
  for (auto* peer : {&ada, &watcher}) peer->setConditions({});
  auto& late = network.join({.spectate = true});
  network.run(2s);
  EXPECT_THAT(ada->takeResults(), SizeIs(4));
  EXPECT_THAT(watcher->takeResults(), SizeIs(4));
  EXPECT_THAT(late->takeResults(), SizeIs(0));
}

ClientOptions keeping(IdentityFile& file, const std::string& room = "a") {
  return {.room = room, .recallIdentity = std::bind_front(&IdentityFile::recall, &file)};
}

TEST(Returning, AViewerThatIsKilledGetsItsSeatBackAndTwoOfOneUserAreTwoPlayers) {
  const e2e::Scratch state;
  SimulatedNetwork network{serving(games::pong())};
  std::optional<IdentityFile> first{std::in_place, state.path(), ""};
  std::optional<IdentityFile> second{std::in_place, state.path(), ""};
  auto& left = network.join(keeping(*first));
  auto& right = network.join(keeping(*second));
  EXPECT_EQ(right->seat(), Seat{1});
  for (const auto& file : std::filesystem::directory_iterator{state.path()}) {
    EXPECT_EQ(file.status().permissions(), std::filesystem::perms{0600});
  }

  left->leave();
  first->discard();
  right.client.reset();
  network.run(1s);
  EXPECT_EQ(network.join(keeping(second.emplace(state.path(), "")))->seat(), Seat{1});
}

TEST(Returning, AKeptIdentityDiffersForEachServerAndDoesNotOverrideAnotherRoomsName) {
  const e2e::Scratch state;
  Identity one{1};
  Identity other{2};
  IdentityFile{state.path(), ""}.recall(Fingerprint{{1}}, one);
  IdentityFile{state.path(), ""}.recall(Fingerprint{{2}}, other);
  EXPECT_EQ(other, Identity{2});

  SimulatedNetwork network{serving(games::pong())};
  std::optional<IdentityFile> file{std::in_place, state.path(), ""};
  network.join(keeping(*file)).client.reset();
  EXPECT_EQ(network.join(keeping(file.emplace(state.path(), ""), "b"))->room(), "b");
}

TEST(Returning, ThoseWhoWantedASeatGetTheFreeOnesInTurnAndSpectatorsStayAsTheyAre) {
  SimulatedNetwork network{serving(games::pong())};
  auto& leaver = network.join({.room = "a"});
  network.join({.room = "a"});
  auto& watcher = network.join({.room = "a", .spectate = true});
  auto& next = network.join({.room = "a", .name = "Next"});
  auto& last = network.join({.room = "a"});
  ASSERT_FALSE(next->seat());
  leaver->leave();
  network.run(500ms);
  EXPECT_EQ(next->seat(), Seat{0});
  EXPECT_EQ(network.matchOf(next).world().name(Seat{0}), "Next");
  EXPECT_TRUE(controlsPaddle(network, next));
  EXPECT_FALSE(watcher->seat() || last->seat());
}

TEST(Returning, ARoomsNameThatWouldBeCutIsRefused) {
  SimulatedNetwork network{serving(games::pong())};
  const std::string longest(wire::maxRoomNameLength, 'x');
  EXPECT_EQ(network.join({.room = longest + " "})->room(), longest);
  auto& other = network.connect({.room = longest + "2"});
  network.run(1s);
  EXPECT_THAT(other->status(), HasSubstr("32 characters"));
}

TEST(Returning, ASeatAndANewRoomStartWhenThePlayerCanSee) {
  SimulatedNetwork network{serving(games::tanks())};
  const LinkConditions slow{.lag = 50ms, .bytesPerSecond = 30'000};
  auto& first = network.connect({.room = "a"}, slow);
  const auto match = [&]() -> auto& { return network.server().find("a")->match(); };
  ASSERT_TRUE(network.runUntil([&] { return first->stage() != nullptr; }, 30s));
  EXPECT_EQ(match().tick(), Tick{});
  ASSERT_TRUE(network.runUntil([&] { return first->frame() != nullptr; }));
  EXPECT_LE(first->frame()->table.tick, Tick{2});

  auto& second = network.connect({.room = "a"}, slow);
  ASSERT_TRUE(network.runUntil([&] { return second->stage() != nullptr; }, 30s));
  EXPECT_EQ(match().occupant(Seat{1}), Occupant::nobody);
  network.run(1s);
  EXPECT_EQ(match().occupant(Seat{1}), Occupant::person);
  EXPECT_THAT(network.log, ::testing::Not(HasSubstr("away")));
}

TEST(Password, NeverLeavesTheViewerAndOnlyAServerThatAsksGetsAProof) {
  for (const bool asks : {false, true}) {
    BareServer server{{}, {.password = "open sesame"}};
    server.asksPassword = asks;
    server.exchange();
    const Bytes& join = server.notices.at(0);
    EXPECT_THAT(std::string(join.begin(), join.end()), ::testing::Not(HasSubstr("sesame")));
    EXPECT_EQ(wire::readJoin(join).passwordProof.has_value(), asks);
  }
}

TEST(Password, AProofServesOneConnectionToOneServer) {
  ServerOptions options = serving(games::pong());
  options.password = "sesame";
  SimulatedNetwork network{options};
  const auto isLetIn = [&](BareViewer& viewer, const Mac& proof) {
    viewer.channel->sendReliably(wire::writeNotice(wire::Join{.passwordProof = proof}));
    network.runUntil([&] { return !viewer.notices.empty(); });
    return std::holds_alternative<Stage>(wire::readNotice(viewer.notices.at(0)));
  };
  BareViewer honest{network};
  BareViewer copier{network};
  BareViewer misled{network};
  const Mac proof = PasswordKey{"sesame", network.fingerprint()}.proofFor(honest.agreement.keys);
  EXPECT_TRUE(isLetIn(honest, proof));
  EXPECT_FALSE(isLetIn(copier, proof));
  EXPECT_FALSE(
      isLetIn(misled, PasswordKey{"sesame", Fingerprint{}}.proofFor(misled.agreement.keys)));
}

}  // namespace
}  // namespace tickwire::test
