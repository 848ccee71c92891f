#include "Quoridor.hpp"

#include <bit>

#include <fmt/format.h>

#include <tickwire/games/Games.hpp>
#include <tickwire/kit/Kit.hpp>

namespace tickwire::games {
namespace {

using namespace kit;

constexpr Grid grid{.origin = {64, 148}, .cellSize = 64};

enum Layer { boardLayer, hintLayer, pieceLayer, previewLayer, layerCount };

/// Marks a cell that the mover's pawn may go to.
struct Hint {};

/// The pawn, or the wall, that a move puts down.
Sprite pieceFor(Move move, Color color, Layer layer = pieceLayer) {
  const Vec2 cell{move.cell.column, move.cell.row};
  if (move.kind == Move::Kind::pawn) {
    return {.position = cell, .size = {0.6, 0.6}, .look = {Shape::ellipse, color}, .layer = layer};
  }
  return {.position = cell + Vec2{0.5, 0.5},
          .size = {1.82, 0.18},
          .angle = move.kind == Move::Kind::verticalWall ? 90 : 0,
          .look = {.color = color},
          .layer = layer};
}

/// Makes the pawns, the wall counts and the hints show the board.
void showBoard(World& world, const Quoridor& game) {
  for (const Seat seat : world.seats()) {
    const Cell cell = game.board.pawns[seat];
    const int walls = game.board.wallsLeft[seat];
    world.edit(game.sides[seat].pawn)->jumpTo({cell.column, cell.row});
    world.setText(game.sides[seat].wallCount,
                  fmt::format("{} wall{}", walls, walls == 1 ? "" : "s"));
  }
  for (const SpriteId hint : world.all<Hint>()) world.remove(hint);
  if (game.turns.phase != Turns::Phase::playing) return;
  const Seat mover = game.turns.mover;
  for (const Move move : game.board.pawnMoves(mover)) {
    Sprite dot = pieceFor(move, faded(seatColors[mover], 150), hintLayer);
    dot.size = {0.16, 0.16};
    world.spawn(dot, SpriteGraphicsComponent{audienceOf(mover)}, Hint{});
  }
}

void setup(GameEngine& engine) {
  World& world = engine.world();
  auto& game = world.state<Quoridor>();
  engine.setScene(LayeredScene{layerCount});
  engine.setWorldSize({640, 750});
  engine.setBackground(backdrop);
  engine.setTargetFPS(Turns::tickRate);
  world.declare<Piece>();
  world.declare<Hint>();

  for (int row = 0; row < Board::side; ++row) {
    Color color = panel;
    for (const Seat seat : world.seats()) {
      if (row == Board::goalRow(seat)) color = faded(seatColors[seat], 56);
    }
    for (int column = 0; column < Board::side; ++column) {
      engine.addSprite({.position = {column, row}, .size = {0.82, 0.82}, .look = {.color = color}},
                       drawn);
    }
  }
  for (const Seat seat : world.seats()) {
    const Fixed y = seat.index == 0 ? Fixed{8.9} : Fixed{-0.9};
    engine.addSprite(label({2, y}, {4.5, 0.34}, seatColors[seat], world.nameText(seat)), drawn);
    game.sides[seat] = {.pawn = engine.addSprite(pieceFor({}, seatColors[seat]), drawn),
                        .wallCount = engine.addSprite(label({6.5, y}, {3, 0.34}, dim), drawn)};
  }
  game.turns.status = engine.addSprite(label({4, -1.7}, {9, 0.46}, dim), drawn);
  game.preview = engine.addSprite({}, SpriteGraphicsComponent{Audience::nobody});
  showBoard(world, game);
  engine.addVisitor(GridDrawingVisitor{grid});
}

/// The move that a point means, if the mover may make it now.
std::optional<Move> legalMoveAt(const World& world, const Quoridor& game, Vec2 point) {
  const Seat mover = game.turns.mover;
  const std::optional<Move> move = Move::at(point);
  return game.turns.awaits(world, mover) && move && game.board.allows(mover, *move) ? move
                                                                                    : std::nullopt;
}

void play(World& world, Quoridor& game, Move move) {
  const Seat mover = game.turns.mover;
  game.board = game.board.after(mover, move);
  if (move.kind != Move::Kind::pawn) world.spawn(pieceFor(move, seatColors[mover]), drawn, Piece{});
  if (game.board.hasWon(mover)) {
    game.turns.finish(world, mover);
  } else {
    game.turns.pass(world);
  }
  showBoard(world, game);
}

void showPreview(World& world, const Quoridor& game) {
  const Seat mover = game.turns.mover;
  const std::optional<Move> move = legalMoveAt(world, game, world.input(mover).pointer);
  world.set(game.preview, SpriteGraphicsComponent{move ? audienceOf(mover) : Audience::nobody});
  if (!move) return;
  SpriteEdit preview = world.edit(game.preview);
  Sprite wanted = pieceFor(*move, faded(seatColors[mover], 130), previewLayer);
  wanted.jumps = preview->jumps;
  if (wanted != *preview) ++wanted.jumps;
  *preview = wanted;
}

void step(World& world) {
  auto& game = world.state<Quoridor>();
  if (game.turns.advance(world)) {
    game.board = {};
    removePieces(world);
    showBoard(world, game);
  } else {
    for (const Vec2 click : world.input(game.turns.mover).clicks) {
      const std::optional<Move> move = legalMoveAt(world, game, click);
      if (!move) continue;
      play(world, game, *move);
      break;
    }
  }
  showPreview(world, game);
}

Input bot(const World& world, Seat seat) {
  const auto& game = world.state<Quoridor>();
  return game.turns.botInput(world, seat, [&] {
    return chooseMove(game.board, seat, world.random().fork(seat.index)).point();
  });
}

void invariants(const World& world) {
  const auto& game = world.state<Quoridor>();
  const Board& board = game.board;
  require(game.turns.mover.index < 2 && game.turns.opener.index < 2, "a player is to move");
  require(board.pawns[Seat{0}] != board.pawns[Seat{1}], "pawns stand apart");
  int walls = std::popcount(board.horizontalWalls) + std::popcount(board.verticalWalls);
  require(std::cmp_equal(walls, world.all<Piece>().size()), "every wall is shown");
  for (const Seat seat : world.seats()) {
    require(Board::contains(board.pawns[seat]), "pawns are on the board");
    require(board.distance(seat).has_value(), "no pawn is shut in");
    require(board.wallsLeft[seat] >= 0 && board.wallsLeft[seat] <= Board::wallsEach,
            "each has ten walls");
    walls += board.wallsLeft[seat];
  }
  require(walls == 2 * Board::wallsEach, "no wall is lost");
}

}  // namespace

Game quoridor() {
  return {.name = "quoridor",
          .summary = "Race to the far side; click a cell to step, or a groove to wall it",
          .leastSeats = 2,
          .mostSeats = 2,
          .controls = {.clicks = true, .pointer = true, .units = grid},
          .setup = setup,
          .step = step,
          .invariants = invariants,
          .bot = bot};
}

}  // namespace tickwire::games
