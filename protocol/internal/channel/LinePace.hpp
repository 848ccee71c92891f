#pragma once

#include <algorithm>

#include <tickwire/sim/Input.hpp>

namespace tickwire {

/// Lets a seat's typed lines through: a few at once, and then one a second. The rest wait. The
/// server enforces it, and a viewer keeps to it so as to predict each line at its tick.
class LinePace {
 public:
  static constexpr std::int64_t burst = 4;

  explicit LinePace(int tickRate) : interval_(tickRate) {}

  /// The input of `tick`. Ticks must rise.
  Input take(InputQueue& queue, Tick tick) {
    if (paidUntil_ > tick + (burst - 1) * interval_) return queue.takeAllButLines();
    Input input = queue.take();
    if (!input.line.empty()) paidUntil_ = std::max(paidUntil_, tick) + interval_;
    return input;
  }

 private:
  std::int64_t interval_;
  Tick paidUntil_;
};

}  // namespace tickwire
