#include "cli/commands/Progress.hpp"

#include <utility>

#include <fmt/format.h>
#include <unistd.h>

namespace tickwire {
namespace {

using Clock = std::chrono::steady_clock;
constexpr std::chrono::milliseconds refreshEvery{200};
constexpr std::string_view eraser = "\r\033[K";

}  // namespace

Progress::Progress(std::string label)
    : label_(std::move(label)),
      onTerminal_(!label_.empty() && isatty(STDERR_FILENO) == 1),
      due_(Clock::now() + refreshEvery) {}

Progress::~Progress() { wipe(); }

void Progress::wipe() {
  if (std::exchange(shown_, false)) std::fwrite(eraser.data(), 1, eraser.size(), stderr);
}

bool Progress::isDue() {
  if (!onTerminal_ || Clock::now() < due_) return false;
  due_ = Clock::now() + refreshEvery;
  shown_ = true;
  return true;
}

void Progress::show(double part) {
  if (isDue()) fmt::print(stderr, "{}{} {:.0f}%", eraser, label_, 100 * part);
}

void Progress::show(std::int64_t count, std::string_view unit) {
  if (isDue()) fmt::print(stderr, "{}{} {} {}", eraser, label_, count, unit);
}

}  // namespace tickwire
