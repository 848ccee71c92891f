#include <gmock/gmock.h>

#include <tickwire/games/Games.hpp>
#include <tickwire/sim/Match.hpp>

#include "quoridor/Quoridor.hpp"

namespace tickwire::games {
namespace {

using ::testing::UnorderedElementsAre;

constexpr Seat blue{0};
constexpr Seat orange{1};

Match started(const Game& game, Occupant first = Occupant::person,
              Occupant second = Occupant::person, Seed seed = {}) {
  Match match{game, seed};
  match.join(blue, "A", first);
  match.join(orange, "B", second);
  match.step();
  return match;
}

void click(Match& match, Seat seat, Vec2 point) {
  match.setInput(seat, Input::clicking(point));
  match.step();
}

/// Whether clicking this cell is a move.
bool marks(Match& match, Seat seat, int cell) {
  const std::size_t before = match.world().spriteCount();
  click(match, seat, {cell % 3, cell / 3});
  return match.world().spriteCount() != before;
}

struct Tally {
  int firstWins = 0;
  int secondWins = 0;
  int draws = 0;

  /// False if the game goes on.
  bool count(const Match& match) {
    if (match.results().empty()) return false;
    const std::optional<Seat> winner = match.results().front().winner;
    ++(!winner ? draws : *winner == blue ? firstWins : secondWins);
    return true;
  }
};

void playEveryGame(const Match& match, Seat mover, Tally& tally) {
  Match next = match;
  for (int cell = 0; cell < 9; ++cell) {
    if (!marks(next, mover, cell)) continue;
    if (!tally.count(next)) playEveryGame(next, opponentOf(mover), tally);
    next = match;
  }
}

TEST(TicTacToe, AClickOnTheBoardsCornerTakesTheCornerCell) {
  Match match = started(tictactoe());
  click(match, blue, {-0.5, -0.5});
  EXPECT_FALSE(marks(match, orange, 0));
  EXPECT_TRUE(marks(match, orange, 1));
}

TEST(TicTacToe, Has255168PossibleGames) {
  Tally tally;
  playEveryGame(started(tictactoe()), blue, tally);
  EXPECT_EQ(tally.firstWins + tally.secondWins + tally.draws, 255'168);
}

void challengeBot(Match match, Seat person, bool botMoves, Tally& tally) {
  for (const std::size_t before = match.world().spriteCount();
       botMoves && match.world().spriteCount() == before;) {
    match.step();
  }
  if (tally.count(match)) return;
  for (int cell = 0; cell < 9; ++cell) {
    Match next = match;
    if (marks(next, person, cell) && !tally.count(next)) challengeBot(next, person, true, tally);
  }
}

TEST(TicTacToe, TheBotLosesNoGameFromEitherSeat) {
  for (const Seed seed : {Seed{1}, Seed{2}, Seed{3}}) {
    Tally second;
    challengeBot(started(tictactoe(), Occupant::person, Occupant::bot, seed), blue, false, second);
    EXPECT_EQ(second.firstWins, 0);
    EXPECT_GT(second.secondWins, second.draws);
    Tally first;
    challengeBot(started(tictactoe(), Occupant::bot, Occupant::person, seed), orange, true, first);
    EXPECT_EQ(first.secondWins, 0);
    EXPECT_GT(first.firstWins, first.draws);
  }
}

TEST(TicTacToe, IgnoresClicksOutOfTurnOffTheBoardOrWithoutAnOpponent) {
  Match match = started(tictactoe());
  EXPECT_FALSE(marks(match, orange, 4));
  EXPECT_FALSE(marks(match, blue, 9));
  match.leave(orange);
  EXPECT_FALSE(marks(match, blue, 4));
  match.join(orange, "C");
  EXPECT_TRUE(marks(match, blue, 4));
}

TEST(TicTacToe, ARematchNeedsBothAndTheOtherOpens) {
  Match match = started(tictactoe());
  const std::size_t emptyBoard = match.world().spriteCount();
  Seat mover = blue;
  for (const int cell : {0, 3, 1, 4, 2})
    marks(match, std::exchange(mover, opponentOf(mover)), cell);
  EXPECT_EQ(match.results(), (std::vector<Result>{{blue, "Blue wins"}}));
  for (int tick = 0; tick < match.stage().tickRate; ++tick) match.step();
  click(match, blue, {});
  EXPECT_GT(match.world().spriteCount(), emptyBoard);
  click(match, orange, {});
  EXPECT_EQ(match.world().spriteCount(), emptyBoard);
  EXPECT_FALSE(marks(match, blue, 0));
  EXPECT_TRUE(marks(match, orange, 0));
}

Move pawnTo(int column, int row) { return {Move::Kind::pawn, {column, row}}; }
Move across(int column, int row) { return {Move::Kind::horizontalWall, {column, row}}; }
Move upright(int column, int row) { return {Move::Kind::verticalWall, {column, row}}; }

TEST(Quoridor, Has131FirstMovesEachOfWhichAClickMakes) {
  const Match opening = started(quoridor());
  const std::vector<Move> moves = Board{}.moves(blue);
  EXPECT_EQ(moves.size(), 131U);
  for (const Move move : moves) {
    Match match = opening;
    click(match, blue, move.point());
    EXPECT_EQ(toWords(match.world().state<Quoridor>().board), toWords(Board{}.after(blue, move)));
  }
}

TEST(Quoridor, JumpsStraightOrElseDiagonally) {
  Board board{.pawns = {{Cell{4, 4}, Cell{4, 3}}}};
  EXPECT_THAT(board.pawnMoves(blue),
              UnorderedElementsAre(pawnTo(4, 2), pawnTo(3, 4), pawnTo(5, 4), pawnTo(4, 5)));
  board = board.after(orange, across(4, 2));
  EXPECT_THAT(board.pawnMoves(blue), UnorderedElementsAre(pawnTo(3, 3), pawnTo(5, 3), pawnTo(3, 4),
                                                          pawnTo(5, 4), pawnTo(4, 5)));
  board = board.after(orange, upright(3, 3));
  EXPECT_THAT(board.pawnMoves(blue),
              UnorderedElementsAre(pawnTo(5, 3), pawnTo(5, 4), pawnTo(4, 5)));
  board = board.after(orange, across(4, 3));
  EXPECT_THAT(board.pawnMoves(blue), UnorderedElementsAre(pawnTo(5, 4), pawnTo(4, 5)));

  const Board atTheEdge{.pawns = {{Cell{0, 1}, Cell{0, 0}}}};
  EXPECT_THAT(atTheEdge.pawnMoves(blue),
              UnorderedElementsAre(pawnTo(1, 0), pawnTo(1, 1), pawnTo(0, 2)));
}

TEST(Quoridor, WallsMayTouchButNotCrossOverlapOrRunOut) {
  Board board = Board{}.after(blue, across(3, 3));
  for (const Move wall : {across(3, 3), across(2, 3), across(4, 3), upright(3, 3), across(8, 0)}) {
    EXPECT_FALSE(board.allows(blue, wall));
  }
  for (const Move wall : {across(1, 3), across(5, 3), upright(2, 3), upright(3, 2)}) {
    EXPECT_TRUE(board.allows(blue, wall));
  }
  board.wallsLeft[blue] = 0;
  EXPECT_EQ(board.moves(blue).size(), 3U);
}

TEST(Quoridor, NoWallMayShutAPawnIn) {
  const Board board = Board{}.after(blue, upright(3, 0)).after(blue, upright(5, 0));
  EXPECT_FALSE(board.allows(blue, across(4, 1)));
  EXPECT_FALSE(board.allows(orange, across(4, 0)));
  EXPECT_TRUE(board.allows(blue, across(3, 1)));
  EXPECT_EQ(board.after(blue, across(3, 1)).distance(orange), 9);
}

TEST(Quoridor, OnlyTheMoverSeesAPreviewAndOnlyOfALegalMove) {
  Match match = started(quoridor());
  const SpriteId preview = match.world().state<Quoridor>().preview;
  const auto shownFor = [&](Vec2 pointer) {
    match.setInput(blue, {.pointer = pointer});
    match.step();
    return match.draw().item(preview.index);
  };
  const DrawItem wall = shownFor(upright(2, 5).point());
  EXPECT_EQ(wall.audience, audienceOf(blue));
  EXPECT_EQ(wall.position, match.stage().controls.units.toWorld({2.5, 5.5}));
  EXPECT_EQ(wall.angle, 90);
  EXPECT_EQ(shownFor({4, 7}).look.shape, Shape::ellipse);
  EXPECT_EQ(shownFor({4, 6}).audience, Audience::nobody);
}

TEST(Quoridor, TheBotBeatsARandomMover95TimesIn100) {
  int wins = 0;
  for (std::uint32_t game = 0; game < 100; ++game) {
    Random random{Seed{game}};
    const Seat bot{game % 2};
    Board board;
    Seat mover = blue;
    for (int turn = 0; turn < 400 && !board.hasWon(opponentOf(mover)); ++turn) {
      const std::vector<Move> moves = board.moves(mover);
      const Move move = mover == bot ? chooseMove(board, bot, random.fork(turn))
                                     : moves[random.below(moves.size())];
      ASSERT_TRUE(board.allows(mover, move));
      board = board.after(std::exchange(mover, opponentOf(mover)), move);
    }
    wins += board.hasWon(bot) ? 1 : 0;
  }
  RecordProperty("wins", wins);
  EXPECT_GE(wins, 95);
}

TEST(Quoridor, TwoBotsFinishTheirGames) {
  for (std::uint32_t seed = 0; seed < 20; ++seed) {
    Match match = started(quoridor(), Occupant::bot, Occupant::bot, Seed{seed});
    while (match.results().empty() && match.tick() < Tick{5000}) match.step();
    EXPECT_EQ(match.results().size(), 1U) << "seed " << seed;
    EXPECT_NO_THROW(match.checkInvariants());
  }
}

}  // namespace
}  // namespace tickwire::games
