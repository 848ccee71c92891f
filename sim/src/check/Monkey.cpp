#include "check/Monkey.hpp"

#include "script/Playback.hpp"

namespace tickwire {
namespace {

using Kind = Action::Kind;

template <class T>
T anyOf(Random& random, std::initializer_list<T> choices) {
  return choices.begin()[random.below(choices.size())];
}

}  // namespace

Monkey::Monkey(Seed seed, const Controls& controls)
    : random_(Random{seed}.fork(1)),
      actionGap_(anyOf(random_, {1, 1, 2, 4, 15, 60})),
      seatGap_(anyOf(random_, {20, 300, 3000, 1'000'000, 1'000'000})),
      botShare_(anyOf(random_, {0, 0, 2, 2, 4})),
      tapShare_(anyOf(random_, {1, 2, 4})),
      pointSteps_(anyOf(random_, {1, 2, 16})) {
  const bool usesEveryKey = random_.oneIn(2);
  for (const Binding& binding : controls.bindings) {
    if (usesEveryKey || !random_.oneIn(3)) keys_.push_back(binding.key);
  }
}

void Monkey::play(const World& world, TickInputs& inputs) {
  for (const Seat seat : world.seats()) {
    Occupant occupant = world.occupant(seat);
    if (const auto next = nextOccupant(world, seat)) {
      occupant = *next;
      std::string name = anyOf(
          random_, {"Ann", "Bo", "", "Zo\u00eb \u6771\u4eac", "{} %s \"#\\", "WWWWWWWWWWWWWWWW"});
      if (occupant == Occupant::bot) name = botName(seat);
      if (occupant == Occupant::nobody) name = "";
      script::perform({{}, seat, Kind::occupy, {}, {}, occupant, name}, inputs);
    }
    if (occupant != Occupant::person || !random_.oneIn(actionGap_)) continue;
    const std::size_t burst = random_.oneIn(8) ? 1 + random_.below(Clicks::capacity) : 1;
    for (std::size_t done = 0; done < burst; ++done) act(world, {.seat = seat}, inputs);
  }
}

std::optional<Occupant> Monkey::nextOccupant(const World& world, Seat seat) {
  const Occupant now = world.occupant(seat);
  // Seats fill soon, or most of a run would be spent waiting for players.
  const int soon = world.tick() == Tick{} ? 1 : 20;
  if (!random_.oneIn(now == Occupant::nobody ? soon : seatGap_)) return {};
  switch (now) {
    case Occupant::nobody:
      // Now and then a seat stays empty for a while.
      if (random_.oneIn(seatGap_ > 300 ? 4 : 2)) return {};
      return random_.below(4) < botShare_ ? Occupant::bot : Occupant::person;
    case Occupant::person:
      return anyOf(random_, {Occupant::nobody, Occupant::away});
    case Occupant::bot:
      return anyOf(random_, {Occupant::nobody, Occupant::person});
    case Occupant::away:
      break;
  }
  return anyOf(random_, {Occupant::nobody, Occupant::person, Occupant::bot});
}

void Monkey::act(const World& world, Action action, TickInputs& inputs) {
  const Controls& controls = world.stage().controls;
  const bool hasOnlySticks = keys_.empty() && !controls.clicks && !controls.pointer;
  std::vector<PadStick> sticks{padSticks.begin(), padSticks.end()};
  std::erase_if(sticks, [&](PadStick stick) { return !controls.reads(stick); });
  if (controls.mostLag > 0 && random_.oneIn(16)) {
    action.kind = Kind::lag;
    action.lag = random_.below(controls.mostLag + 1);
  } else if (controls.line && random_.oneIn(8)) {
    action.kind = Kind::say;
    action.said = chooseLine(controls.line->mostBytes);
  } else if (!sticks.empty() && (hasOnlySticks || random_.oneIn(3))) {
    action.kind = Kind::tilt;
    action.stick = sticks[random_.below(sticks.size())];
    action.point = chooseTilt();
  } else if ((controls.clicks || controls.pointer) && (keys_.empty() || random_.oneIn(2))) {
    const bool clicks = controls.clicks && !(controls.pointer && random_.oneIn(4));
    action.kind = clicks ? Kind::click : Kind::point;
    action.point = choosePoint(world);
  } else if (!keys_.empty()) {
    action.key = keys_[random_.below(keys_.size())];
    if (inputs.inputs[action.seat.index].held.has(action.key)) {
      action.kind = Kind::release;
    } else {
      action.kind = random_.below(4) < tapShare_ ? Kind::press : Kind::hold;
    }
  } else {
    return;
  }
  script::perform(action, inputs);
}

Vec2 Monkey::chooseTilt() {
  if (random_.oneIn(2)) return random_.within({{-1, -1}, {1, 1}});
  return {random_.below(3) - 1, random_.below(3) - 1};
}

TypedLine Monkey::chooseLine(std::size_t mostBytes) {
  const std::size_t size = random_.oneIn(4) ? mostBytes : 1 + random_.below(mostBytes / 4 + 1);
  std::string text;
  while (text.size() < size) {
    text +=
        anyOf(random_, {"a", "hello", " ", " ", "0", "-1", "99999999999", "/", "{}", "%s", "\"#\\",
                        "<b>", "W", "e\u0301", "\u0436", "\u05d0", "\u6771", "\U0001f0cf"});
  }
  return TypedLine{std::string_view{text}.substr(0, mostBytes)};
}

Vec2 Monkey::choosePoint(const World& world) {
  const Grid& units = world.stage().controls.units;
  if (random_.oneIn(64)) {
    // Nothing stops a client from sending these.
    const auto extreme = [&] {
      return anyOf<Fixed>(random_, {Fixed::lowest(), -1, 0, Fixed::highest()});
    };
    return {extreme(), extreme()};
  }
  if (world.declares<PressableComponent>() && random_.oneIn(2)) {
    const std::vector<SpriteId> buttons = world.all<PressableComponent>();
    if (!buttons.empty()) return world.sprite(buttons[random_.below(buttons.size())]).position;
  }
  if (world.store().rows() > 0 && random_.oneIn(4)) {
    const SpriteId id = world.store().idAt(random_.below(world.store().rows()));
    if (world.contains(id)) return units.toGrid(world.sprite(id).position);
  }
  const Vec2 margin{1, 1};
  const Vec2 point = random_.within(
      {units.toGrid(world.bounds().min) - margin, units.toGrid(world.bounds().max) + margin});
  const auto snap = [step = Fixed::rawOne / pointSteps_](Fixed value) {
    return Fixed::fromRaw(value.raw() / step * step);
  };
  return {snap(point.x), snap(point.y)};
}

}  // namespace tickwire
