// Writing recordings and reading them back, also when they are damaged.

#include <fmt/format.h>

#include "Recordings.hpp"
#include "replay/RecordedInputs.hpp"
#include "replay/Recording.hpp"
#include "tests/Throws.hpp"

namespace tickwire::recordings {
namespace {

using namespace ::testing;
using replay::ChunkKind;

Match churningSwarm() {
  return Match{games::swarm(), Seed{5}, {"sprites=40", "churn=3", "collide=true"}};
}

replay::ChunkFile fileOf(const Bytes& bytes) {
  return replay::ChunkFile{
      std::make_unique<std::istringstream>(std::string{bytes.begin(), bytes.end()})};
}

/// The chunks of a sound file.
std::vector<replay::Chunk> chunksOf(const Bytes& bytes) {
  replay::ChunkFile file = fileOf(bytes);
  std::vector chunks{file.headAt(replay::preambleBytes)};
  while (chunks.back().end() < bytes.size()) chunks.push_back(file.headAt(chunks.back().end()));
  return chunks;
}

/// Checks that all that a file says it has is what the rink did.
void expectPlaysUpTo(ReplayReader& replay, Tick last) {
  ASSERT_EQ(replay.lastTick().count, last.count);
  replay.useGame(rink());
  EXPECT_EQ(replay.frameAt(last).item(1).position.x, static_cast<int>(last.count));
  const Verification report = verifyReplay(replay, rink());
  EXPECT_EQ(report.verdict, Verdict::damaged);
  EXPECT_EQ(report.ticks, last.count);
}

class Recording : public AtEachDetail {};
INSTANTIATE_TEST_SUITE_P(Details, Recording, Values(Detail::full, Detail::inputs), Recording::name);

TEST_P(Recording, ReadsAsAFreshRunWhenPlayedRestartedAndSought) {
  constexpr std::int64_t ticks = 4000;
  for (Match match : {Match{games::pong(), Seed{3}}, churningSwarm()}) {
    ReplayReader replay{record(match, ticks, {GetParam()})};
    replay.useGame(match.game());
    EXPECT_EQ(replay.header().settings, match.settings());
    EXPECT_TRUE(replay.header().stage == match.stage() &&
                replay.schema() == match.world().schema());

    std::vector<std::pair<Hash, Hash>> fresh{
        {hashOf(match.world().save()), hashOf(match.draw().table)}};
    match.fillWithBots();
    while (match.tick() < replay.lastTick()) {
      const TickInputs& applied = match.step();
      ASSERT_TRUE(applied == replay.inputsOf(match.tick()));
      fresh.emplace_back(hashOf(match.world().save()), hashOf(match.draw().table));
    }
    std::vector<std::int64_t> visits{0,    1,    2,    ticks, 0,   1799, 1800,
                                     1801, 1800, 1799, 301,   300, 3601};
    for (std::int64_t tick = 0; tick <= ticks; ++tick) visits.push_back(tick);
    for (const std::int64_t tick : visits) {
      const std::pair read{hashOf(replay.stateAt({tick})), hashOf(replay.frameAt({tick}).table)};
      ASSERT_EQ(read, fresh.at(static_cast<std::size_t>(tick))) << "tick " << tick;
    }
    EXPECT_THAT([&] { replay.frameAt({ticks + 1}); }, throwsAbout("choose from 0 to 4000"));
  }
}

TEST_P(Recording, RestoredIntoAFreshEngineAtEveryTickGoesOnAsTheUnbrokenRun) {
  for (const Game& game : games::all()) {
    const Match start = game.name == "swarm" ? churningSwarm() : Match{game, Seed{2}};
    ReplayReader replay{record(start, 260, {GetParam()})};
    replay.useGame(game);
    for (Tick tick{0}; tick < replay.lastTick(); ++tick) {
      Match fresh = replay.matchAt(game, tick);
      fresh.step(replay.inputsOf(tick + 1));
      ASSERT_EQ(hashOf(fresh.world().save()), hashOf(replay.stateAt(tick + 1)))
          << game.name << tick.count;
    }
  }
}

TEST_P(Recording, RewoundPastSpawnsAndRemovalsGivesTheSameIdsInTheSameOrder) {
  Match match = churningSwarm();
  ReplayReader replay{record(match, 1900, {GetParam()})};
  while (match.tick() < Tick{1850}) match.step();
  Match rewound = replay.matchAt(games::swarm(), match.tick());
  while (match.tick() < replay.lastTick()) {
    match.step();
    rewound.step();
    ASSERT_TRUE(rewound.world().all<>() == match.world().all<>());
  }
}

TEST_P(Recording, ChangesNoHash) {
  Match plain{games::pong(), Seed{9}};
  const Bytes live = record(plain, 2000, {GetParam(), true});
  plain.fillWithBots();
  while (plain.tick() < Tick{2000}) plain.step();
  const Verification report = verify(live, games::pong());
  EXPECT_TRUE(report.ok()) << report.text();
  EXPECT_EQ(report.hash, hashOf(plain.world().save()));
}

TEST_P(Recording, MayStartFromARestoredState) {
  ReplayReader first{record(Match{games::pong(), Seed{4}}, 1000)};
  ReplayReader second{record(first.matchAt(games::pong(), {500}), 500, {GetParam()})};
  EXPECT_EQ(second.firstTick().count, 500);
  const Verification report = verifyReplay(second, games::pong());
  EXPECT_EQ(report.ticks, 500) << report.text();
  EXPECT_EQ(report.hash, hashOf(first.stateAt({1000})));
}

TEST_P(Recording, CountsATapWithinOneTickOnceEvenIfItCameTwice) {
  Bytes bytes;
  Match match{rink()};
  Recorder recorder{match, replayBytes(bytes), {GetParam()}};
  match.join({0}, "Ann");
  InputQueue keyboard;
  keyboard.press(Key::Space);
  keyboard.press(Key::Space);
  keyboard.release(Key::Space);
  const Input tap = keyboard.take();
  match.setInput({0}, tap);
  match.setInput({0}, tap);
  for (int tick = 0; tick < 5; ++tick) {
    recorder.record(match.step());
    match.setInput({0}, keyboard.take());
  }
  recorder.finish();
  EXPECT_EQ(match.world().state<Rink>().taps, 1);
  EXPECT_EQ(verify(bytes, rink()).hash, hashOf(match.world().save()));
}

TEST_P(Recording, CutAtAnyBytePlaysItsWholeChunksAndSaysWhereItEnds) {
  const Bytes whole = record(Match{rink()}, 200, {GetParam(), true});
  const auto chunks = chunksOf(whole);
  for (std::size_t size = 0; size < whole.size(); ++size) {
    SCOPED_TRACE(size);
    const std::span cut{whole.data(), size};
    if (size < chunks.at(1).end()) {
      ASSERT_THAT([&] { ReplayReader{cut}; }, throwsAbout("cut short at offset"));
      continue;
    }
    const auto broken =
        *std::ranges::find_if(chunks, [&](auto& chunk) { return chunk.end() > size; });
    ReplayReader replay{cut};
    ASSERT_TRUE(replay.damage() && replay.damage()->isCut);
    ASSERT_EQ(replay.damage()->offset, broken.offset);
    expectPlaysUpTo(replay, broken.start);
  }
}

TEST_P(Recording, WithAnyByteFlippedReportsTheOffsetAndTheLastGoodTick) {
  const Bytes whole = record(Match{rink()}, 200, {GetParam(), true});
  const auto chunks = chunksOf(whole);
  for (std::size_t at = 0; at < whole.size(); ++at) {
    SCOPED_TRACE(at);
    Bytes flipped = whole;
    flipped[at] ^= static_cast<std::uint8_t>(1U << at % 8);
    const auto broken =
        *std::ranges::find_if(chunks, [&](auto& chunk) { return chunk.end() > at; });
    const auto place = fmt::format("damaged at offset {}", at < broken.offset ? 0 : broken.offset);
    if (at < chunks.at(1).end()) {
      ASSERT_THAT([&] { ReplayReader{flipped}; }, throwsAbout(place));
      continue;
    }
    ReplayReader replay{flipped};
    ASSERT_THAT(
        replay.damage().value().text(),
        AllOf(StartsWith(place + ":"), EndsWith(fmt::format("tick is {}", broken.start.count))));
    expectPlaysUpTo(replay, broken.start);
  }
}

TEST_P(Recording, StopsWhenTheDiskFillsWhileTheMatchGoesOn) {
  const std::size_t room = chunksOf(record(Match{rink()}, 600, {GetParam(), true})).at(5).end() + 9;
  Bytes disk;
  const auto write = [&](std::span<const std::uint8_t> bytes) {
    replayBytes(disk)(bytes.first(std::min(bytes.size(), room - disk.size())));
    if (disk.size() == room) throw Error("No space left on device");
  };
  Match match{rink()};
  Recorder recorder{match, write, {GetParam(), true}};
  while (match.tick() < Tick{600}) recorder.record(match.step());
  recorder.finish();
  EXPECT_EQ(recorder.trouble(), "recording stopped at tick 240: No space left on device");
  ReplayReader replay{disk};
  expectPlaysUpTo(replay, {192});
}

TEST_P(Recording, OfTenMinutesOfPongIsSmall) {
  const Bytes bytes = record(Match{games::pong(), Seed{1}}, 36'000, {GetParam()});
  EXPECT_LE(bytes.size(), GetParam() == Detail::full ? 500'000 : 50'000);
}

TEST(Recorder, WhenLiveIsNeverMoreThanASecondBehind) {
  Bytes bytes;
  Match match{rink()};
  Recorder recorder{match, replayBytes(bytes), {.live = true}};
  while (match.tick() < Tick{200}) {
    recorder.record(match.step());
    ASSERT_LT(match.tick() - ReplayReader{bytes}.lastTick(), match.stage().tickRate);
  }
}

TEST(Recorder, KeepsOnlyInputsOfALargeStateUnlessTold) {
  const Match large{games::swarm(), Seed{1}, {"sprites=5000"}};
  const Bytes bytes = record(large, 10);
  EXPECT_LT(bytes.size(), 2000);
  ReplayReader replay{bytes};
  EXPECT_TRUE(replay.needsGame());
  EXPECT_THAT([&] { replay.frameAt({1}); }, throwsAbout("a program that has swarm"));
  EXPECT_FALSE(ReplayReader{record(large, 10, {Detail::full})}.needsGame());
  EXPECT_FALSE(ReplayReader{record(Match{games::pong()}, 10)}.needsGame());
}

TEST(Recorder, RefusesToSkipATick) {
  Bytes bytes;
  Match match{rink()};
  Recorder recorder{match, replayBytes(bytes)};
  match.step();
  EXPECT_THAT([&] { recorder.record(match.step()); }, throwsAbout("record each tick once"));
}

TEST(ReplayReader, RefusesANewerFormatAndNamesBoth) {
  Bytes bytes;
  replay::appendPreamble(bytes, 3);
  EXPECT_THAT([&] { ReplayReader{bytes}; },
              throwsAbout("format 3, and this program reads formats 1 to 2"));
}

TEST(ReplayReader, SeeksAmongMoreKeyframesThanItRemembers) {
  // An idle rink's chunks differ only in their heads.
  const Bytes sample = record(Match{rink()}, 1, {Detail::full});
  replay::ChunkFile file = fileOf(sample);
  const auto chunks = chunksOf(sample);
  Bytes bytes{sample.begin(), sample.begin() + static_cast<std::ptrdiff_t>(chunks[1].offset)};
  replay::Keyframe keyframe = replay::keyframeIn(file.plain(chunks[1]));
  constexpr int keyframes = 9000;
  for (Tick tick{0}; tick.count < keyframes; ++tick) {
    keyframe.hash = static_cast<Hash>(tick.count);
    appendChunk(bytes, ChunkKind::keyframe, tick, tick, toBytes(keyframe));
    appendChunk(bytes, ChunkKind::ticks, tick, tick + 1, file.plain(chunks[2]));
  }
  ReplayReader replay{bytes};
  for (const int tick : {0, 1, 4095, 4096, 4097, 8191, 8193, keyframes - 1}) {
    const replay::Chunk found = replay.recording().keyframeFor({tick});
    EXPECT_EQ(replay.recording().keyframe(found).hash, static_cast<Hash>(tick));
  }
}

TEST(ReplayReader, ThrowsOnlyErrorsAtMangledContentsBehindRightChecksums) {
  const Bytes whole = record(Match{games::pong(), Seed{1}}, 240, {.live = true});
  replay::ChunkFile file = fileOf(whole);
  const auto chunks = chunksOf(whole);
  Random random{Seed{1}};
  int refused = 0;
  for (int round = 0; round < 900; ++round) {
    const std::size_t victim = random.below(chunks.size());
    Bytes bytes;
    replay::appendPreamble(bytes);
    for (const replay::Chunk& chunk : chunks) {
      const auto plain = file.plain(chunk);
      Bytes contents{plain.begin(), plain.end()};
      if (&chunk == &chunks[victim])
        contents[random.below(contents.size())] = static_cast<std::uint8_t>(random.below(256));
      appendChunk(bytes, chunk.kind, chunk.start, chunk.last, contents);
    }
    try {
      ReplayReader replay{bytes};
      if (!verifyReplay(replay, games::pong()).ok()) ++refused;
      replay.stateAt(replay.lastTick());
      replay.frameAt(replay.lastTick());
    } catch (const Error&) {
      ++refused;
    }
  }
  EXPECT_GT(refused, 300);
}

void changeAtRandom(Input& input, Random& random) {
  const auto someKeys = [&] { return Keys{std::uint64_t{random.below(4U)} << random.below(63)}; };
  const Box anywhere{{-16'000, -16'000}, {16'000, 16'000}};
  input = input.continued();
  if (random.oneIn(60)) input.held = someKeys();
  if (random.oneIn(60)) input.pressed = someKeys();
  if (random.oneIn(60)) input.pointer = random.within(anywhere);
  if (random.oneIn(60)) input.sticks.left = Vec2{random.below(129) - 64, -64} / stickSteps;
  if (random.oneIn(60)) input.sticks.right = random.within(anywhere);
  if (random.oneIn(60)) input.line = TypedLine{"東" + std::string(random.below(253U), 'a')};
  for (auto left = random.oneIn(60) ? random.below(5) : 0; left > 0; --left)
    input.clicks.push(random.within(anywhere),
                      random.oneIn(3) ? std::optional{Vec2{left, -7}} : std::nullopt);
}

TEST(InputCodec, GivesBackAnyInputs) {
  Random random{Seed{11}};
  std::vector<TickInputs> ticks(500);
  std::vector<Input> latest(maxSeats);
  replay::InputEncoder encoder{maxSeats};
  for (TickInputs& tick : ticks) {
    for (Input& input : latest) changeAtRandom(input, random);
    if (random.oneIn(20))
      tick.seatChanges = {{{15}, Occupant::away, "Zoë"}, {{0}, Occupant::nobody}};
    tick.inputs = latest;
    encoder.add(tick);
  }
  std::vector<TickInputs> decoded(ticks.size());
  replay::decodeInputs(encoder.finish(), maxSeats, decoded);
  EXPECT_TRUE(decoded == ticks);
}

// The example of docs/replay-format.md.
TEST(InputCodec, HasAFixedFormat) {
  replay::InputEncoder encoder{2};
  encoder.add({});
  encoder.add({.inputs = {{}, Input::holding(Key::Down)}});
  encoder.add({.inputs = {{}, Input::holding(Key::Down)}});
  EXPECT_EQ(encoder.finish(), (Bytes{0xad, 0x2f}));
}

TEST(Recorder, KeepsToAGigabyteADayUnlessItIsGivenADetail) {
  for (const std::optional<Detail> detail : {std::optional<Detail>{}, {Detail::full}}) {
    Match match{games::swarm(), Seed{1}, {"sprites=400", "motion=steer"}};
    std::int64_t bytes = 0;
    Recorder recorder{match, [&](auto chunks) { bytes += std::ssize(chunks); }, {detail}};
    EXPECT_EQ(recorder.detail(), Detail::full);
    while (match.tick() < Tick{1500}) recorder.step();
    EXPECT_EQ(recorder.detail(), detail.value_or(Detail::inputs));
    if (detail) continue;
    const std::int64_t before = bytes;
    while (match.tick() < Tick{1500 + 60 * 60}) recorder.step();
    EXPECT_LE((bytes - before) * 24 * 60, 1'000'000'000);
  }
}

}  // namespace
}  // namespace tickwire::recordings
