#include <tickwire/protocol/Snapshot.hpp>

#include <list>

#include <gmock/gmock.h>

#include <tickwire/games/Games.hpp>
#include <tickwire/protocol/NetworkRenderer.hpp>
#include <tickwire/sim/Match.hpp>

#include "snapshot/Viewpoint.hpp"
#include "tests/Throws.hpp"
#include "tests/protocol/snapshot/SnapshotLink.hpp"

namespace tickwire::test {
namespace {

using enum SnapshotKind;

/// A crowd, its feed of frames, and one viewer.
struct Watched {
  explicit Watched(std::size_t count, Weather weather = {}, Tick start = {})
      : crowd(count, start), link(feed, frames, weather) {}

  std::size_t send() {
    feed.publish(crowd.frame.table);
    return link.tick();
  }
  /// These give the bytes of their last tick.
  std::size_t move(int ticks, bool erratic = false) {
    return repeat(ticks, [&] { crowd.step(0, erratic); });
  }
  std::size_t rest(int ticks) {
    return repeat(ticks, [&] { ++crowd.frame.table.tick; });
  }
  std::size_t repeat(int ticks, const std::function<void()>& change) {
    std::size_t bytes = 0;
    for (; ticks > 0; --ticks) change(), bytes = send();
    return bytes;
  }

