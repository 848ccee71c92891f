#pragma once

#include <tickwire/protocol/Client.hpp>

#include "client/ConfirmedMatch.hpp"
#include "client/LateSounds.hpp"
#include "client/PredictedFrames.hpp"

namespace tickwire {

/// Runs a match ahead of the confirmed one, through the inputs that this player has made since.
/// Other people are taken to keep holding what they held; bots are simply asked. It goes back only
/// when the server applied something else.
class Predictor {
 public:
  /// Unless it `draws`, it keeps only the world.
  Predictor(const Match& match, Seat seat, bool draws)
      : confirmed_(match), match_(match), seat_(seat), draws_(draws), sounds_(match.stage()) {}

  /// What it receives takes effect at the next runTo().
  ConfirmedMatch& confirmed() { return confirmed_; }
  /// Ticks must rise.
  void addInput(Tick tick, const Input& input);
  /// Throws if the server's feed is not one of this game, or the game throws.
  void runTo(Tick tick, ClientStats& stats);

  bool isReady() const { return isReady_; }
  const World& world() const { return match_.world(); }
  /// `moment` should lie within the last tick that was run.
  const Frame& frameAt(Moment moment) { return sounds_.addTo(frames_.at(moment)); }

 private:
  using Stamped = std::pair<Tick, Input>;

  /// False if more is left than one call may run.
  bool confirm();
  void doubt();
  void rollBack(ClientStats& stats);
  /// The match may be from before that player joined, or after they left.
  void setInput(Seat seat, const Input& input);
  Frame drawn(Match& match) const { return match.draw().seenBy(audienceOf(seat_)); }

  ConfirmedMatch confirmed_;
  Match match_;
  Seat seat_;
  bool draws_;
  bool isReady_ = false;
  /// From the last up to the confirmed tick, which says what is held until the next.
  std::deque<Stamped> inputs_;
  /// What `match_` applied after the confirmed tick.
  std::deque<TickInputs> guesses_;
  /// Whether `match_` no longer follows from the confirmed one.
  bool isStale_ = true;
  /// The last frame that both matches had, while it is stale.
  std::optional<Frame> agreed_;
  /// Ticks up to this were first shown otherwise than they turned out.
  Tick revisedThrough_;
  Tick rolledBackTo_;
  Table saved_;

  PredictedFrames frames_;
  LateSounds sounds_;
};

}  // namespace tickwire
