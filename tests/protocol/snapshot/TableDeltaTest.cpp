#include <tickwire/protocol/TableDelta.hpp>

#include <random>
#include <set>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "codec/Bits.hpp"
#include "tests/Throws.hpp"

namespace tickwire {
namespace {

using Bytes = std::vector<std::uint8_t>;

/// Also checks that the bytes decode to the table.
Bytes deltaOf(const Table& table, Baselines baselines = {}) {
  Bytes bytes;
  encodeTable(table, baselines, bytes);
  Table decoded{.globals = {7},
                .columns = Columns{3, 300},
                .texts = {{TextId{9}, "stale"}},
                .parts = {Columns{2, 9}}};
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

/// Rows keep their words. A new one has zeros.
Columns rekeyed(const Columns& part, const std::set<Word>& keys) {
  Columns next{part.width(), keys.size()};
  std::ranges::copy(keys, next[0].begin());
  for (std::size_t row = 0; row < next.rows(); ++row) {
    const auto old = findRow(part, next.read<std::uint32_t>(row));
    for (std::size_t column = 1; old && column < next.width(); ++column)
      next[column][row] = part[column][*old];
  }
  return next;
}

/// Keys come and go alone and in runs, at both ends of their range.
Columns withTurnover(const Columns& part, std::mt19937& random) {
  std::set<Word> keys{part[0].begin(), part[0].end()};
  for (auto runs = random() % 4; runs > 0; --runs) {
    const bool adds = random() % 2 == 0;
    auto key = static_cast<Word>(random() % 16 == 0 ? 0x7fffffff - random() % 2 : random() % 700);
    for (auto left = 1 + random() % 2 * (random() % 300); left > 0 && key >= 0; --left, --key) {
      if (keys.erase(key) == 0 || adds) keys.insert(key);
    }
  }
  return rekeyed(part, keys);
}

/// A part of five words whose rows have every third key, and each its own speed.
Table herd(std::int64_t tick, Word rows) {
  Table table{.tick = {tick}, .parts = {Columns{6, static_cast<std::size_t>(rows)}}};
  std::mt19937 random{1};
  for (Word row = 0; row < rows; ++row) {
    const auto speed = static_cast<Word>(random() % 600'000);
    const auto place =
        static_cast<Word>(random() % 60'000'000 + static_cast<unsigned>(speed * tick));
    table.parts[0].write(std::array{3 * row, place, speed, 6, 7, 8}, static_cast<std::size_t>(row));
  }
  return table;
}

/// Columns of every kind: still, sparse, narrow, wide, with outliers or runs, with low bits all
/// zero.
void stir(std::span<Word> words, std::mt19937& random) {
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
}

Table mutated(Table table, std::mt19937& random) {
  table.tick = table.tick + 1 + static_cast<std::int64_t>(random() % 9);
  if (random() % 4 == 0) table.globals.resize(random() % 300);
  if (random() % 16 == 0) table.columns = Columns{random() % 6};
  if (random() % 3 == 0) table.columns.resize(random() % (random() % 2 == 0 ? 20 : 600));
  if (random() % 2 == 0) stir(table.globals, random);
  for (std::size_t column = 0; column < table.columns.width(); ++column) {
    if (random() % 2 == 0) stir(table.columns[column], random);
  }
  if (random() % 8 == 0) table.parts.resize(random() % 4, Columns{1 + random() % 4});
  for (Columns& part : table.parts) {
    part = random() % 32 == 0 ? Columns{1 + random() % 4} : withTurnover(part, random);
    for (std::size_t column = 1; column < part.width(); ++column) {
      if (random() % 2 == 0) stir(part[column], random);
    }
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

TEST(TableDelta, ARowThatComesOrGoesCostsOnlyItself) {
  const Table older = herd(0, 2000);
  const Table newer = herd(1, 2000);
  Table now = herd(2, 2000);
  const std::size_t steady = deltaOf(now, {&newer, &older}).size();
  EXPECT_LE(steady, 2);

  Columns& part = now.parts[0];
  std::set<Word> keys{part[0].begin(), part[0].end()};
  keys.erase(3);
  part = rekeyed(part, keys);
  EXPECT_LE(deltaOf(now, {&newer, &older}).size(), steady + 3);

  keys.insert(10);
  part = rekeyed(part, keys);
  part.write(std::array{123'456, 7890, 6, 7, 8}, findRow(part, 10).value(), 1);
  EXPECT_LE(deltaOf(now, {&newer, &older}).size(), steady + 20);
}

TEST(TableDelta, APartThatClaimsMoreRowsThanItsBytesCouldHoldIsRefused) {
  for (const std::uint64_t rows : {std::uint64_t{maxSprites}, std::uint64_t{1} << 31}) {
    Bytes bytes;
    snapshot::BitWriter out{bytes};
    out.flag(false);
    out.flag(true);
    // One part of 100 columns, which is listed, with one run of keys from 0.
    for (const std::uint64_t number : {1U, 100U, 1U, 1U, 0U}) out.number(number);
    out.number(rows - 1);
    out.finish();
    Table table;
    EXPECT_THAT([&] { decodeTable(bytes, {}, {}, table); }, throwsAbout("damaged"));
    EXPECT_EQ(table.bytes(), 0);
  }
}

TEST(TableDelta, APartWhoseKeysDoNotRiseIsRefused) {
  Bytes bytes;
  EXPECT_THAT([&] { encodeTable({.parts = {Columns{1, 2}}}, {}, bytes); },
              throwsAbout("must rise"));
  EXPECT_THAT([&] { encodeTable({.parts = {Columns{}}}, {}, bytes); },
              throwsAbout("column of keys"));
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
  Table first = moving(0, 0);
  first.parts = herd(0, 20).parts;
  const Table older = mutated(first, random);
  const Table newer = mutated(older, random);
  int refused = 0;
  for (int round = 0; round < 2000; ++round) {
    Bytes bytes;
    encodeTable(mutated(newer, random), {&newer, &older}, bytes);
    const std::size_t reach = std::min<std::size_t>(bytes.size(), round % 2 == 0 ? 40 : 1000);
    bytes[random() % reach] = static_cast<std::uint8_t>(random());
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
  EXPECT_THAT([&] { encodeTable({.texts = {{TextId{1}, std::string(1025, 'x')}}}, {}, bytes); },
              throwsAbout("1025 bytes in a text"));
  EXPECT_THAT([&] { encodeTable({.columns = Columns{0, maxSprites + 1}}, {}, bytes); },
              throwsAbout("1048577 sprites"));
}

}  // namespace
}  // namespace tickwire
