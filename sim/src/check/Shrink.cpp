#include <algorithm>
#include <bit>
#include <span>
#include <utility>

#include <tickwire/sim/Check.hpp>

namespace tickwire {
namespace {

using Kind = Action::Kind;

/// Drops what no match could have been given: the input of an empty seat, and clicks past a tick's.
void dropImpossible(std::vector<Action>& actions) {
  std::array<bool, maxSeats> isTaken{};
  std::array<std::pair<Tick, std::size_t>, maxSeats> clicks{};
  std::vector<Action> kept;
  for (Action& action : actions) {
    const std::uint32_t seat = action.seat.index;
    if (clicks[seat].first != action.tick) clicks[seat] = {action.tick, 0};
    if (action.kind == Kind::occupy) {
      isTaken[seat] = action.occupant != Occupant::nobody;
    } else if (!isTaken[seat] ||
               (action.kind == Kind::click && ++clicks[seat].second > Clicks::capacity)) {
      continue;
    }
    kept.push_back(std::move(action));
  }
  actions = std::move(kept);
}

/// Takes out `count` ticks from `first` on. Their seat changes move to the tick that follows.
void cutTicks(Script& script, Tick first, std::int64_t count) {
  std::erase_if(script.actions, [&](const Action& action) {
    return action.kind != Kind::occupy && action.tick >= first && action.tick < first + count;
  });
  for (Action& action : script.actions) {
    if (action.tick >= first) action.tick = std::max(first, action.tick - count);
  }
  script.end = script.end - count;
}

/// Leaves of a seat's changes in one tick only the last.
void dropSuperseded(Script& script) {
  std::array<Tick, maxSeats> laterChange{};
  std::vector<Action> kept;
  std::ranges::reverse(script.actions);
  for (Action& action : script.actions) {
    const bool isSuperseded =
        action.kind == Kind::occupy &&
        std::exchange(laterChange[action.seat.index], action.tick) == action.tick;
    if (!isSuperseded) kept.push_back(std::move(action));
  }
  script.actions.assign(kept.rbegin(), kept.rend());
}

class Shrinker {
 public:
  using Attempt = std::function<std::optional<Fault>(const Script&)>;
  using GoOn = std::function<bool(const Failure&)>;

  Shrinker(Failure failure, const Attempt& attempt, const GoOn& goOn)
      : best_(std::move(failure)), attempt_(attempt), goOn_(goOn) {
    endAtFault();
  }

  Failure run() && {
    // These come first because they make every later attempt cheaper.
    if (script().bots != Script::Bots::off) tryTo([](Script& s) { s.bots = Script::Bots::off; });
    if (script().audit) tryTo([](Script& s) { s.audit = false; });
    constexpr std::array passes{
        &Shrinker::cutSpans,   &Shrinker::dropSeatChanges, &Shrinker::dropSorts,
        &Shrinker::dropRuns,   &Shrinker::simplify,        &Shrinker::shortenLines,
        &Shrinker::lessenLags, &Shrinker::closePauses,     &Shrinker::closeAfterJoins};
    for (std::size_t turn = 0, idle = 0; idle < passes.size(); ++turn) {
      (this->*passes[turn % passes.size()])();
      idle = std::exchange(hasGained_, false) ? 0 : idle + 1;
    }
    return std::move(best_);
  }

 private:
  const Script& script() const { return best_.script; }
  std::size_t actionCount() const { return script().actions.size(); }

  void endAtFault() {
    best_.script.end = best_.fault.tick;
    std::erase_if(best_.script.actions,
                  [&](const Action& action) { return action.tick > best_.fault.tick; });
  }

  /// Keeps the change if the fault stays.
  bool tryTo(const std::function<void(Script&)>& change) {
    isStopped_ = isStopped_ || !goOn_(best_);
    if (isStopped_) return false;
    Script candidate = script();
    change(candidate);
    const auto gist = [](const Script& s) { return std::tie(s.end, s.bots, s.audit, s.actions); };
    if (gist(candidate) == gist(script())) return false;
    dropImpossible(candidate.actions);
    std::optional<Fault> fault = attempt_(candidate);
    if (!fault || !fault->isLike(best_.fault)) return false;
    best_ = {std::move(candidate), std::move(*fault)};
    endAtFault();
    hasGained_ = true;
    return true;
  }

  /// Cuts out halves of the run, then quarters, down to sixteenths.
  void cutSpans() {
    for (std::int64_t parts = 2; parts <= 16; parts *= 2) {
      for (Tick first{1}; !isStopped_;) {
        const std::int64_t span = script().end.count / parts;
        if (span == 0 || first + span > script().end) break;
        if (!tryTo([&](Script& s) { cutTicks(s, first, span); })) first = first + span;
      }
    }
  }

  /// They pile up where ticks are cut out, and dropRuns would take them two at a time.
  void dropSeatChanges() {
    tryTo(dropSuperseded);
    for (Seat seat; seat.index < maxSeats; ++seat.index) {
      tryTo([&](Script& s) {
        bool hasJoined = false;
        std::erase_if(s.actions, [&](const Action& action) {
          return action.kind == Kind::occupy && action.seat == seat &&
                 std::exchange(hasJoined, true);
        });
      });
    }
  }

