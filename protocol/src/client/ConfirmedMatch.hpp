#pragma once

#include <deque>
#include <utility>

#include <tickwire/sim/Match.hpp>

#include "channel/InputFeed.hpp"
#include "channel/Messages.hpp"

namespace tickwire {

/// A viewer's copy of the server's match, which runs on the inputs that the server applied. If its
/// hash is not the server's, it stands still until a state comes to repair it.
///
///     if (confirmed.isStateDue()) confirmed.restore();
///     if (confirmed.readNext()) confirmed.step();
///
/// Each call throws if the server's feed makes no sense, or the game throws.
class ConfirmedMatch {
 public:
  explicit ConfirmedMatch(Match match) : match_(std::move(match)), codec_(match_.stage()) {}

  /// `changes` is at what follows the header. A state must have come first.
  void receive(const feed::Header& header, ByteReader changes);
  void receive(wire::State state);

  /// Whether a state of the server's waits for restore(), which must come before any more ticks.
  bool isStateDue() const { return state_ && state_->tick == played_; }
  void restore();
  /// Whether inputs() now has those of the next tick, for which step() must follow.
  bool readNext();
  void step();

  bool hasState() const { return hasState_; }
  Match& match() { return match_; }
  Tick tick() const { return match_.tick(); }
  const TickInputs& inputs() const { return codec_.last(); }

  /// The tick at which it found that it needs repair, once.
  std::optional<Tick> takeDisagreement();
  /// One line on what a repair changed, once.
  std::optional<std::string> takeRepair() { return std::exchange(repair_, {}); }

 private:
  /// What has come of one tick.
  struct Slot {
    bool isKnown = false;
    std::optional<feed::Digest> digest{};
    Bytes changes{};
  };

  Slot& slotOf(Tick tick) { return slots_[static_cast<std::size_t>(tick - played_ - 1)]; }
  void noteRepair(const Table& servers);

  Match match_;
  feed::ChangeCodec codec_;
  bool hasState_ = false;
  /// It is decoded only once it is due, so a flood of them costs nothing.
  std::optional<wire::State> state_;
  /// Of the ticks after `played_`.
  std::deque<Slot> slots_;
  Tick played_;
  Table saved_;

  std::optional<Tick> disagreement_;
  bool hasAsked_ = false;
  std::optional<std::string> repair_;
  /// Each repair is charged some ticks, and a few may be owed.
  Tick repairsPaidUntil_;
};

}  // namespace tickwire
