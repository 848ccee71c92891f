// Heaps of bodies, tile maps, and the stock games that use them.

#include <tickwire/games/Games.hpp>
#include <tickwire/sim/Match.hpp>

#include "PerItem.hpp"
#include "SceneGames.hpp"

namespace tickwire {
namespace {

/// A tick of a heap as it settles.
void heap(benchmark::State& state) {
  Match match{scenes::heap(static_cast<int>(state.range(0)))};
  while (match.tick() < Tick{100}) match.step();
  timePerItem(state, [&] { match.step(); });
}

/// A square map, of which a fifth is solid.
struct Cave {
  explicit Cave(const benchmark::State& state) : side(static_cast<int>(state.range(0))) {
    std::vector<std::uint8_t> tiles(static_cast<std::size_t>(side * side));
    for (std::uint8_t& tile : tiles) tile = random.oneIn(5) ? 1 : 0;
    map = engine.addTileMap({side, tiles, 1}, TextureId::none, 8, SpriteGraphicsComponent{});
    engine.addVisitor(SimpleDrawingVisitor{});
  }

  GridCell anyCell() {
    const int column = random.below(side);
    return {column, random.below(side)};
  }
  void dig() { engine.world().setTile(map, anyCell(), MapTile{random.below(2)}); }

  int side;
  Random random{Seed{1}};
  GameEngine engine;
  SpriteId map;
};

/// With one tile in a hundred changed: ten more changes, a draw, and a rollback of those.
void digAndRollBack(benchmark::State& state) {
  Cave cave{state};
  for (int left = cave.side * cave.side / 100; left > 0; --left) cave.dig();
  const Table saved = cave.engine.world().save();
  for ([[maybe_unused]] auto iteration : state) {
    for (int left = 10; left > 0; --left) cave.dig();
    cave.engine.update();
    cave.engine.world().restore(saved);
  }
}

/// Between two cells at random, which may be solid.
void findPathAcross(benchmark::State& state) {
  Cave cave{state};
  const TileMap& tiles = cave.engine.world().tiles(cave.map);
  for ([[maybe_unused]] auto iteration : state) {
    const GridCell from = cave.anyCell();
    benchmark::DoNotOptimize(findPath(tiles, from, cave.anyCell()));
  }
}

/// A step and a draw, with bots in all seats.
void stockGame(benchmark::State& state, const Game& game) {
  Match match{game};
  match.fillWithBots(game.mostSeats);
  for ([[maybe_unused]] auto iteration : state) {
    match.step();
    match.draw();
  }
}

BENCHMARK(heap)->Arg(300)->Arg(3000)->Iterations(100);
BENCHMARK(digAndRollBack)->Arg(100)->Arg(320)->Arg(TileMap::maxSide);
BENCHMARK(findPathAcross)->Arg(100)->Arg(320)->Arg(TileMap::maxSide);
BENCHMARK_CAPTURE(stockGame, blast, games::blast())->Iterations(3000);
BENCHMARK_CAPTURE(stockGame, football, games::football())->Iterations(3000);
BENCHMARK_CAPTURE(stockGame, eights, games::eights())->Iterations(3000);

}  // namespace
}  // namespace tickwire
