// Games with secrets on the simulated network.

#include <set>

#include <gmock/gmock.h>

#include <tickwire/protocol/Verify.hpp>
#include <tickwire/sim/detail/Owners.hpp>

#include "channel/InputCodec.hpp"
#include "sim/games/src/tanks/Tanks.hpp"
#include "tests/server/BareEnds.hpp"
#include "tests/server/Measured.hpp"
#include "tests/server/TestGames.hpp"

namespace tickwire::test {
namespace {

using Viewer = SimulatedNetwork::Peer;
using games::Tanks;

/// With no bots, and a round that never ends.
ServerOptions emptyTanks() {
  ServerOptions options = serving(games::tanks(), {"points=99"});
  options.bots = 0;
  return options;
}

std::vector<DrawItem> itemsWith(Viewer& viewer, std::string_view texture) {
  std::vector<DrawItem> items = viewer->frame()->items();
  std::erase_if(items, [id = viewer->stage()->texture(texture)](const DrawItem& item) {
    return item.look.texture != id;
  });
  return items;
}

std::vector<DrawItem> bulletsShownTo(Viewer& viewer) {
  std::vector<DrawItem> items = viewer->frame()->items();
  std::erase_if(items, [](const DrawItem& item) { return item.look.shape != Shape::ellipse; });
  return items;
}

/// Changes its keys and its aim now and then.
std::function<void()> roaming(Viewer& viewer, Seed seed) {
  return [&viewer, random = Random{seed}]() mutable {
    for (const Key key : {Key::W, Key::A, Key::S, Key::D, Key::MouseLeft}) {
      if (!random.oneIn(25)) continue;
      random.oneIn(2) ? viewer.keys.press(key) : viewer.keys.release(key);
    }
    if (random.oneIn(4)) viewer.keys.point({random.between(0, 1500), random.between(0, 1000)});
  };
}

TEST(OwnPrediction, DrivingAimingAndFiringShowInTheNextPictureAtAnyFrameRate) {
  for (const int framesPerSecond : {30, 60, 144}) {
    SimulatedNetwork network{emptyTanks()};
    Viewer& player = network.join({}, farAway);
    player.frameInterval = fromSeconds(1.0 / framesPerSecond);
    SoundPicker picker;
    std::size_t sounds = 0;
    player.afterFrame = [&] { sounds += picker.fresh(*player->frame()).size(); };
    const auto nextPicture = [&] {
      const Instant before = player.now();
      network.runUntil([&] { return player.now() > before; });
    };
    network.run(3s);
    for (int i = 0; i < 8; ++i) {
      SCOPED_TRACE(fmt::format("{} Hz, round {}", framesPerSecond, i));
      const Vec2 place = itemsWith(player, "hull").at(0).position;
      const Fixed aim = itemsWith(player, "turret").at(0).angle;
      player.keys.point(place + Vec2{i % 2 == 0 ? 100 : -100, 30});
      nextPicture();
      EXPECT_NE(itemsWith(player, "turret").at(0).angle, aim);
      network.run(207ms);

      ASSERT_THAT(bulletsShownTo(player), testing::IsEmpty());
      const std::size_t heard = sounds;
      player.keys.add(Input{.pressed = Keys::of({Key::MouseLeft}), .pointer = place + Vec2{0, 99}});
      nextPicture();
      EXPECT_THAT(bulletsShownTo(player), testing::SizeIs(1));
      EXPECT_EQ(sounds, heard + 1);
      network.run(211ms);

      const Key key = i % 2 == 0 ? Key::D : Key::A;
      player.keys.press(key);
      nextPicture();
      const Fixed step = itemsWith(player, "hull").at(0).position.x - place.x;
      EXPECT_GT(key == Key::D ? step : -step, 0);
      EXPECT_EQ(player->frame()->camera()->center(), itemsWith(player, "hull").at(0).position);
      network.run(50ms);
      player.keys.release(key);
      network.run(1203ms);
    }
  }
}

TEST(OwnPrediction, ALoneTankWhoseInputsAreOnTimeIsNeverCorrected) {
  SimulatedNetwork network{emptyTanks()};
  Viewer& player = network.join({}, {.lag = 75ms});
  // Only what the server sends is lost, so no input is late.
  player.down.setConditions(farAway);
  network.run(3s);
  const ClientStats before = player->stats();
  player.beforeFrame = roaming(player, Seed{3});
  network.run(60s);
  ASSERT_EQ(network.server().stats().inputsLate(), 0U);
  EXPECT_GT(player->stats().rollbacks - before.rollbacks, 600U);
  EXPECT_EQ(player->stats().corrections, before.corrections);
  EXPECT_EQ(player->predictionTrouble(), std::nullopt);
}

TEST(OwnPrediction, ATankThatDiesAsItDrivesDoesNotLeapBackAndItsCameraGlides) {
  Game doomed = games::tanks();
  doomed.step = [step = doomed.step](World& world) {
    Tanks::Player& player = world.state<Tanks>().players[Seat{0}];
    if (world.contains(player.tank) && world.sprite(player.tank).position.x > 250) {
      world.unset<AttachedComponent>(player.camera);
      world.remove(std::exchange(player.tank, {}));
      player.respawnIn = 600;
    }
    step(world);
  };
  ServerOptions options = serving(doomed);
  options.bots = 0;
  SimulatedNetwork network{options};
  network.games = {doomed};
  Viewer& player = network.join({}, farAway);
  network.run(2s);
  Fixed tank = itemsWith(player, "hull").at(0).position.x, camera = tank, longestStep;
  player.afterFrame = [&] {
    for (const DrawItem& hull : itemsWith(player, "hull"))
      EXPECT_GE(hull.position.x, std::exchange(tank, hull.position.x));
    const Fixed eye = player->frame()->camera().value().center().x;
    longestStep = max(longestStep, abs(eye - std::exchange(camera, eye)));
  };
  player.keys.press(Key::D);
  network.run(3s);
  EXPECT_THAT(itemsWith(player, "hull"), testing::IsEmpty());
  EXPECT_GT(tank, camera + 20);
  EXPECT_LT(longestStep, 12);
}

/// How many more bytes a tick a roaming player is sent for predicting.
double extraBytesATick(const Game& game, std::size_t bots, int seconds) {
  const auto bytes = [&](bool predicts) {
    ServerOptions options = serving(game, {"points=99"});
    options.bots = bots;
    SimulatedNetwork network{options};
    network.games = {game};
    Viewer& player = network.join({.predict = predicts}, farAway);
    player.beforeFrame = roaming(player, Seed{5});
    network.run(2s);
    const std::size_t before = player.bytesDown;
    network.run(seconds * 1s);
    EXPECT_EQ(player->stats().rollbacks > 0, predicts);
    EXPECT_EQ(player->predictionTrouble(), std::nullopt);
    return ratio(player.bytesDown - before, seconds * 60);
  };
  return bytes(true) - bytes(false);
}

TEST(OwnPrediction, CostsAViewerAtMostFortyBytesATickInAWorldOfAnySize) {
  EXPECT_LT(
      measured("more bytes a tick for a tank among seven", extraBytesATick(games::tanks(), 8, 30)),
      40);

  Game crowded = games::tanks();
  crowded.invariants = {};
  crowded.setup = [setup = crowded.setup](GameEngine& engine) {
    setup(engine);
    engine.share(only<Watched>);
    for (int i = 0; i < 3000; ++i) {
      engine.addSprite({.position = {i % 60 * 32, i / 60 * 27}, .size = {4, 4}},
                       SpriteGraphicsComponent{}, Watched{});
    }
  };
  EXPECT_LT(measured("the same among 3,000 shared sprites", extraBytesATick(crowded, 0, 8)), 40);
}

struct Fired {
  std::uint32_t shots = 0;
  TICKWIRE_FIELDS(shots)
};

/// Tanks that always have rapid fire and never die. A bullet's color is its seat and its number.
Game firingRange() {
  Game game = games::tanks();
  game.setup = [setup = game.setup](GameEngine& engine) {
    setup(engine);
    engine.addControl([](World& world, const games::Tank& tank, Fired& fired) {
      const detail::SpriteStore& store = std::as_const(world).store();
      for (std::size_t row = 0; row < store.rows(); ++row) {
        const SpriteId id = store.idAt(row);
        if (!world.contains(id) || world.has<detail::SpawnedBy>(id) ||
            store.matches(row, detail::SpriteStore::active))
          continue;
        world.edit(id)->look.color = rgb(tank.seat.index << 16 | ++fired.shots);
      }
    });
  };
  game.step = [step = game.step](World& world) {
    step(world);
    for (const SpriteId id : world.all<games::Tank>()) {
      world.get<games::Tank>(id).health = 100;
      world.get<games::Tank>(id).rapidFire = 100;
      if (!world.has<Fired>(id)) world.set(id, Fired{});
    }
  };
  game.invariants = {};
  return game;
}

/// A player who drives as a bot would, fires at what the picture shows, and keeps count.
class Gunner {
 public:
  Gunner(SimulatedNetwork& network, Viewer& viewer)
      : seat(viewer->seat().value()), viewer_(viewer), match_(network.matchOf(viewer)) {
    viewer.beforeFrame = [this] { play(); };
    viewer.afterFrame = [this] { look(); };
  }