  Crowd crowd;
  SnapshotFeed feed{frames};
  SnapshotLink link;
};

bool shows(const SnapshotReceiver& receiver, const Table& table) {
  Table received = receiver.table();
  received.tick = table.tick;
  return received == table;
}

/// The largest difference of any position; the most there is if anything else differs.
Fixed errorOf(const Table& received, Table exact) {
  if (received.columns.rows() != exact.columns.rows()) return Fixed::highest();
  Word error = 0;
  for (const auto axis : {Frame::x, Frame::y}) {
    const Word* other = received.columns[axis].data();
    for (Word& word : exact.columns[axis]) {
      error = std::max(error, std::abs(word - *other));
      word = *other++;
    }
  }
  return received == exact ? Fixed::fromRaw(error) : Fixed::highest();
}

const Frame& spectate(snapshot::Viewpoint& viewpoint, const Table& whole) {
  snapshot::DrawnRows drawn;
  drawn.find(whole.columns);
  return viewpoint.see(whole, drawn, Audience::spectators, nullptr);
}

/// Changes rows, texts and audiences, and now and then many at once.
void disturb(Crowd& crowd, std::mt19937& random) {
  crowd.step(random() % 16 == 0 ? 80 : random() % 3, crowd.frame.table.tick.count / 40 % 2 == 0);
  Table& table = crowd.frame.table;
  if (random() % 30 == 0) {
    crowd.speeds.resize(1 + random() % 700);
    table.columns.resize(crowd.speeds.size());
  }
  for (int changes = random() % 25 == 0 ? 40 : 1; changes > 0; --changes) {
    const std::size_t row = random() % crowd.speeds.size();
    const auto text = static_cast<TextId>(1 + random() % 60);
    crowd.replace(row);
    DrawItem item = crowd.frame.item(row);
    item.look.text = text;
    item.audience = std::array{Audience::everyone, audienceOf({0}), Audience::nobody}[random() % 3];
    crowd.frame.put(item);
    table.texts[text].assign(random() % (maxTextBytes + 1), static_cast<char>(random()));
  }
  for (std::size_t row = 0; row < crowd.speeds.size(); ++row) {
    if (crowd.frame.isDrawn(row)) continue;
    table.columns.write(Words<DrawItem>{}, row);
    crowd.speeds[row] = {};
  }
}

Table secretFrame(Tick tick) {
  Frame frame;
  frame.table.tick = tick;
  frame.put({.id = {0, 1}, .audience = audienceOf({0})});
  return frame.table;
}

class SnapshotsInBadWeather : public testing::TestWithParam<unsigned> {};

TEST_P(SnapshotsInBadWeather, EveryWholeTableIsRightAndTheLastOneArrives) {
  const unsigned seed = GetParam();
  std::mt19937 random{seed};
  const auto below = [&](unsigned limit) { return static_cast<unsigned>(random() % limit); };
  const SnapshotKind kind = seed % 2 == 0 ? frames : states;
  const std::array starts{0LL, (1LL << 16) - 60, (1LL << 31) - 60, (1LL << 32) - 60, 1LL << 62};
  Crowd crowd{1 + below(700), {starts[seed % starts.size()]}};
  if (kind == states) crowd.frame.table.globals.resize(below(600), 77);
  SnapshotFeed feed{kind};
  SnapshotLink link{feed, kind, {}, Audience::spectators, seed};

  // A secret in the first frame, so that the feed gives out ids of its own from the start.
  if (kind == frames) feed.publish(secretFrame(crowd.frame.table.tick));
  snapshot::Viewpoint viewpoint;
  std::map<Tick, Table> truth;
  int wholes = 0;
  link.onReceive = [&](auto) {
    if (!link.receiver.isWhole()) return;
    ++wholes;
    EXPECT_LE(errorOf(link.receiver.table(), truth.at(link.receiver.tick())),
              kind == frames ? Fixed{1} / 32 : 0);
  };
  for (int tick = 0; tick < 400; ++tick) {
    if (tick % 50 == 0) link.weather = {below(12), below(6), below(40), below(20), 1 + below(20)};
    if (tick == 100 && seed % 3 == 0) link.weather.lossPercent = 100;
    if (tick >= 300) link.weather = {};
    if (tick < 300 && tick % 100 < 80) {
      disturb(crowd, random);
    } else {
      ++crowd.frame.table.tick;
    }
    const Table& table = crowd.frame.table;
    const Frame& seen = spectate(viewpoint, table);
    truth[table.tick] = kind == frames ? seen.seenBy(Audience::spectators).table : table;
    feed.publish(table);
    link.tick();
  }
  EXPECT_GT(wholes, 0);
  EXPECT_TRUE(link.receiver.isWhole());
  EXPECT_TRUE(shows(link.receiver, truth.rbegin()->second));
  EXPECT_TRUE(link.sent.empty());
}

INSTANTIATE_TEST_SUITE_P(Seeds, SnapshotsInBadWeather, testing::Range(0U, 12U));

TEST(Snapshots, ASmallSceneFirstArrivesAsTypedRecords) {
  Watched scene{5};
  scene.move(1);
  EXPECT_EQ(scene.link.sent.at(0).sprites, scene.crowd.frame.items());
  scene.move(20);
  EXPECT_TRUE(scene.link.sent.at(0).sprites.empty());
}

TEST(Snapshots, ASpriteThatComesOrGoesCostsOnlyItsOwnFewBytes) {
  Watched scene{200, {.delay = 0}};
  const std::size_t steady = scene.move(20);
  EXPECT_LE(scene.repeat(1, [&] { scene.crowd.step(1); }), steady + 22);
  scene.move(5);
  EXPECT_LE(scene.repeat(1,
                         [&] {
                           scene.crowd.speeds[7] = {};
                           scene.crowd.step();
                           scene.crowd.frame.put({.id = {7, 1}, .audience = Audience::nobody});
                         }),
            steady + 3);
  EXPECT_LE(scene.move(1), steady);
  EXPECT_TRUE(scene.link.receiver.table() == scene.crowd.frame.table);
}

TEST(Snapshots, OnlyTheAnglesOfSmallSpritesAreRounded) {
  Watched scene{100, {.delay = 0}};
  Columns& columns = scene.crowd.frame.table.columns;
  columns.write(Fixed{2000}, 0, Frame::width);
  scene.repeat(50, [&] {
    scene.crowd.step(0, true);
    for (Word& angle : columns[Frame::angle]) angle = scene.crowd.within(180).raw() | 1;
  });
  const Frame received{scene.link.receiver.table()};
  EXPECT_EQ(received.item(0).angle, scene.crowd.frame.item(0).angle);
  EXPECT_THAT(abs(received.item(1).angle - scene.crowd.frame.item(1).angle),
              testing::AllOf(testing::Gt(0), testing::Le(Fixed{1} / 128)));
}

TEST(Snapshots, AStateOfMoreColumnsThanVersionsShareArrivesExactly) {
  SnapshotFeed feed{states};
  SnapshotLink link{feed, states, {.delay = 0}};
  std::mt19937 random{6};
  Table table;
  for (const std::size_t rows : {1U, 5U, 12U, 40U}) {
    table.columns = Columns{70, rows};
    for (int tick = 0; tick < 300; ++tick) {
      ++table.tick;
      table.columns[random() % 70][random() % rows] = static_cast<Word>(random() % 2);
      feed.publish(table);
      link.tick();
      ASSERT_TRUE(shows(link.receiver, table)) << rows << " rows, tick " << tick;
    }
  }
}

TEST(Snapshots, SteadyMotionIsExactAndCostsAFewBytesASlice) {
  Watched scene{1000, {.delay = 0}};
  EXPECT_LE(scene.move(50), 4 * 6);
  EXPECT_TRUE(scene.link.receiver.table() == scene.crowd.frame.table);
}

TEST(Snapshots, ErraticMotionIsRoundedUntilItSteadies) {
  Watched scene{1000, {.delay = 0}};
  EXPECT_LE(scene.move(50, true), 2500);
  EXPECT_THAT(errorOf(scene.link.receiver.table(), scene.crowd.frame.table),
              testing::AllOf(testing::Gt(0), testing::Le(Fixed{1} / 32)));
  EXPECT_LE(scene.move(50), 4 * 6);
  EXPECT_TRUE(scene.link.receiver.table() == scene.crowd.frame.table);
}

TEST(Snapshots, AStillSceneCostsNothingHoweverLongItRests) {
  Watched scene{600};
  scene.move(50, true);
  EXPECT_EQ(scene.rest(30), 0);
  EXPECT_TRUE(shows(scene.link.receiver, scene.crowd.frame.table));
  for (const int bits : {16, 31, 32, 61}) {
    scene.crowd.frame.table.tick = scene.link.receiver.tick() + (1LL << bits) - 2;
    EXPECT_EQ(scene.rest(1), 0);
    EXPECT_LE(scene.repeat(1, [&] { ++scene.crowd.frame.table.tick, scene.crowd.replace(9); }), 54);
    scene.rest(30);
    EXPECT_TRUE(shows(scene.link.receiver, scene.crowd.frame.table));
  }
}

TEST(Snapshots, AKeepAliveOfOneByteMakesAStillTableWholeAtItsTick) {
  Watched scene{3};
  scene.rest(100);
  Snapshot snapshot;
  ASSERT_TRUE(scene.link.sender.write(1000, 1, snapshot));
  scene.link.receiver.receive(snapshot);
  EXPECT_TRUE(scene.link.receiver.isWhole());
  EXPECT_TRUE(scene.link.receiver.table() == scene.crowd.frame.table);
}

TEST(Snapshots, ATableIsNotWholeWhileASliceIsMissing) {
  Watched scene{2000, {.delay = 0}};
  scene.move(40, true);
  EXPECT_TRUE(scene.link.receiver.isWhole());
  scene.link.weather.datagramsPerTick = 1;
  scene.move(1, true);
  EXPECT_EQ(scene.link.receiver.tick(), scene.crowd.frame.table.tick);
  EXPECT_FALSE(scene.link.receiver.isWhole());
}

TEST(Snapshots, ATightBudgetIsSharedFairlyAndBuildsNoQueue) {
  Watched scene{10 * sliceRows, {.datagramsPerTick = 1}};
  scene.move(100, true);
  std::array<int, 10> updates{};
  scene.link.onReceive = [&](std::span<const Slice> slices) {
    for (const Slice& slice : slices) {
      ++updates.at(slice.index);
      EXPECT_LE(scene.crowd.frame.table.tick - slice.table->tick, 5);
    }
  };
  scene.move(200, true);
  EXPECT_GE(std::ranges::min(updates), 15);
  EXPECT_LE(std::ranges::max(updates) - std::ranges::min(updates), 1);
}

TEST(Snapshots, ABudgetTooSmallForTheNextSliceWritesNothingAndLosesNothing) {
  Watched scene{5};
  scene.feed.publish(scene.crowd.frame.table);
  Snapshot snapshot;
  EXPECT_FALSE(scene.link.sender.write(1, 100, snapshot));
  EXPECT_TRUE(scene.link.sender.write(1, 5 * sizeof(Words<DrawItem>) + 20, snapshot));
  EXPECT_EQ(snapshot.sprites.size(), 5);
}

TEST(Snapshots, ASliceOfTheLongestTextsArrivesThroughLoss) {
  Watched scene{sliceRows, {.lossPercent = 30}};
  Table& table = scene.crowd.frame.table;
  for (Word id = 0; Word & shown : table.columns[Frame::textId]) {
    shown = ++id;
    table.texts[static_cast<TextId>(id)].assign(maxTextBytes, static_cast<char>(id));
  }
  scene.rest(200);
  EXPECT_TRUE(shows(scene.link.receiver, table));
}

TEST(Snapshots, WhatIsHiddenChangesNoByteOfAViewersPackets) {
  Watched plain{300};
  Watched secretive{300};
  for (Watched* scene : {&plain, &secretive}) {
    scene->crowd.frame.put({.id = {7, 1}, .audience = Audience::nobody});
    scene->crowd.speeds[7] = {};
  }
  SnapshotLink insider{secretive.feed, frames, {.delay = 0}, audienceOf({1})};
  for (int tick = 0; tick < 80; ++tick) {
    for (Watched* scene : {&plain, &secretive}) {
      if (tick < 30) scene->crowd.step();
      if (tick >= 30) ++scene->crowd.frame.table.tick;
    }
    Frame& frame = secretive.crowd.frame;
    for (const std::uint32_t index : {7U, 900U}) {
      frame.put({.id = {index, 1},
                 .position = {tick, tick},
                 .look = {.text = TextId{5}},
                 .audience = tick % 20 < 5 ? Audience::nobody : audienceOf({1})});
    }
    frame.table.texts[TextId{5}] = "ace " + std::to_string(tick);
    plain.send();
    secretive.send();
    insider.tick();
    ASSERT_TRUE(secretive.link.sent == plain.link.sent) << tick;
  }
  const Frame inside{insider.receiver.table()};
  EXPECT_EQ(inside.text(inside.items().back().look.text), "ace 79");
}

TEST(Snapshots, MoreViewersWithTheSameBaselinesHoldNoMoreHistory) {
  const auto historyFor = [](std::uint32_t viewers) {
    Crowd crowd{600};
    SnapshotFeed feed{frames};
    std::list<SnapshotLink> links;
    for (Seat seat; seat.index < viewers; ++seat.index) {
      links.emplace_back(feed, frames, Weather{}, audienceOf(seat));
    }
    for (int tick = 0; tick < 30; ++tick) {
      crowd.step();
      feed.publish(crowd.frame.table);
      for (SnapshotLink& link : links) link.tick();
    }
    return feed.historyBytes();
  };
  EXPECT_EQ(historyFor(8), historyFor(1));
}

TEST(Snapshots, ASmallGameHasASmallHistoryOnALinkOfAnyLength) {
  for (const unsigned delay : {1U, 5U, 60U}) {
    Watched scene{11, {.delay = delay}};
    scene.move(500);
    EXPECT_LE(scene.feed.historyBytes(), 5000);
    EXPECT_LE(scene.move(1), 10);
  }
}

TEST(Snapshots, ViewersThatStallCannotGrowTheHistoryAndStillRecover) {
  Crowd crowd{40'000};
  SnapshotFeed feed{frames};
  std::list<SnapshotLink> links;
  const auto publish = [&] {
    // Every column changes, so that versions share nothing.
    crowd.step();
    for (std::size_t column = Frame::width; column < Frame::jumps; ++column) {
      for (Word& word : crowd.frame.table.columns[column]) ++word;
    }
    feed.publish(crowd.frame.table);
  };
  for (int viewer = 0; viewer < 45; ++viewer) {
    links.emplace_back(feed, frames, Weather{.delay = 0});
    publish();
    links.back().tick();
  }
  publish();
  EXPECT_GT(feed.historyBytes(), 64U << 20);
  EXPECT_LE(feed.historyBytes(), (64U << 20) + 8 * crowd.frame.table.bytes());
  links.front().tick();
  EXPECT_TRUE(links.front().receiver.table() == crowd.frame.table);
  links.clear();
  EXPECT_EQ(feed.historyBytes(), 0);
}

TEST(Snapshots, AViewerOfAHugeSceneKeepsItsBaselines) {
  Watched scene{300'000};
  scene.link.weather.datagramsPerTick = 100'000;
  scene.move(20);
  for (int tick = 0; tick < 8; ++tick) EXPECT_LE(scene.move(1), 300'000 / 16);
}

TEST(Snapshots, DamagedSnapshotsGiveAnErrorOrATableWithinTheLimits) {
  for (const SnapshotKind kind : {frames, states}) {
    std::mt19937 random{5};
    Crowd crowd{300};
    SnapshotFeed feed{kind};
    SnapshotLink link{feed, kind, {.delay = 0}};
    std::vector<Snapshot> log;
    for (int tick = 0; tick < 6; ++tick) {
      disturb(crowd, random);
      feed.publish(crowd.frame.table);
      link.tick();
      log.insert(log.end(), link.sent.begin(), link.sent.end());
    }
    int refused = 0;
    for (int round = 0; round < 400; ++round) {
      SnapshotReceiver receiver{kind};
      for (Snapshot snapshot : log) {
        const std::size_t reach =
            std::min<std::size_t>(round % 2 == 0 ? 8 : 1000, snapshot.slices.size());
        if (random() % 8 == 0)
          snapshot.slices.at(random() % reach) ^= static_cast<std::uint8_t>(1U << random() % 8);
        try {
          for (const Slice& slice : receiver.receive(snapshot)) {
            ASSERT_LE(slice.table->columns.rows(), sliceRows);
          }
        } catch (const Error&) {
          ++refused;
        }
      }
      ASSERT_LE(receiver.table().columns.rows(), maxSprites);
    }
    EXPECT_GT(refused, 100);
  }
}

TEST(Snapshots, MisuseOfAFeedIsNamed) {
  Watched scene{1};
  scene.move(5);
  EXPECT_THAT([&] { scene.feed.publish(Frame{}.table); }, throwsAbout("cannot go back to tick 0"));
  SnapshotFeed feed{states};
  const SnapshotSender sender{feed, Audience::everyone};
  EXPECT_THAT([&] { feed.publish({.columns = Columns{30, 10'000}}); },
              throwsAbout("turn prediction off"));
}

TEST(NetworkRenderer, AViewerGetsEachFrameOfPongAndAPlayerEachState) {
  Match match{games::pong()};
  match.fillWithBots(2);
  const SnapshotFeed frameFeed{frames};
  const SnapshotFeed stateFeed{states};
  match.engine().addVisitor(NetworkRenderer{frameFeed});
  SnapshotLink viewer{frameFeed, frames, {.delay = 0}};
  SnapshotLink player{stateFeed, states, {.delay = 0}};
  snapshot::Viewpoint viewpoint;
  for (int tick = 0; tick < 1000; ++tick) {
    match.step();
    const Frame& frame = match.draw();
    stateFeed.publish(match.world().save());
    viewer.tick();
    player.tick();
    // Its goals have no graphics, so its sprites are numbered anew.
    const Frame& seen = spectate(viewpoint, frame.table);
    ASSERT_EQ(seen.items().size(), frame.items().size());
    ASSERT_TRUE(shows(viewer.receiver, seen.seenBy(Audience::spectators).table));
    ASSERT_TRUE(shows(player.receiver, match.world().save()));
  }
}

}  // namespace
}  // namespace tickwire::test
