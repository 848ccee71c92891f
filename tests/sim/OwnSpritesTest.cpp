// A seat's table, its replica, the audit of both, and the past.

#include <numeric>

#include <gmock/gmock.h>

#include <tickwire/games/Games.hpp>
#include <tickwire/sim/Script.hpp>
#include <tickwire/sim/detail/Owners.hpp>

#include "prediction/PredictionAudit.hpp"

namespace tickwire::test {
namespace {

using detail::SeatTable;
using testing::HasSubstr;

struct Barrier {};
struct Runner {
  SpriteId friendly{};
  std::array<std::optional<SpriteId>, 2> foes{};
  Audience spottedBy = audienceOf(Seat{1});
  TICKWIRE_FIELDS(friendly, foes, spottedBy)
};
struct Curse {
  int strength = 0;
  TICKWIRE_FIELDS(strength)
};
struct Weather {
  Fixed wind = 1;
  TICKWIRE_FIELDS(wind)
};

/// Seat 0's runner heads right, to a barrier. Seat 1's is hidden from it.
Game hideAndRun(const std::function<void(GameEngine&)>& more = {}, bool shares = true) {
  return {.name = "run", .mostSeats = 2, .setup = [=](GameEngine& engine) {
            engine.predictOwnSprites();
            if (shares) engine.share(only<Barrier>);
            engine.world().state<Weather>();
            const auto addRunner = [&](Seat seat, Fixed y, Audience audience) {
              return engine.addSprite({.position = {20, y}, .size = {10, 10}},
                                      SpriteGraphicsComponent{audience}, SimplePhysicsComponent{},
                                      PlayerInputComponent{seat}, Runner{}, Curse{0x7777});
            };
            const SpriteId hidden = addRunner(Seat{1}, 300, audienceOf(Seat{1}));
            const SpriteId own = addRunner(Seat{0}, 50, ~Audience::spectators);
            const SpriteId wall =
                engine.addSprite({.position = {60, 50}, .size = {10, 100}},
                                 SpriteGraphicsComponent{}, Barrier{}, Curse{0x7777});
            engine.world().set(own, Runner{wall, {std::nullopt, hidden}});
            engine.addControl([](Sprite& sprite, Runner& /*runner*/) { sprite.velocity.x = 3; });
            engine.addVisitor(ForceVisitor{});
            engine.addVisitor(SolidCollisionVisitor{only<Runner>, only<Barrier>, Response::slide});
            engine.addVisitor(SimpleDrawingVisitor{});
            if (more) more(engine);
          }};
}

void auditPrediction(const Game& game, int ticks = 20) {
  Match match{game, Seed{5}};
  match.fillWithBots();
  PredictionAudit audit{match};
  for (int tick = 0; tick < ticks; ++tick) {
    const TickInputs inputs = match.takeInputs();
    for (const Seat seat : match.world().seats()) audit.check(match, inputs, seat);
    match.step(inputs);
  }
}

std::string complaintOf(const Game& game) {
  try {
    auditPrediction(game);
  } catch (const Error& error) {
    return error.what();
  }
  return "none";
}

Table tableOfSeatZero(Match& match) {
  std::vector<detail::Alias> seen;
  for (const DrawItem& item : match.draw().seenBy(audienceOf(Seat{0})).items())
    seen.push_back({item.id, {static_cast<std::uint32_t>(seen.size()), 9}});
  return SeatTable{match.engine()}.make(match.world(), match.world().save(), Seat{0}, seen);
}

detail::Replica replicaOf(const Match& match) {
  return {match.engine(), std::make_shared<const Stage>(match.stage()), Seat{0}};
}

TEST(SeatTable, HoldsOwnSpritesAndSharedCollidersUnderTheViewersIds) {
  Match match{hideAndRun(), Seed{0x7777}};
  const Table table = tableOfSeatZero(match);
  EXPECT_THAT(table.globals, testing::Not(testing::Contains(0x7777)));
  detail::Replica replica = replicaOf(match);
  replica.restore(table);
  const World& world = replica.world();

  const SpriteId own{SeatTable::mostUnseen, 9}, wall{SeatTable::mostUnseen + 1, 9};
  ASSERT_THAT(world.all(), testing::ElementsAre(own, wall));
  EXPECT_THAT(world.all<Curse>(), testing::IsEmpty());
  EXPECT_EQ(world.get<Runner>(own).friendly, wall);
  EXPECT_EQ(world.get<Runner>(own).foes[1], SpriteId{});
  EXPECT_EQ(world.get<SpriteGraphicsComponent>(own).audience, audienceOf(Seat{0}));
  EXPECT_EQ(world.get<Runner>(own).spottedBy, Audience::nobody);
  EXPECT_EQ(world.sprite(wall), (Sprite{.position = {60, 50}, .size = {10, 100}}));
}

TEST(SeatTable, BringsTheTilesOfASharedMapThatOnlyThisSeatSees) {
  const Game game = hideAndRun([](GameEngine& engine) {
    engine.addTileMap({2, {0, 0, 0, 1}, 1}, {}, 40, Barrier{},
                      SpriteGraphicsComponent{audienceOf(Seat{0})});
  });
  Match match{game};
  EXPECT_THAT(match.stage().tileMaps[0].cellsOf(1), testing::IsEmpty());
  for (int tick = 0; tick < 20; ++tick) match.step();
  EXPECT_EQ(match.world().sprite(match.world().all<Runner>()[1]).position.x, 35);
  EXPECT_EQ(complaintOf(game), "none");
}

TEST(SeatTable, HasInItsStageAMapThatIsTheSharedColliderOfAPicture) {
  const TileMap tiles{2, {0, 0, 0, 1}, 1};
  const Game game = hideAndRun([&](GameEngine& engine) {
    engine.world()
        .edit(engine.addTileMap(tiles, {}, 40, Barrier{}, SpriteGraphicsComponent{}))
        ->look = {};
  });
  EXPECT_EQ(Match{game}.stage().tileMaps[0], tiles);
  EXPECT_EQ(complaintOf(game), "none");
}

TEST(SeatTable, LeavesOutAnOwnSpawnOnceItIsHiddenFromItsOwner) {
  for (const Audience audience : {audienceOf(Seat{0}), audienceOf(Seat{1})}) {
    Match match{hideAndRun([=](GameEngine& engine) {
      engine.addControl([=](World& world) { world.spawn({}, SpriteGraphicsComponent{audience}); });
    })};
    match.step();
    detail::Replica replica = replicaOf(match);
    replica.restore(tableOfSeatZero(match));
    EXPECT_EQ(replica.world().all<detail::SpawnedBy>().size(),
              audience == audienceOf(Seat{0}) ? 1U : 0U);
  }
}

TEST(Replica, RefusesATableThatIsNotItsGamesOrIsTooLarge) {
  Match match{hideAndRun()};
  detail::Replica replica = replicaOf(match);
  EXPECT_THROW(replica.restore({}), Error);
  EXPECT_THROW(replica.restore(match.world().save()), Error);

  Table far = tableOfSeatZero(match), crowded = far;
  far.parts[Table::sprites][0].back() = SeatTable::mostRows;
  EXPECT_THROW(replica.restore(far), Error);
  Columns& sprites = crowded.parts[Table::sprites];
  sprites.resize(1000);
  std::iota(sprites[0].begin(), sprites[0].end(), Word{SeatTable::mostUnseen});
  EXPECT_THROW(replica.restore(crowded), Error);
}

struct Sparks : Visitor {
  bool isPredicted() const override { return true; }
  void visitBatch(World& world, const Batch& /*batch*/) const override {
    world.spawn({}, SpriteGraphicsComponent{});
  }
};

TEST(Replica, KeepsOnlyWhatItsSeatOwnsAndAsksNoBot) {
  Match match{hideAndRun([](GameEngine& engine) {
    engine.world().declare<AttachedComponent>();
    engine.addVisitor(Sparks{});
    engine.addControl([](const Runner& runner, World& world) {
      if (!world.contains(runner.friendly)) return;
      world.spawn({.size = {1, 1}}, SpriteGraphicsComponent{}, AIInputComponent{});
      world.spawn({}, SpriteGraphicsComponent{}, AttachedComponent{runner.friendly});
    });
  })};
  detail::Replica replica = replicaOf(match);
  replica.restore(tableOfSeatZero(match));
  for (int tick = 0; tick < 3; ++tick) replica.step({}, {});
  EXPECT_THAT(replica.draw().items(), testing::SizeIs(1 + 3));
}

TEST(Owners, MusicIsNeverOwned) {
  Match match{hideAndRun([](GameEngine& engine) {
    engine.addSprite({}, MusicPlayerComponent{},
                     AttachedComponent{engine.world().all<Runner>()[1]});
  })};
  const SpriteId music = match.world().all<MusicPlayerComponent>().at(0);
  EXPECT_EQ(detail::Owners{match.world()}.of(music.index), std::nullopt);
}

TEST(PredictionAudit, PassesALiftAStackOfOwnBodiesAndALaserAtAHiddenTarget) {
  auditPrediction(
      {.name = "lift",
       .mostSeats = 1,
       .setup =
           [](GameEngine& engine) {
             engine.predictOwnSprites();
             engine.share(only<Barrier>);
             const auto addOwn = [&](Vec2 place) {
               return engine.addSprite({.position = place, .size = {10, 10}},
                                       SpriteGraphicsComponent{}, SimplePhysicsComponent{},
                                       PlayerInputComponent{}, Runner{});
             };
             engine.world().set(addOwn({30, 40}), WalkerComponent{});
             addOwn({300, 45});
             addOwn({300, 35});
             engine.addSprite({.position = {30, 55}, .velocity = {0.5, 0}, .size = {80, 10}},
                              SpriteGraphicsComponent{}, SimplePhysicsComponent{}, Barrier{});
             engine.addSprite({.position = {300, 55}, .size = {80, 10}}, SpriteGraphicsComponent{},
                              Barrier{});
             engine.addSprite({.position = {700, 40}, .size = {10, 80}}, Barrier{});
             engine.addControl([](Sprite& hero, World& world) {
               const auto hit =
                   RayCastCollisionVisitor::castRay(world, hero.position, {900, 0}, only<Barrier>);
               hero.look.color = hit ? Color::white : Color::black;
             });
             engine.addVisitor(GravityVisitor{0.5}, only<Runner>);
             engine.addVisitor(ForceVisitor{});
             engine.addVisitor(BodyCollisionVisitor{only<Runner>, only<Barrier>});
             engine.addVisitor(SimpleDrawingVisitor{});
           }},
      40);
}

TEST(PredictionAudit, PassesTanks) { auditPrediction(games::tanks(), 200); }

TEST(PredictionAudit, PassesBodiesAndWhatAHiddenSpriteStops) {
  auditPrediction(hideAndRun([](GameEngine& engine) {
    engine.addSprite({.position = {40, 50}, .size = {4, 40}}, Barrier{});
  }));
  auditPrediction({.name = "hop",
                   .mostSeats = 1,
                   .setup =
                       [](GameEngine& engine) {
                         engine.predictOwnSprites();
                         engine.share(only<Barrier>);
                         engine.addSprite({.position = {30, 0}, .size = {10, 10}},
                                          SpriteGraphicsComponent{}, SimplePhysicsComponent{},
                                          WalkerComponent{}, PlayerInputComponent{}, Runner{});
                         engine.addSprite(
                             {.position = {100, 60}, .size = {200, 80}}, SpriteGraphicsComponent{},
                             PolygonColliderComponent{{{0, 1}, {1, 0}, {1, 1}}}, Barrier{});
                         engine.addControl([](Sprite& hero, WalkerComponent& walker) {
                           hero.velocity.x = walker.isGrounded() ? 2 : 0;
                         });
                         engine.addVisitor(GravityVisitor{0.5});
                         engine.addVisitor(ForceVisitor{});
                         engine.addVisitor(BodyCollisionVisitor{only<Runner>, only<Barrier>});
                         engine.addVisitor(SimpleDrawingVisitor{});
                       }},
                  60);
}

struct Blink : DrawingVisitor {
  void draw(const World& /*world*/, const Batch& /*batch*/, Frame& frame) const override {
    DrawItem item = frame.item(1);
    item.look.color = Color::black;
    frame.put(item);
  }
};

TEST(PredictionAudit, NamesWhatPredictedCodeMayNotUse) {
  const auto with = [](auto control) {
    return complaintOf(hideAndRun([=](GameEngine& engine) { engine.addControl(control); }));
  };
  EXPECT_THAT(
      with([](Sprite& sprite, World& world) { sprite.angle = world.state<Weather>().wind; }),
      HasSubstr("reached for Weather"));
  EXPECT_THAT(with([](Sprite& sprite, World& world) { sprite.angle = world.random().below(9); }),
              HasSubstr("the random generator"));
  EXPECT_THAT(
      with([](Sprite& sprite, World& world) { sprite.angle = world.input(Seat{1}).pointer.x; }),
      HasSubstr("another seat's input"));
  EXPECT_THAT(with([](Sprite& sprite, SpriteId id, World& world) {
                sprite.angle = world.has<Curse>(id) ? 9 : 0;
              }),
              HasSubstr("angle of sprite 1 is 9 on the server and 0 in the viewer"));
  EXPECT_THAT(with([](World& world) {
                if (world.all<Runner>().size() > 1) world.spawn({}, SpriteGraphicsComponent{});
              }),
              HasSubstr("exists only on the server"));
  EXPECT_THAT(complaintOf(hideAndRun({}, false)), HasSubstr("position.x of sprite 1"));
  EXPECT_THAT(complaintOf(hideAndRun([](GameEngine& engine) { engine.addVisitor(Blink{}); })),
              HasSubstr("would be drawn otherwise"));
  EXPECT_THAT(complaintOf(hideAndRun([](GameEngine& engine) {
                engine.addVisitor(GravityVisitor{engine.world().random().between(0, 1)});
              })),
              HasSubstr("cannot predict"));
}

struct Quarry {};
struct Glimpse {
  Vec2 place{};
  Vec2 velocity{};
  TICKWIRE_FIELDS(place, velocity)
};

/// A sprite goes right by 10 a tick, and is glimpsed in each as seat 0 saw it.
Game chase() {
  return {.name = "chase", .mostSeats = 1, .setup = [](GameEngine& engine) {
            engine.predictOwnSprites();
            engine.keepPast(only<Quarry>, 12);
            engine.world().state<Glimpse>();
            engine.addSprite({.velocity = {10, 0}}, SimplePhysicsComponent{}, Quarry{});
            engine.addSprite({}, PlayerInputComponent{});
            engine.addControl([](World& world) {
              const AsSeatSaw past{world, Seat{0}};
              SpriteEdit quarry = world.edit(world.all<Quarry>().at(0));
              world.state<Glimpse>() = {quarry->position, quarry->velocity};
              quarry->position.y += 1;
            });
            engine.addVisitor(ForceVisitor{});
          }};
}

TEST(AsSeatSaw, PutsASpriteBackByTheLagUpToTheCapAndThenForwardAgain) {
  Match match{chase()};
  match.join(Seat{0}, "");
  for (int tick = 0; tick < 50; ++tick) match.step();
  const SpriteId quarry = match.world().all<Quarry>().at(0);
  for (const auto& [lag, counted] : {std::pair{0U, 0}, {1, 1}, {12, 12}, {30, 12}}) {
    const Vec2 before = match.world().sprite(quarry).position;
    match.setInput(Seat{0}, {.lag = lag});
    match.step();
    EXPECT_EQ(match.world().state<Glimpse>().place.x, before.x - 10 * counted);
    EXPECT_EQ(match.world().state<Glimpse>().velocity.x, 10);
    EXPECT_EQ(match.world().sprite(quarry).position, (before + Vec2{10, 1}));
  }
}

TEST(AsSeatSaw, AJumpEndsASpritesPast) {
  Match match{chase()};
  match.join(Seat{0}, "");
  match.setInput(Seat{0}, {.lag = 10});
  for (int tick = 0; tick < 50; ++tick) match.step();
  match.engine().world().edit(match.world().all<Quarry>().at(0))->jumpTo({-1000, 0});
  for (int tick = 0; tick < 5; ++tick) {
    match.step();
    EXPECT_LE(match.world().state<Glimpse>().place.x, -990);
  }
}

TEST(AsSeatSaw, ALagSurvivesAScript) {
  const Script script = parseScript("at 1 seat 0 joins\nat 2 seat 0 lags by 7\n", "lag", chase());
  EXPECT_THAT(toString(script), HasSubstr("at 2 seat 0 lags 7\n"));
  EXPECT_THROW(parseScript("at 1 seat 0 joins\nat 2 seat 0 lags 32\n", "lag", chase()), Error);
}

TEST(OwnSprites, ASetupThatCannotWorkIsRefused) {
  const auto refusalOf = [](const std::function<void(GameEngine&)>& setup) {
    return complaintOf({.name = "odd", .setup = setup});
  };
  EXPECT_THAT(refusalOf([](GameEngine& engine) { engine.share(only<Barrier>); }),
              HasSubstr("call predictOwnSprites too"));
  EXPECT_THAT(refusalOf([](GameEngine& engine) {
                engine.predictOwnSprites();
                engine.share(only<PlayerInputComponent>);
              }),
              HasSubstr("cannot be shared"));
  EXPECT_THAT(refusalOf([](GameEngine& engine) { engine.keepPast(only<Barrier>, 32); }),
              HasSubstr("the limit is 31"));
  EXPECT_THAT(refusalOf([](GameEngine& engine) {
                engine.predictOwnSprites();
                engine.keepPast(only<Barrier>, 5);
                engine.addVisitor(GridDrawingVisitor{Grid{}});
              }),
              HasSubstr("SimpleDrawingVisitor"));
}

}  // namespace
}  // namespace tickwire::test