  Seat seat;
  bool fires = true;
  std::size_t shotsHeard = 0;
  std::size_t doubledBullets = 0;
  std::set<Color> ownBullets;
  /// The bullets that it saw meet a tank that was moving.
  std::set<Color> hits;

 private:
  struct Trail {
    Vec2 place;
    Vec2 step;
  };

  void play() {
    if (random_.oneIn(6)) {
      Input input = games::tanksBot(match_.world(), seat);
      input.held.set(Key::MouseLeft, fires && !random_.oneIn(8));
      input.pressed = {};
      if (!hulls_.empty()) input.pointer = hulls_.begin()->second.place;
      viewer_.keys.add(input);
    }
  }

  void look() {
    const Frame& frame = *viewer_->frame();
    for (const Echo& echo : picker_.fresh(frame)) shotsHeard += echo.sound == shot_ ? 1U : 0U;

    std::map<Color, Trail> hulls, bullets;
    const auto follow = [](const DrawItem& item, const auto& before, auto& now) {
      const auto last = before.find(item.look.color);
      const Vec2 step = last != before.end() ? item.position - last->second.place : Vec2{};
      return now.emplace(item.look.color, Trail{item.position, step}).second;
    };
    const Vec2 eye = frame.camera()->center();
    for (const DrawItem& item : frame.items()) {
      if (item.look.texture == hull_ && item.position != eye) follow(item, hulls_, hulls);
      if (item.look.shape != Shape::ellipse) continue;
      doubledBullets += follow(item, bullets_, bullets) ? 0U : 1U;
      if (isOwn(item.look.color)) ownBullets.insert(item.look.color);
    }
    hulls_ = std::move(hulls);
    // One that has ended is last drawn a step before what it met.
    for (const auto& [color, last] : bullets_) {
      const Vec2 place = bullets.contains(color) ? bullets[color].place : last.place + last.step;
      if (isOwn(color) && meetsMovingHull(place)) hits.insert(color);
    }
    bullets_ = std::move(bullets);
  }

