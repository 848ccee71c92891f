#pragma once

#include <map>

#include <tickwire/protocol/Client.hpp>
#include <tickwire/sim/Match.hpp>

#include "client/PredictedFrames.hpp"

namespace tickwire {

/// Runs a match ahead of the server: from its newest state, through the inputs that this player
/// has made since. Other people are taken to keep holding what they held; bots are simply asked.
class Predictor {
 public:
  /// Unless it `draws`, it keeps only the world.
  Predictor(Match match, Seat seat, bool draws)
      : match_(std::move(match)), seat_(seat), draws_(draws) {}

  /// The server's state, and what each seat held in it. It takes effect at the next runTo().
  void confirm(Table state, std::vector<Input> held);
  void addInput(Tick tick, const Input& input);
  /// Throws if the state is not one of this game, or the game throws.
  void runTo(Tick tick, ClientStats& stats);

  bool isReady() const { return isReady_; }
  const World& world() const { return match_.world(); }
  /// `moment` should lie within the last tick that was run.
  const Frame& frameAt(Moment moment) { return frames_.at(moment); }

 private:
  /// The state may be from before that player joined, or after they left.
  void setInput(Seat seat, const Input& input);
  void rollBack(ClientStats& stats);

  Match match_;
  Seat seat_;
  bool draws_;
  bool isReady_ = false;
  std::optional<Table> confirmed_;
  std::vector<Input> held_;
  Tick confirmedTick_;
  std::map<Tick, Input> inputs_;
  PredictedFrames frames_;
};

}  // namespace tickwire
