// Rooms that released versions paused. They and these figures never change: every version resumes
// them.

#include <iostream>
#include <list>

#include <gmock/gmock.h>

#include <tickwire/games/Games.hpp>
#include <tickwire/protocol/Client.hpp>
#include <tickwire/protocol/Replay.hpp>

#include "tests/e2e/FrozenFiles.hpp"
#include "tests/e2e/Served.hpp"
#include "udp/Hosts.hpp"
#include "udp/UdpSocket.hpp"

namespace tickwire::e2e {
namespace {

namespace fs = std::filesystem;

/// A viewer on a real socket, each byte of whose identity is `mark`.
class Returner : AbstractInputWrapper {
 public:
  Returner(const Address& server, const ClientOptions& options, std::uint8_t mark)
      : client_(
            server, resolve(server.host, server.port), options, {}, socket_,
            [mark](std::span<std::uint8_t> bytes) { std::ranges::fill(bytes, mark); },
            Instant::clock::now()) {}

  Client& poll() {
    const Instant now = Instant::clock::now();
    socket_.drain([&](const Endpoint& from, ByteSpan bytes) { client_.receive(from, bytes, now); });
    client_.advance(now, *this);
    socket_.flush();
    return client_;
  }

 private:
  Input take() override { return {}; }

  UdpSocket socket_{Endpoint::v4({127, 0, 0, 1}, 0)};
  Client client_;
};

struct PausedRoom {
  std::string folder;
  std::string game;
  std::string name;
  std::int64_t tick;
  std::size_t people;
  /// What a spectator sees: the scores are among the texts.
  std::size_t sprites;
  Words texts;

