// A recording that gives up full detail on its way keeps what it has.

#include "Recordings.hpp"
#include "tests/Throws.hpp"
#include "tests/e2e/Process.hpp"

namespace tickwire::recordings {
namespace {

/// At full detail up to `lastFull`, which ends a chunk, and then 300 ticks more.
Bytes sheddingAt(Tick lastFull) {
  Match match{rink()};
  Bytes bytes;
  Recorder recorder{
      match, replayBytes(bytes), {.isCongested = [&] { return match.tick() >= lastFull; }}};
  while (match.tick() < lastFull + 300) recorder.step();
  recorder.finish();
  return bytes;
}

TEST(LessDetail, TheTicksBeforePlayWithNoGame) {
  // At the second, a keyframe with no frame follows.
  for (const Tick lastFull : {Tick{300}, Tick{1800}}) {
    ReplayReader replay{sheddingAt(lastFull)};
    EXPECT_EQ(replay.lastFullTick(), lastFull);
    EXPECT_EQ(replay.frameAt(lastFull).item(puck.index).position.x, lastFull.count);
    EXPECT_EQ(replay.stateAt(lastFull).tick, lastFull);
    EXPECT_THAT([&] { replay.frameAt(lastFull + 1); }, throwsAbout("only inputs"));

    replay.keepFullPart();
    EXPECT_FALSE(replay.needsGame());
    EXPECT_EQ(replay.lastTick(), lastFull);
    EXPECT_THAT(replay.damage().value().text(), ::testing::HasSubstr("the rest has only inputs"));
    replay.frameAt({0});
    EXPECT_EQ(replay.frameAt(lastFull).item(puck.index).position.x, lastFull.count);
  }
}

TEST(LessDetail, OtherRulesPlayOnlyTheTicksAfter) {
  const Game slower = rink({.roughFrom = 100});
  ReplayReader replay{sheddingAt({300})};
  replay.useGame(slower);
  EXPECT_EQ(replay.frameAt({300}).item(puck.index).position.x, 300);
  EXPECT_EQ(replay.matchAt(slower, {300}).world().sprite(puck).position.x, 300);
  EXPECT_EQ(replay.frameAt({400}).item(puck.index).position.x, 250);
}

TEST(LessDetail, VerifyNamesTheVeryTickInTheFullPart) {
  const Bytes bytes = sheddingAt({300});
  EXPECT_TRUE(verify(bytes, rink()).ok());
  EXPECT_EQ(verify(bytes, rink({.roughFrom = 100})).divergence.value().when(), "at tick 101");
  EXPECT_EQ(verify(bytes, rink({.roughFrom = 400})).divergence.value().when(),
            "between ticks 301 and 600");
}

TEST(LessDetail, UpdateKeepsEachPartAtItsDetail) {
  const e2e::Scratch folder;
  const std::filesystem::path file = folder / "a.twr";
  replayFile(file)(sheddingAt({300}));
  const std::vector games{rink({.roughFrom = 100})};
  EXPECT_TRUE(updateReplay(file, games));
  EXPECT_EQ(ReplayReader{file}.lastFullTick(), Tick{300});
  EXPECT_EQ(ReplayReader{file}.frameAt({300}).item(puck.index).position.x, 200);
  EXPECT_TRUE(verifyReplay(file, games).ok());

  convertReplay(file, games, Detail::full);
  EXPECT_EQ(ReplayReader{file}.lastFullTick(), Tick{600});
}

}  // namespace
}  // namespace tickwire::recordings
