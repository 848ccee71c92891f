// Tiles that change, paths over them, and walking on them.

#include <gmock/gmock.h>

#include <tickwire/sim/Game.hpp>
#include <tickwire/sim/ShownTiles.hpp>

#include "tests/Throws.hpp"

namespace tickwire {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;
using ::testing::Optional;

struct Rock {};
constexpr MapTile floorTile{0}, rockTile{1};

TileMap mapFrom(std::initializer_list<std::string_view> rows) {
  return TileMap::fromText(std::vector(rows), ".", "#", " ");
}

TileMap floorOf(int side) {
  return {side, std::vector<std::uint8_t>(static_cast<std::size_t>(side * side)), 1};
}

struct ChangingTiles : ::testing::Test {
  SpriteId add(const TileMap& tiles) {
    return engine.addTileMap(tiles, {}, 10, SpriteGraphicsComponent{}, Rock{});
  }
  TileMap shownTo(Audience viewer) {
    ShownTiles shown{world.stage()};
    shown.follow(engine.draw().seenBy(viewer));
    return shown.maps()[0];
  }

  GameEngine engine;
  World& world = engine.world();
};

TEST_F(ChangingTiles, ShowInAReferenceThatWasTakenBeforeTheFirstChange) {
  const SpriteId first = add(mapFrom({".."}));
  const SpriteId second = add(mapFrom({".."}));
  const TileMap& tiles = world.tiles(first);
  world.setTile(first, {1, 0}, rockTile);
  world.setTile(second, {0, 0}, rockTile);
  EXPECT_FALSE(tiles.isSolid(0, 0));
  EXPECT_TRUE(tiles.isSolid(1, 0));
}

TEST_F(ChangingTiles, AreMetByCollisionsAtOnce) {
  const SpriteId map = add(mapFrom({"..#. "}));
  const auto reach = [&] {
    const auto hit = RayCastCollisionVisitor::castRay(world, {1, 5}, {48, 0}, only<Rock>);
    return hit ? hit->point.x.round() : -1;
  };
  EXPECT_EQ(reach(), 20);
  world.setTile(map, {2, 0}, {});
  EXPECT_EQ(reach(), -1);
  world.setTile(map, {4, 0}, rockTile);
  EXPECT_EQ(reach(), 40);
  world.resetTiles(map);
  EXPECT_EQ(reach(), 20);
}

TEST_F(ChangingTiles, CostTheStateOnlyWhatDiffersAndAreNoSpritesToAGame) {
  const SpriteId map = add(floorOf(1024));
  engine.step();
  const std::size_t untouched = world.save().bytes();
  world.setTile(map, {1023, 1023}, rockTile);
  world.setTile(map, {1020, 1020}, rockTile);
  EXPECT_LT(world.save().bytes(), untouched + 150);
  world.restore(world.save());
  EXPECT_THAT(world.all<>(), ElementsAre(map));
  EXPECT_EQ(world.spriteCount(), 1U);
  world.setTile(map, {1023, 1023}, floorTile);
  world.setTile(map, {1020, 1020}, floorTile);
  EXPECT_EQ(world.save().bytes(), untouched);
}

TEST_F(ChangingTiles, FollowRestoresAndClonesAndReachFrames) {
  TileMap expected = floorOf(9);
  add(floorOf(3));
  const SpriteId map = add(expected);
  Random random{Seed{5}};
  engine.setStep([&](World& /*world*/) {
    for (int change = 0; change < 6; ++change) {
      if (random.oneIn(60)) {
        world.resetTiles(map);
        expected = floorOf(9);
      }
      const GridCell cell{random.below(9), random.below(9)};
      const MapTile tile =
          random.oneIn(2) ? floorTile : MapTile{random.below(3) - 1, Flip{random.below(4U)}};
      world.setTile(map, cell, tile);
      expected.set(cell, tile);
    }
  });
  engine.addVisitor(SimpleDrawingVisitor{});
  ShownTiles shown{world.stage()};
  std::vector<std::pair<Table, TileMap>> past;
  for (int tick = 0; tick < 200; ++tick) {
    const World clone = world;
    const TileMap before = expected;
    engine.step();
    ASSERT_EQ(clone.tiles(map), before);
    past.emplace_back(world.save(), expected);
    if (random.oneIn(4)) {
      const auto& [state, tiles] = past[random.below(past.size())];
      world.restore(state);
      expected = tiles;
    }
    shown.follow(engine.draw());
    ASSERT_EQ(world.tiles(map), expected) << tick;
    ASSERT_EQ(shown.maps()[1], expected) << tick;
    ASSERT_EQ(shown.maps()[0], floorOf(3));
  }
}

TEST_F(ChangingTiles, ReachOnlyThoseWhoSeeThatPartOfTheMap) {
  const SpriteId map = add(floorOf(400));
  const Audience near = audienceOf(Seat{0}), far = audienceOf(Seat{1});
  engine.addSprite({.position = {100, 100}}, CameraComponent{near});
  engine.addSprite({.position = {3000, 3000}}, CameraComponent{far});
  engine.addVisitor(SimpleDrawingVisitor{});
  world.setTile(map, {49, 10}, rockTile);
  EXPECT_THAT(shownTo(near).cellsOf(1), ElementsAre(GridCell{49, 10}));
  EXPECT_THAT(shownTo(far).cellsOf(1), IsEmpty());
  world.get<SpriteGraphicsComponent>(map).audience = far;
  EXPECT_THAT(shownTo(near).cellsOf(1), IsEmpty());
}

TEST_F(ChangingTiles, ThatAMapCannotHaveAreRefusedByName) {
  const TextureId sheet = engine.addTexture(Texture::fromPixels("sheet", 1, std::array{Color{}}));
  const SpriteId map = engine.addTileMap(floorOf(2), sheet, 10);
  const auto setting = [&](SpriteId id, GridCell cell, MapTile tile) {
    return [=, this] { world.setTile(id, cell, tile); };
  };
  EXPECT_THAT(setting(map, {2, 0}, {}), throwsAbout("column 2, row 0 is outside"));
  EXPECT_THAT(setting(map, {}, {256}), throwsAbout("there is no tile 256"));
  EXPECT_THAT(setting(map, {}, {-2}), throwsAbout("there is no tile -2"));
  EXPECT_THAT(setting(map, {}, rockTile), throwsAbout("is beyond texture \"sheet\""));
  EXPECT_THAT(setting(engine.addSprite({}), {}, {}), throwsAbout("is no tile map"));
  const TileTraits dart{.outline = {{0, 0}, {1, 0}, {0.25, 0.25}, {0, 1}}};
  EXPECT_THAT([&] { TileMap::fromTiles(1, std::array{floorTile}, {dart}); },
              throwsAbout("must be convex"));
}

TEST_F(ChangingTiles, FromOutsideAreCheckedAgainstTheMap) {
  const SpriteId map = add(floorOf(2));
  engine.addVisitor(SimpleDrawingVisitor{});
  world.setTile(map, {1, 1}, rockTile);
  engine.step();
  const Table state = world.save();
  const Frame frame = engine.draw();
  for (std::size_t word = 1; word < state.parts.back().width(); ++word) {
    Table damaged = state;
    damaged.parts.back()[word][0] = 0x1234'1234;
    EXPECT_THAT([&] { world.restore(damaged); },
                throwsAbout("changes a tile that its maps do not"));
    EXPECT_EQ(world.save(), state);
  }
  for (const Frame::Column column : {Frame::jumps, Frame::color, Frame::space}) {
    Frame damaged = frame;
    damaged.table.columns[column][1] = 0x1234'1234;
    ShownTiles shown{world.stage()};
    shown.follow(damaged);
    shown.follow({});
    EXPECT_EQ(shown.maps()[0], floorOf(2));
  }
}

struct HiddenTiles : ChangingTiles {
  HiddenTiles() {
    world.declare<SpriteGraphicsComponent>();
    engine.addVisitor(SimpleDrawingVisitor{});
  }

