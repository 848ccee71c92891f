#include "Tanks.hpp"

namespace tickwire::games {
namespace {

/// The nearest sprite with this component that the seat sees, other than its own tank.
template <class Component>
std::optional<Sprite> nearestSeen(const World& world, Seat seat, SpriteId own) {
  const Vec2 here = world.sprite(own).position;
  std::optional<Sprite> nearest;
  for (const SpriteId id : world.all<Component>()) {
    if (id == own || !intersect(world.get<SpriteGraphicsComponent>(id).audience, audienceOf(seat)))
      continue;
    const Sprite other = world.sprite(id);
    if (!nearest || squaredLength(other.position - here) < squaredLength(nearest->position - here))
      nearest = other;
  }
  return nearest;
}

/// Of the eight headings, the best mix of open road, the wanted way, and the way it goes already.
Keys keysToward(const World& world, const Sprite& tank, Fixed wanted) {
  Fixed best = Fixed::lowest();
  Vec2 choice;
  for (Fixed heading = 0; heading < 360; heading += 45) {
    const auto wall =
        RayCastCollisionVisitor::castBox(world, tank.box(), direction(heading) * 40, only<Walls>);
    const Fixed merit =
        (wall ? wall->time : 1) * 3 + cos(heading - wanted) + cos(heading - tank.angle) * 0.7;
    if (merit > best) std::tie(best, choice) = std::pair{merit, direction(heading)};
  }
  Keys keys;
  keys.set(choice.x < 0 ? Key::A : Key::D, choice.x != 0);
  keys.set(choice.y < 0 ? Key::W : Key::S, choice.y != 0);
  return keys;
}

}  // namespace

Input tanksBot(const World& world, Seat seat) {
  const auto& tanks = world.state<Tanks>();
  const SpriteId own = tanks.players[seat].tank;
  if (!world.contains(own)) return {};
  const Sprite tank = world.sprite(own);
  // It keeps to a plan for some seconds, and to one error of aim for a moment.
  const auto mood = [&](int ticks) {
    return world.random()
        .steadyFork(world.tick().count / ticks)
        .steadyFork(own.generation * maxSeats + seat.index);
  };

  const auto enemy = nearestSeen<Tank>(world, seat, own);
  const auto pickup = nearestSeen<Pickup>(world, seat, own);
  Fixed course =
      angleOf((pickup ? pickup->position : mood(300).within(world.sprite(tanks.map).box())) -
              tank.position);
  Input input{.pointer = tank.position + direction(tank.angle) * 100};
  if (enemy) {
    const Vec2 way = enemy->position - tank.position;
    const Fixed range = length(way);
    const int swerve = range > 220 ? 30 : 100;
    course = angleOf(way) + (mood(90).oneIn(2) ? swerve : -swerve);
    const Vec2 lead = enemy->velocity * (range / Tanks::bulletSpeed / 2);
    input.pointer = enemy->position + lead + mood(20).within({{-40, -40}, {40, 40}});
  }
  input.pointer = {input.pointer.x.round(), input.pointer.y.round()};
  input.held = keysToward(world, tank, course);
  input.held.set(Key::MouseLeft, enemy && !mood(40).oneIn(3));
  return input;
}

}  // namespace tickwire::games
