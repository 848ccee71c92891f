#pragma once

#include <tickwire/protocol/Interpolator.hpp>

#include "client/ServerClock.hpp"

namespace tickwire {

/// The picture of a predicted world. Where a rollback moves a sprite, the difference is drawn away
/// over some ticks.
///
///     frames.rollBack(last);
///     for (each tick that is restored or run, up to last)
///       if (frames.wants(tick, last)) frames.add(draw(), last);
class PredictedFrames {
 public:
  /// Before a rollback that runs on to `last`. `agreed` is the last frame that both courses share.
  /// A sprite that came or jumped after it may be another one now, with the same id, and so is not
  /// drawn toward its new place. Leave it out if ids never pass to other sprites.
  void rollBack(Tick last, std::optional<Frame> agreed = {});
  bool wants(Tick tick, Tick last) const;
  /// Returns whether it moved a sprite from where the same tick had it before.
  bool add(Frame frame, Tick last);

  bool empty() const { return !latest_; }
  /// That of the furthest tick so far.
  const Frame& latest() const { return *latest_; }
  /// `moment` should lie within the last tick that was added.
  const Frame& at(Moment moment);

 private:
  /// How far a sprite is drawn from where it is now thought to be. It shrinks with each tick.
  struct Correction {
    SpriteId id{};
    std::uint32_t jumps = 0;
    Vec2 offset{};

    bool appliesTo(const DrawItem& item) const { return item.id == id && item.jumps == jumps; }
  };

  bool noteCorrections(const Frame& revised);
  void fadeCorrections();

  std::optional<Frame> latest_;
  std::optional<Frame> agreed_;
  Interpolator recent_;
  /// By sprite index.
  std::vector<Correction> corrections_;
  Frame shown_;
};

}  // namespace tickwire