  const TileMap mines = mapFrom({"..#.. #", "#....#."});
  const Audience owner = audienceOf(Seat{0}), other = audienceOf(Seat{1});
  SpriteId map = engine.addTileMap(mines, {}, 10);
};

TEST_F(HiddenTiles, AreInNoStageAndCostNoStateUntilTheyAreShown) {
  engine.step();
  EXPECT_EQ(world.stage().tileMaps[0], mapFrom({"       ", "       "}));
  EXPECT_EQ(world.tiles(map), mines);
  EXPECT_EQ(world.store().rows(), 1U);
  world.set(map, SpriteGraphicsComponent{owner});
  engine.step();
  EXPECT_EQ(shownTo(owner), mines);
  EXPECT_EQ(shownTo(other), mines.blank());
}

TEST_F(HiddenTiles, IncludeThoseOfAMapThatIsHiddenWithItsParent) {
  world.set(map, SpriteGraphicsComponent{});
  world.set(map, AttachedComponent{engine.addSprite({}, SpriteGraphicsComponent{owner})});
  engine.finishSetup();
  EXPECT_EQ(shownTo(owner), mines);
  EXPECT_EQ(shownTo(other), mines.blank());
}

TEST_F(HiddenTiles, AreShownAsTheyAreAfterChangesAndResets) {
  world.set(map, SpriteGraphicsComponent{owner});
  engine.step();
  world.setTile(map, {2, 0}, {});
  world.setTile(map, {5, 0}, rockTile);
  world.setTile(map, {0, 0}, rockTile);
  world.setTile(map, {0, 0}, floorTile);
  EXPECT_EQ(shownTo(owner), mapFrom({".. ..##", "#....#."}));
  world.resetTiles(map);
  EXPECT_EQ(world.tiles(map), mines);
  engine.step();
  EXPECT_EQ(shownTo(owner), mines);
}

TEST_F(HiddenTiles, ComeBackFromAStateWithNoPatchesAsAllOfFormatOneAre) {
  GameEngine unshown = engine;
  unshown.step();
  unshown.world().set(map, SpriteGraphicsComponent{owner});
  world.set(map, SpriteGraphicsComponent{owner});
  engine.step();
  world.restore(unshown.world().save());
  EXPECT_EQ(world.tiles(map), mines);
  engine.step();
  EXPECT_EQ(shownTo(owner), mines);
  GameEngine restored = engine;
  restored.world().restore(world.save());
  restored.step();
  engine.step();
  EXPECT_EQ(restored.world().save(), world.save());
}

TEST_F(HiddenTiles, NeedGraphicsForAGamesOwnDrawingToShowThem) {
  struct Chart : DrawingVisitor {
    void draw(const World& world, const Batch& /*batch*/, Frame& frame) const override {
      const SpriteId id = world.all()[0];
      frame.put({.id = id, .size = {7, 2}, .look = world.sprite(id).look});
    }
  };
  engine.addVisitor(Chart{});
  EXPECT_THAT([&] { engine.update(); }, throwsAbout("tile map 0 is drawn, but has no graphics"));
  world.set(map, SpriteGraphicsComponent{Audience::nobody});
  engine.step();
  EXPECT_EQ(shownTo(other), mines);
}

TEST(GridCells, IncludeTheirLeftAndTopBordersOnBothSidesOfZero) {
  constexpr Grid grid{.origin = {24, 24}, .cellSize = 48};
  constexpr Vec2 hair{Fixed::fromRaw(1), Fixed::fromRaw(1)};
  for (int cell = -2; cell <= 2; ++cell) {
    const Vec2 corner{48 * cell, 48 * cell};
    EXPECT_EQ(grid.cellOf(corner), (GridCell{cell, cell}));
    EXPECT_EQ(grid.cellOf(corner - hair), (GridCell{cell - 1, cell - 1}));
  }
}

TEST(TilePaths, LeadRoundWallsToACellOrToTheNearestGoal) {
  const TileMap map = mapFrom({".#..", " #.#", "...#", "###."});
  const TilePath way{{0, 1}, {0, 2}, {1, 2}, {2, 2}, {2, 1}, {2, 0}};
  EXPECT_EQ(findPath(map, {0, 0}, {2, 0}), way);
  EXPECT_EQ(findPath(map, {0, 0}, {2, 0}, {.diagonals = true, .limit = 6}), way);
  EXPECT_EQ(findPath(map, {0, 0}, {2, 0}, {.limit = 5}), std::nullopt);
  EXPECT_THAT(findPath(map, {0, 0}, [](GridCell cell) { return cell.column > 0; }),
              Optional(ElementsAre(way[0], way[1], way[2])));
  EXPECT_EQ(findPath(map, {1, 0}, {1, 0}), TilePath{});
  for (const GridCell shut : {GridCell{3, 3}, {1, 1}, {4, 0}}) {
    EXPECT_EQ(findPath(map, {0, 0}, shut, {.diagonals = true}), std::nullopt);
  }
  EXPECT_THAT([&] { findPath(map, {}, {2, 0}, {.cost = [](GridCell) { return -1; }}); },
              throwsAbout("costs -1"));
}

TEST(TilePaths, AreAsCheapAsAnyWay) {
  constexpr int side = 7, unreached = 1 << 20;
  const TileMap map = floorOf(side);
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    Random random{Seed{seed}};
    std::map<std::pair<int, int>, int> costs, best;
    for (int i = 0; i < side * side; ++i) costs[{i % side, i / side}] = random.below(5);
    const auto cost = [&](GridCell cell) { return costs[{cell.column, cell.row}]; };
    const TilePathRules rules{cost, seed % 2 == 0};
    const auto costOfStep = [&](GridCell from, GridCell to) {
      const int across = std::abs(to.column - from.column), down = std::abs(to.row - from.row);
      if (across > 1 || down > 1 || cost(to) == 0) return unreached;
      if (across + down < 2) return 5 * cost(to);
      const bool isFree = cost({from.column, to.row}) * cost({to.column, from.row}) != 0;
      return rules.diagonals && isFree ? 7 * cost(to) : unreached;
    };
    const std::function<void(GridCell, int)> relax = [&](GridCell cell, int spent) {
      if (spent >= best.try_emplace({cell.column, cell.row}, unreached).first->second) return;
      best[{cell.column, cell.row}] = spent;
      for (int i = 0; i < 9; ++i) {
        const GridCell next = cell + GridCell{i % 3 - 1, i / 3 - 1};
        relax(next, spent + costOfStep(cell, next));
      }
    };
    relax({}, 0);
    const auto path = findPath(map, {}, {6, 5}, rules);
    int spent = path ? 0 : unreached;
    for (GridCell at; const GridCell next : path.value_or(TilePath{})) {
      spent += costOfStep(std::exchange(at, next), next);
    }
    EXPECT_EQ(spent, best.try_emplace({6, 5}, unreached).first->second) << seed;
  }
}

