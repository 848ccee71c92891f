#pragma once

#include <optional>
#include <string>
#include <string_view>

#include <tickwire/sim/Error.hpp>
#include <tickwire/sim/Ids.hpp>

namespace tickwire {

/// What an engine does about arithmetic that has no right answer: a result that does not fit Fixed
/// or Wide, a division by zero, the root of a negative number, or a clamp with reversed ends.
/// The numbers come out the same with each.
enum class Overflows {
  ignore,
  /// Keeps the first, and goes on. Among over 256 sprites, a vectorised visit is watched only every
  /// few seconds, so that it keeps its speed.
  note,
  /// Watches everything, and throws OverflowError when the tick, bot or drawing has finished.
  fail
};

struct Overflow {
  /// 0 for the setup. What a bot does counts toward the tick whose input it gives.
  Tick tick{};
  /// Names the visitor or other part, the operands and a remedy.
  std::string message{};
};

class OverflowError : public Error {
 public:
  using Error::Error;
};

namespace detail {

/// Runs a game's code, and keeps its first overflow.
class OverflowWatcher {
 public:
  Overflows mode = Overflows::note;
  std::optional<Overflow> first;

  template <class Work>
  void run(Tick tick, std::string_view part, const Work& work) {
    const Watch watch{coverageOfMode(), part};
    try {
      work();
    } catch (...) {
      // An overflow that came first is the likelier cause.
      if (firstMistake.operation != Operation::none) report(tick);
      throw;
    }
    if (firstMistake.operation != Operation::none) report(tick);
  }

 private:
  Coverage coverageOfMode() const {
    if (mode == Overflows::ignore) return Coverage::nothing;
    return mode == Overflows::fail ? Coverage::everything : Coverage::someVectors;
  }
  void report(Tick tick);
};

}  // namespace detail
}  // namespace tickwire