  bool meetsMovingHull(Vec2 bullet) const {
    return std::ranges::any_of(hulls_, [&](const auto& each) {
      const Trail& hull = each.second;
      return hull.step != Vec2{} &&
             Box::around(hull.place, {36, 36}).overlaps(Box::around(bullet, {7, 7}));
    });
  }

  bool isOwn(Color color) const { return static_cast<std::uint32_t>(color) >> 24 == seat.index; }

  Viewer& viewer_;
  const Match& match_;
  SoundId shot_ = match_.world().sound("shot");
  TextureId hull_ = match_.world().texture("hull");
  Random random_{Seed{seat.index}};
  SoundPicker picker_;
  std::map<Color, Trail> hulls_, bullets_;
};

/// What the server made of the gunners' shots.
struct Umpire {
  void watch(const World& world) {
    if (std::exchange(tick, world.tick()) == world.tick()) return;
    for (const Sound& sound : world.events<Sound>()) {
      for (const Seat seat : world.seats()) {
        if (sound.id == world.sound("shot") && intersect(sound.audience, audienceOf(seat)))
          ++audible[seat];
      }
    }
    for (const Hit& hit : RayCastCollisionVisitor::getHits(world)) {
      if (flying.contains(hit.mover) && world.contains(hit.target) &&
          world.has<games::Tank>(hit.target))
        hits.insert(flying[hit.mover]);
    }
    flying.clear();
    for (const SpriteId id : world.all<detail::SpawnedBy>())
      bullets.insert(flying[id] = world.sprite(id).look.color);
  }

