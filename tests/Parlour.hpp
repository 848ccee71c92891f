#pragma once

#include <tickwire/sim/Game.hpp>

namespace tickwire::test {

/// A game that takes every kind of input: two cards that overlap, a puck, a log, and music.
struct Parlour {
  static constexpr Color lowColor = rgb(0x204080);
  static constexpr Color highColor = rgb(0x802040);

  SpriteId low{};
  SpriteId high{};
  SpriteId puck{};
  SpriteId log{};
  SpriteId radio{};
  SpriteId pressed{};
  int lines = 0;
  int jumps = 0;
  TICKWIRE_FIELDS(low, high, puck, log, radio, pressed, lines, jumps)

  static void setup(GameEngine& engine, std::size_t musicBytes) {
    auto& state = engine.world().state<Parlour>();
    const SpriteGraphicsComponent drawn;
    state.high = engine.addSprite(
        {.position = {440, 400}, .size = {60, 90}, .look = {.color = highColor}, .layer = 1}, drawn,
        PressableComponent{audienceOf(Seat{0}), true});
    state.low =
        engine.addSprite({.position = {400, 400}, .size = {60, 90}, .look = {.color = lowColor}},
                         drawn, PressableComponent{});
    state.puck = engine.addSprite({.position = {400, 200}, .size = {9, 9}}, drawn);
    state.log = engine.addSprite({.position = {10, 110},
                                  .size = {200, 100},
                                  .look = {.shape = Shape::text, .pivot = {-0.5, 0.5}}},
                                 drawn, TextStyleComponent{.lineHeight = 20});
    const Clip tune{"tune", 8000, std::vector<std::int16_t>(musicBytes, 1000)};
    state.radio = engine.addSprite({}, MusicPlayerComponent{engine.addMusic(MusicTrack::of(tune))});
    engine.addSound(Clip{"ding", 8000, {1}});
    engine.addVisitor(SimpleDrawingVisitor{});
  }

  static void step(World& world) {
    auto& state = world.state<Parlour>();
    for (const Seat seat : world.seats()) {
      const Input& input = world.input(seat);
      const Vec2 place = world.sprite(state.puck).position + input.sticks.left;
      world.edit(state.puck)->position = {clamp(place.x, 0, 800), clamp(place.y, 0, 600)};
      if (input.wasPressed(Key::Space)) ++state.jumps;
      for (const SpriteId id : pressedBy(world, seat)) state.pressed = id;
      if (input.line.empty()) continue;
      ++state.lines;
      world.setText(state.log, input.line.text());
      world.emit(Sound{.id = world.sound("ding"), .volume = 0.5, .pitch = 2});
    }
  }

  static Game game(std::size_t musicBytes = 100) {
    return {.name = "parlour",
            .leastSeats = 1,
            .mostSeats = 2,
            .controls = {.bindings = {{Key::Space, "Jump"}},
                         .clicks = true,
                         .sticks = {.left = "Slide"},
                         .line = LineControl{.mostBytes = 200}},
            .setup = [=](GameEngine& engine) { setup(engine, musicBytes); },
            .step = step};
  }
};

}  // namespace tickwire::test
