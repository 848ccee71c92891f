#include <algorithm>
#include <limits>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <tickwire/sim/Script.hpp>

#include "Text.hpp"
#include "script/Line.hpp"

namespace tickwire {
namespace {

using script::Line;
using Kind = Action::Kind;

template <class Timed>
void sortByTick(std::vector<Timed>& lines) {
  const auto order = [](const Timed& each) { return std::pair{each.tick, each.line}; };
  if (!std::ranges::is_sorted(lines, {}, order)) std::ranges::sort(lines, {}, order);
}

class Parser {
 public:
  Parser(std::string source, const Game& game)
      : game_(game), script_{.source = std::move(source), .game = game.name} {}

  Script parse(std::string_view text) && {
    try {
      readLines(text);
      sortByTick(script_.actions);
      sortByTick(script_.expectations);
      if (script_.bots == Script::Bots::on) seatTheUnnamed();
      keepNames();
      checkActions();
    } catch (const Error& error) {
      throw Error(script::located(script_.source, number_, error.what()));
    }
    return std::move(script_);
  }

 private:
  void readLines(std::string_view text) {
    if (text.size() > Script::maxBytes) {
      throw Error(fmt::format("a script has at most {} MB", Script::maxBytes >> 20));
    }
    if (text.find('\0') != std::string_view::npos) {
      throw Error("this is not UTF-8 text: save the script as UTF-8");
    }
    constexpr std::string_view byteOrderMark = "\ufeff";
    if (text.starts_with(byteOrderMark)) text.remove_prefix(byteOrderMark.size());
    for (; !text.empty(); ++number_) {
      Line line{text.substr(0, text.find_first_of("\r\n"))};
      if (!line.isOver()) readLine(line);
      line.finish();
      text.remove_prefix(std::min(text.find_first_of("\r\n"), text.size()));
      text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(text.size(), 1));
    }
    if (!hasTicks_) throw Error("the script does nothing: add a line such as \"at 60 end\"");
  }

  void readLine(Line& line) {
    if (line.accept("at")) return readTimed(line, false);
    if (line.accept("by")) return readTimed(line, true);
    if (line.accept("set")) return readSetting(line);
    if (line.accept("game")) {
      if (equalIgnoringCase(line.text("a game"), game_.name)) return;
      throw Error(fmt::format("the script is for another game than {}", game_.name));
    }
    if (line.accept("seed")) {
      line.accept("=");
      script_.seed = Seed{line.natural("a seed", std::numeric_limits<std::uint64_t>::max())};
    } else if (line.accept("bots")) {
      script_.bots = line.accept("muted") ? Script::Bots::muted
                     : readSwitch(line)   ? Script::Bots::on
                                          : Script::Bots::off;
    } else if (line.accept("audit")) {
      script_.audit = readSwitch(line);
    } else {
      line.expected("at, by, game, seed, set, bots or audit");
    }
  }

  static bool readSwitch(Line& line) {
    if (line.accept("on")) return true;
    if (!line.accept("off")) line.expected("on or off");
    return false;
  }

  void readSetting(Line& line) {
    const std::string_view name = line.word("an option");
    line.accept("=");
    script_.settings.push_back(fmt::format("{}={}", name, line.text("a value")));
    [[maybe_unused]] const Options valid{game_.options, {script_.settings.back()}};
  }

  void readTimed(Line& line, bool orSooner) {
    line.accept("tick");
    const Tick tick{static_cast<std::int64_t>(line.natural("a tick", Script::maxTick.count))};
    if (endsAt_ && tick > *endsAt_) throwPastEnd(tick, *endsAt_);
    script_.end = std::max(script_.end, tick);
    hasTicks_ = true;
    if (line.accept("expect")) {
      script_.expectations.push_back(
          {tick, orSooner, std::string{line.remainder("what to expect")}, number_});
    } else if (orSooner) {
      line.expected("expect");
    } else if (line.accept("end")) {
      if (script_.end > tick) throwPastEnd(script_.end, tick);
      endsAt_ = tick;
    } else if (line.accept("seat")) {
      if (tick == Tick{}) throw Error("tick 0 is the opening state: the first input is at tick 1");
      if (game_.mostSeats == 0) throw Error(fmt::format("{} has no seats", game_.name));
      const Seat seat{static_cast<std::uint32_t>(line.natural("a seat", game_.mostSeats - 1))};
      readAction(line, {.tick = tick, .seat = seat, .line = number_});
    } else {
      line.expected("seat, expect or end");
    }
  }

