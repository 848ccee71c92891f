// What a real viewer and a real server of wire version 2 told each other, within the encryption.
// While that is the version, each of them must understand what the other said then.

#include <fstream>

#include <gmock/gmock.h>

#include "tests/server/BareEnds.hpp"

namespace tickwire::test {
namespace {

constexpr Duration wireStep = 10ms;
constexpr int wireSteps = 200;
constexpr SpriteId stroller{0, 1};

/// Space moves the stroller by 10. A sign drifts for 40 ticks, and then there is a result. The
/// recorded sessions are of these rules, so they never change.
Game stroll(Predicted predicted) {
  const auto setup = [predicted](GameEngine& engine) {
    if (predicted == Predicted::ownSprites) engine.predictOwnSprites();
    engine.addSprite({.position = {100, 50}, .size = {8, 8}}, SpriteGraphicsComponent{},
                     PlayerInputComponent{Seat{0}});
    engine.addSprite({.position = {0, 90}, .size = {8, 8}}, SpriteGraphicsComponent{});
    engine.addControl([](Sprite& sprite, const Input& input) {
      if (input.wasPressed(Key::Space)) sprite.position.x += 10;
    });
    engine.addVisitor(SimpleDrawingVisitor{});
  };
  const auto step = [](World& world) {
    constexpr SpriteId sign{1, 1};
    if (world.tick() <= Tick{40}) world.edit(sign)->position.x += 2;
    if (world.tick() != Tick{40}) return;
    world.setText(sign, "Here");
    world.emit(Result{Seat{0}, "Arrived"});
  };
  return {.name = "stroll",
          .mostSeats = 1,
          .controls = {.bindings = {{Key::Space, "Step"}}},
          .predictable = predicted == Predicted::wholeGame,
          .setup = setup,
          .step = step};
}

struct FrozenSession {
  std::string name;
  Predicted predicted;

  bool isPlayer() const { return predicted != Predicted::nothing; }
  ClientOptions options() const { return {.room = "a", .name = "Ada", .spectate = !isPlayer()}; }
  /// A player presses Space three times.
  Fixed lastPlace() const { return isPlayer() ? 130 : 100; }
  /// A line has the step, "notice" or "message", and the bytes in hex.
  std::string fileOf(const std::string& speaker) const {
    return TICKWIRE_SOURCE_DIR "/tests/frozen/wire-2/" + name + "-" + speaker + ".txt";
  }

  friend void PrintTo(const FrozenSession& session, std::ostream* out) { *out << session.name; }
};

void say(BareEnd& end, const std::string& kind, const Bytes& bytes, Instant now) {
  if (kind == "message") return end.channel->send(bytes, now);
  end.channel->sendReliably(std::make_shared<const Bytes>(bytes));
  end.channel->flush(now);
}

/// Has `end` say all that the file holds, each at its step. `pass` takes a step, and gives the
/// time.
void recite(const std::string& file, BareEnd& end, const std::function<Instant()>& pass) {
  std::ifstream lines{file};
  ASSERT_TRUE(lines) << file;
  int step = 0;
  Instant now = pass();
  std::string kind;
  std::string digits;
  for (int due = 0; lines >> due >> kind >> digits;) {
    for (; step < due; ++step) now = pass();
    Bytes bytes(digits.size() / 2);
    ASSERT_TRUE(fromHex(digits, bytes));
    say(end, kind, bytes, now);
  }
  for (; step < wireSteps; ++step) pass();
}

class FrozenWire : public ::testing::TestWithParam<FrozenSession> {
 protected:
  FrozenWire() { toViewer.exchange(); }

  void expectViewerIsUpToDate() {
    Client& client = toViewer.client;
    ASSERT_NE(client.frame(), nullptr) << client.status();
    const std::vector<DrawItem> items = client.frame()->items();
    ASSERT_EQ(items.size(), 2U);
    EXPECT_EQ(items[0].position, (Vec2{session.lastPlace(), 50}));
    EXPECT_EQ(items[1].position, (Vec2{80, 90}));
    EXPECT_EQ(client.frame()->text(items[1].look.text), "Here");
    EXPECT_THAT(client.takeResults(), ::testing::ElementsAre(Result{Seat{0}, "Arrived"}));
    EXPECT_EQ(client.roster().at(0).name, session.isPlayer() ? "Ada" : "");
    EXPECT_EQ(client.stats().predicted, session.predicted);
    EXPECT_EQ(client.predictionTrouble(), std::nullopt);
  }

  const FrozenSession& session = GetParam();
  const std::vector<Game> games{stroll(session.predicted)};
  SimulatedNetwork network{serving(games.front())};
  BareViewer toServer{network};
  BareServer toViewer{games, session.options()};
};

TEST_P(FrozenWire, AViewerUnderstandsTheServerOfThen) {
  recite(session.fileOf("server"), toViewer, [&] {
    toViewer.step(wireStep);
    return toViewer.now;
  });
  expectViewerIsUpToDate();
}

TEST_P(FrozenWire, AServerUnderstandsTheViewerOfThen) {
  recite(session.fileOf("viewer"), toServer, [&] {
    network.run(wireStep);
    return toServer.peer.now();
  });
  const auto welcome = std::get<wire::Welcome>(wire::readNotice(toServer.notices.at(1)));
  EXPECT_EQ(welcome.seat.has_value(), session.isPlayer());
  EXPECT_EQ(welcome.sendsInputs, session.predicted == Predicted::wholeGame);
  EXPECT_EQ(welcome.sendsOwn, session.predicted == Predicted::ownSprites);
  const Room* room = network.server().find("a");
  ASSERT_NE(room, nullptr);
  EXPECT_EQ(room->match().world().sprite(stroller).position.x, session.lastPlace());
}

// It made the files, and is run by hand for a new wire version.
TEST_P(FrozenWire, DISABLED_Record) {
  ASSERT_FALSE(std::ifstream{session.fileOf("server")}) << "it is frozen";
  std::ofstream ofServer{session.fileOf("server")};
  std::ofstream ofViewer{session.fileOf("viewer")};
  ASSERT_TRUE(ofServer && ofViewer);
  for (int step = 0; step < wireSteps; ++step) {
    const bool presses = step >= 60 && step <= 100 && step % 20 == 0;
    toViewer.keys.input = presses ? Input::tapping(Key::Space) : Input{};
    toViewer.step(wireStep);
    network.run(wireStep);
    const auto relay = [&](BareEnd& from, BareEnd& to, Instant now, std::ostream& file) {
      for (const std::string kind : {"notice", "message"}) {
        for (const Bytes& bytes :
             std::exchange(kind == "notice" ? from.notices : from.messages, {})) {
          file << step << ' ' << kind << ' ' << toHex(bytes) << '\n';
          say(to, kind, bytes, now);
        }
      }
    };
    relay(toViewer, toServer, toServer.peer.now(), ofViewer);
    relay(toServer, toViewer, toViewer.now, ofServer);
  }
  expectViewerIsUpToDate();
}

INSTANTIATE_TEST_SUITE_P(Of02, FrozenWire,
                         ::testing::Values(FrozenSession{"spectator", Predicted::nothing},
                                           FrozenSession{"inputs", Predicted::wholeGame},
                                           FrozenSession{"own", Predicted::ownSprites}));

}  // namespace
}  // namespace tickwire::test
