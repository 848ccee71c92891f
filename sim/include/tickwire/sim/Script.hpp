#pragma once

// Matches written as text. docs/testing.md has the grammar.

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include <tickwire/sim/Match.hpp>

namespace tickwire {

class Witness;

/// One thing that a seat does.
struct Action {
  /// `occupy` is a join or a leave. `keep` holds a key down without pressing it, as bots do.
  enum class Kind { occupy, press, hold, keep, release, click, point, tilt, say, lag };

  Tick tick{};
  Seat seat{};
  Kind kind = Kind::press;
  Key key{};
  Vec2 point{};
  Occupant occupant = Occupant::nobody;
  std::string name{};
  /// Where a script said it; 0 if none did.
  std::size_t line = 0;
  /// Of a tilt, whose way is `point`.
  PadStick stick{};
  TypedLine said{};
  std::uint32_t lag = 0;
  /// Of a click, as in Clicks::push.
  std::optional<Vec2> onScreen{};
  bool operator==(const Action&) const = default;
};

struct Expectation {
  Tick tick{};
  /// Whether it is enough that the claim held at some earlier tick.
  bool orSooner = false;
  /// Such as "Ball.position.x > 400".
  std::string claim{};
  std::size_t line = 0;
};

/// A match's seed, settings and inputs, and what should come of them.
struct Script {
  static constexpr std::size_t maxBytes = std::size_t{64} << 20;
  static constexpr Tick maxTick{100'000'000};

  /// `off` and `muted` leave every input to the script. Muted bots are asked, and then ignored.
  enum class Bots { on, off, muted };

  /// For messages: usually the file's name.
  std::string source = "script";
  std::string game{};
  Seed seed{};
  Settings settings{};
  Bots bots = Bots::on;
  /// Whether each tick is also run in a fresh engine, and compared.
  bool audit = false;
  /// In the order of their ticks, as are the expectations.
  std::vector<Action> actions{};
  std::vector<Expectation> expectations{};
  Tick end{};
};

/// Throws "SOURCE:LINE: cause" on a mistake.
Script parseScript(std::string_view text, std::string source, const Game& game);
/// Text that parses back to the same script.
std::string toString(const Script& script);
/// One line of a script, with its newline.
std::string toString(const Action& action);

/// Turns the inputs of successive ticks into the fewest actions that give them.
///
///     transcriber.add(match.tick() + 1, inputs, script.actions);
class Transcriber {
 public:
  explicit Transcriber(Controls controls) : controls_(std::move(controls)) {}

  /// A tick may come in two calls: one with its seat changes, then one with its inputs.
  void add(Tick tick, const TickInputs& inputs, std::vector<Action>& actions);

 private:
  Controls controls_;
  std::array<Input, maxSeats> last_{};
};

/// Plays a script on a match that is at tick 0, checking the game's invariants at every tick.
///
///     Match match{game, script.seed, script.settings};
///     ScriptRunner runner{script, match};
///     while (match.tick() < script.end) runner.step(runner.takeInputs());
///     for (const std::string& line : runner.unmet()) std::cout << line << '\n';
class ScriptRunner {
 public:
  /// Throws "SOURCE:LINE: cause" for an expectation that makes no sense in this world.
  /// The script, the match and the audit's witness must outlive the runner.
  ScriptRunner(const Script& script, Match& match, Witness* witness = nullptr);
  ScriptRunner(const ScriptRunner&) = delete;
  ScriptRunner& operator=(const ScriptRunner&) = delete;
  ~ScriptRunner();

  /// The inputs of the next tick, valid until the next call. Past the end, held keys stay held.
  const TickInputs& takeInputs();
  /// Throws what the game does, BrokenInvariant, or under audit Nondeterminism.
  void step(const TickInputs& inputs);
  /// "SOURCE:LINE: what was found" for each expectation that failed or has not been reached.
  std::vector<std::string> unmet() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace tickwire
