#pragma once

#include <deque>

#include <tickwire/protocol/Client.hpp>
#include <tickwire/sim/detail/Replica.hpp>

#include "channel/Messages.hpp"
#include "client/OwnSounds.hpp"
#include "client/PredictedFrames.hpp"

namespace tickwire {

/// Runs a seat's own sprites ahead of the server, from its newest table, and puts them into the
/// frames in place of the server's older copies.
class OwnPredictor {
 public:
  /// `frames` must outlive it.
  OwnPredictor(const Game& game, const Settings& settings, std::shared_ptr<const Stage> stage,
               Seat seat, Interpolator& frames);

  void receive(const wire::Message& message);
  /// Gives the moment at which to show the frames. It is near `natural`, but a whole number of
  /// ticks behind `present`, so that the server can put the others just where they were seen.
  Moment watch(Moment present, Moment natural);
  /// That number.
  std::uint32_t lag() const { return lag_; }
  /// Ticks must rise.
  void addInput(Tick tick, const Input& input);
  /// Throws if the table is not one of this game, or the game throws.
  void runTo(Tick tick, Moment moment, Tick watched, ClientStats& stats);

  /// `others` is the frame of the watched moment.
  const Frame& merge(const Frame& others);
  const Frame& merge(Frame&&) = delete;

 private:
  /// A sprite of the frames that the seat owned, as it was last drawn.
  struct Departure {
    SpriteId id;
    Vec2 position;
    Fixed angle;
    std::uint32_t jumps;
    /// Of the first table without it. Nothing, while it is owned.
    std::optional<Tick> tick{};
  };

  void rollBack(Table table);
  Input takeInput(Tick tick);
  void hearSounds(Tick watched);
  void hideCopies(const Frame& others);
  void seeOff(const Frame& others);
  void addOwn(DrawItem item, const Frame& own, const Frame& others);

  detail::Replica replica_;
  Seat seat_;
  Interpolator& frames_;
  SnapshotReceiver receiver_{SnapshotKind::states};
  std::optional<Table> arrived_;
  std::optional<Tick> confirmed_;
  /// Of the sprites that the newest table has, the ids in frames.
  std::vector<SpriteId> replaced_;

  /// From the last that the server has applied. `due_` has all up to `queuedThrough_`.
  std::deque<std::pair<Tick, Input>> inputs_;
  InputQueue due_;
  Tick queuedThrough_;

  std::uint32_t lag_ = 0;
  /// It follows `lag_` without a jerk.
  double behind_ = 0;
  Moment present_;

  PredictedFrames own_;
  Moment moment_;
  std::vector<Departure> departures_;
  OwnSounds sounds_;
  Frame merged_;
};

}  // namespace tickwire
