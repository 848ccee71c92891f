#pragma once

#include <functional>
#include <memory>
#include <optional>

#include <tickwire/sim/GameEngine.hpp>

namespace tickwire::detail {

/// A seat's own sprites, as its viewer runs them from a SeatTable: only the controls and the
/// predicted visitors, with no step, bots or invariants. Code that reaches for the game's structs,
/// the generator or another's input throws.
class Replica {
 public:
  /// Where the viewer saw a sprite at a tick, by its id in the viewer's frames.
  using Sightings = std::function<std::optional<Vec2>(SpriteId, Tick)>;

  /// `engine` is set up with any seed. Its maps give way to those of `stage`, which is the match's.
  Replica(GameEngine engine, std::shared_ptr<const Stage> stage, Seat seat);

  /// Leaves of an engine what a replica runs, but on its whole world.
  static void keepPredicted(GameEngine& engine);

  /// Any table is safe: one that is not this game's, or is past a limit, throws.
  void restore(const Table& table);
  void step(const Input& input, const Sightings& seen);
  /// The own sprites, in the rows of the table.
  const Frame& draw() { return engine_.draw(); }
  const World& world() const { return engine_.world(); }
  const GameEngine& engine() const { return engine_; }

 private:
  struct Shared {
    SpriteId id;
    Sprite sprite;
  };

  void requireBounded() const;
  void placeShared(const Shared& shared, Tick watched, const Sightings& seen);

  GameEngine engine_;
  Seat seat_;
  TickInputs inputs_;
  std::vector<Shared> shared_;
  Tick restored_;
  std::uint32_t restores_ = 0;
};

}  // namespace tickwire::detail