  /// Drops at once all of a seat's actions of one kind, or with one key.
  void dropSorts() {
    const auto sortOf = [](const Action& action) {
      const bool hasKey = action.kind >= Kind::press && action.kind <= Kind::release;
      return std::tuple{action.seat, hasKey ? Kind::press : action.kind, action.key, action.stick};
    };
    std::vector<decltype(sortOf({}))> sorts;
    for (const Action& action : script().actions) {
      if (std::ranges::count(sorts, sortOf(action)) == 0) sorts.push_back(sortOf(action));
    }
    for (const auto& sort : sorts) {
      const auto isOfSort = [&](const Action& action) { return sortOf(action) == sort; };
      if (std::ranges::none_of(script().actions, isOfSort)) continue;
      tryTo([&](Script& s) { std::erase_if(s.actions, isOfSort); });
    }
  }

  /// Drops ever shorter runs of neighbouring actions. Seat changes go only in short runs, as they
  /// take their seat's input with them.
  void dropRuns() {
    constexpr std::size_t shortRun = 2;
    for (std::size_t size = std::bit_floor(actionCount()); size > 0; size /= 2) {
      const auto stays = [&](const Action& action) {
        return size > shortRun && action.kind == Kind::occupy;
      };
      for (std::size_t first = 0; first < actionCount() && !isStopped_;) {
        const auto runOf = [&](auto& actions) {
          return std::span{actions}.subspan(first, std::min(size, actions.size() - first));
        };
        const auto drop = [&](Script& s) {
          const auto run = runOf(s.actions);
          const auto gone = std::ranges::remove_if(run, std::not_fn(stays));
          const auto at = [&](auto place) {
            return s.actions.begin() + (place - std::span{s.actions}.begin());
          };
          s.actions.erase(at(gone.begin()), at(gone.end()));
        };
        if (std::ranges::all_of(runOf(script().actions), stays) || !tryTo(drop)) first += size;
      }
    }
  }

  /// Prefers taps to holds, whole points, and a plain person to any other occupant.
  void simplify() {
    for (std::size_t at = 0; at < actionCount() && !isStopped_; ++at) {
      const Action& action = script().actions[at];
      Action plain = action;
      if (action.kind == Kind::hold || action.kind == Kind::keep) plain.kind = Kind::press;
      if (action.kind == Kind::occupy && action.occupant != Occupant::nobody) {
        plain.occupant = Occupant::person;
        plain.name = "Player";
      }
      plain.point = {action.point.x.round(), action.point.y.round()};
      if (plain != action) tryTo([&](Script& s) { s.actions[at] = plain; });
    }
  }

  void lessenLags() {
    for (std::size_t at = 0; at < actionCount() && !isStopped_; ++at) {
      const auto lag = [&] { return at < actionCount() ? script().actions[at].lag : 0; };
      for (std::uint32_t cut = std::bit_floor(lag()); cut > 0; cut /= 2) {
        if (cut < lag()) tryTo([&](Script& s) { s.actions[at].lag -= cut; });
      }
    }
  }

  /// Takes ever shorter runs of bytes out of what is said.
  void shortenLines() {
    for (std::size_t at = 0; at < actionCount() && !isStopped_; ++at) {
      const auto said = [&] { return at < actionCount() ? script().actions[at].said.text() : ""; };
      for (std::size_t size = std::bit_floor(said().size()); size > 0; size /= 2) {
        for (std::size_t first = 0; first < said().size() && !isStopped_;) {
          const TypedLine shorter{std::string{said()}.erase(first, size)};
          if (shorter.empty() || !tryTo([&](Script& s) { s.actions[at].said = shorter; })) {
            first += size;
          }
        }
      }
    }
  }

  /// The first tick and the length of the idle stretch before an action, or before the end.
  std::pair<Tick, std::int64_t> pauseBefore(std::size_t next) const {
    if (next > actionCount()) return {};
    const Tick first = next > 0 ? script().actions[next - 1].tick + 1 : Tick{1};
    return {first, (next < actionCount() ? script().actions[next].tick : script().end) - first};
  }

  /// A join needs no tick of its own.
  void closeAfterJoins() {
    for (std::size_t at = 0; at < actionCount() && !isStopped_; ++at) {
      const Action& action = script().actions[at];
      if (action.kind != Kind::occupy || action.tick == script().end) continue;
      tryTo([&](Script& s) { cutTicks(s, action.tick, 1); });
    }
  }

  void closePauses() {
    for (std::size_t next = 0; next <= actionCount() && !isStopped_; ++next) {
      for (std::int64_t cut = pauseBefore(next).second; cut > 0;) {
        const bool isCut = tryTo([&](Script& s) { cutTicks(s, pauseBefore(next).first, cut); });
        cut = std::min(isCut ? cut : cut / 2, pauseBefore(next).second);
      }
    }
  }

  Failure best_;
  const Attempt& attempt_;
  const GoOn& goOn_;
  bool hasGained_ = false;
  bool isStopped_ = false;
};

}  // namespace

Failure shrink(Failure failure, const std::function<std::optional<Fault>(const Script&)>& attempt,
               const std::function<bool(const Failure&)>& goOn) {
  return Shrinker{std::move(failure), attempt, goOn}.run();
}

}  // namespace tickwire
