#include <tickwire/sim/Check.hpp>

#include <algorithm>

#include <fmt/format.h>

#include "check/Auditor.hpp"
#include "check/Monkey.hpp"
#include "script/Playback.hpp"

namespace tickwire {
namespace {

/// Any choice; a number at its least or near its default, as a large one may make a run crawl.
std::string anySetting(const OptionSpec& option, Random& random) {
  constexpr std::int64_t reach = 8;
  const std::int64_t least = option.least;
  const std::int64_t twiceStandard = least + 2 * (option.standard - least);
  std::int64_t most = option.most;
  if (option.choices.empty()) {
    most = std::min(most, random.oneIn(2) ? least + 2 : twiceStandard + reach);
  }
  const auto value = static_cast<Word>(least + random.below(most - least + 1));
  return fmt::format("{}={}", option.name, option.format(value));
}

/// Sets a match up and hands it to `prepare`, which gives the function that plays each tick.
template <class Prepare>
std::optional<Fault> findFault(const Game& game, const Script& script, Witness& witness,
                               Prepare prepare) {
  Tick tick;
  try {
    Match match{game, script.seed, script.settings};
    match.engine().setOverflows(Overflows::fail);
    tick = match.tick();
    match.checkInvariants();
    auto playTick = prepare(match);
    while (tick < script.end && witness.allows(tick + 1)) playTick(++tick);
    return {};
  } catch (const std::exception& error) {
    return Fault{kindOf(std::current_exception()), tick, error.what()};
  }
}

/// The ticks of a random run.
class RandomRun {
 public:
  RandomRun(Match& match, Tick end, Witness& witness)
      : match_(match),
        end_(end),
        witness_(witness),
        monkey_(match.seed(), match.stage().controls),
        transcriber_(match.stage().controls),
        auditor_(match, &witness),
        people_{.inputs = std::vector<Input>(match.stage().seats)} {}

  void operator()(Tick tick) {
    script::carryOver(people_);
    monkey_.play(match_.world(), people_);
    // Seat changes are told first, as asking a bot may crash.
    tell(tick, {.seatChanges = people_.seatChanges});
    const TickInputs& inputs = script::withBots(match_, people_);
    tell(tick, {.inputs = inputs.inputs});
    auditor_.step(inputs);
    if (tick == end_) auditor_.finish();
  }

 private:
  void tell(Tick tick, const TickInputs& inputs) {
    std::vector<Action> actions;
    transcriber_.add(tick, inputs, actions);
    for (const Action& action : actions) witness_.note(action);
  }

  Match& match_;
  Tick end_;
  Witness& witness_;
  Monkey monkey_;
  Transcriber transcriber_;
  Auditor auditor_;
  TickInputs people_;
};

}  // namespace

bool Fault::isLike(const Fault& other) const {
  const auto withoutNumbers = [](std::string text) {
    constexpr std::string_view ofNumbers = "-.0123456789";
    std::erase_if(text,
                  [&](char letter) { return ofNumbers.find(letter) != std::string_view::npos; });
    return text;
  };
  // Which field shows nondeterminism or a leak first is chance.
  return kind == other.kind &&
         (kind == Kind::nondeterminism || kind == Kind::hang || kind == Kind::leak ||
          withoutNumbers(message) == withoutNumbers(other.message));
}

Fault::Kind kindOf(const std::exception_ptr& thrown) {
  try {
    std::rethrow_exception(thrown);
  } catch (const BrokenInvariant&) {
    return Fault::Kind::invariant;
  } catch (const Nondeterminism&) {
    return Fault::Kind::nondeterminism;
  } catch (const SecretLeak&) {
    return Fault::Kind::leak;
  } catch (...) {
    return Fault::Kind::exception;
  }
}

std::string_view nameOf(Fault::Kind kind) {
  constexpr std::array names{"invariant", "nondeterminism", "exception", "crash", "hang", "leak"};
  return names.at(static_cast<std::size_t>(kind));
}

Script planRun(const Game& game, Seed seed, const Settings& fixed, Tick longest) {
  Random random = Random{seed}.fork(0);
  Settings settings;
  for (const OptionSpec& option : game.options) {
    const bool varies = static_cast<std::uint64_t>(seed) % 4 != 0 && random.oneIn(2);
    if (varies) settings.push_back(anySetting(option, random));
  }
  settings.insert(settings.end(), fixed.begin(), fixed.end());
  return {.game = game.name,
          .seed = seed,
          .settings = Options{game.options, settings}.settings(),
          .bots = Script::Bots::muted,
          .audit = true,
          // Many short runs try many habits and settings; a few long ones go deep.
          .end = {std::max<std::int64_t>(longest.count >> random.below(7), 1)}};
}

std::optional<Fault> playAtRandom(const Game& game, const Script& plan, Witness& witness) {
  return findFault(game, plan, witness,
                   [&](Match& match) { return RandomRun{match, plan.end, witness}; });
}

std::optional<Fault> play(const Game& game, const Script& script, Witness& witness) {
  return findFault(game, script, witness, [&](Match& match) {
    return [runner = std::make_unique<ScriptRunner>(script, match, &witness)](Tick /*unused*/) {
      runner->step(runner->takeInputs());
    };
  });
}

}  // namespace tickwire
