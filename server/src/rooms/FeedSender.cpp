#include "rooms/FeedSender.hpp"

#include <utility>

namespace tickwire {
namespace {

/// So that asking for states costs a server little.
constexpr Duration stateInterval = std::chrono::seconds{1};
constexpr std::size_t changesBudget = Channel::maxMessageBytes - feed::Header::mostBytes;
static_assert(changesBudget >= feed::maxChangeBytes + feed::Change::overhead);
/// Repeating this much costs little beside a datagram's headers.
constexpr std::size_t cheapBytes = 128;
/// A viewer that is further behind makes inputs that are too old to be taken.
constexpr std::int64_t mostSecondsBehind = 2;
constexpr std::int64_t secondsToCatchUp = 5;

/// How often to send a surprise, so that fewer than one in a hundred waits for the next beat.
int sendsFor(const Congestion& path) { return !path.isLossy() ? 1 : path.loss() < 0.02 ? 2 : 3; }

std::size_t roomFor(const InputLog::Entry& entry) { return entry.size + feed::Change::overhead; }

}  // namespace

void FeedSender::sendState(Channel& channel, Instant now) {
  const bool startsAgain = isOverrun();
  if (!startsAgain && !wantsRepair_) return;
  if (acked_ && (now < nextState_ || channel.streamBacklog() > 0)) return;
  nextState_ = now + stateInterval;
  wantsRepair_ = false;
  if (startsAgain) {
    ++fruitlessStates_;
    if (isHopeless()) return;
    acked_ = covered_ = log_->newest();
    flights_.clear();
    isStateUnderWay_ = true;
  }
  channel.sendReliably(log_->stateNotice(!startsAgain));
}

void FeedSender::sendInputs(Channel& channel, std::uint8_t lateInputs, Instant now) {
  if (isStateUnderWay_ || isOverrun()) return;
  const bool cameLate = std::exchange(lateInputs_, lateInputs) != lateInputs;
  if (cameLate || log_->surprises(seat_)) sendsLeft_ = sendsFor(channel.path());
  const Tick newest = log_->newest();
  if (sendsLeft_ == 0 && newest - covered_ < feed::beatTicks(log_->tickRate())) return;
  while (covered_ < newest && channel.maySend(now)) sendMessage(channel, now);
  if (covered_ == newest && sendsLeft_ > 0) --sendsLeft_;
}

/// As many ticks after covered_ as fit, and then some of those before it again.
void FeedSender::sendMessage(Channel& channel, Instant now) {
  const std::span<const InputLog::Entry> entries = log_->entries();
  auto first = std::ranges::upper_bound(entries, covered_, {}, &InputLog::Entry::tick);
  auto end = first;
  std::size_t bytes = 0;
  for (; end != entries.end() && bytes + roomFor(*end) <= changesBudget; ++end)
    bytes += roomFor(*end);
  if (bytes > 0) newsBytes_ = bytes;

  const auto sends = static_cast<std::size_t>(sendsFor(channel.path()));
  const std::size_t most =
      std::min(bytes + std::max(cheapBytes, sends * newsBytes_), changesBudget);
  const auto isUnacked = [&] { return first != entries.begin() && first[-1].tick > *acked_; };
  while (isUnacked() && bytes + roomFor(first[-1]) <= most) bytes += roomFor(*--first);

  const Tick through = end == entries.end() ? log_->newest() : end->tick - 1;
  const feed::Header header{.from = isUnacked() ? first[-1].tick : *acked_,
                            .through = through,
                            .lateInputs = lateInputs_,
                            .digest = log_->digestAt(through)};
  ByteWriter writer;
  header.write(writer);
  for (; first != end; ++first) log_->changeOf(*first).write(writer, header);

  flights_.insert(std::ranges::upper_bound(flights_, header.from, {}, &Flight::from),
                  {channel.nextPacket(), header.from, through});
  findCovered();
  // A gap holds the viewer up until it is known of.
  const bool mayLeaveGap = header.from > *acked_;
  channel.send(writer.bytes(), now, mayLeaveGap ? Channel::Acking::prompt : Channel::Acking::lazy);
}

void FeedSender::findCovered() {
  covered_ = *acked_;
  for (const Flight& flight : flights_) {
    if (flight.from <= covered_) covered_ = std::max(covered_, flight.through);
  }
}

void FeedSender::delivered(PacketNumber packet) {
  const auto found = std::ranges::find(flights_, packet, &Flight::packet);
  if (found == flights_.end()) return;
  found->isDelivered = true;
  fruitlessStates_ = 0;
  for (const Flight& flight : flights_) {
    if (flight.isDelivered && flight.from <= *acked_) acked_ = std::max(*acked_, flight.through);
  }
  std::erase_if(flights_, [&](const Flight& flight) { return flight.through <= *acked_; });
  judgePace();
}

void FeedSender::judgePace() {
  const Tick newest = log_->newest();
  if (newest - *acked_ <= mostSecondsBehind * log_->tickRate()) return behindSince_.reset();
  behindSince_ = behindSince_.value_or(newest);
  cannotKeepUp_ = newest - *behindSince_ > secondsToCatchUp * log_->tickRate();
}

void FeedSender::lost(PacketNumber packet) {
  if (std::erase_if(flights_, [&](const Flight& flight) { return flight.packet == packet; }) > 0)
    findCovered();
}

}  // namespace tickwire
