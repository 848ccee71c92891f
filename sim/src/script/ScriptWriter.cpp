#include <fmt/core.h>

#include <tickwire/sim/Script.hpp>

#include "script/Line.hpp"

namespace tickwire {
namespace {

using Kind = Action::Kind;

std::string describeOccupant(const Action& action) {
  const std::string name = script::quoted(action.name);
  switch (action.occupant) {
    case Occupant::person:
      return "joins " + name;
    case Occupant::bot:
      return "joins as bot " + name;
    case Occupant::away:
      return "drops " + name;
    case Occupant::nobody:
      break;
  }
  return action.name.empty() ? "leaves" : "leaves " + name;
}

std::string describeDeed(const Action& action) {
  if (action.kind == Kind::occupy) return describeOccupant(action);
  constexpr std::array verbs{"", "presses", "holds", "keeps", "releases", "clicks", "points"};
  const char* verb = verbs.at(static_cast<std::size_t>(action.kind));
  if (action.kind == Kind::click || action.kind == Kind::point) {
    return fmt::format("{} {} {}", verb, toString(action.point.x), toString(action.point.y));
  }
  return fmt::format("{} {}", verb, nameOf(action.key));
}

void transcribeKey(Action action, const Input& last, const Input& now, std::vector<Action>& out) {
  const auto add = [&](Kind kind) {
    action.kind = kind;
    out.push_back(action);
  };
  const bool was = last.held.has(action.key);
  const bool is = now.held.has(action.key);
  const bool pressed = now.pressed.has(action.key);
  if (is && !was) return add(pressed ? Kind::hold : Kind::keep);
  if (was && !is) add(Kind::release);
  if (pressed) add(Kind::press);
}

}  // namespace

std::string toString(const Action& action) {
  return fmt::format("at {} seat {} {}\n", action.tick.count, action.seat.index,
                     describeDeed(action));
}

std::string toString(const Script& script) {
  const bool isOneWord = script.game.find_first_of(" ,:#") == std::string::npos;
  std::string text =
      fmt::format("game {}\nseed {}\n", isOneWord ? script.game : script::quoted(script.game),
                  static_cast<std::uint64_t>(script.seed));
  for (const std::string& setting : script.settings) text += fmt::format("set {}\n", setting);
  if (script.bots == Script::Bots::off) text += "bots off\n";
  if (script.bots == Script::Bots::muted) text += "bots muted\n";
  if (script.audit) text += "audit on\n";
  text += '\n';
  for (const Action& action : script.actions) {
    // Bots are seated at tick 1 even in a script that ends before it.
    if (action.tick <= script.end) text += toString(action);
  }
  for (const auto& [tick, orSooner, claim, line] : script.expectations) {
    text += fmt::format("{} {} expect {}\n", orSooner ? "by" : "at", tick.count, claim);
  }
  return text + fmt::format("at {} end\n", script.end.count);
}

void Transcriber::add(Tick tick, const TickInputs& inputs, std::vector<Action>& actions) {
  for (const auto& [seat, occupant, name] : inputs.seatChanges) {
    actions.push_back({tick, seat, Kind::occupy, {}, {}, occupant, name});
    last_.at(seat.index) = {};
  }
  for (Seat seat; seat.index < inputs.inputs.size(); ++seat.index) {
    const Input now = controls_.filter(inputs.inputs[seat.index]);
    Input& last = last_.at(seat.index);
    if (now == last) continue;
    for (const Binding& binding : controls_.bindings) {
      transcribeKey({.tick = tick, .seat = seat, .key = binding.key}, last, now, actions);
    }
    for (const Vec2 point : now.clicks) {
      actions.push_back({tick, seat, Kind::click, {}, point});
      last.pointer = point;
    }
    if (controls_.pointer && now.pointer != last.pointer) {
      actions.push_back({tick, seat, Kind::point, {}, now.pointer});
    }
    last = now.continued();
  }
}

}  // namespace tickwire
