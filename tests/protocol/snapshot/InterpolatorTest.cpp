#include <tickwire/protocol/Interpolator.hpp>

#include <gmock/gmock.h>

#include "tests/protocol/snapshot/SnapshotLink.hpp"

namespace tickwire::test {
namespace {

constexpr SpriteId ball{0, 1};

Frame frameOf(std::int64_t tick, std::initializer_list<DrawItem> items) {
  Frame frame;
  frame.table.tick = {tick};
  for (const DrawItem& item : items) frame.put(item);
  return frame;
}

Frame ballAt(std::int64_t tick, Fixed x) {
  return frameOf(tick, {{.id = ball, .position = {x, 0}}});
}

Slice sliceOf(std::size_t index, Frame frame) {
  return {index, std::make_shared<const Table>(std::move(frame.table))};
}

Interpolator holding(std::initializer_list<Frame> frames) {
  Interpolator interpolator;
  for (const Frame& frame : frames) interpolator.add(frame);
  return interpolator;
}

Fixed xAt(Interpolator& interpolator, std::int64_t tick, double fraction = 0) {
  return interpolator.at({tick}, fraction).item(0).position.x;
}

TEST(Interpolator, GivesEachFrameExactlyOnItsTick) {
  Crowd crowd{700};
  crowd.frame.table.texts[TextId{1}] = "go";
  std::vector<Frame> frames;
  Interpolator interpolator;
  EXPECT_TRUE(interpolator.at({5}).items().empty());
  for (const std::size_t rows : {700U, 700U, 300U, 0U, 512U, 20U}) {
    crowd.speeds.resize(rows);
    crowd.frame.table.columns.resize(rows);
    crowd.step(rows / 10);
    interpolator.add(frames.emplace_back(crowd.frame));
  }
  EXPECT_TRUE(interpolator.at({-9}, 0.5) == frames.front());
  for (const Frame& frame : frames) {
    EXPECT_TRUE(interpolator.at(frame.table.tick) == frame);
    interpolator.at(frame.table.tick, 0.5);
  }
}

TEST(Interpolator, PositionAndSizeGlideWhileTheLookWaitsForItsTick) {
  for (const std::int64_t start : {0LL, 65'535LL, (1LL << 31) - 1, (1LL << 32) - 1, 1LL << 62}) {
    auto interpolator = holding(
        {frameOf(
             start + 2,
             {{.id = ball, .position = {8, -16}, .size = {6, 2}, .look = {.color = Color::black}}}),
         frameOf(start, {{.id = ball, .size = {2, 2}}})});
    EXPECT_EQ(interpolator.at({start + 1}, 0.5).item(0),
              (DrawItem{.id = ball, .position = {6, -12}, .size = {5, 2}}));
  }
}

TEST(Interpolator, AnglesTurnTheShortWay) {
  const auto between = [](Fixed from, Fixed to, double fraction) {
    return holding(
               {frameOf(0, {{.id = ball, .angle = from}}), frameOf(1, {{.id = ball, .angle = to}})})
        .at({0}, fraction)
        .item(0)
        .angle;
  };
  EXPECT_EQ(between(359, 1, 0.25), Fixed{359.5});
  EXPECT_EQ(between(359, 1, 0.5), 0);
  EXPECT_EQ(between(1, 359, 0.75), Fixed{359.5});
  EXPECT_EQ(between(-10, 730, 0.75), 5);
  EXPECT_EQ(between(10, 170, 0.5), 90);
}

TEST(Interpolator, NoPlaceIsDrawnAcrossAJumpOrAReplacementEvenIfItsTickIsMissing) {
  for (const DrawItem& arrival : {DrawItem{.id = ball, .position = {400, 0}, .jumps = 1},
                                  DrawItem{.id = {0, 2}, .position = {400, 0}}}) {
    auto interpolator = holding({ballAt(0, 790), ballAt(1, 795), frameOf(4, {arrival})});
    for (const std::int64_t tick : {1, 2, 3}) EXPECT_EQ(xAt(interpolator, tick, 0.5), 795);
    for (const std::int64_t tick : {4, 5, 6}) EXPECT_EQ(xAt(interpolator, tick, 0.5), 400);
  }
}

TEST(Interpolator, ARemovedSpriteStaysPutUntilItsTick) {
  auto interpolator = holding({ballAt(0, 50), frameOf(1, {{.id = {1, 1}}})});
  EXPECT_EQ(xAt(interpolator, 0, 0.9), 50);
  EXPECT_FALSE(interpolator.at({1}).isDrawn(0));
}

TEST(Interpolator, ASliceWithNothingNewerGoesOnBrieflyWhileOthersGlide) {
  Interpolator interpolator;
  for (const int tick : {0, 1}) interpolator.add(sliceOf(0, ballAt(tick, 2 * tick)));
  for (const int tick : {0, 4}) interpolator.add(sliceOf(1, ballAt(tick, 10 * tick)));
  EXPECT_EQ(xAt(interpolator, 3), 6);
  EXPECT_EQ(interpolator.at({3}).item(sliceRows).position.x, 30);
  EXPECT_EQ(xAt(interpolator, 1000), 14);
}

TEST(Interpolator, ANewSliceAppearsOnItsTick) {
  auto interpolator = holding({ballAt(0, 0)});
  interpolator.add(sliceOf(2, ballAt(5, 0)));
  EXPECT_EQ(interpolator.at({4}).items().size(), 1);
  EXPECT_EQ(interpolator.at({5}).items().size(), 2);
}

TEST(Interpolator, WhatHasRestedDoesNotSetOffEarly) {
  constexpr std::int64_t wakes = 1LL << 33;
  auto interpolator = holding({ballAt(0, 5), ballAt(1, 5), ballAt(wakes, 15)});
  EXPECT_EQ(xAt(interpolator, wakes - 3), 5);
  EXPECT_EQ(xAt(interpolator, wakes - 1, 0.5), 10);
}

TEST(Interpolator, FramesThatAreNeverShownDoNotPileUp) {
  Interpolator interpolator;
  const Slice first = sliceOf(0, ballAt(0, 0));
  interpolator.add(first);
  for (int tick = 1; tick < 200; ++tick) interpolator.add(ballAt(tick, tick));
  EXPECT_EQ(first.table.use_count(), 1);
  EXPECT_EQ(xAt(interpolator, 190), 190);
}

TEST(Interpolator, TenThousandSpritesKeepMovingSmoothlyThroughLossAndChurn) {
  constexpr std::size_t count = 10'000;
  constexpr int shownBehind = 3 + 3;
  Crowd crowd{count};
  SnapshotFeed feed{SnapshotKind::frames};
  SnapshotLink link{feed, SnapshotKind::frames, {.delay = 3, .jitter = 1, .lossPercent = 5}};
  Interpolator interpolator;
  link.onReceive = [&](std::span<const Slice> slices) {
    for (const Slice& slice : slices) interpolator.add(slice);
  };

  std::map<Tick, Frame> truth;
  std::size_t samples = 0;
  std::size_t onCourse = 0;
  std::size_t astray = 0;
  for (int tick = 0; tick < 120; ++tick) {
    crowd.step(count / 100);
    truth[crowd.frame.table.tick] = crowd.frame;
    feed.publish(crowd.frame.table);
    link.tick();
    if (tick < 50) continue;
    const Tick moment = crowd.frame.table.tick - shownBehind;
    truth.erase(truth.begin(), truth.find(moment));
    const Frame& shown = interpolator.at(moment, 0.5);
    ASSERT_EQ(shown.rows(), count);
    for (std::size_t row = static_cast<std::size_t>(tick % 17); row < count; row += 17) {
      const DrawItem from = truth[moment].item(row);
      const DrawItem to = truth[moment + 1].item(row);
      if (from.id != to.id) continue;
      const Fixed error = length(shown.item(row).position - half(from.position + to.position));
      ++samples;
      onCourse += error <= Fixed{1} / 16 ? 1U : 0U;
      astray += shown.item(row).id == from.id && error > 18 ? 1U : 0U;
    }
  }
  // The rest are sprites whose replacement was in a lost packet: they pause, or come a tick late.
  EXPECT_GE(onCourse, samples * 995 / 1000);
  EXPECT_EQ(astray, 0);
}

}  // namespace
}  // namespace tickwire::test
