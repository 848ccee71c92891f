#include <tickwire/protocol/TableDelta.hpp>

#include <random>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "tests/Throws.hpp"

namespace tickwire {
namespace {

using Bytes = std::vector<std::uint8_t>;

/// Also checks that the bytes decode to the table.
Bytes deltaOf(const Table& table, Baselines baselines = {}) {
  Bytes bytes;
  encodeTable(table, baselines, bytes);
  Table decoded{.globals = {7}, .columns = Columns{3, 300}, .texts = {{TextId{9}, "stale"}}};
  EXPECT_TRUE(decodeTable(bytes, table.tick, baselines, decoded).empty());
  EXPECT_TRUE(decoded == table);
  return bytes;
}

/// Each row has its own speed, and all have the same acceleration.
Table moving(std::int64_t start, std::int64_t age, std::int64_t acceleration = 0) {
  Table table{
      .tick = {start + age}, .globals = {5, static_cast<Word>(age)}, .columns = Columns{4, 256}};
  std::mt19937 random{1};
  for (Word& word : table.columns[2]) {
    const auto speed = static_cast<std::int64_t>(random() % 600'000) - 300'000;
    word = static_cast<Word>(static_cast<Word>(random()) + (speed + acceleration * age) * age);
  }
  table.texts[TextId{1}] = "score";
  return table;
}

/// Columns of every kind: still, sparse, narrow, wide, with outliers or runs, with low bits all
/// zero.
Table mutated(Table table, std::mt19937& random) {
  table.tick = table.tick + 1 + static_cast<std::int64_t>(random() % 9);
  if (random() % 4 == 0) table.globals.resize(random() % 300);
  if (random() % 16 == 0) table.columns = Columns{random() % 6};
  if (random() % 3 == 0) table.columns.resize(random() % (random() % 2 == 0 ? 20 : 600));
  const auto stir = [&](std::span<Word> words) {
    const auto rarity = 1U << random() % 8;
    const auto narrowing = std::min<std::size_t>(random() % 40, 32);
    const auto mask = ~0ULL << (random() % 2 == 0 ? 0 : random() % 32);
    const auto meanRun = 1 + random() % 2 * (random() % 8);
    for (std::uint64_t change = 0; Word & word : words) {
      if (random() % meanRun == 0) {
        change = random() % rarity == 0 ? random() : std::uint64_t{random()} >> narrowing;
      }
      word = static_cast<Word>((static_cast<std::uint32_t>(word) + change) & mask);
    }
  };
  if (random() % 2 == 0) stir(table.globals);
  for (std::size_t column = 0; column < table.columns.width(); ++column) {
    if (random() % 2 == 0) stir(table.columns[column]);
  }
  const auto someText = [&] { return static_cast<TextId>(random() % 8 - 3); };
  table.texts.erase(someText());
  table.texts[someText()].assign(random() % (maxTextBytes + 1), static_cast<char>(random()));
  return table;
}

TEST(TableDelta, RestoresAnyTableFromAnyBaselines) {
  std::mt19937 random{2};
  Table older{.columns = Columns{5}};
  Table newer = mutated(older, random);
  for (int round = 0; round < 600; ++round) {
    Table table = mutated(newer, random);
    deltaOf(table, {&newer, &older});
    deltaOf(table, {&older, &newer});
    deltaOf(table, {&newer});
    deltaOf(table);
    older = std::exchange(newer, std::move(table));
  }
}

TEST(TableDelta, SteadyMotionCostsOneByteAtAnyTicksAndDistances) {
  for (const std::int64_t start : {0LL, 65'530LL, (1LL << 31) - 4, (1LL << 32) - 4, 1LL << 62}) {
    for (const std::int64_t apart : {1, 2, 3, 7, 1000}) {
      for (const std::int64_t ahead : {1LL, 2LL, 6LL, 999LL, (1LL << 32) + 5}) {
        const Table older = moving(start, 0);
        const Table newer = moving(start, apart);
        EXPECT_EQ(deltaOf(moving(start, apart + ahead), {&newer, &older}).size(), 1);
      }
    }
  }
}

TEST(TableDelta, SharedAccelerationCostsOneNumber) {
  const Table older = moving(0, 0, 3000);
  const Table newer = moving(0, 3, 3000);
  EXPECT_LE(deltaOf(moving(0, 10, 3000), {&newer, &older}).size(), 6);
}

TEST(TableDelta, OneChangeCostsAFewBytes) {
  const Table before = moving(0, 0);
  Table after = before;
  after.columns[2][200] += 1;
  EXPECT_LE(deltaOf(after, {&before}).size(), 5);
}

TEST(TableDelta, NeighboursThatChangeAlikeCostLittleMoreThanOne) {
  const Table before = moving(0, 0);
  Table after = before;
  for (Word& word : after.columns[2].subspan(100, 30)) word += 123'457;
  EXPECT_LE(deltaOf(after, {&before}).size(), 10);
}

TEST(TableDelta, AnOutlierDoesNotWidenItsColumn) {
  Table table{.columns = Columns{1, 256}};
  std::mt19937 random{3};
  for (Word& word : table.columns[0]) word = static_cast<Word>(random() % 8);
  table.columns[0][77] = 1 << 30;
  EXPECT_LE(deltaOf(table).size(), 256 * 4 / 8 + 16);
}

TEST(TableDelta, DeltasFollowOneAnotherInABuffer) {
  const Table first = moving(0, 0);
  const Table second = moving(0, 1);
  Bytes bytes;
  encodeTable(first, {}, bytes);
  encodeTable(second, {&first}, bytes);
  Table a;
  Table b;
  EXPECT_TRUE(decodeTable(decodeTable(bytes, first.tick, {}, a), second.tick, {&a}, b).empty());
  EXPECT_TRUE(b == second);
}

TEST(TableDelta, ACutDeltaIsRefused) {
  const Bytes bytes = deltaOf(moving(0, 0));
  Table table;
  for (std::size_t size = 0; size < bytes.size(); ++size) {
    EXPECT_THROW(decodeTable(std::span{bytes}.first(size), {}, {}, table), Error);
  }
}

TEST(TableDelta, DamagedBytesGiveAnErrorOrATableThatCanBeCodedAgain) {
  std::mt19937 random{4};
  const Table older = mutated(moving(0, 0), random);
  const Table newer = mutated(older, random);
  int refused = 0;
  for (int round = 0; round < 2000; ++round) {
    Bytes bytes;
    encodeTable(mutated(newer, random), {&newer, &older}, bytes);
    bytes[random() % std::min<std::size_t>(bytes.size(), 40)] = static_cast<std::uint8_t>(random());
    Table table;
    try {
      decodeTable(bytes, newer.tick + 1, {&newer, &older}, table);
    } catch (const Error&) {
      ++refused;
      continue;
    }
    deltaOf(table);
  }
  EXPECT_GT(refused, 100);
}

TEST(TableDelta, ATablePastALimitIsRefusedByName) {
  Bytes bytes;
  EXPECT_THAT([&] { encodeTable({.texts = {{TextId{1}, std::string(257, 'x')}}}, {}, bytes); },
              throwsAbout("257 bytes in a text"));
  EXPECT_THAT([&] { encodeTable({.columns = Columns{0, maxSprites + 1}}, {}, bytes); },
              throwsAbout("1048577 sprites"));
}

}  // namespace
}  // namespace tickwire
