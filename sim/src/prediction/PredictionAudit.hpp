#pragma once

#include <optional>
#include <string>

#include <tickwire/sim/Match.hpp>
#include <tickwire/sim/detail/Replica.hpp>
#include <tickwire/sim/detail/SeatTable.hpp>

namespace tickwire {

/// Tests that a viewer, from its seat's table alone, draws and plays a tick of its own sprites as
/// the predicted code does on the whole world, unless something that it cannot know touches them.
class PredictionAudit {
 public:
  /// The game must predict own sprites.
  explicit PredictionAudit(const Match& match);

  /// Call it before the tick of `inputs` is run. Throws an Error that names what differs.
  void check(const Match& match, const TickInputs& inputs, Seat seat);

 private:
  using Aliases = std::vector<detail::Alias>;

  Table tableOf(const World& world, Seat seat, const Aliases& seen);
  std::optional<std::string> compare(const World& real, const Aliases& realIds,
                                     const World& predicted, const Aliases& predictedIds,
                                     Seat seat);

  detail::SeatTable maker_;
  Schema schema_;
  /// By seat. They were set up with another seed than the match.
  std::vector<detail::Replica> replicas_;
};

}  // namespace tickwire
