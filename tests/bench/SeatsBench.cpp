// Sixteen seats with cameras in an open world: what a server makes for them in a tick, and what
// one of their viewers runs to predict its own sprites.

#include <tickwire/sim/Match.hpp>
#include <tickwire/sim/detail/Replica.hpp>

#include "DelayedLink.hpp"
#include "PerItem.hpp"
#include "channel/OwnSender.hpp"

namespace tickwire {
namespace {

struct Solid {};
struct Hero {};

/// Each camera sees about 150 sprites, however many there are. A tenth of them move, and the first
/// `labels` are texts, of which one changes in each tick.
Match openWorld(std::int64_t sprites, std::int64_t labels) {
  const auto setup = [=](GameEngine& engine) {
    World& world = engine.world();
    const Fixed side = sqrt(Fixed{sprites}) * 57;
    const Box area{{}, {side, side}};
    for (std::int64_t i = 0; i < sprites; ++i) {
      const Vec2 place = world.random().within(area);
      const Vec2 velocity = world.random().within({{-2, -2}, {2, 2}});
      const SpriteId id =
          world.spawn({.position = place, .size = {16, 16}}, SpriteGraphicsComponent{});
      if (i % 10 == 0) world.edit(id)->velocity = velocity;
      i % 10 == 0 ? world.set(id, SimplePhysicsComponent{}) : world.set(id, Solid{});
      if (i < labels) world.setText(id, "Goblin " + std::to_string(i));
    }
    for (const Seat seat : world.seats()) {
      const SpriteId hero = world.spawn({.position = world.random().within(area), .size = {24, 24}},
                                        Hero{}, SpriteGraphicsComponent{}, SimplePhysicsComponent{},
                                        PlayerInputComponent{seat});
      world.spawn({}, CameraComponent{audienceOf(seat)}, AttachedComponent{hero});
    }
    engine.predictOwnSprites();
    engine.share(only<Solid>);
    engine.keepPast(only<Hero>, 24);
    engine.addControl([](Sprite& hero, const World& now, const Input& /*input*/) {
      hero.velocity = direction(now.tick().count % 360) * 3;
    });
    engine.addVisitor(ForceVisitor{});
    engine.addVisitor(SolidCollisionVisitor{only<Hero>, only<Solid>, Response::slide});
    engine.addVisitor(SimpleDrawingVisitor{});
  };
  const auto step = [labels](World& world) {
    if (labels > 0) world.setText(world.store().idAt(0), std::to_string(world.tick().count));
  };
  Match match{{.name = "open", .leastSeats = 16, .mostSeats = 16, .setup = setup, .step = step}};
  for (const Seat seat : match.world().seats()) match.join(seat, "Ada");
  return match;
}

/// The arguments are the sprites and the labels. The counters are for a tick of all seats.
void seats(benchmark::State& state, bool predict) {
  Match match = openWorld(state.range(0), state.range(1));
  const SnapshotFeed feed{SnapshotKind::frames};
  std::vector<DelayedLink> links;
  std::vector<OwnSender> owners;
  for (const Seat seat : match.world().seats()) {
    links.emplace_back(feed, audienceOf(seat));
    if (predict) owners.emplace_back(match.engine(), feed, seat);
  }
  Table saved;
  Bytes bytes;
  std::uint64_t packet = 0;
  const auto send = [&] {
    feed.publish(match.draw(), match.world());
    for (DelayedLink& link : links) link.send();
    if (!predict || !OwnSender::isDue(match.world())) return;
    match.world().save(saved);
    for (OwnSender& owner : owners) {
      owner.publish(match.world(), saved, match.tick());
      for (; owner.pending(match.tick()); owner.acked(packet))
        owner.write(++packet, Snapshot::fullBudget, bytes);
    }
  };
  for (int joining = 0; joining < 20; ++joining) {
    match.step();
    send();
  }
  double stepping = 0;
  double sending = 0;
  for ([[maybe_unused]] auto iteration : state) {
    stepping += timed([&] { match.step(); });
    sending += timed(send);
  }
  report(state, "step_ns", stepping);
  report(state, "send_ns", sending);
}

/// Taking a seat's table, and running the twelve ticks of a long round trip again.
void ownRollback(benchmark::State& state) {
  Match match = openWorld(state.range(0), 0);
  match.step();
  std::vector<detail::Alias> seen;
  for (const SpriteId id : match.world().all()) seen.push_back({id, id});
  const Table table =
      detail::SeatTable{match.engine()}.make(match.world(), match.world().save(), Seat{0}, seen);
  detail::Replica replica{match.engine(), std::make_shared<const Stage>(match.stage()), Seat{0}};
  for ([[maybe_unused]] auto iteration : state) {
    replica.restore(table);
    for (int tick = 0; tick < 12; ++tick)
      replica.step({}, [](SpriteId /*id*/, Tick /*then*/) { return std::optional<Vec2>{}; });
    replica.draw();
  }
}

BENCHMARK_CAPTURE(seats, frames, false)
    ->Args({2000, 0})
    ->Args({2000, 2000})
    ->Args({20'000, 0})
    ->Iterations(300);
BENCHMARK_CAPTURE(seats, predicting, true)->Args({2000, 0})->Args({20'000, 0})->Iterations(300);
BENCHMARK(ownRollback)->Arg(2000)->Arg(20'000);

}  // namespace
}  // namespace tickwire
