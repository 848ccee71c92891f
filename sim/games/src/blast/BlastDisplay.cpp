#include <fmt/format.h>

#include <tickwire/kit/Kit.hpp>

#include "Blast.hpp"

namespace tickwire::games {
namespace {

using namespace kit;

void pose(World& world, SpriteId bomber) {
  const GridCell facing = world.get<TileWalkerComponent>(bomber).facing;
  SpriteEdit sprite = world.edit(bomber);
  const std::int64_t stride = sprite->velocity == Vec2{} ? 0 : 1 + world.tick().count / 7 % 2;
  sprite->look.frame = static_cast<std::uint32_t>(stride + 3 * (facing.row + std::int64_t{1}));
  sprite->look.flip = facing.column < 0 ? Flip::horizontal : Flip::none;
}

}  // namespace

void addBlastDisplay(World& world) {
  constexpr Vec2 middle = Blast::middle;
  auto& blast = world.state<Blast>();
  for (const Seat seat : world.seats()) {
    const Fixed x = Fixed{std::array{26, 180, 426, 580}.at(seat.index)};
    const Look face{.color = seatColors[seat], .texture = world.texture("bomber"), .frame = 6};
    blast.players[seat].badge =
        world.spawn({.position = {x, 28}, .size = {40, 40}, .look = face}, drawn);
    world.spawn(label({x + 72, 17}, {100, 16}, seatColors[seat], world.nameText(seat)), drawn);
    blast.players[seat].scoreLabel =
        world.spawn(label({x + 72, 39}, {100, 20}, Color::white), drawn);
  }
  blast.clockLabel = world.spawn(label({middle.x, 28}, {90, 26}, dim), drawn);
  blast.bannerShade = world.spawn(
      {.position = middle, .look = {.color = faded(backdrop, 200)}, .layer = Blast::shadeLayer},
      drawn);
  blast.banner =
      world.spawn({.position = middle, .size = {600, 38}, .layer = Blast::textLayer}, drawn);
  world.setText(blast.banner, "");
}

void announceInBlast(World& world, std::string_view text, Color color) {
  const auto& blast = world.state<Blast>();
  world.setText(blast.banner, text);
  world.edit(blast.banner)->look.color = color;
  SpriteEdit shade = world.edit(blast.bannerShade);
  shade->size = text.empty() ? Vec2{} : Vec2{2 * Blast::middle.x, 72};
  shade->jumpTo(Blast::middle);
}

void showBlast(World& world, int target) {
  const auto& blast = world.state<Blast>();
  const int left = (std::max(blast.clock, 0) + Blast::second - 1) / Blast::second;
  world.setText(blast.clockLabel, blast.phase == Blast::Phase::fight
                                      ? fmt::format("{}:{:02}", left / 60, left % 60)
                                      : "");
  for (const Seat seat : world.seats()) {
    const Blast::Player& player = blast.players[seat];
    const bool plays = world.occupant(seat) != Occupant::nobody;
    world.setText(player.scoreLabel, plays ? fmt::format("{} / {}", player.score, target) : "");
    if (world.contains(player.bomber)) pose(world, player.bomber);
    world.edit(player.badge)->look.color =
        faded(seatColors[seat], world.contains(player.bomber) ? 255 : 60);
  }
}

}  // namespace tickwire::games
