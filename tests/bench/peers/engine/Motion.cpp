// Gravity, move and bounce: the stock visitors against EnTT, and against a game's own visitor.

#include <cmath>

#include "../../Scenes.hpp"
#include "Entt.hpp"
#include "Race.hpp"

namespace tickwire::peers {
namespace {

using scenes::Motion;

/// Long enough for most sprites to bounce.
constexpr int checkedTicks = 120;

Pair floatsOf(Vec2 v) { return {v.x.toFloat(), v.y.toFloat()}; }

/// Floats round differently, which now and then moves a bounce by a tick.
void requireSamePlaces(const World& world, const std::vector<Pair>& theirs) {
  std::size_t apart = 0;
  for (const SpriteId id : world.all<>()) {
    const Pair ours = floatsOf(world.sprite(id).position);
    if (std::hypot(ours.x - theirs[id.index].x, ours.y - theirs[id.index].y) > 0.1F) ++apart;
  }
  if (apart * 100 > theirs.size()) throw Error("EnTT and Tickwire did not do the same work");
}

void compare(std::size_t count) {
  const std::vector<Sprite> sprites = scenes::falling(count);
  std::vector<Body> bodies;
  for (const Sprite& each : sprites)
    bodies.push_back({floatsOf(each.position), floatsOf(each.velocity), floatsOf(each.size)});

  GameEngine stock = scenes::engineOf(sprites, Motion::stock);
  GameEngine own = scenes::engineOf(sprites, Motion::own);
  GameEngine group = scenes::engineOf(sprites, Motion::ownInGroup);
  std::vector<std::function<void()>> runners{[&] { stock.step(); }, [&] { own.step(); },
                                             [&] { group.step(); }};
  for (int tick = 0; tick < checkedTicks; ++tick) stock.step();
  for (const Style style : {Style::groupEach, Style::rawPages}) {
    for (MakeEntt* make : {enttByGcc, enttByClang}) {
      const EnttWorld entt =
          make(bodies, floatsOf(scenes::bounds.max), scenes::gravity.toFloat(), style);
      for (int tick = 0; tick < checkedTicks; ++tick) entt.tick();
      requireSamePlaces(stock.world(), entt.positions());
      runners.push_back(entt.tick);
    }
  }

  const std::vector<double> ns = race(runners, count, 2'000'000 / count, 80);
  const std::string size = ", " + std::to_string(count);
  report("stock motion" + size, "EnTT group each", ns[0], std::min(ns[3], ns[4]), 6);
  report("stock motion" + size, "EnTT raw pages", ns[0], std::min(ns[5], ns[6]), 1);
  report("own visit" + size, "stock motion", ns[1], ns[0], 1 / 1.5);
  report("own visit in a group" + size, "stock motion", ns[2], ns[0], 1 / 2.0);
}

}  // namespace
}  // namespace tickwire::peers

int main() {
  for (const std::size_t count : {1000U, 100'000U}) tickwire::peers::compare(count);
}
