// What a viewer is sent must not depend on what is hidden from it.

#include <gmock/gmock.h>

#include <tickwire/protocol/NetworkRenderer.hpp>
#include <tickwire/sim/Match.hpp>

#include "SnapshotLink.hpp"

namespace tickwire::test {
namespace {

using Deed = std::function<void(World&)>;

/// A game of two seats, as the first of them gets it.
struct FirstSeat {
  FirstSeat(const Deed& setup, const Deed& step)
      : match(Game{.name = "cards",
                   .leastSeats = 2,
                   .mostSeats = 2,
                   .setup =
                       [setup](GameEngine& engine) {
                         engine.addSound({"beep", Clip::leastRate, {1, -1}});
                         engine.addVisitor(SimpleDrawingVisitor{});
                         setup(engine.world());
                       },
                   .step = step}) {
    match.engine().addVisitor(NetworkRenderer{feed});
  }

  Frame tick() {
    match.step();
    match.draw();
    link.tick();
    packets.insert(packets.end(), link.sent.begin(), link.sent.end());
    return {link.receiver.table()};
  }

  Match match;
  SnapshotFeed feed{SnapshotKind::frames};
  SnapshotLink link{feed, SnapshotKind::frames, {.delay = 0}, audienceOf(Seat{0})};
  std::vector<Snapshot> packets;
};

SpriteId addLabel(World& world, Vec2 place, Audience audience = Audience::everyone) {
  const SpriteId id =
      world.spawn({.position = place, .size = {8, 8}}, SpriteGraphicsComponent{audience});
  world.setText(id, toString(place.x));
  return id;
}

TEST(Concealment, ADeckWithoutGraphicsChangesNoByteWhateverItsSizeAndWheneverItIsMade) {
  const auto packetsWith = [](int cards, Tick made) {
    FirstSeat seat{[](World& world) { addLabel(world, {1, 1}); },
                   [=](World& world) {
                     for (int left = world.tick() == made ? cards : 0; left > 0; --left)
                       world.spawn({});
                     if (world.tick().count % 5 == 0)
                       addLabel(world, {static_cast<int>(world.tick().count), 2});
                   }};
    while (seat.match.tick() < Tick{40}) seat.tick();
    return seat.packets;
  };
  const std::vector<Snapshot> plain = packetsWith(0, Tick{1});
  EXPECT_GE(plain.size(), 9U);
  for (const int cards : {1, 52, 1000}) {
    for (const Tick made : {Tick{1}, Tick{12}, Tick{20}})
      EXPECT_TRUE(packetsWith(cards, made) == plain) << cards << " at tick " << made.count;
  }
}

/// Makes and removes so many sprites around a label, which is all that can be seen of it.
void shuffleUnseen(World& world, int cards) {
  std::vector<SpriteId> deck;
  for (; cards > 0; --cards) deck.push_back(world.spawn({}));
  addLabel(world, {world.tick().count, 3});
  for (const SpriteId card : deck) world.remove(card);
}

TEST(Concealment, SpritesThatComeAndGoBetweenTwoFramesChangeNoByte) {
  const auto packetsWith = [](int cards, Tick made, Tick watchedFrom) {
    const Deed play = [=](World& world) {
      addLabel(world, {world.tick().count, 3});
      for (int left = world.tick() == made ? cards : 0; left > 0; --left)
        world.remove(world.spawn({}));
    };
    FirstSeat seat{play, play};
    while (seat.match.tick() < watchedFrom) seat.match.step();
    while (seat.match.tick() < Tick{20}) seat.tick();
    return seat.packets;
  };
  for (const Tick watchedFrom : {Tick{0}, Tick{9}}) {
    const std::vector<Snapshot> plain = packetsWith(0, Tick{0}, watchedFrom);
    EXPECT_GE(plain.size(), 11U);
    for (const Tick made : {Tick{0}, Tick{5}, Tick{12}}) {
      for (const int cards : {1, 52}) {
        EXPECT_TRUE(packetsWith(cards, made, watchedFrom) == plain)
            << cards << " at tick " << made.count << ", watched from " << watchedFrom.count;
      }
    }
  }
}

TEST(Concealment, ARestoredWorldTellsNothingOfTheSpritesThatItLostBefore) {
  const auto frameAfter = [](int cards) {
    const Deed nothing = [](World&) {};
    const FirstSeat earlier{[=](World& world) { shuffleUnseen(world, cards); }, nothing};
    FirstSeat resumed{[](World& world) { shuffleUnseen(world, 0); }, nothing};
    resumed.match.restore(earlier.match.world().save());
    return resumed.tick();
  };
  EXPECT_EQ(frameAfter(0).items().size(), 1U);
  EXPECT_TRUE(frameAfter(52) == frameAfter(0));
}

TEST(Concealment, ALateViewerCannotCountTheSoundsThatOthersHeard) {
  const auto frameAfter = [](int whispers) {
    FirstSeat seat{[](World&) {},
                   [=](World& world) {
                     const SoundId beep = world.sound("beep");
                     for (int left = world.tick() == Tick{1} ? whispers : 0; left > 0; --left)
                       world.emit(Sound{.id = beep, .audience = audienceOf(Seat{1})});
                     if (world.tick() == Tick{15}) world.emit(Sound{beep});
                   }};
    while (seat.match.tick() < Tick{28}) seat.match.step();
    return seat.tick();
  };
  EXPECT_EQ(frameAfter(0).echoes().size(), 1U);
  EXPECT_TRUE(frameAfter(3) == frameAfter(0));
}

TEST(Concealment, FramesGoAsTheyAreUntilASpriteIsMissedEvenAmongOthersThatGo) {
  FirstSeat seat{[](World& world) { addLabel(world, {1, 1}); },
                 [](World& world) {
                   world.remove(world.all<>().front());
                   shuffleUnseen(world, world.tick() == Tick{10} ? 52 : 0);
                 }};
  seat.match.draw();
  while (seat.match.tick() < Tick{9}) {
    const Frame received = seat.tick();
    ASSERT_TRUE(received.items() == seat.match.draw().items());
  }
  EXPECT_LE(seat.tick().items().at(0).id.index, 1U);
}

/// In each tick it adds or removes one label, and may make a sound.
Deed openPlay(std::uint64_t seed) {
  return [random = Random{Seed{seed}}, labels = std::vector<SpriteId>{}](World& world) mutable {
    if (labels.empty() || random.below(5) < 3) {
      labels.push_back(addLabel(world, {static_cast<int>(world.tick().count), 100}));
    } else {
      std::swap(labels[random.below(labels.size())], labels.back());
      world.remove(labels.back());
      labels.pop_back();
    }
    if (random.oneIn(4)) world.emit(Sound{world.sound("beep")});
  };
}

/// From some tick on, it adds and removes each kind of thing that the first seat cannot see.
Deed hiddenPlay(std::uint64_t seed, bool hasCamera) {
  return [=, random = Random{Seed{~seed}}, things = std::vector<SpriteId>{}](World& world) mutable {
    if (world.tick() < Tick{static_cast<std::int64_t>(seed) * 7}) return;
    const Audience others = seed % 2 == 0 ? Audience::nobody : audienceOf(Seat{1});
    for (int left = random.below(4); left > 0 && !things.empty(); --left) {
      std::swap(things[random.below(things.size())], things.back());
      world.remove(things.back());
      things.pop_back();
    }
    things.push_back(random.oneIn(2) ? world.spawn({}) : addLabel(world, {5, 5}, others));
    if (hasCamera) things.push_back(addLabel(world, {9000, 9000}));
    if (random.oneIn(3)) world.emit(Sound{.id = world.sound("beep"), .audience = others});
  };
}

std::vector<Vec2> paintingOrderOf(const Frame& frame) {
  std::vector<Vec2> places;
  for (const DrawItem& item : frame.items()) places.push_back(item.position);
  return places;
}

TEST(Concealment, AnyLayersKeepTheirOrderUnderAViewersOwnIds) {
  for (const int reach : {3, 600, 2'000'000'000}) {
    FirstSeat seat{[](World& world) { world.spawn({}); },
                   [reach](World& world) {
                     Random& random = world.random();
                     const std::vector<SpriteId> ids = world.all<>();
                     if (ids.size() > 9) world.remove(ids[random.below(ids.size())]);
                     const Audience audience =
                         random.oneIn(3) ? Audience::nobody : Audience::everyone;
                     const SpriteId id = addLabel(world, {world.tick().count, 0}, audience);
                     world.edit(id)->layer = (random.below(5) - 2) * (reach / 2);
                   }};
    while (seat.match.tick() < Tick{80}) {
      const Frame received = seat.tick();
      ASSERT_EQ(paintingOrderOf(received),
                paintingOrderOf(seat.match.draw().seenBy(audienceOf(Seat{0}))))
          << reach;
    }
  }
}

TEST(Concealment, RowsGenerationsAndTextHandlesAreThoseOfAWorldThatHidesNothing) {
  for (std::uint64_t seed = 0; seed < 8; ++seed) {
    const bool hasCamera = seed % 4 >= 2;
    const Deed setup = [=](World& world) {
      if (hasCamera) world.spawn({.position = {400, 300}}, CameraComponent{});
    };
    FirstSeat plain{setup, openPlay(seed)};
    FirstSeat secretive{
        setup, [open = openPlay(seed), hidden = hiddenPlay(seed, hasCamera)](World& world) {
          hidden(world);
          open(world);
        }};
    for (int tick = 0; tick < 150; ++tick) {
      const Frame expected = plain.tick();
      Frame received = secretive.tick();
      ASSERT_EQ(paintingOrderOf(received),
                paintingOrderOf(secretive.match.draw().seenBy(audienceOf(Seat{0}))));
      // All that layers tell is that order.
      std::ranges::fill(received.table.columns[Frame::layer], 0);
      received.table.tick = expected.table.tick;
      ASSERT_TRUE(received == expected) << "seed " << seed << ", tick " << tick;
    }
  }
}

TEST(Concealment, AudiencesShareOneHistoryUntilTheyAreShownDifferentThings) {
  const Deed step = [](World& world) {
    if (world.tick() == Tick{10}) addLabel(world, {7, 7}, audienceOf(Seat{1}));
  };
  const Deed setup = [](World& world) {
    world.spawn({});
    addLabel(world, {1, 1});
  };
  FirstSeat alone{setup, step};
  FirstSeat joined{setup, step};
  SnapshotLink second{joined.feed, SnapshotKind::frames, {.delay = 0}, audienceOf(Seat{1})};
  for (int tick = 1; tick < 20; ++tick) {
    alone.tick();
    joined.tick();
    second.tick();
    EXPECT_EQ(joined.feed.historyBytes() == alone.feed.historyBytes(), tick < 10) << tick;
    EXPECT_EQ(Frame{second.receiver.table()}.items().size(), tick < 10 ? 1U : 2U);
  }
  EXPECT_TRUE(joined.packets == alone.packets);
}

}  // namespace
}  // namespace tickwire::test