  [[noreturn]] static void throwPastEnd(Tick tick, Tick end) {
    throw Error(fmt::format("the script ends at tick {}, but has a line for tick {}", end.count,
                            tick.count));
  }

  void readAction(Line& line, Action action) {
    const auto verb = [&](std::string_view stem, std::string_view third) {
      return line.accept(third) || line.accept(stem);
    };
    if (verb("press", "presses")) return readKeys(line, action, Kind::press);
    if (verb("hold", "holds")) return readKeys(line, action, Kind::hold);
    if (verb("keep", "keeps")) return readKeys(line, action, Kind::keep);
    if (verb("release", "releases")) return readKeys(line, action, Kind::release);
    if (verb("click", "clicks")) return readPoint(line, action, Kind::click);
    if (verb("point", "points")) return readPoint(line, action, Kind::point);
    if (verb("tilt", "tilts")) return readTilt(line, action);
    if (verb("say", "says")) return readSaying(line, action);
    if (verb("lag", "lags")) return readLag(line, action);

    action.kind = Kind::occupy;
    if (verb("join", "joins")) {
      line.accept("as");
      const bool isBot = line.accept("bot");
      action.occupant = isBot ? Occupant::bot : Occupant::person;
      action.name = !line.isOver() ? line.text("a name") : isBot ? botName(action.seat) : "Player";
    } else if (verb("drop", "drops")) {
      action.occupant = Occupant::away;
      if (line.isOver()) keepsName_.insert(number_);
    } else if (!verb("leave", "leaves")) {
      line.expected(
          "presses, holds, keeps, releases, clicks, points, tilts, says, lags, joins, drops or "
          "leaves");
    }
    // A recording may give a name with any seat change.
    if (action.name.empty() && line.peek().starts_with('"')) action.name = line.text("a name");
    if (action.name.size() > maxLabelBytes) {
      throw Error(fmt::format("a name has at most {} bytes", maxLabelBytes));
    }
    script_.actions.push_back(std::move(action));
  }

  void readKeys(Line& line, Action action, Kind kind) {
    action.kind = kind;
    Keys named;
    do {
      action.key = readKey(line);
      // Naming a key again changes nothing, and an action is far larger than a key's name.
      if (!named.has(action.key)) script_.actions.push_back(action);
      named.set(action.key);
    } while (!line.isOver());
  }

  Key readKey(Line& line) const {
    const auto& bindings = game_.controls.bindings;
    if (bindings.empty()) throw Error(fmt::format("{} takes no keys", game_.name));
    for (const Binding& binding : bindings) {
      if (line.accept(nameOf(binding.key))) return binding.key;
    }
    for (const Binding& binding : bindings) {
      for (const std::optional<Key> other : {binding.alternate, binding.pad}) {
        if (other && line.accept(nameOf(*other))) return binding.key;
      }
    }
    std::vector<std::string_view> known;
    known.reserve(bindings.size());
    for (const Binding& binding : bindings) known.push_back(nameOf(binding.key));
    line.expected(fmt::format("a key of {} ({})", game_.name, fmt::join(known, ", ")));
  }

  void readPoint(Line& line, Action action, Kind kind) {
    if (!(kind == Kind::click ? game_.controls.clicks : game_.controls.pointer)) {
      throw Error(
          fmt::format("{} takes no {}", game_.name, kind == Kind::click ? "clicks" : "pointer"));
    }
    line.accept("at");
    action.kind = kind;
    action.point = {line.decimal("an x"), line.decimal("a y")};
    if (kind == Kind::click && line.accept("on")) {
      if (!line.accept("screen")) line.expected("screen");
      action.onScreen = Vec2{line.decimal("an x"), line.decimal("a y")};
    }
    script_.actions.push_back(std::move(action));
  }

