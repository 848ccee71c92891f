#pragma once

#include <gmock/gmock.h>

#include <tickwire/games/Games.hpp>
#include <tickwire/protocol/Recorder.hpp>
#include <tickwire/protocol/Verify.hpp>

namespace tickwire::recordings {

using Bytes = std::vector<std::uint8_t>;

struct Puck {};
inline constexpr SpriteId puck{1, 1};

struct Rink {
  int taps = 0;
  TICKWIRE_FIELDS(taps)
};

struct Visits {
  int count = 0;
  TICKWIRE_FIELDS(count)
};

/// What differs between versions of the rink.
struct Rules {
  /// The puck slows once it is past here.
  Fixed roughFrom = 10'000;
  Color color = Color::white;
  /// Adds a field in front of the others.
  bool countsVisits = false;
  int spareSprites = 0;
};

struct Friction : SpriteVisitor<Friction> {
  explicit Friction(Fixed start) : from(start) {}
  void visit(Sprite& sprite, const Puck& /*unused*/) const {
    if (sprite.position.x >= from) sprite.velocity.x = 0.5;
  }
  Fixed from;
};

/// A puck, sprite 1, whose x is the tick; and a count of presses of Space. Up shows only while
/// held.
inline Game rink(const Rules& rules = {}) {
  const auto setup = [rules](GameEngine& engine) {
    if (rules.countsVisits) engine.world().state<Visits>();
    engine.world().state<Rink>();
    engine.addSprite({.size = {4, 4}}, SpriteGraphicsComponent{});
    engine.addSprite({.velocity = {1, 0}, .size = {8, 8}, .look = {.color = rules.color}}, Puck{},
                     SimplePhysicsComponent{}, SpriteGraphicsComponent{});
    for (int left = rules.spareSprites; left > 0; --left) engine.addSprite({});
    engine.addVisitor(Friction{rules.roughFrom});
    engine.addVisitor(ForceVisitor{});
    engine.addVisitor(SimpleDrawingVisitor{});
  };
  const auto step = [](World& world) {
    if (world.input({0}).wasPressed(Key::Space)) ++world.state<Rink>().taps;
    world.edit(puck)->angle = world.input({0}).isDown(Key::Up) ? 90 : 0;
  };
  return {.name = "rink",
          .mostSeats = 1,
          .controls = {.bindings = {{Key::Space, "Tap"}, {Key::Up, "Turn"}}},
          .setup = setup,
          .step = step};
}

/// Bots play on, and are recorded.
inline Bytes record(Match match, std::int64_t ticks, const RecorderOptions& options = {}) {
  Bytes bytes;
  Recorder recorder{match, replayBytes(bytes), options};
  match.fillWithBots();
  for (; ticks > 0; --ticks) recorder.record(match.step());
  recorder.finish();
  return bytes;
}

inline Verification verify(const Bytes& bytes, const Game& game,
                           std::vector<std::string> ignore = {}) {
  ReplayReader replay{bytes};
  return verifyReplay(replay, game, {std::move(ignore)});
}

/// For tests that hold at both details.
class AtEachDetail : public ::testing::TestWithParam<Detail> {
 public:
  static std::string name(const ::testing::TestParamInfo<Detail>& info) {
    return std::string{nameOf(info.param)};
  }
};

}  // namespace tickwire::recordings
