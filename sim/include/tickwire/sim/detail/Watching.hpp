#pragma once

#include <cstdint>
#include <string_view>
#include <utility>

#include <tickwire/sim/detail/Constants.hpp>

// For arithmetic, which its checks make look too large to inline.
#if defined(__OPTIMIZE__)
#define TICKWIRE_INLINE [[gnu::always_inline]]
#else
#define TICKWIRE_INLINE
#endif

// How arithmetic tells the engine of a mistake. It only leaves a note, and calls nothing: so a
// compiler that sees an Unwatched before a loop drops the loop's checks, and can vectorise it.
namespace tickwire::detail {

enum class Operation {
  none,
  conversion,
  sum,
  difference,
  product,
  wholeProduct,
  quotient,
  wideSum,
  wideDifference,
  root,
  clamp
};

struct Mistake {
  Operation operation = Operation::none;
  /// The operands' raw values.
  std::int64_t a = 0;
  std::int64_t b = 0;
  std::string_view part{};
};

enum class Coverage { nothing, someVectors, everything };

inline constinit thread_local Coverage coverage = Coverage::nothing;
inline constinit thread_local Mistake firstMistake;

TICKWIRE_INLINE constexpr void noteIf(bool isWrong, Operation operation, std::int64_t a,
                                      std::int64_t b = 0) {
  if (isWrong) [[unlikely]] {
    // Unlike the standard function, this vanishes from an unoptimised build.
    if (__builtin_is_constant_evaluated()) constantDoesNotFitFixed();
    if (coverage == Coverage::nothing || firstMistake.operation != Operation::none) return;
    firstMistake.operation = operation;
    firstMistake.a = a;
    firstMistake.b = b;
  }
}

/// Names what runs from now on.
inline void enterPart(std::string_view part) {
  if (firstMistake.operation == Operation::none) firstMistake.part = part;
}

/// No mistake is noted while it lives.
class Unwatched {
 public:
  Unwatched() = default;
  Unwatched(const Unwatched&) = delete;
  Unwatched& operator=(const Unwatched&) = delete;
  ~Unwatched() { coverage = outer_; }

 private:
  Coverage outer_ = std::exchange(coverage, Coverage::nothing);
};

/// Starts with no mistake. Watches nest, as a bot may play a copy of its match.
class Watch {
 public:
  Watch(Coverage what, std::string_view part)
      : outer_(std::exchange(firstMistake, {.part = part})) {
    coverage = what;
  }
  Watch(const Watch&) = delete;
  Watch& operator=(const Watch&) = delete;
  ~Watch() { firstMistake = outer_; }

 private:
  Unwatched restorer_;
  Mistake outer_;
};

}  // namespace tickwire::detail
