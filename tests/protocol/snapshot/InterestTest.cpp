#include <gmock/gmock.h>

#include <tickwire/games/Games.hpp>
#include <tickwire/protocol/NetworkRenderer.hpp>
#include <tickwire/sim/Match.hpp>
#include <tickwire/sim/ShownTiles.hpp>

#include "SnapshotLink.hpp"
#include "SparseWorld.hpp"
#include "channel/OwnSender.hpp"

namespace tickwire::test {
namespace {

struct Watching {
  Watching(Match start, Audience audience, Weather weather = {})
      : match(std::move(start)), link(feed, SnapshotKind::frames, weather, audience) {
    match.engine().addVisitor(NetworkRenderer{feed});
  }

  std::size_t tick() {
    match.step();
    match.draw();
    return link.tick();
  }

  Match match;
  SnapshotFeed feed{SnapshotKind::frames};
  SnapshotLink link;
};

double bytesPerTick(int sprites) {
  Watching watching{Match{sparseWorld(sprites)}, Audience::spectators};
  double bytes = 0;
  for (int tick = 0; tick < 20; ++tick) watching.tick();
  for (int tick = 0; tick < 100; ++tick) bytes += static_cast<double>(watching.tick());
  EXPECT_NEAR(static_cast<double>(Frame{watching.link.receiver.table()}.items().size()), 500, 70);
  return bytes / 100;
}

TEST(Interest, BytesFollowTheSpritesInSightAndNotTheWorld) {
  EXPECT_LT(bytesPerTick(100'000), bytesPerTick(2000) * 1.25);
}

// As the encoder may.
Fixed nearest(Fixed value, int fraction) {
  const Word step = Fixed::rawOne / fraction;
  return Fixed::fromRaw((value.raw() + step / 2) & -step);
}
Vec2 rounded(Vec2 point) { return {nearest(point.x, 16), nearest(point.y, 16)}; }

/// What is painted, in order, without the ids and layers that only give that order.
std::vector<std::pair<DrawItem, std::string>> picture(const Frame& frame) {
  std::vector<std::pair<DrawItem, std::string>> list;
  for (DrawItem item : frame.items()) {
    const std::string_view text = frame.text(std::exchange(item.look.text, {}));
    item.id = {};
    item.layer = 0;
    // A seat's own bullets are marked with its audience.
    if (item.look.shape == Shape::ellipse && item.audience == audienceOf(Seat{3}))
      item.audience = Audience::everyone;
    item.position = rounded(item.position);
    item.angle = nearest(item.angle, 64);
    list.emplace_back(item, text);
  }
  return list;
}

TEST(Interest, ASeatGetsExactlyItsOwnPictureCameraAndSounds) {
  Match match{games::tanks(), Seed{2}};
  match.fillWithBots(8);
  Watching watching{match, audienceOf(Seat{3}), {.delay = 0}};
  std::size_t echoes = 0;
  for (int tick = 0; tick < 900; ++tick) {
    watching.tick();
    const Frame expected = watching.match.draw().seenBy(audienceOf(Seat{3}));
    const Frame received{watching.link.receiver.table()};
    ASSERT_TRUE(picture(received) == picture(expected)) << tick;
    ASSERT_EQ(rounded(received.camera()->center()), rounded(expected.camera()->center()));
    ASSERT_EQ(received.echoes().size(), expected.echoes().size());
    echoes += received.echoes().size();
  }
  EXPECT_GT(echoes, 100U);
}

TEST(Interest, EightTanksInAFightCostASpectatorLittle) {
  Match match{games::tanks()};
  match.fillWithBots(8);
  Watching watching{match, Audience::spectators, {.lossPercent = 5}};
  for (int tick = 0; tick < 100; ++tick) watching.tick();
  std::size_t bytes = 0;
  for (int tick = 0; tick < 600; ++tick) bytes += watching.tick();
  EXPECT_LE(bytes / 600, 125);
}

TEST(Interest, ChangedTilesSurviveLossAndCostNothingAtRest) {
  constexpr int side = 300, digging = 60;
  SpriteId map;
  const Game mine{
      .setup =
          [&](GameEngine& engine) {
            map =
                engine.addTileMap({side, std::vector<std::uint8_t>(std::size_t{side} * side, 1), 1},
                                  {}, 2, SpriteGraphicsComponent{});
            engine.addVisitor(SimpleDrawingVisitor{});
          },
      .step =
          [&](World& world) {
            for (int i = 0; i < 10 && world.tick() <= Tick{digging}; ++i) {
              const GridCell cell{world.random().below(side), world.random().below(side)};
              world.setTile(map, cell, i % 2 == 0 ? MapTile{} : MapTile{0, Flip::both, true});
            }
          }};
  Watching watching{Match{mine}, Audience::spectators, {.jitter = 2, .lossPercent = 20}};
  std::size_t bytes = 0;
  for (int tick = 0; tick < digging + 60; ++tick) bytes += watching.tick();
  ShownTiles shown{watching.match.stage()};
  shown.follow(Frame{watching.link.receiver.table()});
  EXPECT_EQ(shown.maps()[0], watching.match.world().tiles(map));
  // Nearly each makes a patch of its own, which is sent until it is acknowledged.
  EXPECT_LE(bytes / (std::size_t{10} * digging), 90U);
  EXPECT_LE(watching.tick(), 1U);
}

TEST(Interest, WhatAnotherDoesInTheFogChangesNoByte) {
  const auto packetsIfTheOtherHolds = [](Keys keys) {
    Match match{games::tanks()};
    match.join(Seat{0}, "A");
    match.join(Seat{1}, "B");
    match.setInput(Seat{1}, {.held = keys});
    Watching watching{match, audienceOf(Seat{0})};
    std::vector<Snapshot> packets;
    for (int tick = 0; tick < 120; ++tick) {
      watching.match.setInput(Seat{0}, Input::holding(Key::D));
      watching.tick();
      packets.insert(packets.end(), watching.link.sent.begin(), watching.link.sent.end());
    }
    return packets;
  };
  const std::vector<Snapshot> quiet = packetsIfTheOtherHolds({});
  EXPECT_GT(quiet.size(), 50U);
  EXPECT_TRUE(packetsIfTheOtherHolds(Keys::of({Key::A, Key::MouseLeft})) == quiet);
}

TEST(Interest, ASeatGetsEverySecondFrameWhileItPredictsItsOwnSprites) {
  Match match{games::tanks()};
  match.fillWithBots();
  Watching watching{match, audienceOf(Seat{0})};
  SnapshotLink spectator{watching.feed, SnapshotKind::frames};
  const auto ticksSentIn20 = [&] {
    std::pair<int, int> sent;
    for (int tick = 0; tick < 20; ++tick) {
      sent.first += watching.tick() > 0 ? 1 : 0;
      sent.second += spectator.tick() > 0 ? 1 : 0;
    }
    return sent;
  };
  {
    const OwnSender own{watching.match.engine(), watching.feed, Seat{0}};
    EXPECT_EQ(ticksSentIn20(), std::pair(10, 20));
  }
  EXPECT_EQ(ticksSentIn20(), std::pair(20, 20));
}

}  // namespace
}  // namespace tickwire::test
