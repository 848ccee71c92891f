#pragma once

#include <tickwire/sim/Script.hpp>

namespace tickwire {

/// People who come, go, and hit keys, click and type at random. Each seed has its own habits, such
/// as favourite keys and a pace, since an even mix of everything seldom goes far in any direction.
class Monkey {
 public:
  Monkey(Seed seed, const Controls& controls);

  /// Changes the next tick's inputs, which hold what carried over from the last.
  void play(const World& world, TickInputs& inputs);

 private:
  std::optional<Occupant> nextOccupant(const World& world, Seat seat);
  void act(const World& world, Action action, TickInputs& inputs);
  Vec2 choosePoint(const World& world);
  Vec2 chooseTilt();
  TypedLine chooseLine(std::size_t mostBytes);

  Random random_;
  std::vector<Key> keys_;
  // Mean ticks between two of each.
  int actionGap_;
  int seatGap_;
  /// Of 4 who join, how many are bots.
  int botShare_;
  /// Of 4 key actions, how many are taps.
  int tapShare_;
  /// Clicks are on multiples of 1 over this.
  int pointSteps_;
};

}  // namespace tickwire
