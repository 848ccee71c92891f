#include <algorithm>
#include <tuple>

#include <tickwire/kit/Kit.hpp>

#include "Tanks.hpp"

namespace tickwire::games {

void addTanksScoreboard(World& world, Tanks& tanks) {
  const auto text = [&](Vec2 place, Vec2 size, Color color, Vec2 pivot, TextId words = {}) {
    return world.spawn({.position = place,
                        .size = size,
                        .look = {.shape = Shape::text,
                                 .color = color,
                                 .text = words,
                                 .pivot = pivot,
                                 .space = Space::screen},
                        .layer = Tanks::textLayer},
                       kit::drawn);
  };
  for (const Seat seat : world.seats()) {
    tanks.players[seat].nameLabel =
        text({16, 0}, {130, 18}, Tanks::colors[seat], alignLeft, world.nameText(seat));
    tanks.players[seat].scoreLabel = text({180, 0}, {30, 18}, Color::white, alignRight);
  }
  const Look shade{.color = rgb(0x05070b, 170), .pivot = {-0.5, -0.5}, .space = Space::screen};
  tanks.scoreboard =
      world.spawn({.position = {6, 8}, .look = shade, .layer = Tanks::fogLayer}, kit::drawn);
  tanks.banner = text({half(Tanks::screen.x), 150}, {560, 44}, Color::white, {});
}

void showTanksScores(World& world, const Tanks& tanks) {
  std::vector<Seat> ranking = world.seats();
  const auto plays = [&](Seat seat) { return world.occupant(seat) != Occupant::nobody; };
  std::ranges::sort(ranking, {}, [&](Seat seat) {
    return std::tuple{!plays(seat), -tanks.players[seat].score, seat};
  });
  world.edit(tanks.scoreboard)->size = {184, 8 + 24 * world.playerCount()};
  Fixed y = 0;
  for (const Seat seat : ranking) {
    const Tanks::Player& player = tanks.players[seat];
    y += 24;
    for (const SpriteId id : {player.nameLabel, player.scoreLabel}) {
      SpriteEdit label = world.edit(id);
      if (label->position.y != y) label->jumpTo({label->position.x, y});
    }
    world.setText(player.scoreLabel, plays(seat) ? std::to_string(player.score) : "");
  }
}

}  // namespace tickwire::games
