#include "Blast.hpp"

#include <algorithm>

#include <fmt/format.h>

#include <tickwire/kit/Kit.hpp>

namespace tickwire::games {
namespace {

using namespace kit;
using Phase = Blast::Phase;

constexpr Option<int> points{"points", "Rounds that win a match", 3, 1, 99};
constexpr Option<int> crates{"crates", "Of a hundred free cells, how many get a crate", 70, 0, 100};
constexpr Option<int> seconds{"seconds", "Until the walls close in", 75, 1, 600};

constexpr int second = Blast::second;
constexpr Grid grid = Blast::grid;
constexpr Vec2 cellSize{grid.cellSize, grid.cellSize};
constexpr PerSeat<GridCell, 4> starts{{{{1, 1}, {13, 11}, {13, 1}, {1, 11}}}};
constexpr PerSeat<std::string_view, 4> colorNames{{"Blue", "Orange", "Green", "Pink"}};

Sprite spriteAt(GridCell cell, TextureId texture, Blast::Layer layer) {
  return {.position = grid.centerOf(cell),
          .size = cellSize,
          .look = {.texture = texture},
          .layer = layer};
}

void play(World& world, std::string_view sound, GridCell cell) {
  world.emit(Sound{world.sound(sound), grid.centerOf(cell)});
}

bool isAflame(const World& world, Vec2 place) {
  return SpriteQuery{world, only<Flame>}.at(place).has_value();
}

void steer(const Sprite& sprite, const Bomber& bomber, TileWalkerComponent& walker,
           const Input& input, World& world) {
  const auto& blast = world.state<Blast>();
  if (blast.phase == Phase::countdown) return;
  walker.heading = {input.axis(Key::Left, Key::Right), input.axis(Key::Up, Key::Down)};
  const GridCell cell = grid.cellOf(sprite.position);
  if (!input.wasPressed(Key::Space) || blast.phase == Phase::over) return;
  if (!hasBombLeft(world, bomber) || !world.tiles(blast.maze).isOpen(cell)) return;
  world.spawn(spriteAt(cell, world.texture("bomb"), Blast::bombLayer), drawn,
              Bomb{bomber.seat, bomber.reach}, AnimationComponent{.count = 4, .ticksEach = 8});
  world.setTile(blast.maze, cell, {Blast::shadow});
  play(world, "drop", cell);
}

/// The rows of the sheet are the fire's heart, an arm and a tip.
void ignite(World& world, GridCell cell, GridCell side, std::uint32_t row) {
  const auto& blast = world.state<Blast>();
  Sprite flame = spriteAt(cell, world.texture("flame"), Blast::flameLayer);
  flame.angle = angleOf({side.column, side.row});
  flame.look.frame = row * Blast::flameCells;
  world.spawn(flame, drawn, Flame{},
              AnimationComponent{flame.look.frame, Blast::flameCells, 5, false});
  world.setTile(blast.gifts, cell, {});
  if (world.tiles(blast.maze)[cell].kind == Blast::crate)
    world.setTile(blast.maze, cell, {Blast::embers});
}

/// A fuse burns down, or fire cuts it short.
struct BurnFuse : SpriteVisitor<BurnFuse> {
  void visit(SpriteId id, const Sprite& sprite, Bomb& bomb, World& world) const {
    if (world.state<Blast>().phase == Phase::over) return;
    if (isAflame(world, sprite.position)) bomb.fuse = std::min(bomb.fuse, 3);
    if (--bomb.fuse > 0) return;
    const SpriteId maze = world.state<Blast>().maze;
    const GridCell cell = grid.cellOf(sprite.position);
    world.remove(id);
    if (world.tiles(maze)[cell].kind == Blast::wall) return;
    world.setTile(maze, cell, {});
    ignite(world, cell, {}, 0);
    for (const GridCell side : gridSides) {
      const std::vector<GridCell> arm = Blast::arm(world.tiles(maze), cell, side, bomb.reach);
      for (const GridCell each : arm) ignite(world, each, side, each == arm.back() ? 2 : 1);
    }
    play(world, "boom", cell);
  }
};

/// As its flame dies, a crate is gone, and may leave a gift.
struct BurnCrate : SpriteVisitor<BurnCrate, Flame> {
  void visit(const Sprite& sprite, const AnimationComponent& flame, World& world) const {
    const auto& blast = world.state<Blast>();
    const GridCell cell = grid.cellOf(sprite.position);
    if (flame.age + 1 != Blast::flameTicks || world.tiles(blast.maze)[cell].kind != Blast::embers)
      return;
    world.setTile(blast.maze, cell, {});
    const int gift = Blast::moreBombs + world.random().below(9);
    if (gift <= Blast::moreSpeed) world.setTile(blast.gifts, cell, {gift});
  }
};

/// A bomber takes what lies in its cell, or perishes there.
struct Tread : SpriteVisitor<Tread> {
  void visit(SpriteId id, const Sprite& sprite, Bomber& bomber, TileWalkerComponent& walker,
             World& world) const {
    auto& blast = world.state<Blast>();
    const GridCell cell = grid.cellOf(sprite.position);
    const int gift = world.tiles(blast.gifts)[cell].kind;
    if (gift == Blast::moreBombs) bomber.bombs = std::min(bomber.bombs + 1, 8);
    if (gift == Blast::moreReach) bomber.reach = std::min(bomber.reach + 1, 8);
    if (gift == Blast::moreSpeed) walker.speed = min(walker.speed + 0.5, 5);
    if (gift != MapTile::none) play(world, "gift", cell);
    world.setTile(blast.gifts, cell, {});

    const bool isHit =
        world.tiles(blast.maze)[cell].kind == Blast::wall || isAflame(world, sprite.position);
    if (blast.phase == Phase::over || (!isHit && world.occupant(bomber.seat) != Occupant::nobody))
      return;
    world.spawn(sprite, drawn, AnimationComponent{9, 3, 12, false});
    world.remove(id);
    blast.players[bomber.seat].bomber = {};
    play(world, "out", cell);
  }
};

void setup(GameEngine& engine) {
  World& world = engine.world();
  engine.setWorldSize(grid.centerOf({Blast::columns, Blast::rows}) - half(cellSize));
  engine.setBackground(backdrop);
  addBlastArt(engine);
  world.declare<Bomb>();

  addBlastMaze(engine);
  addBlastDisplay(world);

  engine.addControl(steer);
  engine.addVisitor(TileWalkVisitor{});
  engine.addVisitor(BurnFuse{});
  engine.addVisitor(BurnCrate{});
  engine.addVisitor(Tread{});
  engine.addVisitor(AnimationVisitor{});
  engine.addVisitor(SimpleDrawingVisitor{});
}

void startRound(World& world, Blast& blast) {
  for (const auto& list : {world.all<Bomber>(), world.all<Bomb>(), world.all<Flame>()}) {
    for (const SpriteId id : list) world.remove(id);
  }
  world.resetTiles(blast.gifts);
  world.resetTiles(blast.maze);
  for (const GridCell cell : world.tiles(blast.maze).cellsOf(MapTile::none)) {
    const auto isNear = [&](GridCell start) {
      return std::abs(start.column - cell.column) + std::abs(start.row - cell.row) < 3;
    };
    if (std::ranges::any_of(starts.seat, isNear)) continue;
    if (world.random().below(100) < world.option(crates))
      world.setTile(blast.maze, cell, {Blast::crate});
  }
  const bool isNewMatch =
      std::ranges::count(blast.players.seat, world.option(points), &Blast::Player::score) != 0;
  for (const Seat seat : world.seats()) {
    Blast::Player& player = blast.players[seat];
    if (isNewMatch) player.score = 0;
    player.bomber = {};
    if (world.occupant(seat) == Occupant::nobody) continue;
    Sprite body = spriteAt(starts[seat], world.texture("bomber"), Blast::bomberLayer);
    body.size *= 1.125;
    body.look = {
        .color = seatColors[seat], .texture = body.look.texture, .frame = 6, .pivot = {0, 0.125}};
    player.bomber = world.spawn(body, drawn, Bomber{seat}, PlayerInputComponent{seat},
                                TileWalkerComponent{blast.maze, 2.5});
  }
  blast.phase = world.playerCount() < 2 ? Phase::waiting : Phase::countdown;
  blast.clock = 2 * second;
  announceInBlast(world,
                  blast.phase == Phase::waiting ? "Waiting for a second player" : "Get ready");
}

void fight(World& world, Blast& blast) {
  const auto fallen = static_cast<std::size_t>(-blast.clock / Blast::fallTicks);
  if (blast.clock <= 0 && blast.clock % Blast::fallTicks == 0 && fallen < Blast::falls().size()) {
    world.setTile(blast.maze, Blast::falls()[fallen], {Blast::wall});
    play(world, "drop", Blast::falls()[fallen]);
  }
  std::vector<Seat> left = world.seats();
  std::erase_if(left, [&](Seat seat) { return !world.contains(blast.players[seat].bomber); });
  if (left.size() > 1) return;
  blast.phase = Phase::over;
  blast.clock = 3 * second;
  if (left.empty()) return announceInBlast(world, "A draw");
  const bool isLast = ++blast.players[left[0]].score == world.option(points);
  const std::string summary =
      fmt::format("{} wins the {}", colorNames[left[0]], isLast ? "match" : "round");
  announceInBlast(world, summary, seatColors[left[0]]);
  if (isLast) world.emit(Result{left[0], summary});
}

/// A newcomer need not wait for bots to finish a round, nor for one that has not begun.
bool startsOver(World& world, Blast& blast) {
  const auto isPerson = [&](Seat seat) { return world.occupant(seat) == Occupant::person; };
  bool answer = blast.phase == Phase::waiting && world.all<Bomber>().size() != world.playerCount();
  for (const SeatChange& change : world.events<SeatChange>()) {
    Blast::Player& player = blast.players[change.seat];
    const bool isNew = displacesBot(change, player.isBot);
    const bool isAlone = isNew && std::ranges::count_if(world.seats(), isPerson) == 1;
    for (Blast::Player& each : blast.players.seat) {
      if (isAlone || (&each == &player && (isNew || change.occupant == Occupant::nobody)))
        each.score = 0;
    }
    if (isAlone || (blast.phase == Phase::countdown && !world.contains(player.bomber)))
      answer = true;
  }
  return answer;
}

void step(World& world) {
  auto& blast = world.state<Blast>();
  if (blast.phase != Phase::waiting) --blast.clock;
  if (blast.phase == Phase::over && blast.clock == 0) startRound(world, blast);
  if (blast.phase == Phase::countdown && blast.clock == 0) {
    blast.phase = Phase::fight;
    blast.clock = world.option(seconds) * second;
    announceInBlast(world, "");
  }
  if (startsOver(world, blast)) std::tie(blast.phase, blast.clock) = std::pair{Phase::over, 1};
  if (blast.phase == Phase::fight) fight(world, blast);
  showBlast(world, world.option(points));
}

void invariants(const World& world) {
  const auto& blast = world.state<Blast>();
  const TileMap& maze = world.tiles(blast.maze);
  for (const Blast::Player& player : blast.players.seat) {
    require(player.score >= 0 && player.score <= world.option(points), "scores stop at the target");
  }
  for (const SpriteId id : world.all<Bomber>()) {
    require(blast.players[world.get<Bomber>(id).seat].bomber == id, "each bomber has a player");
    const int under = maze[grid.cellOf(world.sprite(id).position)].kind;
    require(under != Blast::crate && under != Blast::embers, "no bomber walks into a crate");
  }
  require(maze.cellsOf(Blast::shadow).size() <= world.all<Bomb>().size(),
          "only a bomb casts a shadow");
  require(maze.cellsOf(Blast::embers).size() <= world.all<Flame>().size(),
          "embers die with their flame");
}

}  // namespace

bool hasBombLeft(const World& world, const Bomber& bomber) {
  const auto isOwn = [&](SpriteId id) { return world.get<Bomb>(id).owner == bomber.seat; };
  return std::ranges::count_if(world.all<Bomb>(), isOwn) < bomber.bombs;
}

Game blast() {
  return {.name = "blast",
          .summary = "Blow up the crates of a maze, and be the last one in it",
          .leastSeats = 4,
          .mostSeats = 4,
          .options = {points, crates, seconds},
          .controls = {.bindings = {{Key::Up, "Up", Key::W},
                                    {Key::Left, "Left", Key::A},
                                    {Key::Down, "Down", Key::S},
                                    {Key::Right, "Right", Key::D},
                                    {Key::Space, "Drop a bomb", Key::E}}},
          .predictable = true,
          .setup = setup,
          .step = step,
          .invariants = invariants,
          .bot = blastBot};
}

}  // namespace tickwire::games