TEST(TilePaths, SearchOnlyNearTheWay) {
  int asked = 0;
  const auto cost = [&](GridCell /*cell*/) { return ++asked > 0 ? 1 : 0; };
  EXPECT_EQ(findPath(floorOf(300), {100, 100}, {150, 150}, {cost})->size(), 100U);
  EXPECT_LT(asked, 400);
}

struct TileWalker : ChangingTiles {
  TileWalker() { engine.addVisitor(TileWalkVisitor{}); }

  Vec2 walk(Vec2 from, GridCell heading, int ticks, Fixed speed = 3) {
    world.edit(walker)->position = from;
    world.set(walker, TileWalkerComponent{map, speed, heading});
    for (; ticks > 0; --ticks) engine.step();
    return world.sprite(walker).position;
  }

  SpriteId map = add(mapFrom({"....", ".#.#", "...."}));
  SpriteId walker = engine.addSprite({});
};

TEST_F(TileWalker, StopsInTheLastOpenCellAtAnySpeed) {
  EXPECT_EQ(walk({5, 5}, {1, 0}, 4), (Vec2{17, 5}));
  EXPECT_EQ(world.sprite(walker).velocity, (Vec2{3, 0}));
  EXPECT_EQ(walk({5, 5}, {1, 0}, 1, 1000), (Vec2{35, 5}));
  EXPECT_EQ(walk({15, 5}, {0, 1}, 9), (Vec2{15, 5}));
  EXPECT_EQ(walk({17, 5}, {}, 9), (Vec2{17, 5}));
}

