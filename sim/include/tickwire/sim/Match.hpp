#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <tickwire/sim/Game.hpp>

namespace tickwire {

/// "Bot 1" for the first seat, and so on, so that no two bots of a match have one name.
std::string botName(Seat seat);

/// An engine with seats and bots. It needs no network and draws only when asked. A copy is a clone.
///
///     Match match{pong(), Seed{7}, {"points=3"}};
///     match.join(Seat{0}, "Learner");
///     match.fillWithBots();
///     while (match.results().empty()) {
///       match.setInput(Seat{0}, choose(match.world()));
///       match.step();
///     }
class Match {
 public:
  /// Throws on a bad setting, or if the game's setup does.
  explicit Match(Game game, Seed seed = {}, const Settings& settings = {});

  const Game& game() const { return *game_; }
  Seed seed() const { return seed_; }
  /// Every option's value, also the defaults.
  const Settings& settings() const { return settings_; }
  const World& world() const { return engine_.world(); }
  const Stage& stage() const { return world().stage(); }
  Tick tick() const { return world().tick(); }
  /// For adding a drawing visitor, such as a NetworkRenderer.
  GameEngine& engine() { return engine_; }
  const GameEngine& engine() const { return engine_; }

  /// Back to tick 0 with empty seats, as a new Match would be. The engine keeps its Overflows.
  void reset(Seed seed);

  // What the next step() applies.

  /// Changes a seat's occupant, whoever it was.
  void join(Seat seat, std::string name, Occupant occupant = Occupant::person);
  void leave(Seat seat) { join(seat, {}, Occupant::nobody); }
  /// Seats bots in the lowest empty seats until `players` play: by default, the game's least.
  void fillWithBots(std::optional<std::size_t> players = {});
  /// Counts the joins and leaves that wait for the next step.
  Occupant occupant(Seat seat) const;
  /// For a person's seat; throws for an empty one. Held keys and the pointer stay until changed;
  /// presses and clicks last a tick.
  void setInput(Seat seat, const Input& input);
  /// Asks the bots, and gives what step() would apply, which is then no longer waiting.
  /// Valid until the next call.
  const TickInputs& takeInputs();

  // Running.

  /// One tick. Returns what it applied, which is what a recording keeps.
  const TickInputs& step();
  /// One tick with exactly these inputs, as in a replay or a rollback. No bot is asked.
  void step(const TickInputs& inputs, const StepObserver& observer = {}) {
    engine_.step(inputs, observer);
  }
  const Frame& draw() { return engine_.draw(); }
  /// Those that the last tick reported.
  std::vector<Result> results() const { return world().events<Result>(); }

  /// As World::restore; drops what was waiting. Follow it with checkInvariants() for a foreign
  /// state.
  void restore(const Table& state);
  /// Throws BrokenInvariant.
  void checkInvariants() const;

  // For drawing worlds that were never played, as the check of secrecy does.

  /// As restore(), and the world reports these inputs as those of its tick.
  void pose(const Table& state, std::span<const Input> inputs);
  /// Leaves only the stock drawing visitors. Returns whether there were others.
  bool dropOwnDrawing();

 private:
  GameEngine setUp(Seed seed, Overflows overflows) const;
  void forgetWaiting();

  std::shared_ptr<const Game> game_;
  Seed seed_;
  Settings settings_;
  GameEngine engine_;
  TickInputs waiting_;
  TickInputs taken_;
};

}  // namespace tickwire
