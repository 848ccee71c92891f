#include "rooms/InputSchedule.hpp"

#include <algorithm>

namespace tickwire {
namespace {

/// Keys are released after this long without word of them.
constexpr Duration longestHold = std::chrono::milliseconds{500};

}  // namespace

void InputSchedule::add(const wire::Message& message, Instant now, ServerStats& stats) {
  for (ByteReader reader{message.inputs}; !reader.rest().empty();) {
    const Tick tick = message.snapshot.tick - reader.get<std::uint16_t>();
    const Input input = codec_.read(reader);
    if (std::abs(tick - present_) > reach_) {
      stats.inputsDropped.add();
      // Keys go stale, but what was said is still worth hearing.
      if (tick < present_ && tick > newestTick_ && !input.line.empty()) {
        due_.say(input.line);
        newestTick_ = lastLine_ = tick;
      }
      continue;
    }
    // A message repeats every change that is not known to have arrived, so none can be missing
    // from before the newest.
    if (tick <= newestTick_) continue;
    if (input != newestInput_.continued()) {
      (tick > present_ ? stats.inputsOnTime : stats.inputsLate).add();
      if (tick <= present_) ++lateInputs_;
    }
    waiting_.emplace_back(tick, input);
    newestTick_ = tick;
    if (!input.line.empty()) lastLine_ = tick;
    newestInput_ = input;
    lastHeard_ = now;
  }
}

Input InputSchedule::take(Tick tick, Instant now) {
  present_ = tick;
  auto entry = waiting_.begin();
  for (; entry != waiting_.end() && entry->first <= tick; ++entry) {
    lastTaken_ = entry->first;
    due_.add(entry->second);
  }
  const bool isSilent = waiting_.empty() && now - lastHeard_ > longestHold;
  waiting_.erase(waiting_.begin(), entry);
  if (isSilent) due_.releaseAll();
  return linePace_.take(due_, tick);
}

}  // namespace tickwire
