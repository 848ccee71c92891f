#pragma once

#include <optional>
#include <utility>

#include <tickwire/sim/Match.hpp>

#include "channel/Channel.hpp"
#include "channel/Gate.hpp"
#include "channel/MusicTransfer.hpp"
#include "channel/OwnSender.hpp"
#include "rooms/FeedSender.hpp"
#include "rooms/InputSchedule.hpp"

namespace tickwire {

/// The server's side of one session.
class Session : ChannelEvents {
 public:
  enum class State : std::uint8_t {
    /// It has shaken hands, and has yet to be let in.
    knocking,
    inRoom,
    /// It is being told why it must go, or what rooms there are.
    dismissed,
    /// It said goodbye or broke the protocol.
    left,
    /// It fell silent, or the server hung up, and it may be back.
    dropped,
  };

  /// What it gets on entering a room.
  struct Admission {
    const Match& match;
    std::shared_ptr<const Bytes> stage;
    wire::Welcome welcome;
    SnapshotFeed frames;
    /// Null unless the welcome promises inputs.
    const InputLog* log;
  };

  Session(const Agreement& agreement, const Endpoint& peer, DatagramSink& sink, ServerStats& stats,
          Instant now);

  ConnectionId id() const { return id_; }
  State state() const { return state_; }
  bool isOver() const { return state_ >= State::left; }
  Channel& channel() { return channel_; }

  /// Any bytes are safe. `gate` challenges a new address.
  void receive(const Endpoint& from, ByteSpan datagram, Instant arrival, const Gate& gate);
  /// Sends what the path has room for of its notices.
  void sendNotices(Instant now);
  /// Its request to join, once.
  std::optional<wire::Join> takeJoin() { return std::exchange(join_, {}); }

  void enter(const Admission& admission);
  /// Ends the session with a last notice.
  void dismiss(const wire::Notice& notice, Instant now);
  void refuse(std::string reason, Instant now) { dismiss(wire::Refusal{std::move(reason)}, now); }
  void drop() { end(State::dropped); }

  // In a room.

  bool isPlayer() const { return inputs_.has_value(); }
  /// Whether it has the stage with its assets and any state to start from, and so can show a
  /// picture.
  bool canSee() const { return hasStage_; }
  /// Null unless it is sent inputs.
  FeedSender* feed() { return feed_ ? &*feed_ : nullptr; }
  /// The tick at which its game first differed from the server's, once.
  std::optional<Tick> takeDisagreement() { return std::exchange(disagreement_, {}); }
  /// If it is sent inputs, it gets these from now on.
  void changeToFrames(const SnapshotFeed& frames);
  Input takeInput(Tick tick, Instant now);
  Tick lastLine() const { return inputs_ ? inputs_->lastLine() : Tick{}; }
  /// Whether it is sent its seat's table.
  bool predictsOwn() const { return own_ != nullptr; }
  /// As OwnSender::publish.
  std::optional<std::string> publishOwn(const World& world, const Table& state) {
    return own_->publish(world, state, inputs_->lastTaken());
  }
  void tell(std::shared_ptr<const Bytes> notice);
  /// Sends as much of the newest tick as the path has room for.
  void sendTick(Instant nextTick, Instant now);

  /// Sends what else is due, and times out.
  void advance(Instant now);

  /// The number of the first result that it has not been sent.
  std::uint64_t nextResult = 0;

 private:
  void end(State state);
  void sendSnapshots(Instant nextTick, Instant now);
  void onMessage(ByteSpan bytes) override;
  void onReliableMessage(ByteSpan bytes) override;
  void onDelivered(PacketNumber packet) override;
  void onLost(PacketNumber packet) override;

  ConnectionId id_;
  Channel channel_;
  ServerStats& stats_;
  State state_ = State::knocking;
  /// Unless it is in a room by then.
  Instant expiry_;
  Instant lastArrival_;
  bool hasAsked_ = false;
  std::optional<wire::Join> join_;

  Audience audience_ = Audience::spectators;
  bool hasDisagreed_ = false;
  std::optional<Tick> disagreement_;
  bool hasStage_ = false;
  std::optional<Instant> lastTick_;
  std::optional<FeedSender> feed_;
  std::optional<SnapshotSender> snapshots_;
  std::unique_ptr<OwnSender> own_;
  std::optional<InputSchedule> inputs_;
  int tickRate_ = 0;
  Tick tick_;
  MusicSender music_;
};

}  // namespace tickwire
