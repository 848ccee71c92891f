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
  if (state_ == State::inRoom && channel_.streamBacklog() == 0) {
    if (feed_) feed_->streamArrived();
    hasStage_ = hasStage_ || !feed_ || feed_->hasStarted();
  }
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
  if (!std::exchange(hasAsked_, true)) {
    join_ = wire::readJoin(bytes);
    return;
  }
  const Tick tick = wire::readDisagreement(bytes).tick;
  if (!feed_) return;
  feed_->askForRepair();
  if (!std::exchange(hasDisagreed_, true)) disagreement_ = tick;
}

void Session::onDelivered(PacketNumber packet) {
  if (feed_) feed_->delivered(packet);
  if (snapshots_) snapshots_->acked(packet);
  if (own_) own_->acked(packet);
}

void Session::onLost(PacketNumber packet) {
  if (feed_) feed_->lost(packet);
  if (snapshots_) snapshots_->lost(packet);
  if (own_) own_->lost(packet);
}

void Session::enter(const Admission& admission) {
  const wire::Welcome& welcome = admission.welcome;
  state_ = State::inRoom;
  nextResult = welcome.firstResult;
  if (welcome.seat) audience_ = audienceOf(*welcome.seat);
  if (admission.log != nullptr) {
    feed_.emplace(*admission.log, welcome.seat.value());
  } else {
    snapshots_.emplace(admission.frames, audience_);
  }
  if (welcome.seat) inputs_.emplace(admission.match.stage(), admission.match.tick());
  if (welcome.seat && welcome.sendsOwn)
    own_ = std::make_unique<OwnSender>(admission.match.engine(), admission.frames, *welcome.seat);
  tickRate_ = admission.match.stage().tickRate;
  music_ = MusicSender{admission.match.stage().music};
  channel_.sendReliably(admission.stage);
  channel_.sendReliably(wire::writeNotice(welcome));
}

void Session::changeToFrames(const SnapshotFeed& frames) {
  if (!feed_) return;
  feed_.reset();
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
  feed_.reset();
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

void Session::sendTick(Instant nextTick, Instant now) {
  if (state_ != State::inRoom || !hasStage_) return;
  // Else slow ticks, or late ones, would use so little of the rate that it could never grow.
  channel_.setCadence(now - std::exchange(lastTick_, now).value_or(now));
  // Notices go first, or a scene that fills the link would starve them.
  sendNotices(now);
  feed_ ? feed_->sendInputs(channel_, inputs_->lateInputs(), now) : sendSnapshots(nextTick, now);
  // A state waits for an empty stream.
  if (!feed_ || !feed_->awaitsState()) music_.sendSome(channel_, now);
}

void Session::sendSnapshots(Instant nextTick, Instant now) {
  wire::Message& message = scratchMessage();
  message.leaving = false;
  message.inputs.clear();
  const auto hasOwn = [&] { return own_ && own_->pending(tick_); };
  // A still scene's keep-alive is a snapshot too, so that the viewer's clock has a tick to follow.
  while ((snapshots_->pending() || hasOwn() || channel_.keepAliveDue() < nextTick) &&
         channel_.maySend(now)) {
    const bool hasNews = snapshots_->pending() || hasOwn();
    message.own.clear();
    if (hasOwn()) own_->write(channel_.nextPacket(), snapshotBudget, message.own);
    const std::size_t budget = snapshotBudget - message.own.size();
    if (!snapshots_->write(channel_.nextPacket(), budget, message.snapshot) && message.own.empty())
      break;
    const ByteSpan bytes = wire::write(message);
    hasNews ? channel_.send(bytes, now) : channel_.keepAlive(bytes, now);
    if (!snapshots_->pending() && !hasOwn()) break;
  }
}

void Session::advance(Instant now) {
  if (state_ == State::inRoom ? channel_.silence(now) > longestSilence : now > expiry_) drop();
  if (!isOver()) channel_.flush(now);
}

}  // namespace tickwire
