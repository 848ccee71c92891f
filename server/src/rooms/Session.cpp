#include "rooms/Session.hpp"

#include <utility>

namespace tickwire {
namespace {

using namespace std::chrono_literals;

/// To ask to join, and to hear a refusal.
constexpr Duration patience = 5s;
constexpr Duration longestSilence = 10s;
/// A viewer that is this many notices behind is not listening.
constexpr std::size_t longestBacklog = 256;
/// What a viewer's lag may be besides its round trip: it sends early, and draws late.
constexpr Duration longestViewerDelay = 150ms;
constexpr std::size_t snapshotBudget = Channel::maxMessageBytes - wire::messageOverhead;
static_assert(snapshotBudget >= Snapshot::fullBudget);

/// One for all viewers, to spare each its buffers.
wire::Message& scratchMessage() {
  thread_local wire::Message message;
  return message;
}

}  // namespace

Session::Session(const Agreement& agreement, const Endpoint& peer, DatagramSink& sink,
                 ServerStats& stats, Instant now)
    : id_(agreement.id),
      channel_({.side = Channel::Side::server,
                .agreement = agreement,
                .peer = peer,
                .reliableLimit = wire::maxClientNoticeBytes},
               sink, now),
      stats_(stats),
      expiry_(now + patience) {}

void Session::receive(const Endpoint& from, ByteSpan datagram, Instant arrival, const Gate& gate) {
  if (isOver()) return;
  lastArrival_ = arrival;
  std::optional<Channel::Arrival> packet;
  try {
    packet = channel_.receive(datagram, arrival, *this);
  } catch (const Error&) {
    end(State::left);
  }
  if (!packet) return stats_.garbage.add();
  hasStage_ = hasStage_ || (state_ == State::inRoom && channel_.streamBacklog() == 0);
  // The keys show who sent it, but not that the sender is where it claims to be.
  if (!isOver() && from != channel_.peer() && packet->isNewest &&
      gate.isProven(packet->proof, from, arrival)) {
    channel_.moveTo(from, arrival);
  }
}

void Session::sendNotices(Instant now) {
  if (!isOver() && channel_.streamBacklog() > 0) channel_.flush(now);
}

void Session::onMessage(ByteSpan bytes) {
  wire::Message& message = scratchMessage();
  wire::read(bytes, message);
  if (message.leaving) return end(State::left);
  if (inputs_) inputs_->add(message, lastArrival_, stats_);
}

void Session::onReliableMessage(ByteSpan bytes) {
  if (std::exchange(hasAsked_, true)) throw Error("a viewer may join only once");
  join_ = wire::readJoin(bytes);
}

void Session::onDelivered(PacketNumber packet) {
  if (snapshots_) snapshots_->acked(packet);
  if (own_) own_->acked(packet);
}

void Session::onLost(PacketNumber packet) {
  if (snapshots_) snapshots_->lost(packet);
  if (own_) own_->lost(packet);
}

void Session::enter(const Admission& admission) {
  const wire::Welcome& welcome = admission.welcome;
  state_ = State::inRoom;
  getsStates_ = welcome.sendsStates;
  nextResult = welcome.firstResult;
  if (welcome.seat) audience_ = audienceOf(*welcome.seat);
  snapshots_.emplace(admission.feed, audience_);
  if (welcome.seat) inputs_.emplace(admission.match.stage(), admission.match.tick());
  if (welcome.seat && welcome.sendsOwn)
    own_ = std::make_unique<OwnSender>(admission.match.engine(), admission.feed, *welcome.seat);
  tickRate_ = admission.match.stage().tickRate;
  music_ = MusicSender{admission.match.stage().music};
  channel_.sendReliably(admission.stage);
  channel_.sendReliably(wire::writeNotice(welcome));
}

void Session::changeToFrames(const SnapshotFeed& frames) {
  if (isOver() || !std::exchange(getsStates_, false)) return;
  haveStatesEnded_ = true;
  snapshots_.emplace(frames, audience_);
}

void Session::dismiss(const wire::Notice& notice, Instant now) {
  if (isOver()) return;
  end(State::dismissed);
  expiry_ = now + patience;
  channel_.sendReliably(wire::writeNotice(notice));
  channel_.flush(now);
}

void Session::end(State state) {
  if (!isOver()) state_ = state;
  own_.reset();
  snapshots_.reset();
}

Input Session::takeInput(Tick tick, Instant now) {
  tick_ = tick;
  Input input = inputs_->take(tick, now);
  if (input.lag == 0) return input;
  const RoundTrip& roundTrip = channel_.path().roundTrip();
  const Duration delay = roundTrip.smoothed() + 4 * roundTrip.deviation() + longestViewerDelay;
  // And a slow game's viewer waits for two of its ticks.
  input.lag = std::min(input.lag, static_cast<std::uint32_t>(toSeconds(delay) * tickRate_) + 2);
  return input;
}

void Session::tell(std::shared_ptr<const Bytes> notice) {
  if (channel_.streamBacklog() == longestBacklog) return drop();
  channel_.sendReliably(std::move(notice));
}

void Session::sendSnapshots(ByteSpan held, Instant nextTick, Instant now) {
  if (!snapshots_ || !hasStage_) return;
  // Else slow ticks, or late ones, would use so little of the rate that it could never grow.
  channel_.setCadence(now - std::exchange(lastTick_, now).value_or(now));
  // Notices go first, or a scene that fills the link would starve them.
  sendNotices(now);

  wire::Message& message = scratchMessage();
  message.leaving = false;
  message.endsStates = haveStatesEnded_;
  const auto hasOwn = [&] { return own_ && own_->pending(tick_); };
  // A still scene's keep-alive is a snapshot too, so that the viewer's clock has a tick to follow.
  while ((snapshots_->pending() || hasOwn() || channel_.keepAliveDue() < nextTick) &&
         channel_.maySend(now)) {
    message.own.clear();
    if (hasOwn()) own_->write(channel_.nextPacket(), snapshotBudget, message.own);
    const std::size_t budget = snapshotBudget - message.own.size();
    if (!snapshots_->write(channel_.nextPacket(), budget, message.snapshot) && message.own.empty())
      break;
    const bool heldFits = getsStates_ && message.snapshot.bytes() + held.size() <= snapshotBudget;
    message.inputs.assign(held.begin(), heldFits ? held.end() : held.begin());
    channel_.send(wire::write(message), now);
    if (!snapshots_->pending() && !hasOwn()) break;
  }
  music_.sendSome(channel_, now);
}

void Session::advance(Instant now) {
  if (state_ == State::inRoom ? channel_.silence(now) > longestSilence : now > expiry_) drop();
  if (!isOver()) channel_.flush(now);
}

}  // namespace tickwire