  friend void PrintTo(const PausedRoom& room, std::ostream* out) { *out << room.folder; }
};

Words textsOf(const Frame& frame) {
  Words texts;
  for (const DrawItem& item : frame.items()) {
    if (const auto text = frame.text(item.look.text); !text.empty()) texts.emplace_back(text);
  }
  return texts;
}

/// Serves a copy of a frozen folder.
Words servingOf(const std::string& game, const std::string& folder, const Scratch& scratch) {
  fs::copy(frozenFiles / folder, scratch / "matches", fs::copy_options::recursive);
  fs::copy(frozenFiles / "rooms-0.1/server.key", scratch / "key");
  fs::permissions(scratch / "key", fs::perms::owner_read);
  return {game, "--key", scratch / "key", "--record", scratch / "matches"};
}

class FrozenRoom : public ::testing::TestWithParam<PausedRoom> {};

TEST_P(FrozenRoom, ResumesAtItsTickWithItsScoresAndGivesEachPlayerTheirSeat) {
  const PausedRoom& room = GetParam();
  const Scratch scratch;
  Served server{servingOf(room.game, room.folder, scratch)};
  const Address address = Address::parse(server.address);
  EXPECT_EQ(server.process.awaitOutput(R"(resumes at tick (\d+))"), std::to_string(room.tick));

  Returner spectator{address, {.room = room.name, .spectate = true}, 9};
  Frame picture;
  // A large scene comes in slices.
  ASSERT_TRUE(eventually([&] {
    if (const Frame* frame = spectator.poll().frame()) picture = *frame;
    return picture.items().size() == room.sprites;
  }));
  EXPECT_THAT(textsOf(picture), ::testing::ElementsAreArray(room.texts));

  // The last seat first, and with no room named, so that only the identity can tell.
  std::list<Returner> players;
  for (auto mark = static_cast<std::uint8_t>(room.people); mark > 0; --mark) {
    Returner& player = players.emplace_back(address, ClientOptions{}, mark);
    ASSERT_TRUE(eventually([&] { return !player.poll().roster().empty(); }));
    EXPECT_EQ(player.poll().room(), room.name);
    EXPECT_EQ(player.poll().seat(), Seat{mark - 1U});
    EXPECT_EQ(player.poll().roster().at(mark - 1U).name, mark == 1 ? "Left" : "Right");
  }
  EXPECT_TRUE(eventually([&] {
    for (Returner& player : players) player.poll();
    return spectator.poll().stats().lastTick > Tick{room.tick + 10};
  }));
  EXPECT_EQ(server.process.stop(SIGINT), 0);

  const fs::path old = findReplays(std::vector{frozenFiles / room.folder}).at(0);
  const fs::path kept = scratch.path() / "matches" / old.filename();
  const bool hasNewFile = findReplays(std::vector{scratch.path() / "matches"}).size() > 1;
  if (hasNewFile || ReplayReader{old}.header().engineVersion != engineVersion) {
    EXPECT_EQ(contentsOf(kept), contentsOf(old)) << "the match goes on in a new file";
    fs::remove(kept);
  } else {
    EXPECT_GT(ReplayReader{kept}.lastTick(), Tick{room.tick + 10}) << "it goes on in the same";
  }
  const Outcome verified = run({"tickwire", "replay", "verify", scratch / "matches"});
  EXPECT_EQ(verified.status, 0) << verified.out;
}

TEST(FrozenRoomWithNoState, IsKeptAndTheLogNamesTheRemedy) {
  const Scratch scratch;
  Served server{servingOf("swarm", "rooms-0.1/swarm-large", scratch)};
  server.process.awaitOutput("cannot resume: the engine changed.*0\\.1\\.1.* pause.*it is kept");
  EXPECT_EQ(server.process.stop(), 0);
  const std::string name = "Kept-20270102-183955.twr";
  EXPECT_EQ(contentsOf(scratch.path() / "matches" / name),
            contentsOf(frozenFiles / "rooms-0.1/swarm-large" / name));
  EXPECT_TRUE(fs::exists(scratch / "matches/.open/1.json"));
}

// It made the room of replay-2, and is run by hand for a new format. It prints the room's figures.
TEST(FrozenRoomOfToday, DISABLED_Record) {
  const fs::path folder = frozenFiles / "replay-2/room";
  ASSERT_TRUE(fs::create_directory(folder)) << "it is frozen";
  const Scratch scratch;
  Served server{servingOf("pong", "replay-2/room", scratch) + Words{"--seed", "30"}};
  const Address address = Address::parse(server.address);
  Returner left{address, {.room = "Kept", .name = "Left"}, 1};
  ASSERT_TRUE(eventually([&] { return left.poll().seat().has_value(); }));
  Returner right{address, {.room = "Kept", .name = "Right"}, 2};
  ASSERT_TRUE(eventually([&] {
    right.poll();
    return left.poll().stats().lastTick > Tick{600};
  }));
  ASSERT_EQ(server.process.stop(SIGTERM), 0);
  fs::copy(scratch / "matches", folder, fs::copy_options::recursive);
  ReplayReader replay{findReplays(std::vector{folder}).at(0)};
  const Frame& last = replay.frameAt(replay.lastTick());
  std::cout << "Tick " << replay.lastTick().count << ", " << last.items().size()
            << " sprites, texts " << ::testing::PrintToString(textsOf(last)) << '\n';
}

INSTANTIATE_TEST_SUITE_P(
    Of02, FrozenRoom,
    ::testing::Values(PausedRoom{
        "replay-2/room", "pong", "Kept", 601, 2, 10, {"3", "Left", "0", "Right"}}));

INSTANTIATE_TEST_SUITE_P(
    Of01, FrozenRoom,
    ::testing::Values(
        PausedRoom{"rooms-0.1/pong", "pong", "1", 1199, 2, 10, {"3", "Left", "0", "Right"}},
        PausedRoom{"rooms-0.1/tanks",
                   "tanks",
                   "Kept",
                   1199,
                   2,
                   19,
                   {"Left", "0", "Right", "0", "Bot", "2", "Bot", "1", "Bot", "0", "Bot", "2",
                    "Bot", "3", "Bot", "1"}},
        PausedRoom{"rooms-0.1/tictactoe",
                   "tictactoe",
                   "Kept",
                   600,
                   2,
                   15,
                   {"Left", "Right", "Orange to move"}},
        PausedRoom{"rooms-0.1/quoridor",
                   "quoridor",
                   "Kept",
                   360,
                   2,
                   94,
                   {"Left", "6 walls", "Right", "8 walls", "Blue to move"}},
        PausedRoom{"rooms-0.1/swarm", "swarm", "Kept", 89, 0, 40, {}},
        PausedRoom{"rooms-0.1.1/swarm-large", "swarm", "Kept", 179, 0, 2000, {}}));

}  // namespace
}  // namespace tickwire::e2e