  Tick tick;
  std::map<SpriteId, Color> flying;
  std::set<Color> bullets, hits;
  std::map<Seat, std::size_t> audible;
};

TEST(OwnPrediction, OfTenThousandShotsNoneIsDoubledOrLostAndWhatIsSeenToHitDoes) {
  const Game game = firingRange();
  ServerOptions options = serving(game);
  options.bots = 0;
  SimulatedNetwork network{options};
  network.games = {game};
  std::array<Viewer*, 8> viewers{};
  for (Viewer*& viewer : viewers) viewer = &network.join({.room = "range"}, farAway);
  network.run(2s);
  std::deque<Gunner> gunners;
  for (Viewer* viewer : viewers) gunners.emplace_back(network, *viewer);
  Umpire umpire;
  network.afterServer = [&, &match = network.matchOf(*viewers[0])] { umpire.watch(match.world()); };

  ASSERT_TRUE(network.runUntil([&] { return umpire.bullets.size() >= 10'000; }, 600s));
  for (Gunner& gunner : gunners) gunner.fires = false;
  network.run(3s);

  std::set<Color> shown;
  std::size_t seenHits = 0, confirmed = 0;
  for (const Gunner& gunner : gunners) {
    EXPECT_EQ(gunner.doubledBullets, 0U);
    EXPECT_EQ(gunner.shotsHeard, umpire.audible[gunner.seat]);
    shown.insert(gunner.ownBullets.begin(), gunner.ownBullets.end());
    seenHits += gunner.hits.size();
    for (const Color bullet : gunner.hits) confirmed += umpire.hits.count(bullet);
  }
  const auto without = [](std::set<Color> all, const std::set<Color>& some) {
    for (const Color each : some) all.erase(each);
    return all;
  };
  EXPECT_THAT(without(umpire.bullets, shown), testing::IsEmpty()) << "lost";
  EXPECT_THAT(without(shown, umpire.bullets), testing::IsEmpty()) << "never fired";
  EXPECT_GT(measured("hits seen on moving tanks", static_cast<double>(seenHits)), 1000);
  EXPECT_GE(measured("share of them confirmed", ratio(confirmed, seenHits)), 0.98);

  network.afterServer = {};
  for (Viewer* viewer : viewers) {
    viewer->beforeFrame = viewer->afterFrame = {};
    (*viewer)->leave();
  }
  network.run(35s);
  ReplayReader replay{network.recordings.at(0)};
  const Verification report = verifyReplay(replay, game);
  EXPECT_TRUE(report.ok()) << report.text();
  EXPECT_GE(report.ticks, umpire.tick.count);
}

/// Each seat's gun fires up its own lane, with a bang. The step swaps the guns' lanes now and then,
/// which no viewer foresees.
Game swappingLanes(int tickRate) {
  return {.name = "lanes",
          .leastSeats = 2,
          .mostSeats = 2,
          .controls = {.bindings = {{Key::Space, "Fire"}}},
          .sounds = {Clip{"bang", Clip::leastRate, {1, -1}}, Clip{"tick", Clip::leastRate, {1, 0}}},
          .setup =
              [=](GameEngine& engine) {
                engine.setTargetFPS(tickRate);
                engine.predictOwnSprites();
                for (const Seat seat : engine.world().seats()) {
                  engine.addSprite({.position = {100 + 600 * seat.index, 500}},
                                   SpriteGraphicsComponent{}, PlayerInputComponent{seat});
                }
                engine.addControl([](const Sprite& gun, const Input& input, World& world) {
                  // A viewer guesses many of these wrong.
                  if (gun.position.x == 100) world.emit(Sound{world.sound("tick")});
                  if (!input.wasPressed(Key::Space)) return;
                  world.spawn({.position = gun.position, .velocity = {0, -2}, .size = {8, 8}},
                              SimplePhysicsComponent{}, SpriteGraphicsComponent{});
                  world.emit(Sound{world.sound("bang")});
                });
                engine.addVisitor(ForceVisitor{});
                engine.addVisitor(SimpleDrawingVisitor{});
              },
          .step =
              [](World& world) {
                if (world.tick().count % 50 != 0) return;
                for (const SpriteId id : world.all<PlayerInputComponent>())
                  world.edit(id)->jumpTo({800 - world.sprite(id).position.x, 500});
              }};
}

TEST(OwnPrediction, AMispredictedSpawnIsNeverDrawnOnTheWayAndEachSoundPlaysOnceAtAnyLag) {
  for (const Duration oneWay : {0ms, 20ms, 100ms, 300ms}) {
    const Game game = swappingLanes(oneWay == 0ms ? 20 : 60);
    SimulatedNetwork network{serving(game)};
    network.games = {game};
    const LinkConditions link = oneWay == 0ms
                                    ? LinkConditions{}
                                    : LinkConditions{.lag = oneWay, .jitter = 30ms, .loss = 0.1};
    Viewer &player = network.join({}, link), &other = network.join({}, link);
    network.run(3s);
    SoundPicker picker;
    std::size_t bangs = 0, strays = 0, mostItems = 0;
    player.afterFrame = [&] {
      for (const Echo& echo : picker.fresh(*player->frame()))
        bangs += echo.sound == SoundId{1} ? 1U : 0U;
      mostItems = std::max(mostItems, player->frame()->items().size());
      for (const DrawItem& item : player->frame()->items())
        strays += item.position.x != 100 && item.position.x != 700 ? 1U : 0U;
    };
    for (int i = 0; i < 10; ++i) {
      other.keys.add(Input::tapping(Key::Space));
      network.run(40ms);
      player.keys.add(Input::tapping(Key::Space));
      network.run(230ms);
      EXPECT_LE(mostItems, 2 + 2 * (i + 1));
    }
    network.run(2s);
    EXPECT_EQ(strays, 0U);
    EXPECT_EQ(bangs, 20U);
    EXPECT_THAT(player->frame()->items(), testing::SizeIs(2 + 20));
    EXPECT_GT(player->stats().rollbacks, 0U);
  }
}

TEST(OwnPrediction, AFeignedLagCountsForNoMoreThanTheLinkAndTheGameAllow) {
  const auto lagGranted = [](Duration oneWay) {
    SimulatedNetwork network{emptyTanks()};
    Viewer& honest = network.join({.room = "one"});
    const Match& match = network.matchOf(honest);
    BareViewer cheat{network};
    const Seat seat = cheat.join(network, {.room = "one", .identity = {1}}).seat.value();
    cheat.peer.setConditions({.lag = oneWay});
    cheat.peer.beforeFrame = [&] {
      ByteWriter writer;
      InputCodec{match.stage().controls}.write(writer.put(std::uint16_t{0}), {.lag = maxLagTicks});
      cheat.channel->send(wire::write({.snapshot = {.tick = match.tick() + 40},
                                       .inputs = {writer.bytes().begin(), writer.bytes().end()}}),
                          cheat.peer.now());
    };
    network.run(5s);
    return match.world().input(seat).lag;
  };
  EXPECT_THAT(lagGranted(0ms), testing::AllOf(testing::Gt(0U), testing::Lt(16U)));
  EXPECT_EQ(lagGranted(300ms), 24U);
}

TEST(OwnPrediction, AControlThatReachesForASecretEndsPredictionAndSaysWhy) {
  Game nosy = games::tanks();
  nosy.setup = [setup = nosy.setup](GameEngine& engine) {
    setup(engine);
    engine.addControl(
        [](Sprite& hull, World& world) { hull.angle += world.state<Tanks>().interval; });
  };
  SimulatedNetwork network{serving(nosy)};
  network.games = {nosy};
  Viewer& player = network.join({}, farAway);
  network.run(4s);
  EXPECT_THAT(player->predictionTrouble(),
              testing::Optional(testing::HasSubstr("reached for Tanks")));
  EXPECT_EQ(player->seat(), Seat{0});
  EXPECT_THAT(itemsWith(player, "hull"), testing::Not(testing::IsEmpty()));
}

TEST(OwnPrediction, ASeatWithTooManySpritesGoesOnWithFrames) {
  const Game game{
      .name = "spray", .leastSeats = 1, .mostSeats = 1, .setup = [](GameEngine& engine) {
        engine.predictOwnSprites();
        engine.addSprite({.size = {4, 4}}, SpriteGraphicsComponent{}, PlayerInputComponent{});
        engine.addControl([](World& world) {
          for (int i = 0; i < 5; ++i) world.spawn({.size = {1, 1}}, SpriteGraphicsComponent{});
        });
        engine.addVisitor(SimpleDrawingVisitor{});
      }};
  SimulatedNetwork network{serving(game)};
  network.games = {game};
  Viewer& player = network.join();
  network.run(3s);
  EXPECT_THAT(player->predictionTrouble(),
              testing::Optional(testing::HasSubstr("too many sprites")));
  EXPECT_THAT(network.log, testing::HasSubstr("the limit is 512"));
  EXPECT_GT(player->frame()->items().size(), 600U);
}

}  // namespace
}  // namespace tickwire::test
