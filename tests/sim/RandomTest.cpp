#include <bit>
#include <set>

#include <gtest/gtest.h>

#include <tickwire/sim/Match.hpp>

#include "tests/Throws.hpp"

namespace tickwire {
namespace {

TEST(SipHash, MatchesTheReferenceVectors) {
  // From vectors.h of github.com/veorq/SipHash, where key and message are the bytes 0, 1, 2...
  constexpr std::uint64_t first = 0x0706050403020100;
  constexpr std::uint64_t second = 0x0f0e0d0c0b0a0908;
  const auto hash = [] { return detail::SipHash{first, second}; };
  EXPECT_EQ(hash().finish(), 0x726fdb47dd0e0e31U);
  EXPECT_EQ(hash().finish(first, 7), 0xab0200f58b01d137U);
  EXPECT_EQ(hash().add(first).finish(), 0x93f5f5799a932462U);
  EXPECT_EQ(hash().add(first).finish(second, 7), 0xa129ca6149be45e5U);
  EXPECT_EQ(hash().add(first).add(second).finish(0x13121110, 4), 0xbed65cf21aa2ee98U);
}

TEST(Random, DrawsTheSipHashOfACounter) {
  // By `openssl mac SIPHASH` of seven bytes, with the key 1.
  Random random{Seed{1}};
  EXPECT_EQ(random.next(), 0x87383a75885fb109U);
  EXPECT_EQ(random.next(), 0x7aec9f6e447efc57U);
}

TEST(Random, RefusesAReversedNegativeOrEmptyChoice) {
  Random random;
  EXPECT_THAT([&] { random.between(10, 5); }, throwsAbout("from 10 to 5 is reversed"));
  EXPECT_THAT([&] { random.within({{0, 9}, {9, 0}}); }, throwsAbout("reversed"));
  EXPECT_THAT([&] { random.below(-3); }, throwsAbout("above zero, not -3"));
  EXPECT_THAT([&] { random.below(std::size_t{}); }, throwsAbout("above zero, not 0"));
  EXPECT_THAT([&] { random.oneIn(0); }, throwsAbout("above zero"));
}

TEST(Random, EqualEndsGiveThatNumber) { EXPECT_EQ(Random{}.between(-7, -7), -7); }

/// `draw` gives 0, 1 or 2. The margin is five standard deviations.
void expectEvenThirds(const std::function<std::uint64_t()>& draw) {
  std::array<int, 3> counts{};
  for (int i = 0; i < 6000; ++i) ++counts.at(static_cast<std::size_t>(draw()));
  for (const int count : counts) EXPECT_NEAR(count, 2000, 183);
}

TEST(Random, ChoosesEvenlyFromAnyCount) {
  Random random{Seed{1}};
  // Without a second draw, three quarters of a power of two would favour a third of the values.
  for (const int bits : {0, 5, 30, 31, 40, 62}) {
    const std::uint64_t third = std::uint64_t{1} << bits;
    expectEvenThirds([&] { return random.below(3 * third) / third; });
    expectEvenThirds([&] { return random.below(3 * third) % 3; });
  }
}

TEST(Random, SpreadsOverTheWholeOfFixed) {
  Random random{Seed{2}};
  const auto thirdOf = [](Fixed value) {
    return static_cast<std::uint64_t>(std::int64_t{value.raw()} - INT32_MIN) * 3 >> 32;
  };
  constexpr Box all{{Fixed::lowest(), Fixed::lowest()}, {Fixed::highest(), Fixed::highest()}};
  expectEvenThirds([&] { return thirdOf(random.between(all.min.x, all.max.x)); });
  expectEvenThirds([&] { return thirdOf(random.within(all).y); });
  expectEvenThirds([&] {
    const Vec2 place = random.within(all);
    return (thirdOf(place.x) + 3 - thirdOf(place.y)) % 3;
  });
}

TEST(Random, StaysWithinAnyRange) {
  Random random{Seed{3}};
  for (int trial = 0; trial < 5000; ++trial) {
    const int shift = random.below(32);
    const auto any = [&] { return Fixed::fromRaw(static_cast<Word>(random.next()) >> shift); };
    const auto [low, high] = std::minmax({any(), any()});
    if (low == high) continue;
    const Box box{{low, low}, {high, high}};
    ASSERT_TRUE(box.contains({random.between(low, high), low}));
    ASSERT_TRUE(box.contains(random.within(box)));
  }
}

TEST(Random, ACountGivesTheSameInAnyType) {
  Random narrow;
  Random wide;
  for (std::uint8_t count = 1; count < 200; ++count) {
    EXPECT_EQ(narrow.below(count), wide.below(std::uint64_t{count}));
  }
}

TEST(Random, AForksKeyIsUnrelatedToItsParents) {
  // If a key were mixed with the salt alone, two seeds' forks would differ as the seeds do.
  const auto keyOf = [](Random random) { return std::get<0>(random.fields()); };
  for (int salt = 0; salt < 100; ++salt) {
    const Random a{Seed{0}};
    const Random b{Seed{1}};
    EXPECT_NEAR(std::popcount(keyOf(a.fork(salt)) ^ keyOf(b.fork(salt))), 32, 20);
    EXPECT_NEAR(std::popcount(keyOf(a.steadyFork(salt)) ^ keyOf(b.steadyFork(salt))), 32, 20);
  }
}

TEST(Random, ForksAndDrawsNeverRepeatOneAnother) {
  Random random;
  std::set<std::uint64_t> seen;
  for (int salt = 0; salt < 100; ++salt) {
    seen.insert({random.fork(salt).next(), random.steadyFork(salt).next(), random.next()});
  }
  EXPECT_EQ(seen.size(), 300U);
}

TEST(Random, AForkIsFreshInEachTickAndASteadyOneIsNot) {
  GameEngine engine;
  std::set<std::uint64_t> fresh;
  std::set<std::uint64_t> steady;
  for (int tick = 0; tick < 50; ++tick) {
    fresh.insert(engine.world().random().fork(0).next());
    steady.insert(engine.world().random().steadyFork(0).next());
    engine.step();
    if (tick % 10 == 0) engine.world().random().next();
  }
  EXPECT_EQ(fresh.size(), 50U);
  EXPECT_EQ(steady.size(), 1U);
}

TEST(Random, ARestoredWorldForksAsTheSavedOneDid) {
  GameEngine played;
  GameEngine restored;
  played.step();
  restored.world().restore(played.world().save());
  EXPECT_EQ(restored.world().random().fork(4).next(), played.world().random().fork(4).next());
}

TEST(Random, TicksWithoutADrawChangeNoLaterDraw) {
  GameEngine early{Seed{5}};
  GameEngine late{Seed{5}};
  late.step();
  EXPECT_EQ(early.world().random().next(), late.world().random().next());
}

TEST(Random, ShufflesIntoEachOrderEquallyOften) {
  Random random{Seed{1}};
  std::map<std::array<int, 3>, int> counts;
  for (int round = 0; round < 6000; ++round) {
    std::array order{0, 1, 2};
    random.shuffle(order);
    ++counts[order];
  }
  EXPECT_EQ(counts.size(), 6);
  for (const auto& [order, count] : counts) EXPECT_NEAR(count, 1000, 90);

  BoundedList<int, 4> none;
  random.shuffle(none);
  EXPECT_TRUE(none.empty());
}

}  // namespace
}  // namespace tickwire
