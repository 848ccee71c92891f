#include <fmt/format.h>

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
  if (action.kind == Kind::say) return "says " + script::quoted(action.said.text());
  if (action.kind == Kind::lag) return fmt::format("lags {}", action.lag);
  constexpr std::array verbs{"", "presses", "holds", "keeps", "releases", "clicks", "points"};
  const char* const tilts = action.stick == PadStick::left ? "tilts left" : "tilts right";
  const char* verb =
      action.kind == Kind::tilt ? tilts : verbs.at(static_cast<std::size_t>(action.kind));
  if (action.kind >= Kind::click) {
    const auto at = [](Vec2 point) { return toString(point.x) + ' ' + toString(point.y); };
    return fmt::format("{} {}{}", verb, at(action.point),
                       action.onScreen ? " on screen " + at(*action.onScreen) : "");
  }
  return fmt::format("{} {}", verb, nameOf(action.key));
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

}  // namespace tickwire
