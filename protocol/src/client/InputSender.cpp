#include "client/InputSender.hpp"

#include <limits>

namespace tickwire {
namespace {

using namespace std::chrono_literals;

/// A little less than a drawn frame, so that each frame repeats what is unacknowledged.
constexpr Duration repeatInterval = 12ms;
/// The server releases the keys of a player that it does not hear from.
constexpr Duration heartbeatInterval = 50ms;
/// The server would take nothing older, but for a typed line.
constexpr std::int64_t longestWait = 2 * std::int64_t{Stage::maxTickRate};
constexpr std::int64_t oldestAge = std::numeric_limits<std::uint16_t>::max();
constexpr std::size_t inputBudget = Channel::maxMessageBytes - wire::messageOverhead;

}  // namespace

void InputSender::add(Tick tick, const Input& input) {
  if (input != newest_.input.continued()) {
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

void InputSender::flush(Channel& channel, Instant now) {
  const Duration interval = changes_.empty() ? heartbeatInterval : repeatInterval;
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
               now);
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

}  // namespace tickwire