  void readTilt(Line& line, Action action) {
    const bool isLeft = line.accept("left");
    if (!isLeft && !line.accept("right")) line.expected("left or right, for the stick");
    action.stick = isLeft ? PadStick::left : PadStick::right;
    if (!game_.controls.reads(action.stick)) {
      throw Error(fmt::format("{} takes no {} stick", game_.name, isLeft ? "left" : "right"));
    }
    line.accept("to");
    action.kind = Kind::tilt;
    action.point = {line.decimal("an x"), line.decimal("a y")};
    const auto isInReach = [](Fixed tilt) { return tilt >= -1 && tilt <= 1; };
    if (!isInReach(action.point.x) || !isInReach(action.point.y)) {
      throw Error("a stick's x and y each run from -1 to 1");
    }
    script_.actions.push_back(std::move(action));
  }

  void readLag(Line& line, Action action) {
    line.accept("by");
    action.kind = Kind::lag;
    action.lag = static_cast<std::uint32_t>(line.natural("a number of ticks", maxLagTicks));
    script_.actions.push_back(std::move(action));
  }

  void readSaying(Line& line, Action action) {
    if (!game_.controls.line) throw Error(fmt::format("{} takes no typed lines", game_.name));
    const std::string text = line.text("a text in quotes");
    requireAtMost(text.size(), game_.controls.line->mostBytes, "bytes in a typed line");
    action.kind = Kind::say;
    action.said = TypedLine{text};
    if (action.said.empty()) throw Error("the typed line is empty, so it would not be sent");
    script_.actions.push_back(std::move(action));
  }

  /// A seat whose first action is no join has a person from the start. Bots make up the numbers.
  void seatTheUnnamed() {
    std::vector<const Action*> first(game_.mostSeats);
    for (const Action& action : script_.actions) {
      if (first[action.seat.index] == nullptr) first[action.seat.index] = &action;
    }
    auto players = static_cast<std::size_t>(
        std::ranges::count_if(first, [](const Action* action) { return action != nullptr; }));
    std::vector<Action> joins;
    for (Seat seat; seat.index < first.size(); ++seat.index) {
      const auto join = [&](Occupant occupant, const std::string& name) {
        joins.push_back({Tick{1}, seat, Kind::occupy, {}, {}, occupant, name});
      };
      const Action* action = first[seat.index];
      if (action == nullptr) {
        if (players++ < game_.leastSeats) join(Occupant::bot, botName(seat));
      } else if (action->occupant != Occupant::person && action->occupant != Occupant::bot) {
        join(Occupant::person, "Player");
      }
    }
    script_.actions.insert(script_.actions.begin(), joins.begin(), joins.end());
  }

  void keepNames() {
    std::array<std::string_view, maxSeats> names{};
    for (Action& action : script_.actions) {
      if (action.kind != Kind::occupy) continue;
      if (keepsName_.contains(action.line)) action.name = names[action.seat.index];
      names[action.seat.index] = action.name;
    }
  }

  /// Refuses input that the match would drop.
  void checkActions() {
    std::array<Occupant, maxSeats> occupants{};
    std::array<std::pair<Tick, Clicks>, maxSeats> clicks{};
    std::array<Tick, maxSeats> lastSaid{};
    for (const Action& action : script_.actions) {
      number_ = action.line;
      const std::uint32_t seat = action.seat.index;
      if (action.kind == Kind::occupy) {
        occupants[seat] = action.occupant;
      } else if (occupants[seat] == Occupant::nobody) {
        throw Error(
            fmt::format("seat {} is empty at tick {}: let it join first", seat, action.tick.count));
      } else if (occupants[seat] != Occupant::person && script_.bots == Script::Bots::on) {
        throw Error(fmt::format("the bot plays seat {} at tick {}: let a person join it first",
                                seat, action.tick.count));
      } else if (action.kind == Kind::click) {
        if (clicks[seat].first != action.tick) clicks[seat] = {action.tick, {}};
        clicks[seat].second.push(action.point);
      } else if (action.kind == Kind::say &&
                 std::exchange(lastSaid[seat], action.tick) == action.tick) {
        throw Error("a seat says at most one line in a tick");
      }
    }
  }

  const Game& game_;
  Script script_;
  /// Of the line in hand.
  std::size_t number_ = 1;
  bool hasTicks_ = false;
  std::optional<Tick> endsAt_;
  /// The lines on which a person drops, and no name is given.
  std::set<std::size_t> keepsName_;
};

}  // namespace

Script parseScript(std::string_view text, std::string source, const Game& game) {
  return Parser{std::move(source), game}.parse(text);
}

}  // namespace tickwire
