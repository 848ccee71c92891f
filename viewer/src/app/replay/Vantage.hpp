#pragma once

#include <optional>
#include <string>
#include <string_view>

#include <tickwire/protocol/Replay.hpp>

namespace tickwire::viewer {

/// Whose eyes a replay is watched through: at first nobody's, which shows all that was drawn.
class Vantage {
 public:
  Vantage() = default;
  /// Throws if the game has no such seat.
  Vantage(const Stage& stage, Seat seat);
  /// Takes what name() gives, and throws on anything else.
  static Vantage named(const Stage& stage, std::string_view name);

  /// A seat's number, "spectators", or empty if it shows everything.
  std::string name() const;

  /// Only the sprites, the camera and the sounds that this viewer was sent. It is valid until the
  /// next call, and until the replay's next frame is read.
  const Frame& frameAt(ReplayReader& replay, Tick tick);
  /// Such as "Seat 1: Ada", as of the last frame. Empty if it shows everything.
  const std::string& label() const { return label_; }

  /// After everything come the seats that are taken at this tick, and then the spectators.
  Vantage next(ReplayReader& replay, Tick tick) const;

 private:
  explicit Vantage(Audience audience) : audience_(audience) {}

  Audience audience_ = Audience::everyone;
  /// Of `seen_` and `label_`.
  std::optional<Tick> tick_;
  Frame seen_;
  std::string label_;
};

}  // namespace tickwire::viewer
