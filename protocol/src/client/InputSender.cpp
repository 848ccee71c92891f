#include "client/InputSender.hpp"

#include <limits>
#include <utility>

namespace tickwire {
namespace {

using namespace std::chrono_literals;

/// A little less than a drawn frame, so that each frame repeats what is unacknowledged.
constexpr Duration repeatInterval = 12ms;
/// The server releases the keys of a player that it does not hear from.
constexpr Duration heartbeatInterval = 50ms;
constexpr Duration lazyHeartbeatInterval = 100ms;
/// After this long with nothing held or changed, the channel's keep-alives are enough.
constexpr std::int64_t idleSeconds = 3;
/// The server would take nothing older, but for a typed line.
constexpr std::int64_t longestWait = 2 * std::int64_t{Stage::maxTickRate};
constexpr std::int64_t oldestAge = std::numeric_limits<std::uint16_t>::max();
constexpr std::size_t inputBudget = Channel::maxMessageBytes - wire::messageOverhead;

}  // namespace

void InputSender::add(Tick tick, const Input& input) {
  if (newest_.tick == Tick{}) activeAt_ = tick;
  if (input != newest_.input.continued()) {
    activeAt_ = tick;
    changes_.push_back({tick, input});
    unjudged_.push_back(tick);
    hasUnsentChange_ = true;
  }
  newest_ = {tick, input};
  if (changes_.empty() || tick - changes_.front().tick <= longestWait) return;
  std::erase_if(changes_, [&](const Stamped& each) {
    return tick - each.tick > (each.input.line.empty() ? longestWait : oldestAge);
  });
}

std::vector<TypedLine> InputSender::linesAfter(Tick tick) const {
  std::vector<TypedLine> lines;
  for (const Stamped& each : changes_) {
    if (each.tick > tick && !each.input.line.empty()) lines.push_back(each.input.line);
  }
  return lines;
}

Duration InputSender::intervalOn(const Congestion& path, Channel::Acking acking) const {
  const bool isSparing = acking == Channel::Acking::lazy && !path.isLossy();
  if (!changes_.empty()) return isSparing ? heartbeatInterval : repeatInterval;
  const bool holds = newest_.input.held.any() || newest_.input.sticks != PerStick<Vec2>{};
  if (!holds && !path.isLossy() && newest_.tick - activeAt_ > idleSeconds * tickRate_)
    return Duration::max();
  return isSparing ? lazyHeartbeatInterval : heartbeatInterval;
}

void InputSender::flush(Channel& channel, Channel::Acking acking, Instant now) {
  const Duration interval = intervalOn(channel.path(), acking);
  if (newest_.tick == Tick{} || (!hasUnsentChange_ && now - lastSend_ < interval)) return;

  ByteWriter writer;
  Tick through;
  const auto append = [&](const Stamped& entry) {
    if (writer.bytes().size() + sizeof(std::uint16_t) + InputCodec::roomFor(entry.input) >
        inputBudget)
      return false;
    codec_.write(writer.put(static_cast<std::uint16_t>(newest_.tick - entry.tick)), entry.input);
    through = entry.tick;
    return true;
  };
  // None may overtake one that did not fit. What is held now goes too, so that the server cannot
  // stay wrong about it.
  if (std::ranges::all_of(changes_, append) && through != newest_.tick) append(newest_);

  inFlight_.emplace(channel.nextPacket(), through);
  channel.send(wire::write({.snapshot = {.tick = newest_.tick},
                            .inputs = {writer.bytes().begin(), writer.bytes().end()}}),
               now, acking);
  hasUnsentChange_ = false;
  lastSend_ = now;
}

void InputSender::delivered(PacketNumber packet) {
  const auto sent = inFlight_.extract(packet);
  if (!sent) return;
  deliveredThrough_ = std::max(deliveredThrough_, sent.mapped());
  while (!changes_.empty() && changes_.front().tick <= deliveredThrough_) changes_.pop_front();
}

void InputSender::judge(Tick tick, InputCounts& counts) {
  for (; !unjudged_.empty(); unjudged_.pop_front()) {
    const Tick meant = unjudged_.front();
    const bool hasArrived = meant <= deliveredThrough_;
    if (!hasArrived && meant > tick) break;
    // After a slow frame, an input can be made for a tick that is already known to have run.
    if (!hasArrived || meant <= judgedThrough_) {
      ++counts.late;
    } else {
      ++(meant >= tick ? counts.onTime : counts.unknown);
    }
  }
  judgedThrough_ = tick;
}

void InputSender::judge(Tick tick, std::uint8_t lateSoFar, InputCounts& counts) {
  auto late = static_cast<std::uint8_t>(lateSoFar - judgedLate_);
  for (; !unjudged_.empty(); unjudged_.pop_front()) {
    const bool mayBeDropped = tick - unjudged_.front() > 2 * tickRate_;
    if (!mayBeDropped && unjudged_.front() > deliveredThrough_) break;
    if (late == 0) {
      ++(mayBeDropped ? counts.unknown : counts.onTime);
    } else {
      --late;
      ++counts.late;
    }
  }
  judgedLate_ = static_cast<std::uint8_t>(lateSoFar - late);
}

}  // namespace tickwire