TEST_F(TileWalker, IsNotMovedAgainByAForceVisitor) {
  engine.addVisitor(ForceVisitor{});
  world.set(walker, SimplePhysicsComponent{});
  EXPECT_EQ(walk({5, 5}, {1, 0}, 4), (Vec2{17, 5}));
}

TEST_F(TileWalker, IsLedRoundACornerWithNoLossOfSpeed) {
  EXPECT_EQ(walk({27, 5}, {0, 1}, 2), (Vec2{25, 9}));
  EXPECT_EQ(walk({18, 5}, {0, 1}, 3), (Vec2{25, 7}));
  EXPECT_EQ(walk({7, 6}, {0, 1}, 2), (Vec2{5, 8}));
}

TEST_F(TileWalker, WithTwoKeysTurnsWhereItCan) {
  EXPECT_EQ(walk({6, 5}, {1, 1}, 1, 29), (Vec2{25, 15}));
  EXPECT_EQ(walk({6, 5}, {1, 1}, 99), (Vec2{35, 25}));
}

TEST_F(TileWalker, LeavesATileThatTurnedSolidAndCannotReturn) {
  world.setTile(map, {1, 0}, rockTile);
  EXPECT_EQ(walk({15, 5}, {1, 0}, 4), (Vec2{27, 5}));
  EXPECT_EQ(walk({27, 5}, {-1, 0}, 9), (Vec2{25, 5}));
}

}  // namespace
}  // namespace tickwire
