#pragma once

#include <chrono>
#include <optional>

// For a loop that must finish its work, such as a recording, before the process ends.
namespace tickwire {

/// What the same signal does a second time.
enum class OnRepeat {
  /// In case the loop is stuck.
  endProcess,
  /// For a loop that cannot be stuck for long.
  carryOn,
};

/// From now on SIGINT, SIGTERM and SIGHUP are only noted.
void catchInterruptions(OnRepeat onRepeat = OnRepeat::endProcess);
/// The last of those signals that has come. It first waits up to `patience` for a new one.
std::optional<int> interruption(std::chrono::nanoseconds patience = {});
inline bool isInterrupted() { return interruption().has_value(); }

}  // namespace tickwire
